-- Reads: pages, source, recalled, entry_rule, name_rule, phrase, previous_term
-- Writes: entry, renamed, distrusted
--
-- Where several sources define a title: which definition is the best, and whether the others mean the same thing.
-- One that means another thing is `renamed`. One that looks like a vandal's is `distrusted`.

CREATE TABLE page AS
SELECT title, source.source, named, definition, coalesce(context, definition, '') AS context
FROM pages JOIN source ON name = pages.source
-- An entry that says nothing yields to another source's redirect of its title.
WHERE kind = 'entry' AND NOT (definition IS NULL AND title IN (
    SELECT lhs FROM name_rule WHERE method = 'redirect' AND lhs NOT IN (SELECT DISTINCT lhs FROM entry_rule)))
QUALIFY row_number() OVER (PARTITION BY title, pages.source ORDER BY definition, context, named) = 1
UNION ALL
SELECT name, settled_source(), named, definition, coalesce(definition, '') FROM recalled;

-- A rule table that says "be-complement" speaks of an entry that it does not hold.
INSERT INTO page BY NAME
SELECT DISTINCT lhs AS title, source, '' AS context FROM entry_rule ANTI JOIN page ON title = lhs;

CREATE TABLE rival AS
WITH shared AS (
    SELECT *, capitalised(title) AS spelling FROM page
    WHERE spelling IN (SELECT capitalised(title) FROM page GROUP BY ALL HAVING count(*) > 1)
        OR title IN (SELECT unqualified(name) FROM previous_term WHERE NOT is_plain(name))
), typed AS (
    SELECT lhs AS title, source, list(DISTINCT head) FILTER (method <> 'life-dates') AS heads,
        bool_or(method = 'life-dates') AS is_dated,
        min(rhs) FILTER (rhs = head AND method <> 'life-dates') AS kind
    FROM entry_rule JOIN phrase ON phrase = rhs
    WHERE relation = 'is-a' AND lhs IN (SELECT title FROM shared) GROUP BY lhs, source
)
SELECT *, [stem FOR stem IN stems_of(context) IF NOT contains(lower(title), stem)] AS stems,
    [word FOR word IN regexp_extract_all(context, ' ([A-Z][a-z]{2,})', 1) IF NOT contains(title, word) AND NOT function_words(lower(word)) AND NOT stop_words(lower(word))] AS names,
    stems_of(array_to_string(heads, ' ')) AS type_stems, regexp_extract_all(context, '\b(?:1\d|20)\d\d\b') AS years,
    len([word FOR word IN words_of(strip_accents(unqualified(title)))
        IF contains(lower(strip_accents(definition)), word[:-2])]) > 0 AS names_title,
    title || ' (' || coalesce(kind, split_part(name, '.', 1)) || ')' AS homonym
FROM shared LEFT JOIN typed USING (title, source) LEFT JOIN source USING (source);

-- A good definition names its title, gives a type, is written with care, shares words with the others, and
-- stands in a large source.
CREATE TABLE ranked AS
WITH supported AS (
    SELECT one.title, one.source, count(*) AS supporters FROM rival AS one JOIN rival AS other USING (spelling)
    WHERE (one.title, one.source) <> (other.title, other.source) AND list_has_any(one.stems, other.stems) GROUP BY ALL
)
SELECT rival.*, row_number() OVER (PARTITION BY spelling ORDER BY
    qualifier IS NOT NULL, definition IS NULL, source = settled_source(),
    names_title::INT + (heads IS NOT NULL)::INT + (definition = capitalised(definition))::INT + coalesce(supporters, 0)
        + (named IS false)::INT / 2 + coalesce(size, 0) + least(length(context) / full_context(), 1) DESC,
    definition, source, title) AS place
FROM rival LEFT JOIN supported USING (title, source);

-- Two definitions mean different things when they share no type and next to no words. Two encyclopedias that agree on
-- most titles seldom do, so between them the two must also be of other years, or on other topics and share no name.
CREATE TABLE meaning AS
WITH compared AS (
    SELECT later.*, best.title AS best_title, best.names_title AS best_names_title,
        len(list_intersect(best.stems, later.stems)) AS shared_words,
        later.place > 1 AND later.definition IS NOT NULL AND NOT list_has_any(best.heads, later.heads)
            AND NOT list_has_any(best.stems, later.type_stems)
            AND NOT list_has_any(later.stems, best.type_stems) AS types_differ,
        NOT list_has_any(best.names, later.names) AS are_strangers,
        best.named AND later.named AS are_names,
        least(len(best.years), len(later.years)) > 0 AND NOT list_has_any(best.years, later.years) AS years_differ,
        types_differ AND NOT vague_types(coalesce(later.kind, later.heads[1])) AND best.heads IS NOT NULL AS are_typed,
        CASE WHEN are_typed THEN closeness(topic_of(best.context), topic_of(later.context)) END < other_topic() AS topics_differ,
        best.named <> later.named AS is_name_and_noun,
        best.is_dated <> later.is_dated
            AND regexp_matches(if(best.is_dated, later.context, best.context), '^The |[.] It ') AS is_person_and_thing,
        count(*) FILTER (later.place > 1 AND NOT types_differ) OVER of_sources >= greatest(
            titles_to_compare(), agreeing_share() * count(types_differ) FILTER (later.place > 1) OVER of_sources
        ) AS sources_agree,
        avg(later.names_title::INT) OVER (PARTITION BY later.source) >= most() AS source_names_titles
    FROM ranked AS best JOIN ranked AS later USING (spelling) WHERE best.place = 1
    WINDOW of_sources AS (PARTITION BY least(best.source, later.source), greatest(best.source, later.source))
), judged AS (
    SELECT *, place > 1 AND shared_words = 0 AND definition IS NOT NULL AND NOT names_title AND best_names_title
        AND (source_names_titles OR length(context) > full_context() AND is_lower(context)) AS is_garbled,
        (types_differ AND NOT is_garbled AND if(sources_agree,
            are_typed AND shared_words = 0 AND (is_person_and_thing OR are_strangers
                AND (are_names AND years_differ OR topics_differ AND (are_names OR is_name_and_noun))),
            shared_words <= (is_name_and_noun IS true)::INT)) IS true AS differs
    FROM compared
)
SELECT title, source, spelling, place, best_title, qualifier, differs, is_garbled,
    if(differs, homonym, first(homonym) OVER (PARTITION BY spelling ORDER BY place)) AS homonym,
    differs AND (title, definition) IN (SELECT (name, definition) FROM previous_term) AS had_title,
    (homonym, definition) IN (SELECT (name, definition) FROM previous_term) AND homonym NOT IN (SELECT title FROM page)
        AND title IN (SELECT name FROM previous_term WHERE kind = 'article') AS had_homonym
FROM judged;

CREATE TABLE distrusted AS SELECT title, source FROM meaning WHERE is_garbled AND qualifier IS NULL;

-- A name never passes to another meaning. A private sense is the one that its own source means by the word.
CREATE TABLE renamed AS
WITH named AS (
    SELECT title, source, if(differs,
        NOT had_title IS true,
        bool_or(had_title OR had_homonym AND NOT differs) OVER (PARTITION BY spelling)) IS true AS is_private,
        CASE WHEN is_private THEN homonym WHEN differs THEN title ELSE best_title END AS name
    FROM meaning WHERE qualifier IS NULL
)
SELECT title, source, name, is_private FROM named WHERE name <> title
UNION ALL
SELECT title, source, title || ' (' || qualifier || ')', true
FROM page JOIN source USING (source) WHERE qualifier IS NOT NULL;

CREATE TABLE entry AS
SELECT coalesce(name, title) AS name, title, source, named, definition, context, is_private, coalesce(place, 1) AS place
FROM page ANTI JOIN distrusted USING (title, source) LEFT JOIN renamed USING (title, source)
LEFT JOIN (SELECT title, source, place FROM meaning) USING (title, source);
