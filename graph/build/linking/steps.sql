-- The upper part of the graph: the steps from one type to another, which every member's chains take.
-- A rule may be right of a word and still not carry over to its members. Such a step keeps the doubt in its certainty.

-- "A physicist is a scientist who studies physics."
UPDATE use SET relation = 'field'
WHERE relation = 'refers-to' AND person AND NOT named AND key = head AND is_agent_of(lhs, term);

CREATE TABLE type_size AS SELECT term, count(DISTINCT lhs) AS members FROM use WHERE relation = 'is-a' GROUP BY term;

-- With the members of its kinds, two steps down.
CREATE TABLE extent AS
WITH under AS (
    SELECT DISTINCT lhs, use.term, members FROM use JOIN type_size ON type_size.term = lhs WHERE relation = 'is-a'
), once AS (
    SELECT term AS lhs, sum(members) AS below FROM under GROUP BY term
)
SELECT term, any_value(type_size.members) + coalesce(sum(under.members + coalesce(below, 0)), 0) AS members
FROM type_size LEFT JOIN under USING (term) LEFT JOIN once USING (lhs) GROUP BY term;

CREATE TABLE uncounted AS
SELECT key FROM article WHERE NOT named GROUP BY key HAVING NOT bool_or(counted)
UNION SELECT key FROM kind ANTI JOIN article USING (key) WHERE instances = 0 AND sounds_abstract(key);

-- The types that two sources give, or two methods that read different words.
CREATE TABLE confirmed AS
SELECT lhs, head, min(source) <> max(source) AS by_sources FROM use WHERE relation = 'is-a' GROUP BY lhs, head
HAVING by_sources OR min(is_complement(method)) <> max(is_complement(method));

UPDATE use SET certainty = certainty * one_source()
WHERE relation = 'is-a' AND is_complement(method)
    AND lhs IN (
        SELECT lhs FROM use WHERE relation = 'is-a' AND is_complement(method) AND said IS NOT NULL
        GROUP BY lhs HAVING min(source) <> max(source))
    AND (lhs, head) NOT IN (SELECT (lhs, head) FROM confirmed WHERE by_sources);

CREATE TABLE conjoined AS
SELECT DISTINCT lhs, early.head AS one, last.head AS other
FROM (FROM use WHERE path = 'conjunct' AND NOT person) AS early JOIN use AS last USING (lhs, said)
WHERE last.relation = 'is-a' AND last.path IS DISTINCT FROM 'conjunct';

CREATE TABLE pair AS
SELECT article.key AS one, unnest([use.key, head]) AS other
FROM use JOIN article ON name = lhs WHERE relation = 'is-a' AND lhs IN (SELECT term FROM type_size)
UNION SELECT one, other FROM conjoined;

CREATE TABLE alike AS FROM likeness('pair');

-- "A radio and television station" is no radio: things called radios are nothing like those called stations.
UPDATE use SET certainty = certainty * doubted() WHERE path = 'conjunct' AND (lhs, head) IN (
    SELECT (lhs, one) FROM conjoined LEFT JOIN alike USING (one, other) JOIN kind ON key = one
    GROUP BY lhs, one HAVING max(likeness) < 0.2 OR max(instances) = 0 AND max(members) > 2);

-- A settlement is a place, and so is a village, which is a settlement.
CREATE TABLE said_of_a_kind AS
WITH of_type AS (
    SELECT DISTINCT lhs, term FROM use WHERE relation = 'is-a' AND lhs IN (SELECT term FROM type_size WHERE members >= 10)
)
SELECT DISTINCT one.term AS lhs, other.term FROM of_type AS one JOIN of_type AS other USING (lhs);

CREATE MACRO unchecked(members, extent) AS
    -- The more chains take a step from afar, the more a wrong one costs.
    CASE WHEN extent < 10 THEN 1 WHEN extent < 5 * members THEN likely() ELSE doubted() END;

CREATE TABLE step AS
WITH described AS (
    SELECT use.*, article.key AS own_key, counted, own.members, extent.members AS extent, kind.named AS named_members,
        general.members AS general_members, confirmed.lhs IS NOT NULL AS is_confirmed,
        coalesce(by_head.likeness, 0) AS head_likeness, greatest(whole.likeness, by_head.likeness) AS likeness
    FROM use JOIN article ON name = use.lhs
    JOIN type_size AS own ON own.term = use.lhs JOIN extent ON extent.term = use.lhs
    LEFT JOIN kind ON kind.key = article.key LEFT JOIN type_size AS general ON general.term = use.term
    LEFT JOIN confirmed ON confirmed.lhs = use.lhs AND confirmed.head = use.head
    LEFT JOIN alike AS whole ON whole.one = article.key AND whole.other = use.key
    LEFT JOIN alike AS by_head
        ON by_head.one = article.key AND by_head.other = use.head AND NOT vague_types(use.head)
    WHERE definition IS NOT NULL  -- a rule table is taken at its word
)
SELECT lhs, term, relation, path, method, CASE
    WHEN relation = 'field' AND person THEN 1
    -- What else a type's definition speaks of is seldom true of each member.
    WHEN relation <> 'is-a' THEN doubted()
    -- A county is a unit, or the name of one, and Taylor County is neither.
    WHEN vague_types(key) OR types_of_types(head) THEN doubted()
    -- A fictional character is "a person in a story".
    WHEN non_subsective(split_part(own_key, ' ', 1)) THEN doubted()
    -- "A small, manageable ship" describes the corvette, and is no type that anything else is of.
    WHEN key <> head AND general_members = 1 AND members >= 5 AND term NOT IN (SELECT name FROM article) THEN doubted()
    WHEN key = 'person' OR ends_with(own_key, ' ' || key) THEN 1
    -- A film is a kind of communication, and Jaws is not "a communication".
    WHEN path = 'kind of' AND counted AND head IN (SELECT key FROM uncounted) AND head_likeness < 0.25 THEN doubted()
    -- Theatre is an art, and what is called "a theatre" is none.
    WHEN NOT counted AND named_members >= 10 AND head_likeness < 0.4 THEN doubted()
    WHEN is_further AND extent >= 5 AND head_likeness < 0.3 THEN doubted()
    WHEN is_confirmed THEN 1
    -- An oracle is "a person or agency".
    WHEN path = 'disjunct' AND head_likeness < 0.6 THEN doubted()
    WHEN method IN ('category', 'infobox', 'be-complement-indirect') AND head_likeness < 0.25 THEN doubted()
    WHEN likeness >= 0.15 THEN 1
    WHEN likeness >= 0.08 THEN likely()
    WHEN likeness < 0.08 THEN doubted()
    WHEN extent >= 10 AND (lhs, term) IN (SELECT (lhs, term) FROM said_of_a_kind) THEN likely()
    ELSE unchecked(members, extent) END AS certainty
FROM described;

-- A road is a thoroughfare, and that this word redirects to Street makes no road a street.
UPDATE edge SET certainty = certainty * unchecked(own.members, extent.members)
FROM type_size AS own JOIN extent USING (term)
WHERE lhs = term AND relation = 'is-a' AND gives_a_name(method) AND extent.members >= 5 * own.members;

-- An institution is a social structure, and a bank is still no structure.
UPDATE edge SET certainty = doubted() FROM type_size AS own JOIN extent USING (term)
WHERE lhs = term AND method = 'head' AND relation = 'is-a' AND vague_types(lower(rhs))
    AND extent.members >= 5 * own.members;

UPDATE edge SET certainty = certainty * doubted()
WHERE relation NOT IN ('is-a', 'same-as', 'field') AND lhs IN (SELECT term FROM type_size)
    AND lhs NOT IN (SELECT name FROM article WHERE definition IS NULL);

-- Of two places that lie in each other, the one in which more things lie is the larger.
-- Refuses: places that would lie in their own part
DELETE FROM edge USING (
    WITH within AS (SELECT DISTINCT lhs, rhs FROM edge WHERE relation = 'located-in'),
    size AS (SELECT rhs AS name, count(*) AS things FROM within GROUP BY rhs)
    SELECT within.lhs, within.rhs FROM within JOIN within AS back ON back.lhs = within.rhs AND back.rhs = within.lhs
    JOIN size AS whole ON whole.name = within.lhs JOIN size AS part ON part.name = within.rhs
    WHERE whole.things > part.things
) AS inverted WHERE relation = 'located-in' AND edge.lhs = inverted.lhs AND edge.rhs = inverted.rhs;

-- Ireland lies in the Atlantic Ocean, and its roads do not.
UPDATE edge SET certainty = certainty * doubted()
WHERE relation = 'located-in' AND regexp_matches(rhs, '\b(Ocean|Sea|Lake|Gulf|Bay)\b')
    AND lhs IN (SELECT DISTINCT rhs FROM edge WHERE relation IN ('located-in', 'origin'));

INSERT INTO edge BY NAME
SELECT lhs, term AS rhs, relation, method, said, source,
    use.certainty * coalesce(best.certainty, if(path = 'disjunct', likely(), 1)) AS certainty
FROM use LEFT JOIN (SELECT lhs, term, relation, method, max(certainty) AS certainty FROM step GROUP BY ALL) AS best
    USING (lhs, term, relation, method);
