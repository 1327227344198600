-- Reads: offered_use, usage, usage_fit, article, thing, kind, spelling, source
-- Writes: member_feature
--
-- What speaks for and against each rule that makes an entry a member of a type. The parse may have stopped short, as in
-- "a hammer thrower", or the word may be a figure of speech. People of a type of people need no such check.

CREATE TABLE member AS
SELECT id, term, key, min(head) AS head, max(certainty) AS certainty, bool_or(is_further) AS is_further,
    count(DISTINCT offered_use.source) FILTER (is_complement(method)) AS sources,
    bit_or(CASE method WHEN 'be-complement' THEN 1 WHEN 'be-complement-indirect' THEN 2 WHEN 'category' THEN 4 ELSE 8 END) AS ways,
    min(coalesce(wording, '')) AS wording, bool_or(wording = 'kind of') AS is_kind
FROM offered_use SEMI JOIN usage_fit USING (id, key)
WHERE relation = 'is-a' AND NOT (named AND person AND key IN (SELECT key FROM kind WHERE person))
    AND source IN (SELECT source FROM source WHERE NOT is_small)  -- a glossary is taken at its word
GROUP BY id, term, key;

CREATE TABLE opening AS
SELECT id, lower(unqualified(name)) AS title, regexp_extract(name, '\((?:.* )?([a-z]+)\)$', 1) AS qualifier,
    if(qualifier <> '', qualifier, regexp_extract(regexp_replace(title, '( of | in | at |, ).*', ''), '\w+$')) AS title_head,
    regexp_extract(context, ' (?:is|was|are|were)( .*)', 1) AS said,
    contains(lower(definition[:subject_length() // 2]), title) AS names_title,
    NOT named AND regexp_matches(definition, '\b(species|genus)\b') AND NOT regexp_matches(definition, 'breed|cultivar|variety') AS is_a_taxon
FROM article SEMI JOIN member USING (id);

CREATE TABLE worded AS
WITH usual_type AS (
    SELECT unnest([key, key || 's']) FROM kind WHERE instances >= a_few() AND key = head
), placed AS (
    SELECT id, key, head, title, title_head, qualifier, names_title, is_a_taxon, strpos(said, ' ' || key) AS place,
        if(place > 0, regexp_extract(said[place + length(key) + 1 : place + length(key) + 40], '^\w*-? ?([a-z -]*)', 1), '') AS rest,
        split_part(rest, ' ', 1) AS next, regexp_extract(rest, '^\w+ (\w+)', 1) AS after_next,
        if(place > 0, regexp_matches(said[:place], ' (of|in|for|by|with|from|that|which|on|to) '), NULL) AS is_late
    FROM (SELECT DISTINCT id, key, head FROM member) JOIN opening USING (id)
)
SELECT * EXCLUDE (title, rest, after_next), contains(title, head) AS is_in_title,
    regexp_matches(title, ' (in|at) |^\d|^(history|list) of') AS is_a_topic,
    next <> '' AND NOT function_words(next) AND NOT stop_words(next) AND NOT ranks_of_life(next)
        AND NOT regexp_matches(next, '(ed|ing|ly|[wer]n|[ln]d|lt|ic|ive)$') AS goes_on,
    goes_on AND (next IN (FROM usual_type) OR after_next IN (FROM usual_type)) AS is_before_a_type,
    goes_on AND key || ' ' || next IN (SELECT key FROM spelling) AS begins_a_phrase
FROM placed;

-- The entry's other types, and the one that its title ends with.
CREATE TABLE rivalled AS
WITH own AS (
    SELECT id, key, head, topic_fit FROM worded JOIN usage_fit USING (id, key) WHERE NOT vague_types(key)
), rival AS MATERIALIZED (
    SELECT own.id, own.key, other.key AS other, other.topic_fit - own.topic_fit AS lead, false AS is_title
    FROM own JOIN own AS other ON other.id = own.id AND other.head <> own.head
    UNION ALL SELECT id, key, title_head, NULL, true FROM worded WHERE title_head <> head AND NOT vague_types(title_head)
), compared AS (
    SELECT key, other, closeness(a.members_topic, b.members_topic) AS closeness
    FROM (SELECT DISTINCT key, other FROM rival) JOIN usage AS a USING (key) JOIN usage AS b ON b.key = other
    WHERE b.as_a_type >= a_few()
)
SELECT id, key, max(lead) AS lead, max(closeness) FILTER (NOT is_title) AS closeness, max(closeness) FILTER (is_title) AS of_title
FROM rival JOIN compared USING (key, other) GROUP BY id, key;

CREATE TABLE member_feature AS
WITH described AS (
    SELECT member.*, thing.name, thing.named, thing.person, thing.place AS is_place, thing.is_count_noun,
        worded.* EXCLUDE (id, key, head), rivalled.* EXCLUDE (id, key), topic_fit, words
    FROM member JOIN thing USING (id) JOIN worded ON worded.id = member.id AND worded.key = member.key
    JOIN usage_fit ON usage_fit.id = member.id AND usage_fit.key = member.key
    LEFT JOIN rivalled ON rivalled.id = member.id AND rivalled.key = member.key
), usual AS (
    SELECT term, count(*) AS members, round(avg(named::INT), 4) AS named_share, round(avg(is_place::INT), 4) AS place_share,
        round(avg((next = 'of')::INT), 4) AS of_share, round(avg(is_before_a_type::INT), 4) AS modifier_share,
        round(avg(certainty), 4) AS usual_certainty, round(avg(is_in_title::INT), 4) AS title_share
    FROM described GROUP BY term
), witnessed AS (
    SELECT id, max(sources) AS most_sources, count(DISTINCT head) AS types FROM member GROUP BY id
), wider AS (
    -- The article on a tame animal or a crop is about one species, though its name is used for the wild ones too.
    SELECT name AS term, is_count_noun AS to_count_noun,
        regexp_matches(context, '(domesticated|cultivated) (sub)?species|is an? [a-z ,-]*domesticated') AS is_one_species
    FROM article WHERE NOT named
)
SELECT id, name AS lhs, term AS rhs,
    certainty AS sure_sense,
    ln(certainty + least_share()) AS sense_is_not_doubted,
    usual_certainty AS others_are_sure,
    to_count_noun IS NOT NULL AS to_an_article,
    to_count_noun IS false AS to_a_mass_noun,
    to_count_noun IS false AND (named OR is_count_noun) AS thing_under_a_mass_noun,
    is_a_taxon AND is_one_species AS species_under_another,
    is_further AS second_sense,
    key <> head AS to_a_phrase,
    vague_types(key) AS vague_type,
    types_of_types(head) AS type_of_types,
    ways & 1 > 0 AS said_plainly,
    ways = 2 AS said_indirectly,
    ways = 4 AS only_filed_so,
    bit_count(ways) > 1 AS several_methods,
    sources > 1 AS two_sources_agree,
    most_sources > greatest(sources, 1) AS sources_agree_on_another,
    ln(types) AS types_given,
    wording = 'conjunct' AS may_be_a_modifier,
    wording = 'disjunct' AS one_of_several_options,
    wording IN ('later sentence', 'used as') AS said_later,
    is_kind AS said_to_be_a_kind,
    named AS member_is_a_name,
    person AS member_is_people,
    NOT named AND NOT is_count_noun AS member_is_a_mass_noun,
    greatest(named::INT - named_share, 0) AS name_among_kinds,
    greatest(named_share - named::INT, 0) AS kind_among_names,
    abs(is_place::INT - place_share) AS place_among_things,
    is_place AS member_is_a_place,
    names_title AS definition_names_it,
    is_in_title AS type_in_title,
    NOT is_in_title AND title_share > 1 / 2 AS others_have_it_in_their_titles,
    qualifier = head AS type_as_qualifier,
    is_a_topic AS title_of_a_topic,
    of_title IS NOT NULL AS title_names_another_type,
    1 - of_title AS title_names_an_unlike_type,
    if(qualifier <> '', 1 - of_title, 0) AS qualified_as_an_unlike_type,
    place = 0 AS not_in_the_definition,
    ln(1 + place) AS far_from_the_verb,
    is_late AS after_a_preposition,
    is_before_a_type AS before_another_type,
    begins_a_phrase,
    goes_on AS before_another_word,
    goes_on AND to_count_noun IS false AS mass_noun_before_another_word,
    is_before_a_type AND NOT is_in_title AND members < well_known() AS rare_type_before_another,
    next = 'of' AS followed_by_of,
    of_share AS usually_followed_by_of,
    modifier_share AS usually_before_another_type,
    as_a_conjunct / as_a_type AS often_a_modifier,
    otherwise / (as_a_type + otherwise) AS seldom_a_type,
    topic_fit IS NULL AS no_members_to_compare,
    topic_fit AS on_the_members_topic,
    topic_fit - usual_fit AS more_so_than_others,
    least(topic_fit - usual_fit, 0) * least(words / many(), 1) AS long_text_on_another_topic,
    usual_fit AS members_have_one_topic,
    ln(words) AS long_text,
    greatest(lead, 0) AS another_type_fits_better,
    1 - closeness AS its_other_types_are_unlike,
    ln(members) AS members
FROM described JOIN usual USING (term) JOIN usage USING (key) JOIN witnessed USING (id) LEFT JOIN wider USING (term);
