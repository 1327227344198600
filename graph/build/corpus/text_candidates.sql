-- Reads: learned, path_number, path, matched, known, meaning, counts, observations, stated_pattern, old_pattern
-- Reads: numbered, empty_type, relational_noun
-- Writes: occurrence, candidate, pattern
-- Each `candidate` rule of the new text, with all that speaks for and against it.

CREATE TABLE learned_path AS
SELECT relation, path, learned.number % 2 = 1 AS is_turned, max(reliability) AS reliability,
    max(precision) AS precision, max(seeds) AS seeds
FROM learned JOIN path_number ON path_number.number = learned.number // 2 GROUP BY ALL;

CREATE TABLE learned_match AS
SELECT if(is_turned, other, one) AS lhs, if(is_turned, one, other) AS rhs, learned_path.*, count
FROM path JOIN learned_path USING (path);

-- A path that mostly repeats a stated pattern would add only the matches that this one has refused with reason.
CREATE TABLE novel_path AS
WITH stated AS (SELECT DISTINCT one AS lhs, other AS rhs, relation, 1 AS is_stated FROM matched WHERE precision >= 0.5)
SELECT relation, path, is_turned FROM learned_match LEFT JOIN stated USING (lhs, rhs, relation)
GROUP BY ALL
HAVING NOT regexp_matches(path, 'such as|including') AND (avg(coalesce(is_stated, 0)) < 0.5 OR count(*) < 20);

CREATE TABLE occurrence AS
WITH read AS (
    SELECT lhs, rhs, observations.relation, method, feature AS path, sureness * precision AS sureness, sentence, source
    FROM observations JOIN stated_pattern USING (method, feature)
    UNION ALL
    SELECT if(is_turned, rhs, lhs), if(is_turned, lhs, rhs), learned_path.relation, 'learned-pattern', path,
        precision, sentence, source
    FROM observations JOIN (FROM learned_path SEMI JOIN novel_path USING (relation, path, is_turned)) AS learned_path
        ON path = feature
    WHERE method = 'joined'
)
SELECT a.node AS one, b.node AS other, a.name AS lhs, b.name AS rhs, a.sure AND b.sure AS sure,
    read.* EXCLUDE (lhs, rhs)
FROM read JOIN meaning AS a ON a.text = read.lhs JOIN meaning AS b ON b.text = read.rhs
WHERE one <> other AND NOT (relation = 'is-a' AND b.named);

CREATE TABLE pattern AS
WITH shown AS (
    SELECT feature AS path, min_by(sentence, (length(sentence), sentence)) AS example
    FROM observations SEMI JOIN learned_path ON path = feature WHERE method = 'joined' GROUP BY feature
), fresh AS (
    SELECT relation, replace(replace(path, '$1', if(is_turned, 'Y', 'X')), '$2', if(is_turned, 'X', 'Y')) AS pattern,
        round(any_value(reliability), 4) AS reliability, round(any_value(precision), 4) AS precision,
        count(*) AS pairs, any_value(seeds) AS seeds, any_value(example) AS example
    FROM learned_match LEFT JOIN shown USING (path) GROUP BY relation, path, is_turned
)
SELECT fresh.* REPLACE (coalesce(fresh.example, old.example) AS example)
FROM fresh LEFT JOIN old_pattern AS old USING (relation, pattern)
UNION ALL FROM old_pattern ANTI JOIN fresh USING (relation, pattern);

-- Refuses: rules that point to a stop word
DELETE FROM occurrence WHERE empty_nouns(other) OR empty_nouns(one) OR other IN (FROM empty_type);

DELETE FROM occurrence
WHERE method = 'meronym' AND (one, other) NOT IN (SELECT (one, other) FROM matched WHERE relation = 'part-of');

-- "An inexperienced ruler" describes one man. In a corpus of some size, a phrase that is a type comes up again.
DELETE FROM occurrence WHERE relation = 'is-a' AND (SELECT count(*) FROM occurrence) > 5000 AND rhs IN (
    SELECT rhs FROM occurrence WHERE contains(rhs, ' ') AND rhs NOT IN (SELECT name FROM numbered)
    GROUP BY rhs HAVING count(DISTINCT sentence) = 1);

CREATE TABLE node AS
WITH uses AS (
    SELECT node, sum(count) AS uses FROM counts JOIN meaning ON text = lhs WHERE method = 'context' GROUP BY node
), typed AS (
    SELECT one AS node, count_if(relation = 'is-a') AS types, count_if(relation = 'part-of') AS wholes
    FROM known WHERE confidence >= 0.5 GROUP BY one
), spelt AS (
    SELECT node, min_by(text, (text <> node, text)) AS text, bool_or(named) AS named, max(members) AS members,
        max(extent) AS extent
    FROM meaning WHERE node IN (SELECT unnest([one, other]) FROM occurrence) GROUP BY node
)
SELECT spelt.*, coalesce(uses, 0) AS uses, coalesce(types, 0) AS types, coalesce(wholes, 0) AS wholes
FROM spelt LEFT JOIN uses USING (node) LEFT JOIN typed USING (node);

-- `prior` is the chance that one of a pair's matches is right. Repeats of a pattern tend to repeat its mistake.
CREATE TABLE supported AS
WITH clue AS (
    SELECT one, other, relation, method, pattern, count, weight, precision * weight / count AS chance FROM matched
    UNION ALL
    SELECT lhs, rhs, relation, 'learned-pattern', path, count, count, precision
    FROM learned_match SEMI JOIN novel_path USING (relation, path, is_turned)
), by_method AS (
    SELECT one, other, relation, method, 1 - exp(sum((1 + ln(count)) * ln(1 - chance))) AS chance,
        max(chance) AS best, sum(count) AS matches, count(*) AS patterns, max(weight / count) AS clearness,
        list(pattern) AS names
    FROM clue GROUP BY ALL
)
SELECT one, other, relation, round(max(chance), 6) AS prior, round(max(best), 6) AS best, sum(matches) AS matches,
    sum(patterns) AS patterns, max(clearness) FILTER (method <> 'learned-pattern') AS clearness,
    coalesce(flatten(list(names) FILTER (method <> 'learned-pattern')), []) AS stated
FROM by_method GROUP BY one, other, relation;

CREATE TABLE candidate AS
WITH pair AS (
    SELECT DISTINCT one, other, relation FROM occurrence
), judged AS (
    SELECT pair.*, confidence >= 0.5 AS is_known,
        if(pair.relation = 'is-a', own.types > 0 AND wider.members > 0, own.wholes > 0) AS could_be_known
    FROM pair JOIN node AS own ON own.node = pair.one JOIN node AS wider ON wider.node = pair.other
    LEFT JOIN known USING (one, other, relation)
), fellow AS (
    -- The other items of its list, and of all lists of the same type, that the graph knows to be of that type.
    SELECT one, other, relation, max((hits - hit) / (tries - try + 0.5)) AS in_list,
        max(tries - try - hits + hit) AS strangers, max(items) AS items, min(size) AS size
    FROM (
        SELECT one, other, relation, (is_known IS true)::INT AS hit, could_be_known::INT AS try,
            length(sentence) AS size, sum(hit) OVER of_list AS hits, sum(try) OVER of_list AS tries,
            count(*) OVER of_list AS items
        FROM (SELECT DISTINCT one, other, relation, sentence FROM occurrence) JOIN judged USING (one, other, relation)
        WINDOW of_list AS (PARTITION BY other, relation, hash(sentence))
    ) GROUP BY ALL
), defining AS (
    -- The graph has such a rule because it read the same sentence, which teaches nothing about other sentences.
    SELECT DISTINCT one, other, relation, true AS is_defining FROM occurrence JOIN numbered ON name = lhs
    WHERE sentence[-30:] = definition[-30:] OR sentence[:30] = definition[:30]
), paths AS (
    SELECT lhs AS one, rhs AS other, relation, round(-sum(ln(1 - precision)), 6) AS path_support,
        round(sum(reliability), 6) AS path_reliability
    FROM learned_match GROUP BY ALL
), shares AS (
    SELECT *, round(sum(prior) OVER (PARTITION BY one, relation), 6) AS of_one,
        round(sum(prior) OVER (PARTITION BY other, relation), 6) AS of_other
    FROM supported
), through AS (
    -- Text says that tin is a metal and that a metal is a material.
    SELECT a.one, b.other, a.relation, max(a.prior * b.prior) AS through
    FROM (FROM supported WHERE prior >= 0.6 AND relation = 'is-a') AS a
    JOIN (FROM supported WHERE prior >= 0.6 AND relation = 'is-a') AS b ON b.one = a.other
    WHERE (a.one, b.other) IN (SELECT (one, other) FROM pair) GROUP BY ALL
)
SELECT judged.*, shares.* EXCLUDE (one, other, relation), fellow.* EXCLUDE (one, other, relation),
    coalesce(path_support, 0) AS path_support, coalesce(path_reliability, 0) AS path_reliability,
    is_defining IS true AS is_defining, coalesce(back.prior, 0) AS reversed, coalesce(through, 0) AS through,
    (sum((is_known IS true)::INT) OVER of_type - (is_known IS true)::INT + 0.3)
        / (sum(could_be_known::INT) OVER of_type - could_be_known::INT + 2) AS of_type_known,
    own.text AS one_text, own.named AS one_named, own.uses AS one_uses, own.extent AS one_extent,
    wider.text AS other_text, wider.uses AS other_uses, wider.members AS other_members,
    is_empty(other) AS is_empty, is_empty(split_part(other, ' ', -1)) AS has_empty_head, is_empty(one) AS is_one_empty
FROM judged JOIN shares USING (one, other, relation) JOIN fellow USING (one, other, relation)
LEFT JOIN defining USING (one, other, relation)
LEFT JOIN paths USING (one, other, relation) LEFT JOIN through USING (one, other, relation)
LEFT JOIN (SELECT other AS one, one AS other, relation, prior FROM supported) AS back USING (one, other, relation)
JOIN node AS own ON own.node = one JOIN node AS wider ON wider.node = other
WINDOW of_type AS (PARTITION BY other, relation);
