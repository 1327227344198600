-- The `shared-members` method: steps between types that no definition states, and that their members show.
-- Four clues propose a step, and each says how alike the two types' members must then be.

CREATE TABLE proposed (one VARCHAR, other VARCHAR, least_likeness DOUBLE);

CREATE TABLE main_term AS
SELECT key, term, members AS extent
FROM (SELECT key, arg_max(term, (members, term)) AS term FROM type_term GROUP BY key) JOIN extent USING (term);

-- The types that some definition already puts another type under.
CREATE TABLE parent AS
SELECT DISTINCT key FROM use
WHERE relation = 'is-a' AND lhs IN (SELECT term FROM type_size) AND NOT vague_types(key) AND key <> 'person';

-- 1. Where one source calls someone a singer and another does not, the other often says "musician".
CREATE TABLE said_instead AS
WITH said AS (
    SELECT DISTINCT lhs, key, if(is_complement(method), source::VARCHAR, method) AS witness FROM use
    WHERE relation = 'is-a' AND named AND key = head AND key <> 'person'
        AND key IN (SELECT key FROM kind WHERE members >= 20) AND NOT types_of_types(key)
), silent AS (
    SELECT DISTINCT said.key AS one, lhs, other.witness
    FROM said JOIN (SELECT DISTINCT lhs, witness FROM said) AS other USING (lhs)
    ANTI JOIN said AS same ON same.lhs = said.lhs AND same.witness = other.witness AND same.key = said.key
), chances AS (
    SELECT one, count(DISTINCT lhs) AS chances FROM silent GROUP BY one
), instead AS (
    SELECT one, key AS other, chances, count(DISTINCT lhs) / chances AS share
    FROM silent JOIN said USING (lhs, witness) JOIN chances USING (one) GROUP BY one, other, chances
), met AS (
    SELECT a.key AS one, b.key AS other, members, count(DISTINCT lhs) / members AS together
    FROM said AS a JOIN said AS b USING (lhs) JOIN kind ON kind.key = a.key GROUP BY one, other, members
)
SELECT one, other, members, share, together,
    share - sqrt((share * (1 - share) + 1 / chances) / (chances + 1)) AS at_least
FROM instead JOIN met USING (one, other);

-- Types that are often named together are two things, however often they meet: poet and critic. And of two that
-- stand for each other, the wider is the one that is said instead more often.
CREATE TABLE wider AS
SELECT forth.one, forth.other
FROM said_instead AS forth LEFT JOIN said_instead AS back ON back.one = forth.other AND back.other = forth.one
WHERE forth.other IN (SELECT key FROM parent) AND forth.at_least >= 0.35
    AND forth.together BETWEEN 0.02 AND if(forth.share > 0.95, 0.55, 0.25)
    AND (vague_types(forth.one) OR (back.share > forth.share AND back.members < 2 * forth.members) IS NOT true);

-- This only fills gaps. And the things that two sources describe are not the usual ones: few places are cities.
INSERT INTO proposed
SELECT one, other, 0.33 FROM wider JOIN main_term AS a ON a.key = one JOIN main_term AS b ON b.key = other
WHERE a.extent <= 2 * b.extent AND one NOT IN (SELECT key FROM uncounted)
    AND a.term NOT IN (SELECT lhs FROM word_edge WHERE relation = 'is-a');

-- Not every group is a band, but a pop group is.
INSERT INTO proposed SELECT key, other, 0.45 FROM kind JOIN wider ON head = one WHERE vague_types(one);

-- 2. "An organization is an entity such as a company, an institution or an association."
INSERT INTO proposed
WITH listing AS (
    SELECT key, regexp_extract(lower(context),
        '(?:' || regexp_escape(key) || 's includes?|^[^.]* is an? [a-z]+[ ,—]+such as) ([^.—]+)', 1) AS list
    FROM article SEMI JOIN parent USING (key) WHERE NOT named AND is_plain(name)
), listed AS (
    SELECT key, unnest(regexp_extract_all(list, '(?:^|, |; | or | and )(?:or |and )?(?:an? )?([a-z]+)\b', 1)) AS word
    FROM listing
)
SELECT DISTINCT key_of(word), key, 0.25 FROM listed;

-- 3. A municipality is "a city, town or village": none of them for sure, but what they all are.
INSERT INTO proposed
WITH option AS (
    SELECT lhs, term, count(*) OVER (PARTITION BY lhs) AS options
    FROM (SELECT DISTINCT lhs, term FROM step SEMI JOIN article ON name = term WHERE path = 'disjunct')
)
SELECT key_of(option.lhs), key_of(above.term), 0.25
FROM option JOIN step AS above ON above.lhs = option.term AND above.relation = 'is-a' AND above.certainty > doubted()
GROUP BY option.lhs, above.term HAVING count(DISTINCT option.term) >= greatest(2, 0.7 * any_value(options));

-- 4. A zoologist's field is a science, and so the zoologist is a scientist.
INSERT INTO proposed
WITH field AS (
    SELECT key AS one, unnest(words_of(general.rhs)) AS word
    FROM edge JOIN main_term ON term = edge.lhs JOIN edge AS general ON general.lhs = edge.rhs
    WHERE edge.relation = 'field' AND is_complement(general.method) AND general.relation = 'is-a'
), practitioner AS (
    SELECT key FROM kind SEMI JOIN parent USING (key) WHERE person AND regexp_matches(key, '^[a-z]+(ist|ian)$')
), known AS (
    SELECT lower(lhs) AS key, lower(rhs) AS word FROM word_edge WHERE relation = 'field' AND NOT contains(lhs, ' ')
)
SELECT DISTINCT one, key, 0.1 FROM field JOIN practitioner ON key[:3] = word[:3]
WHERE is_agent_of(key, word) AND (key[:5] = word[:5] OR rtrim(word, 's') || 'ist' = key)
    -- Physics has its physicists, however much a physician sounds like one.
    AND (word NOT IN (SELECT word FROM known) OR (key, word) IN (SELECT (key, word) FROM known));

CREATE TABLE shared AS
SELECT specific.term AS lhs, general.term AS rhs, likely() AS certainty
FROM proposed JOIN likeness('proposed') USING (one, other)
JOIN main_term AS specific ON specific.key = one JOIN main_term AS general ON general.key = other
JOIN kind AS a ON a.key = one JOIN kind AS b ON b.key = other
WHERE likeness >= least_likeness AND (a.person IS true) = (b.person IS true) AND NOT vague_types(one)
-- Nearly all cricketers have life dates, so a cricketer is a person, and so is a former one.
UNION
SELECT term, (SELECT term FROM main_term WHERE key = 'person'), 1 FROM type_term JOIN kind USING (key)
WHERE type_term.person AND kind.person AND dated >= 3 AND term NOT IN (SELECT lhs FROM head_edge);

INSERT INTO edge BY NAME
SELECT *, 'is-a' AS relation, 'shared-members' AS method FROM shared WHERE lhs NOT IN (SELECT name FROM settled_term);
