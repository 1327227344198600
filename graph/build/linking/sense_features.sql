-- Reads: noun_mention, spelling, thing, kind, typed, description, article_word, name_rule, forward, undefining
-- Reads: gist, usage, usage_fit
-- Writes: sense, sense_offer, sense_feature
--
-- The articles that a common noun can mean, and for each use of it as a type, what speaks for each. A name is no sense.

CREATE TABLE sense AS
SELECT key, id AS sense_id, name AS sense, person, is_count_noun, is_defined, source, private_to, is_plain(name) AS is_plain
FROM thing WHERE NOT named AND key IN (SELECT key FROM spelling);

CREATE TABLE anchored AS
WITH anchor AS (
    SELECT lhs, capitalised(coalesce(forward.rhs, name_rule.rhs)) AS title, sum(uses) AS links
    FROM name_rule LEFT JOIN forward ON forward.title = name_rule.rhs WHERE method = 'link' AND is_lower(lhs) GROUP BY 1, 2
)
SELECT key_of(lhs) AS key, title, sum(links) AS links FROM anchor GROUP BY ALL;

CREATE TABLE sense_word AS
SELECT DISTINCT key, sense_id, stem FROM sense JOIN article_word ON id = sense_id WHERE NOT contains(key, rtrim(stem, 'i'));

CREATE TABLE own_type AS
SELECT DISTINCT sense_id, sense.key AS one, unnest([typed.key, head]) AS other FROM sense JOIN typed ON id = sense_id;

CREATE TABLE sense_topic AS
SELECT sense_id, head, topic_of(replace(words, head, '')) AS topic FROM sense JOIN spelling USING (key) JOIN gist ON id = sense_id;

-- What holds for all uses of the word.
CREATE TABLE sense_offer AS
WITH fitted AS (
    SELECT sense_id, round(sum(weight) / sqrt(count(*) + members_to_describe()), 6) AS fit
    FROM sense_word LEFT JOIN description USING (key, stem) GROUP BY sense_id
), typed_alike AS (
    SELECT sense_id, max(likeness) FILTER (one <> other AND NOT vague_types(other)) AS likeness,
        max(closeness(own.members_topic, wider.members_topic)) FILTER (one <> other AND NOT vague_types(other)) AS type_closeness,
        bool_and(vague_types(other)) AS is_vague,
        max(named / greatest(voters, 1)) FILTER (NOT vague_types(other) AND voters >= a_few()) AS named_share
    FROM own_type LEFT JOIN likeness('own_type', 'description') USING (one, other) LEFT JOIN kind ON kind.key = other
    LEFT JOIN usage AS own ON own.key = one LEFT JOIN usage AS wider ON wider.key = other
    GROUP BY sense_id
), linked AS (
    SELECT key, sum(links) AS links FROM anchored GROUP BY key
)
SELECT sense.*, coalesce(fit, 0) AS fit, typed_alike.* EXCLUDE (sense_id), key IN (SELECT key FROM description) AS is_described,
    coalesce(fit, 0) - coalesce(max(fit) OVER (PARTITION BY key), 0) AS behind,
    closeness(topic, members_topic) AS members_closeness, closeness(topic, mentions_topic) AS mentions_closeness,
    members_closeness - max(members_closeness) OVER (PARTITION BY key) AS members_closeness_behind,
    closeness(topic, topic_of(key)) AS word_closeness, usual_fit, spread, as_a_type, otherwise, as_a_conjunct,
    count(*) OVER (PARTITION BY key) AS senses, coalesce(anchored.links, 0) AS links, coalesce(linked.links, 0) AS all_links,
    key IN (SELECT key_of(title) FROM undefining WHERE is_ambiguous) AS is_ambiguous
FROM sense LEFT JOIN fitted USING (sense_id) LEFT JOIN typed_alike USING (sense_id) LEFT JOIN linked USING (key)
JOIN sense_topic USING (sense_id) LEFT JOIN usage USING (key)
LEFT JOIN (SELECT key AS anchor, title, links FROM anchored) AS anchored ON anchor = key AND title = capitalised(sense)
WHERE private_to IS NULL;

CREATE TABLE member AS
SELECT id, key, named, person, min(target) AS target, bool_and(wording IS NOT DISTINCT FROM 'conjunct') AS is_conjunct,
    bool_or(wording IS NOT DISTINCT FROM 'kind of') AS is_kind
FROM noun_mention WHERE relation = 'is-a' AND key IN (SELECT key FROM sense_offer) GROUP BY ALL;

-- What each use's own text shares with each sense, and with the word's other members.
CREATE TABLE shared AS
SELECT member.id, key, sense_id, count(*) AS words
FROM member JOIN article_word USING (id) JOIN sense_word USING (key, stem) GROUP BY ALL;

CREATE TABLE typical AS
SELECT id, key, round(sum(weight), 6) AS typicality
FROM member JOIN article_word USING (id) JOIN description USING (key, stem) GROUP BY ALL;

CREATE TABLE on_topic AS
SELECT id, key, sense_id, closeness(topic_of(replace(words, head, '')), topic) AS closeness
FROM member JOIN gist USING (id) JOIN sense USING (key) JOIN sense_topic USING (sense_id);

CREATE TABLE sense_feature AS
WITH option AS (
    SELECT member.*, sense_offer.* EXCLUDE (key, person), sense_offer.person AS sense_is_person, coalesce(shared.words, 0) AS words,
        closeness, topic_fit, usage_fit.words AS length, max(closeness) OVER (PARTITION BY id, key) AS best_closeness,
        avg(closeness) OVER (PARTITION BY sense_id) AS usual_closeness,
        coalesce(typicality, 0) AS typicality, kind.named / greatest(voters, 1) AS word_named_share, kind.members,
        coalesce(max(shared.words) OVER (PARTITION BY id, key), 0) AS most_words,
        coalesce(sum(shared.words) OVER (PARTITION BY id, key), 0) AS all_words, NOT contains(key, ' ') AS is_one_word
    FROM member JOIN sense_offer USING (key) LEFT JOIN shared USING (id, key, sense_id) LEFT JOIN typical USING (id, key)
    JOIN on_topic USING (id, key, sense_id) LEFT JOIN usage_fit USING (id, key) LEFT JOIN kind USING (key) WHERE id <> sense_id
)
SELECT id, key, sense,
    is_plain AS plain_title,
    is_plain AND senses = 1 AS only_sense,
    NOT is_plain AND NOT is_lower(sense[length(unqualified(sense)) + 1:]) AS regional_sense,
    is_plain AND NOT starts_with(lower(sense), key) OR lower(sense) = key || 's' AS plural_title,
    is_ambiguous AS ambiguous_word,
    NOT is_one_word AS several_words,
    vague_types(key) AS vague_word,
    NOT is_defined AS undefined_sense,
    is_vague AS vaguely_defined_sense,
    is_described AS well_known_word,
    sqrt(fit) AS sense_fits_members,
    -behind AS another_sense_fits_members,
    sqrt(likeness) AS members_like_its_type,
    likeness IS NOT NULL AS its_type_is_known,
    greatest(word_named_share - named_share, 0) AS its_type_has_no_names,
    ln(1 + links) AS usually_linked_here,
    (all_links - links) / (all_links + 1) AS usually_linked_elsewhere,
    target = capitalised(sense) AS linked_here,
    target <> capitalised(sense) AND lower(target) NOT IN (key, key || 's') AS linked_elsewhere,
    sqrt(words) AS shared_words,
    if(senses > 1, sqrt(greatest(2 * words - all_words, 0)), 0) AS shares_more_than_other_senses,
    sqrt(most_words - words) AS another_sense_shares_more,
    sqrt(typicality) * sqrt(fit) AS typical_member,
    is_described AND typicality = 0 AS odd_member,
    closeness AS on_its_topic,
    closeness * least(length / many(), 1) AS long_text_on_its_topic,
    best_closeness - closeness AS nearer_to_another_sense,
    round(usual_closeness, 3) AS uses_are_on_its_topic,
    members_closeness AS members_are_on_its_topic,
    -members_closeness_behind AS members_are_nearer_to_another_sense,
    mentions_closeness AS mentions_are_on_its_topic,
    word_closeness AS usual_topic_of_the_word,
    type_closeness AS members_on_the_topic_of_its_type,
    topic_fit - usual_fit AS on_the_members_topic,
    usual_fit AS members_have_one_topic,
    spread AS members_differ,
    ln(length) AS long_text,
    otherwise / (as_a_type + otherwise) AS seldom_a_type,
    as_a_conjunct / as_a_type AS often_a_modifier,
    ln(members) AS members,
    person AND sense_is_person AS both_are_people,
    person <> sense_is_person AS person_and_thing,
    named AS member_is_a_name,
    named AND NOT is_count_noun AS name_under_mass_noun,
    greatest(named::INT - word_named_share, 0) AS name_among_kinds,
    greatest(word_named_share - named::INT, 0) AS kind_among_names,
    is_conjunct AND NOT person AS may_be_a_modifier,
    is_kind AS said_to_be_a_kind
FROM option;
