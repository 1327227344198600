-- Redirects, links and aliases all point from a name to a title. `pointer` has each with what its title is.

CREATE TABLE pointing AS
SELECT lhs, rhs, method, relation, sum(count) AS uses, max(certainty) AS certainty, min(said) AS said,
    min(nullif(source, old())) AS source
FROM rule WHERE gives_a_name(method) AND lhs <> '' GROUP BY lhs, rhs, method, relation;

-- Two rounds of doubling follow a chain of redirects for four steps, and a wiki follows it for one.
UPDATE forward SET rhs = next.rhs, relation = coalesce(forward.relation, next.relation)
FROM forward AS next WHERE forward.rhs = next.title;

UPDATE forward SET rhs = next.rhs, relation = coalesce(forward.relation, next.relation)
FROM forward AS next WHERE forward.rhs = next.title;

UPDATE pointing SET rhs = forward.rhs, relation = coalesce(pointing.relation, forward.relation)
FROM forward WHERE pointing.rhs = title;

CREATE TABLE title AS
SELECT capitalised(name) AS spelling, name FROM article
QUALIFY row_number() OVER (PARTITION BY spelling ORDER BY name) = 1;

-- Refuses: redirects that go in a circle
DELETE FROM pointing WHERE rhs IN (SELECT title FROM forward);

-- Refuses: redirects and links to pages that define nothing
DELETE FROM pointing WHERE capitalised(rhs) NOT IN (SELECT spelling FROM title)
    AND (rhs IN (SELECT title FROM undefining) OR regexp_matches(rhs, '^Lists? of |\(disambiguation\)$'));

-- A link is as certain as that use of its anchor is usual, and so is a name that several definitions give.
CREATE TABLE shared_pointer AS
WITH merged AS (
    SELECT lhs, coalesce(exact.name, title.name, rhs) AS rhs, method, relation, sum(uses) AS uses,
        max(certainty) AS certainty, min(said) AS said, coalesce(min(source), old()) AS source
    FROM pointing LEFT JOIN (SELECT name FROM article) AS exact ON exact.name = rhs
    LEFT JOIN title ON spelling = capitalised(rhs)
    GROUP BY 1, 2, 3, 4
)
SELECT * REPLACE (certainty * CASE method
    WHEN 'link' THEN uses / sum(uses) OVER of_name
    WHEN 'alias' THEN 1 / count(*) OVER of_name
    ELSE 1 END AS certainty)
FROM merged WINDOW of_name AS (PARTITION BY lhs, method)
-- Most links only repeat their title. They have counted, and make no rule.
QUALIFY lower(lhs) <> lower(unqualified(rhs));

DROP TABLE pointing;

-- A title that no source defines is a common noun where a link or a definition spells it in lower case.
CREATE TABLE missing AS
WITH spelt AS (
    SELECT rhs, bool_or(method = 'link' AND is_lower(lhs)) AS has_lower_anchor
    FROM shared_pointer ANTI JOIN article ON name = rhs GROUP BY rhs
), keyed AS (
    SELECT *, key_of(rhs) AS key FROM spelt
)
SELECT rhs, key, NOT (is_lower(rhs) OR is_lower(rhs[2:]) AND (has_lower_anchor OR word IS NOT NULL)) AS named,
    if(named OR NOT is_plain(rhs), rhs, coalesce(word, lower(rhs[1]) || rhs[2:])) AS term
FROM keyed LEFT JOIN spelling USING (key);

CREATE TABLE pointer AS
SELECT shared_pointer.* REPLACE (coalesce(missing.term, rhs) AS rhs), key_of(lhs) AS key,
    coalesce(article.key, missing.key) AS target_key, coalesce(article.named, missing.named) AS named,
    person IS true AS person, counted IS NOT false AS counted, name IS NOT NULL AS defined
FROM shared_pointer LEFT JOIN article ON name = rhs LEFT JOIN missing USING (rhs);

DROP TABLE shared_pointer;

-- Look-up forgives a plural.
DELETE FROM pointer WHERE key = target_key AND (NOT named OR method = 'link');

INSERT INTO undefined SELECT term, 'word', named FROM missing;
