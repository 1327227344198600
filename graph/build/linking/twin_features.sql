-- Reads: name_rule, entry, article, thing, typed, gist
-- Writes: twin_feature
--
-- Two sources may give one thing two titles. These differ in spelling, or in the qualifier: "Psycho (1960 film)" and
-- "Psycho (1960 movie)". Or the definition under the one has the other as a name: "San Diego" and "San Diego,
-- California". But so has that of every village called Paris.

CREATE TABLE spelt AS
SELECT name, regexp_replace(strip_accents(if(named, lower(unqualified(name)), key)), '[-–—,.''’ ]', '', 'g') AS letters
FROM thing WHERE is_defined AND (named OR is_plain(name));

CREATE TABLE claim AS
WITH offered AS (
    SELECT lhs, rhs, sentence_hash, source FROM name_rule
    WHERE method = 'alias' AND lhs IN (SELECT name FROM thing WHERE named)
    UNION ALL SELECT one.name, other.name, NULL, NULL
    FROM spelt AS one JOIN spelt AS other USING (letters) WHERE one.name < other.name
), paired AS (
    SELECT lhs, rhs, min(sentence_hash) AS sentence_hash, coalesce(min(offered.source), min(other.source)) AS source
    FROM offered JOIN thing AS one ON one.name = lhs JOIN thing AS other ON other.name = rhs
    WHERE one.named = other.named AND one.source <> other.source AND one.person = other.person
        AND one.private_to IS NULL AND other.private_to IS NULL
    GROUP BY lhs, rhs
), told_apart AS (
    SELECT lhs, rhs FROM paired JOIN entry AS one ON one.name = lhs JOIN entry AS other ON other.name = rhs AND other.source = one.source
)
SELECT *, count(*) OVER (PARTITION BY lhs) AS claimants, (lhs, rhs) IN (SELECT (lhs, rhs) FROM told_apart) AS has_both FROM paired;

CREATE TABLE described AS
WITH wanted AS (
    FROM article WHERE name IN (SELECT unnest([lhs, rhs]) FROM claim)
), heads AS (
    SELECT id, list(DISTINCT head) AS heads FROM typed SEMI JOIN wanted USING (id) GROUP BY id
)
SELECT name, named, letters, context, regexp_extract_all(name || ' ' || context, '\w+') AS words, heads, topic_of(gist.words) AS topic, topic_of(array_to_string(heads, ' ')) AS types_topic,
    regexp_extract(name, ' \((.*)\)$', 1) AS qualifier, regexp_extract_all(qualifier, '[A-Z\d]\w*') AS marks,
    topic_of(regexp_extract(qualifier, '\b[a-z]+$')) AS qualifier_topic, regexp_extract(name || definition, '\b(1\d|20)\d\d\b') AS year,
    list_distinct([word FOR word IN regexp_extract_all(context, ' ([A-Z][a-z]{2,}|\d{4})', 1) IF NOT stop_words(lower(word))]) AS names
FROM wanted JOIN gist USING (id) LEFT JOIN heads USING (id) LEFT JOIN spelt USING (name);

CREATE TABLE twin_feature AS
WITH compared AS (
    SELECT claim.*, one, other, regexp_extract(rhs, ', ([^,]+)$', 1) AS region,
        [word FOR word IN one.names IF NOT contains(lhs, word)] AS its_names,
        [word FOR word IN other.names IF NOT contains(lhs, word)] AS other_names,
        len(list_intersect(its_names, other_names)) AS shared,
        list_has_all(other.words, one.marks) AND list_has_all(one.words, other.marks) AS are_borne_out,
        least(nullif(closeness(one.qualifier_topic, other.types_topic), 0),
            nullif(closeness(other.qualifier_topic, one.types_topic), 0)) AS qualifier_fit
    FROM claim JOIN described AS one ON one.name = lhs JOIN described AS other ON other.name = rhs
)
SELECT lhs, rhs, sentence_hash, source,
    one.letters = other.letters AND one.qualifier = other.qualifier AS same_letters,
    lower(lhs) = lower(rhs) AND contains(lhs, ' ') AS phrase_in_another_case,
    NOT regexp_matches(lhs || rhs, '[ -]') AS one_word_respelt,
    (rhs, lhs) IN (SELECT (lhs, rhs) FROM claim) AS each_names_the_other,
    has_both AS one_source_has_both,
    NOT one.named AS common_nouns,
    ln(claimants) AS others_have_the_name,
    list_has_any(one.heads, other.heads) AS same_type,
    closeness(one.types_topic, other.types_topic) AS types_on_one_topic,
    closeness(one.topic, other.topic) AS on_one_topic,
    one.year = other.year AND one.year <> '' AS same_year,
    one.year <> other.year AND one.year <> '' AND other.year <> '' AS years_differ,
    sqrt(shared) AS shared_names,
    shared / (1 + least(len(its_names), len(other_names))) AS most_names_are_shared,
    region <> '' AND contains(one.context, region) AS speaks_of_its_region,
    region <> '' AND NOT contains(one.context, region) AS lies_in_another_region,
    one.qualifier <> other.qualifier AS qualifiers_differ,
    NOT are_borne_out AS qualifier_names_another,
    are_borne_out AND len(one.marks || other.marks) > 0 AS qualifier_is_borne_out,
    regexp_matches(one.qualifier || other.qualifier, 'season|series|franchise') AS part_or_whole_of_a_series,
    1 - qualifier_fit AS qualified_as_another_type
FROM compared;
