-- Reads: use, type_use, type, stated_step, step_feature, description, kind
-- Writes: noun_edge
--
-- The edges to common nouns. One between two types is as certain as it is likely to carry over to the members.

CREATE TABLE trust AS
SELECT lhs, rhs, if(is_description, least(certainty_of(chance), doubted()), certainty_of(chance)) AS certainty, grounds,
    members_are_alike >= borne_out() AND chance >= nearly_all() AS is_borne_out
FROM by_step_model('step_feature');

CREATE TABLE conjoined AS
SELECT DISTINCT id, early.head AS one, last.head AS other
FROM (FROM type_use WHERE wording = 'conjunct' AND NOT person) AS early JOIN type_use AS last USING (id, sentence_hash)
WHERE last.wording IS DISTINCT FROM 'conjunct';

-- "A zinc and lead mine" is no zinc: what is called a zinc is nothing like a mine, if anything is.
CREATE TABLE modifier AS
SELECT id, one AS head FROM conjoined LEFT JOIN likeness('conjoined', 'description') USING (one, other) JOIN kind ON key = one
GROUP BY id, one HAVING coalesce(max(likeness) < like_conjuncts(), max(instances) = 0);

CREATE TABLE witnessed AS
SELECT id, head, min(source) <> max(source) AS by_two, min(source) AS source
FROM type_use WHERE is_complement(method) AND sentence_hash IS NOT NULL GROUP BY id, head;

CREATE TABLE noun_edge AS
WITH alone AS (
    SELECT id, head FROM witnessed
    QUALIFY NOT by_two AND (bool_or(by_two) OVER (PARTITION BY id) OR count(DISTINCT source) OVER (PARTITION BY id) > 1)
)
SELECT lhs, term AS rhs, 'is-a' AS relation, method, sentence_hash, source, grounds, certainty
    * if(is_complement(method) AND (id, head) IN (SELECT (id, head) FROM alone), one_source(), 1)
    * CASE WHEN wording = 'disjunct' THEN likely()
        WHEN wording = 'conjunct' AND (id, head) IN (SELECT (id, head) FROM modifier) THEN doubted() ELSE 1 END AS certainty
FROM type_use WHERE lhs NOT IN (SELECT term FROM type WHERE is_defined)
UNION ALL BY NAME
SELECT lhs, rhs, 'is-a' AS relation, unnest(if(is_borne_out, [method, 'shared-members'], [method])) AS method,
    sentence_hash, source, grounds, stated_step.certainty * trust.certainty AS certainty
FROM stated_step JOIN trust USING (lhs, rhs)
UNION ALL BY NAME
-- "A physicist is a scientist who studies physics."
SELECT lhs, term AS rhs, method, sentence_hash, source, certainty,
    if(relation = 'refers-to' AND person AND NOT named AND key = head AND is_agent_of(lhs, term), 'field', relation) AS relation
FROM use WHERE relation <> 'is-a';
