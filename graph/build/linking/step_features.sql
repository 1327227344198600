-- Reads: stated_step, type, comparison, affinity, type_use, article, source, topic
-- Writes: step_feature
--
-- What speaks for and against each stated step from one type to another. A rule may be right of a word and still not
-- carry over to its members: a county is "a unit of government", and Taylor County is no unit.

CREATE TABLE step_feature AS
WITH step AS (
    SELECT lhs, rhs, min(one) AS one, min(other) AS other, head_of(min(other)) AS head,
        count(DISTINCT source) FILTER (is_complement(method)) AS sources,
        bool_or(method = 'be-complement' AND wording IS NULL) AS is_direct, bool_or(is_further) AS is_further,
        max(certainty) AS certainty,
        bool_or(source IN (SELECT source FROM source WHERE is_small))
            AND lhs NOT IN (SELECT article.name FROM article JOIN source USING (source) WHERE NOT is_small) AS is_from_glossary,
        list(DISTINCT method) AS methods, list(DISTINCT coalesce(wording, '')) AS wordings
    FROM stated_step GROUP BY lhs, rhs
), definers AS (
    SELECT lhs, count(DISTINCT source) FILTER (is_complement(method)) AS definers,
        count(DISTINCT other) FILTER (NOT contains(other, ' ')) AS types
    FROM stated_step GROUP BY lhs
), by_head AS (
    SELECT lhs, head, max(sources) AS head_sources FROM step GROUP BY ALL
), rivalled AS (
    -- Coffee is "a plant and a drink", and its kinds are not both: unlike types are mostly those of two senses.
    SELECT step.lhs, step.rhs, min(closeness(own.name_topic, rival.name_topic)) AS likeness_to_rivals,
        min(closeness(own.name_topic, rival.name_topic)) FILTER (other.sources > step.sources) AS likeness_to_surer_rivals,
        max(fit.members_on_one_topic) AS rivals_members_fit, max(fit.entry_on_the_topic_of_its_members) AS rivals_entry_fit,
        max(fit.shares_its_kind) AS rivals_kind_fit
    FROM step JOIN step AS other ON other.lhs = step.lhs AND other.head <> step.head AND NOT vague_types(other.head)
    LEFT JOIN affinity AS fit ON fit.lhs = other.lhs AND fit.rhs = other.rhs
    LEFT JOIN topic AS own ON own.term = step.rhs LEFT JOIN topic AS rival ON rival.term = other.rhs
    GROUP BY ALL
), completed AS (
    -- "A set of" and "a branch of" mean little without what follows, wherever they stand.
    SELECT lhs, head, contains(context, head || ' of ') AS takes_of
    FROM (SELECT DISTINCT id, lhs, head FROM type_use WHERE key = head AND NOT named) JOIN article USING (id)
), relational AS (
    SELECT head, count_if(takes_of) / (count(*) + a_few()) AS share_with_of FROM completed GROUP BY head
), described AS (
    SELECT step.*, definers, types, head_sources, takes_of, share_with_of, own.members, own.extent, own.named_share, own.is_mass_noun,
        own.person_share, own.place_share, own.head AS own_head, general.members AS general_members,
        general.kinds AS general_kinds, general.named_share AS general_named, general.place_share AS general_place,
        general.person_share AS general_person, general.is_mass_noun AS general_is_mass,
        general.is_defined AS general_is_defined, general.extent AS general_extent,
        greatest(whole.likeness, of_head.likeness) AS likeness, greatest(whole.covered, of_head.covered) AS covered,
        greatest(whole.text_fit, of_head.text_fit) AS text_fit,
        greatest(whole.instead, of_head.instead, whole.together, of_head.together) AS also_said,
        greatest(whole.called, whole.head_share) AS spoken_of
    FROM step JOIN definers USING (lhs) JOIN by_head USING (lhs, head)
    LEFT JOIN completed USING (lhs, head) LEFT JOIN relational USING (head)
    LEFT JOIN type AS own ON own.term = lhs LEFT JOIN type AS general ON general.term = rhs
    LEFT JOIN comparison AS whole USING (one, other)
    LEFT JOIN comparison AS of_head ON of_head.one = step.one AND of_head.other = step.head AND NOT vague_types(step.head)
)
SELECT lhs, rhs, is_from_glossary AND coalesce(extent, 0) < well_known() AS is_beyond_checking,
    -- "A small, manageable ship" describes the corvette, and is no type that anything else is of.
    other <> head AND general_members = 1 AND NOT general_is_defined AS is_description,
    NOT is_mass_noun AS count_noun,
    is_direct AS said_plainly,
    head_sources > 1 AS two_sources_agree,
    definers > 1 AND head_sources < 2 AS another_source_differs,
    len(methods) > 1 AS several_methods,
    methods = ['be-complement-indirect'] AS said_indirectly,
    list_has_all(['category', 'infobox'], methods) AS only_filed_so,
    list_contains(methods, 'head') AS its_head,
    methods = ['head'] AS only_its_head,
    methods = ['listed-kind'] AS only_listed_so,
    wordings = ['kind of'] AS said_as_a_kind,
    wordings = ['kind of'] AND general_is_mass AND NOT is_mass_noun AS kind_of_a_mass_noun,
    list_contains(wordings, 'disjunct') AS one_of_several_options,
    wordings = ['conjunct'] AS may_be_a_modifier,
    ln(types + 1) AS types_given,
    is_further AS second_sense,
    certainty AS sure_sense,
    general_is_defined AS to_an_article,
    NOT is_plain(lhs) AS qualified_title,
    other = 'person' AS to_person,
    person_share > most() AND general_person > most() AS both_are_people,
    abs(person_share - general_person) AS people_and_things,
    own_head = head AS same_head,
    other <> head AS narrowed_by_modifiers,
    takes_of AND NOT contains(other, ' of ') AS followed_by_of,
    share_with_of AS usually_followed_by_of,
    vague_types(other) AS vague_type,
    vague_types(other) AND general_is_defined AS article_on_a_vague_word,
    general_is_mass AND NOT is_mass_noun AS count_noun_to_mass_noun,
    is_mass_noun AND NOT general_is_mass AS mass_noun_to_count_noun,
    vague_types(other) AND named_share > 1 / 2 AS names_under_vague_type,
    other <> head AND vague_types(head) AS vague_head,
    types_of_types(head) OR types_of_types(other) OR ranks_of_life(head) AS type_of_types,
    non_subsective(split_part(one, ' ', 1)) AS unreal_members,
    is_mass_noun AND named_share > 1 / 2 AS names_under_mass_noun,
    general_is_mass AND named_share > 1 / 2 AS names_to_mass_noun,
    named_share AS members_are_names,
    greatest(named_share - general_named, 0) AS names_among_kinds,
    greatest(place_share - general_place, 0) AS places_among_things,
    greatest(general_place - place_share, 0) AS things_among_places,
    likeness IS NOT NULL AS members_can_be_compared,
    sqrt(likeness) AS members_are_alike,
    covered AS members_words_are_covered,
    sqrt(text_fit) AS entry_fits_members,
    sqrt(also_said) AS members_are_called_so,
    sqrt(spoken_of) AS members_texts_say_so,
    affinity.* EXCLUDE (lhs, rhs),
    1 - likeness_to_rivals AS unlike_another_of_its_types,
    1 - likeness_to_surer_rivals AS unlike_a_surer_type,
    greatest(rivals_members_fit - members_on_one_topic, 0) AS members_fit_another_type_better,
    greatest(rivals_entry_fit - entry_on_the_topic_of_its_members, 0) AS entry_fits_another_type_better,
    greatest(rivals_kind_fit - coalesce(shares_its_kind, 0), 0) AS shares_its_kind_with_another_type,
    ln(1 + members) AS members,
    ln(extent / members) AS members_by_way_of_kinds,
    ln(1 + general_kinds) AS other_kinds_under_it,
    ln(1 + general_members) AS members_of_wider_type
FROM described LEFT JOIN affinity USING (lhs, rhs) LEFT JOIN rivalled USING (lhs, rhs);
