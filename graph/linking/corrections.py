"""Users have the last word: a manual rule replaces whatever was extracted for its pair."""

from entailgraph.graph.linking.workspace import Workspace
from entailgraph.graph.progress import Progress

_REPORTED = 5

# The same order as look-up's: the exact name, then its letters in another case, then any term with its key.
_LOOK_UP = """
CREATE TABLE meant AS
WITH text AS (
    SELECT text, key_of(text) AS key FROM (SELECT DISTINCT unnest([lhs, rhs]) AS text FROM rule WHERE method = 'manual')
), found AS (
    SELECT text, name, kind FROM text JOIN term USING (key)
    WHERE (text = unqualified(text) OR lower(replace(text, '_', ' ')) = lower(name))
        AND (kind = 'article' OR name IN (SELECT lhs FROM final UNION ALL SELECT rhs FROM final))
    QUALIFY row_number() OVER (PARTITION BY text ORDER BY name <> text,
        NOT list_contains($qualifiers, regexp_extract(name, ' \\(([^()]+)\\)$', 1)),
        lower(name) <> lower(text), name <> unqualified(name), kind = 'alias', kind = 'word', name) = 1
), followed AS (
    SELECT lhs AS name, arg_max(rhs, (certainty, rhs)) AS term FROM final
    WHERE relation = 'names' AND certainty > 0 AND lhs IN (SELECT name FROM found WHERE kind = 'alias') GROUP BY lhs
)
SELECT text, coalesce(name, text) AS name, coalesce(term, name, text) AS term, kind
FROM text LEFT JOIN found USING (text) LEFT JOIN followed USING (name)
"""

_RULES = """
CREATE TABLE manual AS
WITH linked AS (
    SELECT rule.*, rank, one.name AS name, one.term AS one, other.term AS other, one.kind,
        -- A rule about an alias and one of its own terms is about the name. Any other is about the term behind it.
        relation = 'names' OR (one.name, other.term) IN (SELECT (lhs, rhs) FROM final WHERE relation = 'names') AS is_about_name
    FROM rule JOIN source USING (source) JOIN meant AS one ON one.text = lhs JOIN meant AS other ON other.text = rhs
    WHERE method = 'manual'
), sided AS (
    SELECT CASE WHEN relation = 'names' AND kind <> 'alias' OR one = other AND NOT is_about_name THEN lhs
            WHEN is_about_name THEN name ELSE one END AS lhs,
        CASE WHEN one = other AND NOT is_about_name THEN rhs ELSE other END AS rhs,
        CASE WHEN is_about_name AND kind = 'alias' THEN 'names' ELSE relation END AS relation, certainty, said, source, rank
    FROM linked
)
-- A later source overrules an earlier one. Within one, a rejection does.
SELECT lhs, rhs, relation, ['manual'] AS methods, min(certainty) AS certainty, min(said) AS said, min(source) AS source, true AS is_settled
FROM (FROM sided QUALIFY rank = max(rank) OVER (PARTITION BY lhs, rhs)) GROUP BY lhs, rhs, relation;

INSERT INTO term BY NAME
SELECT name, key_of(name) AS key, CASE WHEN bool_and(names) THEN 'alias' ELSE 'word' END AS kind,
    NOT is_lower(name) AND NOT bool_or(is_type) AS named
FROM (SELECT lhs AS name, relation = 'names' AS names, false AS is_type FROM manual
      UNION ALL SELECT rhs, false, relation = 'is-a' FROM manual) ANTI JOIN term USING (name) GROUP BY name;
"""

_UNMATCHED = """
WITH RECURSIVE reached(start, name) AS (
    SELECT DISTINCT lhs, lhs FROM manual WHERE certainty = 0
    UNION SELECT start, rhs FROM reached JOIN (SELECT lhs, rhs FROM final UNION ALL SELECT lhs, rhs FROM manual WHERE certainty > 0) ON lhs = name
)
SELECT lhs, rhs FROM manual ANTI JOIN reached ON start = lhs AND name = rhs WHERE certainty = 0 ORDER BY ALL
"""

_REPLACE = """
DELETE FROM final USING manual WHERE final.lhs = manual.lhs AND final.rhs = manual.rhs AND final.source IS DISTINCT FROM 'cypher';
INSERT INTO final BY NAME FROM manual ANTI JOIN final USING (lhs, rhs);
DELETE FROM final WHERE methods <> ['manual'] AND (lhs, rhs) IN (SELECT (lhs, rhs) FROM final WHERE methods = ['manual']);
"""


def apply_corrections(work: Workspace, qualifiers: tuple[str, ...], progress: Progress) -> None:
    work.run(_LOOK_UP, qualifiers=[*qualifiers, "()"])
    work.run(_RULES)
    if unmatched := work.rows(_UNMATCHED):
        examples = "; ".join(f"{lhs} ⇒ {rhs}" for lhs, rhs in unmatched[:_REPORTED])
        more = f"; and {len(unmatched) - _REPORTED:,} more" if len(unmatched) > _REPORTED else ""
        progress.note(f"These rejections match no rule or chain, and are kept for later sources: {examples}{more}.")
        work.count("rejections that matched nothing", len(unmatched))
    work.run(_REPLACE)
