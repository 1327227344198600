-- Reads: slot, slot_sort, anchored, alike, wording, base_rule, old_antonym, new_antonym
-- Writes: template_pair
-- The pairs of predicates to weigh. The columns from `anchors` on are features of the model.

CREATE TABLE predicate AS
SELECT wording.*, form = 'passive' AS is_passive, uses FROM wording
JOIN (SELECT lhs[3:] AS predicate, sum(count)::DOUBLE AS uses FROM slot WHERE lhs[1] = 'X' GROUP BY lhs)
    USING (predicate);

-- How surely WordNet has the one word imply the other, whatever their prepositions.
CREATE TABLE lexical AS
WITH listed AS (SELECT predicate, is_passive, unnest(listed_as) AS name FROM predicate)
SELECT a.predicate AS premise, b.predicate AS conclusion, a.is_passive <> b.is_passive AS is_swapped,
    max(weight) AS lexicon
FROM base_rule JOIN listed AS a ON a.name = lhs JOIN listed AS b ON b.name = rhs
WHERE relation = 'implies' GROUP BY ALL;

CREATE TABLE pair AS
WITH worded AS (
    SELECT a.predicate AS premise, b.predicate AS conclusion, a.is_passive <> b.is_passive AS is_swapped
    FROM predicate AS a JOIN predicate AS b USING (word)
    UNION SELECT premise, conclusion, is_swapped FROM lexical WHERE lexicon >= 0.5
), kept AS (
    FROM alike UNION SELECT conclusion, premise, is_swapped FROM alike
    UNION SELECT premise, conclusion, is_swapped FROM anchored WHERE breadth >= 2
    UNION SELECT worded.* FROM worded
    JOIN predicate AS a ON a.predicate = premise JOIN predicate AS b ON b.predicate = conclusion
    WHERE a.rest = '' OR b.rest = '' OR a.rest = b.rest OR a.word = b.word
)
SELECT *, 'X ' || premise AS premise_x, 'Y ' || premise AS premise_y,
    if(is_swapped, 'Y ', 'X ') || conclusion AS conclusion_x, if(is_swapped, 'X ', 'Y ') || conclusion AS conclusion_y
FROM kept WHERE premise <> conclusion;

-- Opposites take the same words as synonyms do.
DELETE FROM pair USING predicate AS a, predicate AS b, (FROM old_antonym UNION ALL FROM new_antonym)
WHERE a.predicate = premise AND b.predicate = conclusion AND confidence >= 0.5
    AND one = least(a.word, b.word) AND other = greatest(a.word, b.word);

-- The share of two slots' fillers that are of the same sorts.
CREATE TABLE overlap AS
WITH slots AS (SELECT premise_x AS one, conclusion_x AS other FROM pair UNION SELECT premise_y, conclusion_y FROM pair)
SELECT one, other, round(sum(least(a.share, b.share)), 6) AS share
FROM slots JOIN slot_sort AS a ON a.lhs = one JOIN slot_sort AS b ON b.lhs = other AND b.sort = a.sort GROUP BY ALL;

CREATE MACRO is_among(one, other, links) AS list_has_all(links, [one, other]);

CREATE TABLE template_pair AS
SELECT pair.*, premise_said, conclusion_said,
    ln(1 + coalesce(anchors, 0)) AS anchors,
    ln(1 + coalesce(breadth, 0)) AS anchor_breadth,
    sqrt(coalesce(anchored.anchors, 0) / a.uses) AS anchored_share,
    ln(a.uses) AS premise_uses,
    ln(b.uses) AS conclusion_uses,
    least(coalesce(x.share, 0.5), coalesce(y.share, 0.5)) AS same_sorts,
    a.word = b.word AND is_swapped = (a.is_passive <> b.is_passive) AS same_verb,
    a.word = b.word AND NOT same_verb AS roles_changed,
    -- "fights against" and "fights"; "is grown in" and "grows"
    same_verb AND NOT is_swapped AND a.rest || b.rest IN ('against', 'with', 'on', 'at') AS optional_link,
    same_verb AND is_swapped AND a.rest || b.rest = 'in' AS place_as_subject,
    (a.form, a.rest) = (b.form, b.rest) AND NOT is_swapped AS same_frame,
    a.rest <> b.rest AND a.rest <> '' AND b.rest <> '' AS other_link,
    other_link AND a.form = b.form AND (is_among(a.rest, b.rest, ['in', 'into', 'to'])
        OR is_among(a.rest, b.rest, ['in', 'at', 'on', 'within', 'throughout', 'across'])
        OR is_among(a.rest, b.rest, ['in', 'during']) OR is_among(a.rest, b.rest, ['of', 'for', 'in'])) AS near_link,
    a.is_light AS light_premise,
    b.is_light AS light_conclusion,
    coalesce(lexicon, 0) AS lexicon,
    coalesce(lexicon, 0) * same_frame::INT AS lexicon_in_frame
FROM pair JOIN predicate AS a ON a.predicate = premise JOIN predicate AS b ON b.predicate = conclusion
LEFT JOIN anchored USING (premise, conclusion, is_swapped) LEFT JOIN lexical USING (premise, conclusion, is_swapped)
LEFT JOIN overlap AS x ON (x.one, x.other) = (premise_x, conclusion_x)
LEFT JOIN overlap AS y ON (y.one, y.other) = (premise_y, conclusion_y);
