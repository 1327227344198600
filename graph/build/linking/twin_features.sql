-- Reads: name_rule, article, thing, typed, gist
-- Writes: twin_feature
--
-- Two sources may give one thing two titles: "San Diego" and "San Diego, California". The definition under the one
-- then has the other as a name. But so has that of every village called Paris. Or they spell one title in two ways.

CREATE TABLE spelt AS
SELECT name, source, regexp_replace(strip_accents(if(named, lower(name), key)), '[-–—,.''’ ]', '', 'g') AS letters
FROM thing WHERE is_defined AND (named OR is_plain(name));

CREATE TABLE claim AS
WITH offered AS (
    SELECT lhs, rhs, sentence_hash, source, false AS is_respelt FROM name_rule WHERE method = 'alias'
    UNION ALL SELECT one.name, other.name, NULL, other.source, true
    FROM spelt AS one JOIN spelt AS other USING (letters) WHERE one.name < other.name
)
SELECT lhs, rhs, min(sentence_hash) AS sentence_hash, min(offered.source) AS source, count(*) OVER (PARTITION BY lhs) AS claimants
FROM offered JOIN thing AS one ON one.name = lhs JOIN thing AS other ON other.name = rhs
WHERE one.named = other.named AND (one.named OR is_respelt) AND one.source <> other.source AND one.person = other.person
    AND one.private_to IS NULL AND other.private_to IS NULL
GROUP BY lhs, rhs;

CREATE TABLE described AS
WITH wanted AS (
    FROM article WHERE name IN (SELECT unnest([lhs, rhs]) FROM claim)
), heads AS (
    SELECT id, list(DISTINCT head) AS heads FROM typed SEMI JOIN wanted USING (id) GROUP BY id
)
SELECT name, context, heads, topic_of(words) AS topic, named, letters,
    list_distinct([word FOR word IN regexp_extract_all(context, ' ([A-Z][a-z]{2,}|\d{4})', 1) IF NOT stop_words(lower(word))]) AS names
FROM wanted JOIN gist USING (id) LEFT JOIN heads USING (id) LEFT JOIN spelt USING (name);

CREATE TABLE twin_feature AS
WITH compared AS (
    SELECT claim.*, one, other, regexp_extract(rhs, ', ([^,]+)$', 1) AS region,
        [word FOR word IN one.names IF NOT contains(lhs, word)] AS its_names,
        [word FOR word IN other.names IF NOT contains(lhs, word)] AS other_names,
        len(list_intersect(its_names, other_names)) AS shared
    FROM claim JOIN described AS one ON one.name = lhs JOIN described AS other ON other.name = rhs
)
SELECT lhs, rhs, sentence_hash, source,
    one.letters = other.letters AS same_letters,
    (rhs, lhs) IN (SELECT (lhs, rhs) FROM claim) AS each_names_the_other,
    NOT one.named AS common_nouns,
    lower(lhs) = lower(rhs) AND contains(lhs, ' ') AS phrase_in_another_case,
    one.letters = other.letters AND NOT regexp_matches(lhs || rhs, '[ -]') AS one_word_respelt,
    ln(claimants) AS others_have_the_name,
    list_has_any(one.heads, other.heads) AS same_type,
    closeness(one.topic, other.topic) AS on_one_topic,
    sqrt(shared) AS shared_names,
    shared / (1 + least(len(its_names), len(other_names))) AS most_names_are_shared,
    region <> '' AND contains(one.context, region) AS speaks_of_its_region,
    region <> '' AND NOT contains(one.context, region) AS lies_in_another_region,
    NOT is_plain(rhs) AS qualified_title
FROM compared;
