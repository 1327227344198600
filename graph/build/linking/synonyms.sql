-- Pointers from an ordinary word to a common noun, typed by what their two sides are.

-- A word is ordinary where it has an entry, or definitions use it, or its spelling shows that it is no mere name.
CREATE TABLE ordinary AS
WITH used AS (
    SELECT key, min(term) FILTER (term NOT IN (SELECT name FROM article)) AS word, count(DISTINCT lhs) AS mentions
    FROM use GROUP BY key
), entry AS (
    SELECT key, min(name) AS name FROM article WHERE NOT named AND is_plain(name) GROUP BY key
)
SELECT pointer.*, coalesce(name, word, key) AS term, name IS NOT NULL AS has_entry, coalesce(mentions, 0) AS mentions,
    is_agent_of(lhs, rhs) AND NOT person AS is_agent, turns_around(lhs, rhs) AS is_turned
FROM pointer LEFT JOIN used USING (key) LEFT JOIN entry USING (key)
WHERE NOT named AND is_plain(lhs) AND relation IS DISTINCT FROM 'names'
    -- A title begins with a capital whatever it is. A name in a sentence does so because it is one.
    AND (is_lower(lhs) OR word = lhs OR is_lower(lhs[2:]) AND (method <> 'alias' OR mentions > 2))
    AND (has_entry OR mentions > 0 OR is_agent OR is_turned);

CREATE TABLE word_pair AS SELECT DISTINCT key AS one, target_key AS other FROM ordinary;

CREATE TABLE word_edge AS
WITH described AS (
    SELECT ordinary.*, likeness, coalesce(word.members, 0) AS members, coalesce(target.members, 0) AS target_members,
        word.person IS true AS is_person, ordinary.person OR target.person IS true AND counted AS to_person,
        bool_or(method = 'alias') OVER pair AS is_stated,  -- "A car, or automobile, is"
        bool_or(method = 'redirect') OVER pair AS is_redirect,
        (target_key, ordinary.key) IN (SELECT (key, target_key) FROM ordinary WHERE method <> 'link') AS is_mutual,
        length(target_key) > 6 AND damerau_levenshtein(
            translate(ordinary.key, ' -', ''), translate(target_key, ' -', '')) <= 1 AS is_variant,
        split_part(ordinary.key, ' ', -1) = split_part(target_key, ' ', -1) AS has_same_head
    FROM ordinary LEFT JOIN kind AS word USING (key) LEFT JOIN kind AS target ON target.key = target_key
    LEFT JOIN likeness('word_pair') ON one = ordinary.key AND other = target_key
    WINDOW pair AS (PARTITION BY ordinary.key, rhs)
), typed AS (
    SELECT term AS lhs, rhs, method, certainty, said, source, is_person, has_same_head, likeness, CASE
        -- Two entries are one thing only where both sides say so: Movie and Film.
        WHEN has_entry THEN CASE
            WHEN is_stated AND (is_mutual OR is_redirect) AND (likeness < 0.25) IS NOT true THEN 'same-as' END
        WHEN relation IS NOT NULL THEN relation
        -- Cryptographer and Cryptography
        WHEN is_agent AND NOT to_person AND NOT is_stated AND (is_person OR NOT counted OR members = 0) THEN 'field'
        -- One page's link or one definition does not tell what a much used word means.
        WHEN NOT is_redirect AND (members >= 3 OR mentions >= 5) AND (is_stated AND likeness >= 0.3) IS NOT true
            THEN CASE WHEN method = 'link' AND uses >= 3 THEN 'refers-to' END
        -- Baseball player and Baseball
        WHEN is_person AND NOT to_person AND NOT counted AND is_turned THEN 'field'
        -- Two kinds of thing: Racehorse and Horse racing
        WHEN members > 0 AND defined AND is_person <> to_person OR likeness < 0.15 OR contains(target_key, ' and ')
            OR NOT is_stated AND (method = 'link' OR is_turned OR members > 0 AND NOT counted) THEN 'refers-to'
        -- A narrower word: Actress and Actor, Domestic cat and Cat
        WHEN to_person AND regexp_matches(key, '(ess|man|ette|enne|trix|mna)$') OR ends_with(key, target_key) THEN 'is-a'
        -- A misspelling that a definition has too. Its members count, and it is no answer.
        WHEN is_variant AND NOT is_stated AND mentions < 5 THEN CASE WHEN members > 0 THEN 'is-a' END
        WHEN is_stated OR is_variant THEN 'same-as'
        -- A word that is about as common as the title is seldom a narrower one: Automobile and Car
        WHEN NOT contains(key || target_key, ' ') AND members > 0 AND 3 * (members + 1) >= target_members
            AND (members < 10 OR likeness >= 0.3) THEN 'same-as'
        WHEN members > 0 AND NOT ends_with(target_key, key)
            AND (has_same_head OR likeness >= 0.25 OR to_person OR members < 10) THEN 'is-a'
        ELSE 'refers-to' END AS relation
    FROM described WHERE term <> rhs
)
SELECT * EXCLUDE (is_person, has_same_head, likeness) REPLACE (certainty * CASE
    WHEN relation = 'field' AND NOT is_person THEN unsure()
    WHEN relation = 'is-a' AND NOT (is_person OR has_same_head) AND likeness IS NULL THEN unsure()
    ELSE 1 END AS certainty)
FROM typed WHERE relation IS NOT NULL;

INSERT INTO edge BY NAME FROM word_edge;
INSERT INTO undefined SELECT DISTINCT lhs, 'word', false FROM word_edge;
DELETE FROM pointer WHERE lhs IN (SELECT lhs FROM ordinary);

-- As a movie is a film, a movie director is a film director.
INSERT INTO edge BY NAME
WITH synonym AS (
    SELECT DISTINCT key_of(lhs) AS word, key_of(rhs) AS other FROM word_edge
    WHERE relation = 'same-as' AND NOT contains(lhs || rhs, ' ')
), part AS (
    SELECT key, term, person, unnest(string_split(key, ' ')) AS word FROM type_term WHERE contains(key, ' ')
)
SELECT DISTINCT part.term AS lhs, reworded.term AS rhs, 'same-as' AS relation, 'head' AS method, likely() AS certainty
FROM part JOIN synonym USING (word) JOIN type_term AS reworded
    ON reworded.key = trim(replace(' ' || part.key || ' ', ' ' || word || ' ', ' ' || other || ' '))
WHERE part.person = reworded.person
    AND NOT (part.term IN (SELECT name FROM settled_term) AND reworded.term IN (SELECT name FROM settled_term));

-- A synonym has its article's entry, and so no head of its own: a motion picture is no picture.
CREATE TABLE headless AS
SELECT DISTINCT synonym.lhs, head_edge.rhs FROM word_edge AS synonym JOIN head_edge USING (lhs)
WHERE relation = 'same-as' AND synonym.lhs NOT IN (SELECT name FROM article)
    AND head_of(key_of(synonym.lhs)) <> head_of(key_of(synonym.rhs)) AND NOT vague_types(head_edge.rhs)
    AND (synonym.rhs, head_edge.rhs) NOT IN (SELECT (lhs, term) FROM use WHERE relation = 'is-a');

DELETE FROM edge USING headless WHERE method = 'head' AND relation = 'is-a' AND edge.lhs = headless.lhs;

DELETE FROM use USING (SELECT use.lhs, said, rhs FROM use JOIN headless ON headless.lhs = term) AS denied
WHERE use.lhs = denied.lhs AND use.said = denied.said AND term = rhs;
