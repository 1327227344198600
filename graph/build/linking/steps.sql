-- Reads: use, type_use, type, stated_step, step_feature, description, kind, head_edge
-- Writes: noun_edge, head_step, defining_edge
--
-- The edges to common nouns. One between two types is as certain as it is likely to carry over to the members.

-- The model knows an encyclopedia's steps, where a word has many senses. A glossary's plain word needs no check.
CREATE TABLE trust AS
SELECT lhs, rhs, CASE
        -- Horror is a film genre, and Scream 3 is none.
        WHEN is_description AND NOT is_beyond_checking OR type_of_types AND count_noun OR unreal_members
            THEN least(certainty_of(chance), doubted())
        WHEN NOT is_beyond_checking OR members_can_be_compared AND chance < doubted() THEN least(certainty_of_step(chance), if(sure_sense < doubted(), sure_sense, 1))
        WHEN vague_type OR kind_of_a_mass_noun OR one_of_several_options OR only_listed_so THEN least(chance, doubted())
        ELSE sure_sense END AS certainty,
    CASE WHEN certainty < 1 THEN grounds END AS grounds,
    members_are_alike >= borne_out() AND chance >= nearly_all()
        OR members_on_one_topic >= borne_out() AND chance >= usual_precision() AS is_borne_out
FROM by_step_model('step_feature');

-- A word gathers all its senses, so a phrase is of it only where their members are of one sort: an island chain is not
-- what most definitions call a chain.
CREATE TABLE head_step AS
SELECT lhs, rhs, trust.grounds, coalesce(trust.certainty, head_edge.certainty) * if(general.id IS NULL AND general.members >= well_known() AND (
    abs(own.place_share - general.place_share) > most() OR general.named_share - own.named_share > most()
), doubted(), 1) AS certainty
FROM head_edge LEFT JOIN trust USING (lhs, rhs) LEFT JOIN type AS own ON own.term = lhs LEFT JOIN type AS general ON general.term = rhs;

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
    sentence_hash, source, grounds, trust.certainty
FROM stated_step JOIN trust USING (lhs, rhs) WHERE method <> 'head'
UNION ALL BY NAME
-- "A physicist is a scientist who studies physics."
SELECT lhs, term AS rhs, method, sentence_hash, source, certainty,
    if(relation = 'refers-to' AND person AND NOT named AND key = head AND is_agent_of(lhs, term), 'field', relation) AS relation
FROM use WHERE relation <> 'is-a';

-- What an entry says of a type holds for the type itself, however little of it carries over.
CREATE TABLE defining_edge AS
SELECT lhs, term AS rhs, 'defined-as' AS relation, method, sentence_hash, source, grounds, certainty FROM type_use
WHERE is_complement(method) AND NOT named AND coalesce(wording, 'kind of') IN ('kind of', 'later sentence')
    AND certainty >= unsure() AND NOT vague_types(key)
    AND (lhs, term) NOT IN (SELECT (lhs, rhs) FROM step_feature WHERE is_description AND NOT vague_head);
