"""Links each proper name on a right side to its article, and checks that the relation suits what it names."""

from entailgraph.graph.linking.workspace import Workspace

_MENTIONS = """
CREATE TABLE mention AS
WITH usual AS (
    SELECT lower(lhs) AS spelling, arg_max(rhs, (certainty, rhs)) AS name FROM alias
    WHERE relation = 'names' AND certainty >= 0.8 AND (method <> 'link' OR uses > 1) GROUP BY spelling
), found AS (
    SELECT rule.*, coalesce(own.name, linked.name, forwarded.name) AS meant, coalesce(exact.name, definite.name, usual.name) AS guessed,
        CASE WHEN starts_with(target, rule.rhs || ', ') THEN target[length(rule.rhs) + 3:] END AS region
    FROM rule
    LEFT JOIN renamed AS own ON own.title = rule.rhs AND own.source = rule.source
    LEFT JOIN (SELECT name FROM article) AS linked ON linked.name = target
    LEFT JOIN usual AS forwarded ON forwarded.spelling = lower(target)
    LEFT JOIN (SELECT name FROM article) AS exact ON exact.name = rule.rhs
    LEFT JOIN (SELECT name FROM article) AS definite ON definite.name = 'The ' || rule.rhs
    LEFT JOIN usual ON usual.spelling = lower(rule.rhs)
    WHERE rule.named IS NOT false AND NOT gives_a_name(method) AND method <> 'manual'
), several AS (
    SELECT split_part(unqualified(name), ', ', 1) AS name FROM article WHERE named GROUP BY ALL HAVING count(*) > 1
    UNION SELECT unqualified(title) FROM undefining WHERE is_ambiguous
)
SELECT lhs, CASE WHEN meant IS NOT NULL THEN meant
        -- "Paris, Texas" is not the Paris whose article never speaks of Texas.
        WHEN (guessed IN (SELECT name FROM several) OR guessed <> rhs) AND NOT countries(region) AND NOT contains(guessed || context, region) THEN target
        ELSE coalesce(guessed, rhs) END AS rhs,
    coalesce(relation, 'refers-to') AS relation, method, said, source, found.old,
    certainty * CASE WHEN meant IS NULL AND guessed IN (SELECT name FROM several) AND NOT countries(guessed)
        AND NOT coalesce(contains(context, region), false) AND place THEN 0.9 ELSE 1 END AS certainty
FROM found LEFT JOIN article ON article.name = guessed;

CREATE TABLE place AS
SELECT rhs AS name FROM (SELECT DISTINCT rhs FROM mention) LEFT JOIN article ON name = rhs
WHERE countries(rhs) OR place AND named OR name IS NULL AND len(list_filter(words_of(rhs), lambda word: places(word))) > 0;

-- A name that no source defines is taken for a place where a place is said to lie in it.
INSERT INTO place SELECT DISTINCT rhs FROM mention
WHERE relation = 'located-in' AND rhs NOT IN (SELECT lhs FROM use WHERE relation = 'is-a')
    AND lhs IN (SELECT name FROM article WHERE place);

UPDATE mention SET relation = 'refers-to' WHERE method LIKE 'all-nouns-%' AND (
    relation IN ('located-in', 'origin') AND rhs NOT IN (SELECT name FROM place)
    OR relation IN ('located-in', 'created-by') AND lhs IN (SELECT name FROM article WHERE person)
    OR relation = 'created-by' AND (rhs IN (SELECT name FROM place) OR rhs IN (SELECT name FROM article WHERE NOT named)));

INSERT INTO edge BY NAME FROM mention;
INSERT INTO undefined SELECT DISTINCT rhs, 'word', NOT is_lower(rhs) FROM mention;
"""


def link_proper_names(work: Workspace) -> None:
    work.run(_MENTIONS)
