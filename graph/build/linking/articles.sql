-- One `article` per title and meaning. The definitions of several sources merge, or become senses of their own.

CREATE TABLE entry AS
SELECT lhs AS title, source, named, sentence AS definition, coalesce(context, sentence, '') AS context
FROM given WHERE method = 'entry'
QUALIFY row_number() OVER (PARTITION BY lhs, source ORDER BY sentence) = 1
UNION ALL
SELECT name, old(), named, definition, coalesce(definition, '') FROM settled_term WHERE kind = 'article';

-- A rule table that says "be-complement" speaks of an entry that it does not hold.
INSERT INTO entry BY NAME
SELECT DISTINCT lhs AS title, source, '' AS context FROM rule ANTI JOIN entry ON title = lhs
WHERE NOT gives_a_name(method) AND method <> 'manual';

CREATE TABLE phrase AS
SELECT rhs AS phrase, head_of(rhs) AS head, key_of(rhs) AS key
FROM (SELECT DISTINCT rhs FROM rule WHERE NOT named AND NOT gives_a_name(method) AND method <> 'manual');

-- Two definitions of a title mean different things when they share no type and next to no words. Two encyclopedias
-- that agree on most titles seldom do, so between them the two must also be of different sorts.
CREATE TABLE meaning AS
WITH shared AS (
    SELECT *, capitalised(title) AS spelling FROM entry
    WHERE spelling IN (SELECT capitalised(title) FROM entry GROUP BY ALL HAVING count(*) > 1)
), typed AS (
    SELECT lhs AS title, source, list(DISTINCT head) AS heads, bool_or(method = 'life-dates') AS dated,
        min(rhs) FILTER (rhs = head AND method <> 'life-dates') AS kind
    FROM rule JOIN phrase ON phrase = rhs
    WHERE relation = 'is-a' AND method <> 'manual' AND lhs IN (SELECT title FROM shared) GROUP BY lhs, source
), described AS (
    SELECT *, [stem FOR stem IN stems_of(context) IF NOT contains(lower(title), stem)] AS stems,
        row_number() OVER (PARTITION BY spelling ORDER BY definition IS NULL, source, title) AS place
    FROM shared LEFT JOIN typed USING (title, source)
), compared AS (
    SELECT later.title, later.source, first.title AS first_title, later.kind,
        len(list_intersect(first.stems, later.stems)) AS shared_words,
        later.definition IS NOT NULL AND NOT list_has_any(first.heads, later.heads)
            AND NOT list_has_any(first.stems, stems_of(array_to_string(later.heads, ' ')))
            AND NOT list_has_any(later.stems, stems_of(array_to_string(first.heads, ' '))) AS types_differ,
        first.named <> later.named AS name_and_noun,
        first.dated <> later.dated
            AND regexp_matches(if(first.dated, later.context, first.context), '^The |[.] It ') AS person_and_thing
    FROM described AS first JOIN described AS later USING (spelling) WHERE first.place = 1 AND later.place > 1
)
SELECT title, source, first_title, kind, (types_differ AND CASE
    WHEN count(*) FILTER (NOT types_differ) OVER of_source >= greatest(20, 0.6 * count(types_differ) OVER of_source)
        THEN shared_words = 0 AND (name_and_noun OR person_and_thing)
    ELSE shared_words <= (name_and_noun IS true)::INT END) IS true AS differs
FROM compared WINDOW of_source AS (PARTITION BY source);

-- A private sense is the one that its own source means by the word, and no other source does.
CREATE TABLE renamed AS
SELECT title, source, title || ' (' || qualifier || ')' AS name, true AS is_private
FROM entry JOIN source USING (source) WHERE qualifier IS NOT NULL
UNION ALL
SELECT title, source,
    if(differs, title || ' (' || coalesce(kind, split_part(name, '.', 1)) || ')', first_title), differs
FROM meaning JOIN source USING (source) WHERE qualifier IS NULL AND (differs OR title <> first_title);

UPDATE rule SET lhs = name FROM renamed
WHERE lhs = title AND rule.source = renamed.source AND NOT gives_a_name(method) AND method <> 'manual';

UPDATE rule SET rhs = name FROM renamed WHERE rhs = title AND rule.source = renamed.source AND gives_a_name(method);

CREATE TABLE article AS
WITH titled AS (
    SELECT coalesce(name, title) AS name, source, named, definition, context, is_private,
        -- "Music is" begins the definition of a mass noun. "A song is" and "Songs are" do not.
        (starts_with(lower(regexp_replace(definition, '^In [^,]+, ', '')), lower(unqualified(title)))
            AND regexp_extract(definition, ' (is|was|are|were) ', 1) NOT IN ('are', 'were')) IS NOT true AS counted,
        row_number() OVER (PARTITION BY coalesce(name, title) ORDER BY definition IS NULL, source, title) AS place
    FROM entry LEFT JOIN renamed USING (title, source)
), later AS (
    SELECT name, arg_min(named, place) AS named, string_agg(context, ' ' ORDER BY place) AS context,
        bool_or(counted) FILTER (definition IS NOT NULL) AS counted
    FROM titled WHERE place > 1 GROUP BY name
)
SELECT name, key_of(name) AS key, coalesce(first.named, later.named) AS named, definition,
    concat_ws(' ', first.context, later.context) AS context, first.counted OR later.counted IS true AS counted,
    CASE WHEN is_private THEN source END AS private_to, false AS person, false AS place
FROM (FROM titled WHERE place = 1) AS first LEFT JOIN later USING (name);

DROP TABLE entry;

-- Where the spelling did not tell a name from a common noun, the other members of the article's types do.
CREATE TABLE named_share AS
WITH typed AS (
    SELECT name, article.named, rhs FROM article JOIN rule ON lhs = name WHERE relation = 'is-a'
), known AS (
    SELECT rhs, avg(named::INT) AS share FROM typed GROUP BY rhs HAVING count(named) >= 3
)
SELECT name, round(avg(share), 6) AS share FROM typed JOIN known USING (rhs) WHERE named IS NULL GROUP BY name;

UPDATE article SET named = CASE
    WHEN is_lower(name[2:])
        AND key IN (SELECT key FROM phrase SEMI JOIN (SELECT DISTINCT rhs FROM rule WHERE relation = 'is-a') ON phrase = rhs)
        THEN name IN (SELECT name FROM named_share WHERE share > 0.93)
    WHEN name IN (SELECT name FROM named_share) THEN name IN (SELECT name FROM named_share WHERE share > 0.5)
    ELSE NOT (is_lower(name) OR regexp_matches(unqualified(name), ' [a-z]+$') OR sounds_abstract(unqualified(name))
        OR key IN (SELECT key FROM phrase WHERE is_lower(phrase))) END
WHERE named IS NULL;

-- Pages that define nothing. Where another source defines the title, that article stands.
CREATE TABLE undefining AS
SELECT DISTINCT lhs AS title, method = 'ambiguous' AS is_ambiguous FROM given WHERE method IN ('ambiguous', 'list');

CREATE TABLE forward AS
SELECT lhs AS title, rhs, relation FROM rule
WHERE method = 'redirect' AND lhs <> rhs AND capitalised(lhs) NOT IN (SELECT capitalised(name) FROM article)
QUALIFY row_number() OVER (PARTITION BY lhs ORDER BY rhs, relation) = 1;
