-- Reads: article, typed, cue, tallied
-- Writes: person_feature
--
-- What tells whether the entry of a common noun is about people, where its types or its members hint at that. Neither
-- settles it: a conductor may be a wire, and a gorilla has life dates.

CREATE TABLE noun AS
SELECT id, name, article.key, head_of(article.key) AS head, definition, context, cue.is_count_noun, is_dated, is_plain,
    regexp_matches(definition, '\b(who|whose|whom|someone|somebody|person|people|human)\b') IS true AS has_who
FROM article JOIN cue USING (id) WHERE NOT article.named;

CREATE TABLE by_types AS
WITH said AS (
    SELECT DISTINCT id, typed.key, typed.head, has_who, wording IS NULL AND method = 'be-complement' AS is_direct
    FROM typed JOIN noun USING (id) WHERE method <> 'category'
), others AS (
    SELECT key, count_if(has_who) AS with_who, count(*) AS nouns FROM (SELECT DISTINCT id, key, has_who FROM said) GROUP BY key
)
SELECT id, bool_or(key = 'person') AS called_a_person,
    bool_or(person AND NOT vague_types(key)) AS of_a_type_of_people,
    bool_or(person AND is_direct AND NOT vague_types(key)) AS plainly_of_a_type_of_people,
    ln(1 + max(dated) FILTER (person)) AS its_type_has_life_dates,
    round(max((with_who - has_who::INT + 1 / 2) / nouns) FILTER (person), 4) AS others_of_its_type_have_who,
    bool_or(NOT person AND NOT (vague_types(said.head) OR types_of_types(said.head))) AS of_a_type_of_things,
    bool_or(types_of_types(said.head)) AS called_a_title_or_term
FROM said JOIN tallied USING (key) JOIN others USING (key) GROUP BY id;

CREATE TABLE person_feature AS
SELECT id, name AS lhs, 'person' AS rhs, by_types.* EXCLUDE (id),
    has_who AS speaks_of_who,
    regexp_matches(definition, ' (is|was) (an?|any|the|some)[a-z -]{0,30} (who|whose)\b') AS is_one_who,
    regexp_matches(context, '\b([Hh]e|[Ss]he|[Hh]is|[Hh]er|their|job|responsible|employed|people)\b') AS personal_words,
    regexp_matches(context, '[.] It |\bits\b|\b(used|made) (for|in|to|of|from)\b') AS impersonal_words,
    regexp_matches(context, '\b(species|genus|animals?)\b') AS speaks_of_species,
    regexp_matches(noun.head, '(er|or|ist|ian|m[ae]n|ess|ant|ee)$') AS agent_ending,
    sounds_abstract(noun.head) AS abstract_ending,
    closeness(topic_of(context), (SELECT topic_of('person people member job worker woman young served'))) AS on_the_topic_of_people,
    closeness(topic_of(context), (SELECT topic_of('device species theory object surface instrument'))) AS on_the_topic_of_things,
    NOT is_count_noun AS mass_noun,
    is_dated AS life_dates,
    of_head.person AND noun.key <> noun.head AS its_head_is_of_people,
    of_head.person IS false AND noun.key <> noun.head AS its_head_is_of_things,
    own.person AND is_plain AS members_are_people,
    if(is_plain AND own.person, ln(1 + own.dated), 0) AS members_have_life_dates,
    own.person IS false AND is_plain AS members_are_things
FROM noun LEFT JOIN by_types USING (id) LEFT JOIN tallied AS own USING (key) LEFT JOIN tallied AS of_head ON of_head.key = noun.head
WHERE called_a_person OR of_a_type_of_people OR is_dated OR own.person OR is_one_who OR its_head_is_of_people;
