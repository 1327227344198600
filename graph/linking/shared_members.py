"""The `shared-members` method: steps between types that no definition states, and that their members show."""

from entailgraph.graph.linking.upper import UNSUPPORTED
from entailgraph.graph.linking.workspace import Workspace

_TYPES = """
CREATE TABLE main_term AS
SELECT key, term, members FROM (SELECT key, arg_max(term, (members, term)) AS term FROM type_term GROUP BY key) JOIN extent USING (term);

-- The types that some definition already puts another type under.
CREATE TABLE parent AS
SELECT use.key FROM use JOIN type_size ON type_size.term = lhs
WHERE relation = 'is-a' AND NOT vague_types(use.key) AND use.key <> 'person' GROUP BY use.key;

CREATE TABLE proposed (one VARCHAR, other VARCHAR, least_likeness DOUBLE);
"""

# Where one source calls someone a singer and another does not, the other often says "musician": that is the wider
# word. Types that one sentence often joins with "and" are two things, however often they meet: poet and critic.
_SAID_INSTEAD = """
CREATE TABLE said_instead AS
WITH said AS (
    SELECT DISTINCT lhs, key, CASE WHEN method LIKE 'be-%' THEN source ELSE method END AS witness FROM use
    WHERE relation = 'is-a' AND named AND key = head AND key <> 'person' AND key IN (SELECT key FROM kind WHERE members >= 20)
), silent AS (
    SELECT DISTINCT said.key AS one, said.lhs, other.witness
    FROM said JOIN (SELECT DISTINCT lhs, witness FROM said) AS other ON other.lhs = said.lhs AND other.witness <> said.witness
    ANTI JOIN said AS same ON same.lhs = said.lhs AND same.witness = other.witness AND same.key = said.key
), chances AS (
    SELECT one, count(DISTINCT lhs) AS chances FROM silent GROUP BY one
), instead AS (
    SELECT one, key AS other, count(DISTINCT lhs) / any_value(chances) AS share, any_value(chances) AS chances
    FROM silent JOIN said USING (lhs, witness) JOIN chances USING (one) GROUP BY one, other
), met AS (
    SELECT a.key AS one, b.key AS other, count(DISTINCT lhs) / any_value(members) AS together
    FROM said AS a JOIN said AS b USING (lhs) JOIN kind ON kind.key = a.key GROUP BY one, other
)
SELECT one, other, share, together, share - sqrt((share * (1 - share) + 1 / chances) / (chances + 1)) AS at_least
FROM instead JOIN met USING (one, other);

CREATE TABLE wider AS
SELECT one, other FROM said_instead AS forth SEMI JOIN parent ON key = other
WHERE at_least >= 0.35 AND together BETWEEN 0.02 AND 0.25 + 0.3 * (share > 0.95)::INT AND (vague_types(one) OR NOT EXISTS (
    FROM said_instead AS back JOIN kind AS a ON a.key = back.one JOIN kind AS b ON b.key = back.other
    WHERE back.one = forth.other AND back.other = forth.one AND back.share > forth.share AND a.members < 2 * b.members));

-- This only fills gaps. And things that two sources describe are not the usual ones: few places are cities.
INSERT INTO proposed SELECT one, other, 0.33 FROM wider JOIN main_term AS a ON a.key = one JOIN main_term AS b ON b.key = other
WHERE NOT vague_types(one) AND a.members <= 2 * b.members AND one NOT IN (SELECT key FROM uncounted) AND one NOT IN (
    SELECT key FROM main_term JOIN edge ON lhs = term WHERE relation = 'is-a' AND method = 'redirect');
-- Not every group is a band, but a pop group is.
INSERT INTO proposed SELECT key, other, 0.45 FROM kind JOIN wider ON head = one WHERE vague_types(one) AND key <> head;
"""

# "An organization is an entity such as a company, an institution or an association."
_LISTED = r"""
INSERT INTO proposed
SELECT DISTINCT listed, key, 0.25 FROM (
    SELECT key, key_of(unnest(regexp_extract_all(list, '(?:^|, |; | or | and )(?:or |and )?(?:an? )?([a-z]+)\b', 1))) AS listed
    FROM (
        SELECT key, regexp_extract(lower(context),
            '(?:' || regexp_escape(key) || 's includes?|^[^.]* is an? [a-z]+[ ,—]+such as) ([^.—]+)', 1) AS list
        FROM article SEMI JOIN parent USING (key) WHERE NOT named AND name = unqualified(name)
    )
)
"""

# A municipality is "a city, town or village": none of them for sure, but what they all are.
_COMMON_TO_ALL = """
INSERT INTO proposed
WITH options AS (
    SELECT lhs, term, count(*) OVER (PARTITION BY lhs) AS options
    FROM (SELECT DISTINCT lhs, term FROM step SEMI JOIN article ON name = term WHERE path = 'disjunct' AND relation = 'is-a')
)
SELECT key_of(options.lhs), key_of(above.term), 0.25
FROM options JOIN step AS above ON above.lhs = options.term AND above.relation = 'is-a' AND above.certainty > 0.5
GROUP BY options.lhs, above.term HAVING count(DISTINCT options.term) >= greatest(2, 0.7 * any_value(options))
"""

# A zoologist's field is a science, and so the zoologist is a scientist.
_BY_FIELD = """
INSERT INTO proposed
WITH field AS (
    SELECT key AS one, unnest(words_of(general.rhs)) AS word
    FROM edge JOIN main_term ON term = edge.lhs JOIN kind USING (key) JOIN edge AS general ON general.lhs = edge.rhs
    WHERE edge.relation = 'field' AND kind.person AND general.relation IN ('is-a', 'field') AND general.method LIKE 'be-%'
)
SELECT DISTINCT one, key, 0.1 FROM field JOIN (FROM kind SEMI JOIN parent USING (key) WHERE person AND key = head AND key SIMILAR TO '.*(ist|ian)') ON key[:3] = word[:3]
WHERE is_agent_of(key, word) AND NOT vague_types(word) AND (key[:5] = word[:5] OR rtrim(word, 's') || 'ist' = key)
"""

_EDGES = f"""
INSERT INTO edge BY NAME
SELECT DISTINCT specific.term AS lhs, general.term AS rhs, 'is-a' AS relation, 'shared-members' AS method,
    {UNSUPPORTED} AS certainty, specific.term IN (SELECT name FROM settled_term) AS old
FROM proposed JOIN likeness('proposed') USING (one, other)
JOIN main_term AS specific ON specific.key = one JOIN main_term AS general ON general.key = other
JOIN kind AS a ON a.key = one JOIN kind AS b ON b.key = other
WHERE likeness >= least_likeness AND one <> other AND (a.person IS true) = (b.person IS true) AND NOT vague_types(one);

-- Nearly all cricketers have life dates, so a cricketer is a person, and so is a former one.
INSERT INTO edge BY NAME
SELECT DISTINCT term AS lhs, (SELECT term FROM main_term WHERE key = 'person') AS rhs, 'is-a' AS relation,
    'shared-members' AS method, 1 AS certainty, term IN (SELECT name FROM settled_term) AS old
FROM type_term JOIN kind USING (key)
WHERE type_term.person AND kind.person AND dated >= 3 AND key <> 'person' AND term NOT IN (SELECT lhs FROM head_edge);
"""


def join_types(work: Workspace) -> None:
    for statements in (_TYPES, _SAID_INSTEAD, _LISTED, _COMMON_TO_ALL, _BY_FIELD, _EDGES):
        work.run(statements)
