-- Reads: joinable, clue, by_topic, word_pointer, stated_step, head_edge, type, type_of_key, comparison, thing
-- Reads: type_use, article_word, source, affinity, kind
-- Writes: pointer_feature, proposal_feature
--
-- What speaks for and against a step that no definition states: one between two words that a pointer or their spelling
-- joins, and one that a clue proposes. Two types are one where the steps hold both ways.

CREATE TABLE parent AS
SELECT DISTINCT lhs, rhs, other FROM stated_step
WHERE method <> 'head' AND NOT vague_types(other) AND other <> 'person' AND wording IS DISTINCT FROM 'disjunct';

CREATE TABLE pointer_feature AS
WITH pointed AS (
    SELECT term, rhs, bool_or(is_turned) AS is_turned, bool_or(is_agent) AS is_agent, max(mentions) AS mentions,
        bool_or(method <> 'link' AND source IN (SELECT source FROM source WHERE is_small)) AS is_from_glossary,
        max(certainty) FILTER (method = 'link') AS link_share, sum(uses) FILTER (method = 'link') AS links
    FROM word_pointer GROUP BY ALL
), defined AS (
    SELECT lhs, rhs, a.id AS one_id, b.id AS other_id FROM joinable JOIN thing AS a ON a.name = lhs JOIN thing AS b ON b.name = rhs
), shared AS (
    SELECT lhs, rhs, count(DISTINCT a.stem) AS words FROM defined JOIN article_word AS a ON a.id = one_id
    JOIN article_word AS b ON b.id = other_id AND b.stem = a.stem GROUP BY ALL
), described AS (
    SELECT joinable.*, comparison.* EXCLUDE (one, other), words, coalesce(forth.is_turned, back.is_turned) AS is_turned,
        coalesce(forth.is_agent, back.is_agent) AS is_agent, coalesce(forth.mentions, back.mentions) AS mentions, back.mentions AS general_mentions,
        forth.is_from_glossary OR back.is_from_glossary AS is_from_glossary,
        coalesce(forth.link_share, back.link_share) AS link_share, coalesce(forth.links, back.links) AS links,
        coalesce(own.members, 0) AS members, coalesce(general.members, 0) AS general_members,
        coalesce(a.person, own_kind.person) AS is_person, coalesce(b.person, general_kind.person) AS to_person,
        abs(own.named_share - general.named_share) AS named_gap, a.is_defined AND b.is_defined AS have_entries,
        a.is_count_noun IS false OR b.is_count_noun IS false AS has_mass_noun,
        list_has_any(clues, ['alias', 'alias back']) AS is_alias, list_has_any(clues, ['redirect', 'redirect back']) AS is_redirect
    FROM joinable LEFT JOIN comparison USING (one, other) LEFT JOIN shared USING (lhs, rhs)
    LEFT JOIN pointed AS forth ON forth.term = joinable.lhs AND forth.rhs = joinable.rhs
    LEFT JOIN pointed AS back ON back.term = joinable.rhs AND back.rhs = joinable.lhs
    LEFT JOIN type AS own ON own.term = joinable.lhs LEFT JOIN type AS general ON general.term = joinable.rhs
    LEFT JOIN kind AS own_kind ON own_kind.key = one LEFT JOIN kind AS general_kind ON general_kind.key = other
    LEFT JOIN thing AS a ON a.name = joinable.lhs LEFT JOIN thing AS b ON b.name = joinable.rhs
)
SELECT lhs, rhs, clues, is_from_glossary AND likeness IS NULL
    AND lhs NOT IN (SELECT DISTINCT term FROM type_use JOIN source USING (source) WHERE NOT is_small) AS is_beyond_checking,
    list_contains(clues, 'redirect') AS redirects_to_it,
    list_contains(clues, 'redirect back') AS redirects_from_it,
    list_contains(clues, 'alias') AS given_as_its_other_name,
    list_contains(clues, 'alias back') AS gives_it_as_other_name,
    list_contains(clues, 'link') AS links_to_it,
    list_contains(clues, 'redirect') AND members > 0 AND NOT has_mass_noun IS true AS type_redirects_to_it,
    list_contains(clues, 'redirect back') AND general_members > 0 AND a_few() * (general_members + 1) >= members
        AND NOT has_mass_noun IS true AS as_common_a_type_redirects_from_it,
    is_alias AND (lhs = upper(lhs) OR rhs = upper(rhs)) AS its_abbreviation,
    is_alias AND is_redirect AS alias_and_redirect,
    len(clues) > 1 AS several_pointers,
    link_share AS usual_link,
    ln(1 + links) AS links,
    list_has_any(clues, ['plural', 'plural back']) AS its_plural,
    list_has_any(clues, ['reworded', 'reworded back']) AS its_rewording,
    list_has_any(clues, ['respelt', 'respelt back']) AS its_respelling,
    one <> other AND length(other) > 6 AND damerau_levenshtein(translate(one, ' -', ''), translate(other, ' -', '')) <= 1
        AS spelling_variant,
    one <> other AND ends_with(one, other) AS ends_with_it,
    one <> other AND ends_with(other, one) AS is_its_ending,
    one <> other AND head_of(one) = head_of(other) AS same_head,
    contains(one, ' ') AND contains(other, ' ') AND split_part(one, ' ', 1) = split_part(other, ' ', 1) AS same_modifier,
    NOT contains(one, ' ') AND contains(other, ' ') AS word_to_phrase,
    contains(one, ' ') AND NOT contains(other, ' ') AS phrase_to_word,
    NOT is_plain(lhs) OR NOT is_plain(rhs) AS qualified_title,
    regexp_matches(one || ' ' || other, ' (and|in) ') AS title_of_a_topic,
    to_person AND marks_gender(one) AND NOT marks_gender(other) AS marks_gender,
    is_person AND marks_gender(other) AND NOT marks_gender(one) AS adds_gender,
    is_turned OR is_agent AS doer_and_deed,
    is_person <> to_person AS person_and_thing,
    is_person AND to_person AS both_are_people,
    has_mass_noun AND NOT is_alias AS mass_noun,
    have_entries AS both_have_entries,
    sqrt(words) AS entries_share_words,
    vague_types(one) OR vague_types(other) AS vague_word,
    (lhs, rhs) IN (SELECT (lhs, rhs) FROM parent) AS defined_as_it,
    (rhs, lhs) IN (SELECT (lhs, rhs) FROM parent) AS defines_it,
    likeness IS NOT NULL AS members_can_be_compared,
    sqrt(likeness) AS members_are_alike,
    sqrt(greatest(instead, instead_back)) AS said_instead,
    named_gap AS names_and_kinds,
    affinity.* EXCLUDE (lhs, rhs),
    NOT is_alias AND general_mentions < members_to_describe() AND NOT have_entries IS true AS to_a_rare_word,
    ln(1 + mentions) AS much_used_word,
    ln(1 + members) AS members,
    ln(1 + general_members) AS members_of_wider_type
FROM described LEFT JOIN affinity USING (lhs, rhs);

CREATE TABLE proposal_feature AS
WITH sibling AS (
    SELECT DISTINCT a.lhs, b.lhs AS rhs FROM clue JOIN type_of_key AS own ON own.key = clue.one
    JOIN type_of_key AS general ON general.key = clue.other
    JOIN parent AS a ON a.lhs = own.term JOIN parent AS b ON b.lhs = general.term AND b.other = a.other
), head_synonym AS (
    SELECT DISTINCT one AS lhs, other AS rhs FROM joinable WHERE list_has_any(clues, ['redirect', 'alias', 'alias back'])
    UNION SELECT key_of(lhs), other FROM parent
), best AS (
    SELECT one, other, likeness / max(likeness) OVER (PARTITION BY one) AS of_best_likeness,
        instead / max(instead) OVER (PARTITION BY one) AS of_best_instead
    FROM clue JOIN comparison USING (one, other) WHERE likeness > 0
)
SELECT own.term AS lhs, general.term AS rhs, own.person_share > most() AS is_person,
    list_contains(clues, 'topic') AS its_topic_is_a_kind,
    ln(precedents) AS types_with_like_topics_are,
    list_contains(clues, 'in definition') AS named_in_definition,
    list_contains(clues, 'in its definition') AS named_in_its_definition,
    list_contains(clues, 'in opening') AS named_in_opening,
    list_contains(clues, 'in its opening') AS named_in_its_opening,
    list_contains(clues, 'all options') AS all_options_are_kinds,
    list_contains(clues, 'same modifier') AS same_modifier,
    list_contains(clues, 'same modifier') AND NOT is_person AS things_with_same_modifier,
    own.head = general.head AS same_head,
    one = general.head AS is_its_head,
    other <> general.head AS to_a_phrase,
    one <> own.head AS from_a_phrase,
    list_has_all(words_of(one), words_of(other)) AS has_all_its_words,
    len([word FOR word IN words_of(other)[:-2] IF NOT contains(one, word)]) AS modifiers_that_it_adds,
    contains(one, general.head[:-2]) OR contains(other, own.head[:-2]) AS one_head_stands_in_the_other,
    head_synonym.lhs IS NOT NULL AS heads_are_joined,
    is_person AS people,
    own.place_share > most() AS places,
    likeness IS NULL AS members_cannot_be_compared,
    likeness AS members_are_alike,
    likeness * is_person::INT AS people_are_alike,
    of_best_likeness AS most_alike,
    covered AS members_words_are_covered,
    covering - covered AS its_members_are_narrower,
    sqrt(text_fit) AS entry_fits_members,
    sqrt(instead) AS said_instead,
    instead AS mostly_said_instead,
    if(instead > 0, of_best_instead, 0) AS most_often_said_instead,
    sqrt(instead_back) AS replaces_it,
    sqrt(together) AS said_beside_it,
    sqrt(together) * is_person::INT AS second_trade,
    if(own.head = general.head, 0, sqrt(called)) AS members_are_called_so,
    sqrt(head_share) AS members_texts_say_so,
    modifier_share AS members_texts_have_its_modifier,
    abs(own.named_share - general.named_share) AS names_and_kinds,
    abs(own.place_share - general.place_share) AS places_and_things,
    vague_types(other) OR types_of_types(general.head) AS to_a_vague_word,
    own.is_mass_noun <> general.is_mass_noun AS mass_and_count_noun,
    own.term IN (SELECT lhs FROM parent) AS has_another_parent,
    (own.term, general.term) IN (SELECT (lhs, rhs) FROM sibling) AS siblings,
    (general.term, own.term) IN (SELECT (lhs, rhs) FROM parent) AS defines_it,
    affinity.* EXCLUDE (lhs, rhs),
    is_person AND marks_gender(other) AND NOT marks_gender(one) AS adds_gender,
    ln(own.members) AS members,
    ln(general.extent) AS extent_of_wider_type,
    greatest(ln(own.extent / general.extent), 0) AS larger_than_it,
    ln(1 + general.kinds) AS other_kinds_under_it,
    ln(1 + own.kinds) AS kinds_of_its_own
FROM clue JOIN comparison USING (one, other) LEFT JOIN best USING (one, other) LEFT JOIN by_topic USING (one, other)
JOIN type_of_key AS own ON own.key = one JOIN type_of_key AS general ON general.key = other
LEFT JOIN affinity ON affinity.lhs = own.term AND affinity.rhs = general.term
LEFT JOIN head_synonym ON head_synonym.lhs = own.head AND head_synonym.rhs = general.head
WHERE NOT negates(one, other) AND NOT negates(other, one)
    AND NOT own.is_crossroads AND is_person = (general.person_share > most()) AND NOT non_subsective(split_part(one, ' ', 1))
    AND (is_lower(own.term[2:]) OR own.is_defined OR own.named_share < most() OR list_contains(clues, 'topic'))
    AND (likeness >= promising() OR list_has_any(clues, ['topic', 'all options']))
    AND (own.term, general.term) NOT IN (SELECT (lhs, rhs) FROM stated_step UNION ALL SELECT (lhs, rhs) FROM head_edge);
