"""One article per title and meaning: merges the definitions of several sources, or keeps them apart."""

from collections.abc import Sequence

from entailgraph.graph.linking.workspace import Workspace

_ENTRIES = """
CREATE TABLE entry AS
SELECT lhs AS title, source, rank, bool_and(named) AS named, min(sentence) AS definition,
    min(coalesce(context, sentence)) AS context, false AS old
FROM given JOIN source USING (source) WHERE method = 'entry' GROUP BY lhs, source, rank
UNION ALL
SELECT name, '', -1, named, definition, definition, true FROM settled_term WHERE kind = 'article';

CREATE TABLE phrase AS
SELECT rhs AS phrase, head_of(rhs) AS head, key_of(rhs) AS key
FROM (SELECT DISTINCT rhs FROM rule WHERE NOT gives_a_name(method) AND method <> 'manual');
"""

# Two definitions of a title mean different things when they share no type and next to no words. Two encyclopedias
# that agree on most titles seldom do, so between them one must also be a common noun and the other a name.
_MEANINGS = """
CREATE TABLE meaning AS
WITH shared_title AS (
    SELECT *, capitalised(title) AS spelling FROM entry QUALIFY count(*) OVER (PARTITION BY spelling) > 1
), typed AS (
    SELECT title, source, list(DISTINCT head ORDER BY head) AS heads, bool_or(method = 'life-dates') AS dated,
        min(rhs) FILTER (rhs = head AND method <> 'life-dates') AS kind
    FROM shared_title JOIN (SELECT lhs AS title, * FROM rule) USING (title, source) JOIN phrase ON phrase = rhs
    WHERE relation = 'is-a' AND method <> 'manual' GROUP BY title, source
), described AS (
    SELECT *, [stem FOR stem IN stems_of(context) IF NOT contains(lower(title), stem)] AS stems,
        row_number() OVER (PARTITION BY spelling ORDER BY rank, title) AS place
    FROM shared_title LEFT JOIN typed USING (title, source)
), compared AS (
    SELECT later.title, later.source, first.title AS first_title, later.kind,
        len(list_intersect(first.stems, later.stems)) AS shared_words, first.named <> later.named AS name_and_noun,
        NOT list_has_any(first.heads, later.heads) AND NOT (first.dated AND later.dated)
            AND NOT list_has_any(first.stems, stems_of(array_to_string(later.heads, ' ')))
            AND NOT list_has_any(later.stems, stems_of(array_to_string(first.heads, ' '))) AS types_differ,
        first.named AND later.named AND first.dated <> later.dated
            AND regexp_matches(CASE WHEN first.dated THEN later.context ELSE first.context END, '^The |[.] It ') AS person_and_thing
    FROM described AS first JOIN described AS later USING (spelling) WHERE first.place = 1 AND later.place > 1
)
SELECT title, source, first_title, kind, coalesce(types_differ AND CASE
    WHEN count(*) FILTER (NOT types_differ) OVER (PARTITION BY source) >= greatest(20, 0.6 * count(types_differ) OVER (PARTITION BY source))
        THEN shared_words = 0 AND (name_and_noun OR person_and_thing)
    ELSE shared_words <= (name_and_noun IS true)::INT END, false) AS differs
FROM compared;

CREATE TABLE renamed AS
SELECT title, source, title || ' (' || $qualifier || ')' AS name, true AS is_private
FROM entry WHERE list_contains($qualified, source)
UNION ALL
SELECT title, source,
    CASE WHEN differs THEN title || ' (' || coalesce(kind, split_part(source, '.', 1)) || ')' ELSE first_title END, differs
FROM meaning WHERE (differs OR title <> first_title) AND NOT list_contains($qualified, source)
"""

_ARTICLES = r"""
UPDATE rule SET lhs = name FROM renamed
WHERE lhs = title AND rule.source = renamed.source AND NOT gives_a_name(method) AND method <> 'manual';
UPDATE rule SET rhs = name FROM renamed WHERE rhs = title AND rule.source = renamed.source AND gives_a_name(method);

CREATE TABLE article AS
SELECT name, key_of(name) AS key, arg_min(named, rank) FILTER (named IS NOT NULL) AS named,
    arg_min(definition, rank) AS definition, coalesce(string_agg(context, ' ' ORDER BY rank, title), '') AS context,
    CASE WHEN bool_and(is_private) THEN min(source) END AS private_to, bool_or(old) AS old,
    -- "Music is" begins the definition of a mass noun; "A song is" and "Songs are" do not.
    NOT coalesce(bool_and(starts_with(lower(regexp_replace(definition, '^In [^,]+, ', '')), lower(unqualified(title)))
        AND regexp_extract(definition, ' (is|was|are|were) ', 1) NOT IN ('are', 'were')), false) AS counted,
    NULL::BOOLEAN AS person, false AS place
FROM (SELECT * REPLACE (coalesce(name, title) AS name, coalesce(is_private, false) AS is_private)
      FROM entry LEFT JOIN renamed USING (title, source))
GROUP BY name;

-- Pages that define nothing. Where another source defines the title, that article stands.
CREATE TABLE undefining AS
SELECT DISTINCT lhs AS title, method = 'ambiguous' AS is_ambiguous FROM given WHERE method IN ('ambiguous', 'list');

-- Where the spelling did not tell a name from a common noun, the other members of the article's types do.
UPDATE article SET named = CASE
    WHEN is_lower(name[2:]) AND article.key IN (SELECT key FROM rule JOIN phrase ON phrase = rhs WHERE relation = 'is-a')
        THEN coalesce(guess.share > 0.93, false)
    ELSE coalesce(guess.share > 0.5, NOT is_lower(name)
        AND NOT regexp_matches(unqualified(name), ' [a-z]+$') AND NOT sounds_abstract(unqualified(name))
        AND article.key NOT IN (SELECT key FROM phrase WHERE is_lower(phrase))) END
FROM (
    WITH typed AS (SELECT name, article.named, rhs FROM article JOIN rule ON lhs = name WHERE relation = 'is-a'),
    known AS (SELECT rhs, avg(named::INT) AS share FROM typed GROUP BY rhs HAVING count(named) >= 3)
    SELECT article.name AS title, avg(share) AS share
    FROM article LEFT JOIN typed USING (name) LEFT JOIN known USING (rhs) WHERE article.named IS NULL GROUP BY title
) AS guess
WHERE name = guess.title;
"""


def find_articles(work: Workspace, qualifier: str | None, qualified: Sequence[str]) -> None:
    """Makes `article` and `phrase`. Every title of the `qualified` sources gets the qualifier."""
    work.run(_ENTRIES)
    work.run(_MEANINGS, qualifier=qualifier or "", qualified=[*qualified, None])
    work.run(_ARTICLES)
