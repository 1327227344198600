-- Reads: found, new_term, new_antonym, old_antonym, base_term, base_rule, method
-- Writes: antonym, vetoed, attached, final, climbing
-- Joins the rules in `found` to the graph that is there. Its own rules keep their sides and sentences.

CREATE TABLE antonym AS
SELECT one, other, max(confidence) AS confidence FROM (FROM old_antonym UNION ALL FROM new_antonym) GROUP BY ALL;

CREATE TABLE opposed AS
WITH sure AS (
    SELECT key_of(one) AS one, key_of(other) AS other FROM antonym WHERE confidence >= 0.5
), word AS (
    SELECT name, key FROM (FROM base_term UNION ALL FROM new_term)
    WHERE NOT named AND key IN (SELECT unnest([one, other]) FROM sure)
), pair AS (
    SELECT a.name AS lhs, b.name AS rhs FROM sure JOIN word AS a ON a.key = one JOIN word AS b ON b.key = other
)
FROM pair UNION SELECT rhs, lhs FROM pair;

CREATE TABLE accepted AS FROM found;

-- WordNet keeps senses apart, and so may rightly say that a man is a man in a wider sense.
-- Refuses: rules between antonyms
DELETE FROM accepted WHERE method <> 'wordnet' AND (lhs, rhs) IN (SELECT (lhs, rhs) FROM opposed);

-- A wiki often redirects a word to its opposite. A definition and a user are taken at their word.
CREATE TABLE vetoed AS
SELECT lhs, rhs, relation FROM base_rule SEMI JOIN opposed USING (lhs, rhs)
WHERE list_has_all(['redirect', 'link', 'hearst', 'learned-pattern', 'meronym'], methods);

CREATE TABLE old AS
SELECT lhs, rhs, relation, methods, certainty, weight FROM base_rule SEMI JOIN accepted USING (lhs, rhs);

DELETE FROM accepted USING old
WHERE accepted.lhs = old.lhs AND accepted.rhs = old.rhs AND (list_contains(methods, 'manual') OR method <> 'wordnet'
    AND accepted.relation <> old.relation AND old.relation <> 'refers-to' AND weight >= 0.5);

-- Text adds its method to a rule that is there, and lifts no doubt: that is about members, which text never checks.
CREATE TABLE attached AS
WITH merged AS (
    SELECT lhs, rhs, accepted.relation, bit_or(bit) AS bits, max(certainty) AS certainty,
        arg_max(sentence, (certainty, sentence)) AS sentence, arg_max(source, (certainty, sentence)) AS source
    FROM accepted JOIN method USING (method) GROUP BY lhs, rhs, accepted.relation
)
SELECT lhs, rhs, relation, bits | coalesce(bits_of(methods), 0) AS methods, sentence, source,
    old.certainty IS NOT NULL AS is_old, round(CASE
        WHEN relation = 'implies' THEN greatest(old.certainty, merged.certainty)
        WHEN bits <> bits_of(['wordnet']) AND NOT list_has_all(['hearst', 'learned-pattern', 'meronym'], methods)
            THEN old.certainty
        ELSE greatest(old.certainty, merged.certainty) END, 6) AS certainty
FROM merged LEFT JOIN old USING (lhs, rhs, relation);

-- For the breaking of cycles: the steps that a chain above the cut-off can take.
CREATE TABLE final AS
SELECT lhs, rhs, relation, methods, certainty, false AS is_settled FROM attached
WHERE relation IN ('is-a', 'same-as') AND certainty > doubted()
    AND (lhs, rhs, relation) NOT IN (SELECT (lhs, rhs, relation) FROM old WHERE weight >= 0.5);

CREATE TABLE climbing AS SELECT lhs, rhs, relation FROM final;

INSERT INTO final
WITH step AS (
    SELECT lhs, rhs, relation, methods, certainty FROM base_rule
    WHERE relation IN ('is-a', 'same-as') AND weight >= 0.5
)
SELECT * REPLACE (bits_of(methods) AS methods), true FROM step
WHERE lhs IN (SELECT rhs FROM step UNION ALL SELECT rhs FROM final);
