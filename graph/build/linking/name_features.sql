-- Reads: draft, rule, phrase, source
-- Writes: name_feature
--
-- What tells a proper name from a common noun where the entry's own sentence does not: "Chess is" begins as "Paris is"
-- does. A name that is also a word in use is weighed too, since the sentence may have misled.

CREATE TABLE word AS SELECT lower(phrase) AS word, sum(uses) AS uses FROM phrase WHERE is_lower(phrase) GROUP BY ALL;

CREATE TABLE open AS
WITH spelt AS (
    SELECT id, name, named, unqualified(name) AS title, definition, context, source FROM draft
    WHERE named IS NULL OR named AND is_lower(name[2:]) AND lower(name) IN (SELECT word FROM word)
)
SELECT *, string_split(title, ' ') AS words, lower(title[1]) || title[2:] AS lowered FROM spelt;

CREATE TABLE by_types AS
WITH typed AS (
    SELECT DISTINCT id, draft.named, rhs FROM draft JOIN rule USING (id) WHERE relation = 'is-a'
), known AS (
    -- A mass noun never shows that it is a common one, so an entry that shows nothing counts as half.
    SELECT rhs, avg(named::INT) AS share, avg(coalesce(named::INT, 1 / 2)) AS wide_share, count(named) AS shown FROM typed
    GROUP BY rhs
)
SELECT id, round(avg(share) FILTER (shown >= a_few()), 6) AS share, round(avg(wide_share), 6) AS wide_share,
    bool_or(vague_types(rhs)) AS has_a_vague_type, bool_or(ends_with(title, ' ' || rhs)) AS ends_with_its_type
FROM typed JOIN open USING (id) JOIN known USING (rhs) GROUP BY id;

-- How often each word of a title is written in lower case, and how often with a capital, within the right sides.
CREATE TABLE casing AS
WITH side AS (
    SELECT rhs, count(*) AS uses FROM rule GROUP BY rhs
), token AS (
    SELECT unnest(string_split(rhs, ' ')) AS token, uses FROM side
)
SELECT lower(token) AS word, coalesce(sum(uses) FILTER (is_lower(token)), 0) AS lower_case, sum(uses) - lower_case AS capitals
FROM token WHERE lower(token) IN (SELECT lower(words[1]) FROM open) GROUP BY word;

CREATE TABLE name_feature AS
WITH mentioned AS (
    SELECT rhs AS name, count(*) AS mentions FROM rule WHERE named GROUP BY rhs
)
SELECT id, name AS lhs, 'name' AS rhs,
    named IS true AS entry_says_so,
    share - 1 / 2 AS its_types_have_names,
    wide_share - 1 / 2 AS its_types_seem_to_have_names,
    wide_share IS NULL AS has_no_type,
    has_a_vague_type,
    share > nearly_all() AS its_types_have_only_names,
    ends_with_its_type,
    ends_with_its_type AND capitals > lower_case AS name_before_its_type,
    contains(title, ' in ') OR contains(title, ' of ') AS has_in_or_of,
    len(words) = 1 AS one_word,
    len(words) = 1 AND NOT is_lower(title[2:]) AS inner_capitals,
    len(words) > 1 AND is_lower(title[2:]) AS later_words_in_lower_case,
    len(words) > 1 AND is_lower(words[-1]) AS last_word_in_lower_case,
    regexp_matches(title, '\d') AS digits,
    regexp_matches(title, '^\d{4}') AS begins_with_a_year,
    title <> strip_accents(title) AS accents,
    NOT is_plain(name) AS qualified_title,
    sounds_abstract(title) OR regexp_matches(title, '(ry|ance|ence|ure|cy|sm)$') AS abstract_ending,
    regexp_matches(title, '(idae|inae|ceae|ales|ini|[iy]de|ate|ol|ine|ane|ene|ia|us|um)$') AS learned_ending,
    ln(1 + least(coalesce(whole.uses, 0), well_known())) AS written_in_lower_case,
    ln(1 + coalesce(mentions, 0)) AS written_as_a_name,
    (lower_case - capitals) / (lower_case + capitals + 1) AS first_word_is_usually_lower_case,
    contains(context[2:], lowered) AND lowered <> title AS entry_writes_it_in_lower_case,
    contains(regexp_replace(context, '(^|[.] )\S+', '', 'g'), ' ' || title)
        AS entry_writes_it_with_a_capital,
    regexp_matches(context, '\b(species|genus|family)\b') AS speaks_of_species,
    regexp_matches(definition, '^An? ') AS a_or_an,
    starts_with(definition, 'The ') AS the,
    regexp_matches(definition, '^In [^,]+, ') AS in_a_field,
    regexp_matches(definition, ' (was|were) ') AS past_tense,
    regexp_matches(context, '\b(1[89]|20)\d\d\b') AS has_a_year,
    sqrt(len(regexp_extract_all(definition, ' [A-Z][a-z]'))) AS names_in_definition
FROM open LEFT JOIN by_types USING (id) LEFT JOIN mentioned USING (name) LEFT JOIN word AS whole ON whole.word = lower(title)
LEFT JOIN casing ON casing.word = lower(words[1])
WHERE if(entry_says_so, contains(definition[2:], lowered)
        OR coalesce(mentions, 0) < well_known() AND (entry_writes_it_in_lower_case OR share < most()),
    share IS NOT NULL OR source IN (SELECT source FROM source WHERE NOT is_small));
