-- Reads: rule, phrase, thing, kind, forward, settled_term
-- Writes: noun_mention, spelling, prominence
--
-- The common nouns on right sides before their senses are chosen, how each word is spelt, and how often each name is said.

-- Of "rock band" and "Rock band", the word is the one without capitals, unless that is rare.
CREATE TABLE spelling AS
WITH usual AS (
    SELECT key, min(head) AS head, arg_max(phrase, (uses * if(is_lower(phrase), a_few() + 1, 1), phrase)) AS word
    FROM phrase GROUP BY key
), settled AS (
    SELECT key, min(name) AS name FROM settled_term WHERE kind = 'word' AND NOT named GROUP BY key
)
SELECT key, head, coalesce(name, word) AS word FROM usual LEFT JOIN settled USING (key);

-- A join that is built on many equal keys cannot spill to disk, so the redirects are followed on distinct targets.
CREATE TABLE followed AS SELECT title, rhs FROM forward SEMI JOIN (SELECT DISTINCT target FROM rule) ON title = target;

CREATE TABLE noun_mention AS
SELECT id, lhs, phrase.key, phrase.head, method, wording, certainty, sentence_hash, rule.source,
    thing.named, thing.person, capitalised(coalesce(followed.rhs, target)) AS target,
    -- A qualifier is a type where it qualifies a name, and many such things are of that type.
    coalesce(relation, if(
        thing.named AND NOT vague_types(phrase.head) AND instances >= 2 * many() AND thing.person = (kind.person IS true),
        'is-a', 'refers-to')) AS relation,
    kind.person <> thing.person OR thing.person AND wording = 'conjunct' AND kind.person IS NULL
        AND members >= a_few() AND dated < dated_among_people() / 2 * members AS is_of_another_sort
FROM rule JOIN phrase ON phrase = rule.rhs JOIN thing USING (id) LEFT JOIN followed ON title = target
LEFT JOIN kind ON kind.key = phrase.key
WHERE NOT rule.named;

-- Refuses: types that make a person a thing, or a thing a person
DELETE FROM noun_mention WHERE relation = 'is-a' AND is_of_another_sort;

ALTER TABLE noun_mention DROP is_of_another_sort;

CREATE TABLE prominence AS SELECT rhs AS name, count(*) AS mentions FROM rule WHERE named GROUP BY rhs;
