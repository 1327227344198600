-- What every stage uses.

-- The certainty of a rule with more doubt than its method's precision allows for.
CREATE MACRO one_source() AS 0.98;  -- only one of several definitions gives the type
CREATE MACRO likely() AS 0.96;      -- a guessed sense, or a step with weak support
CREATE MACRO unsure() AS 0.8;       -- a relation that only the spelling of a redirect suggests
CREATE MACRO doubted() AS 0.5;      -- takes every chain through the step below the default cut-off

-- Sources are numbered in their order. This one stands for what a store holds already: linking reads its rules as
-- evidence, and writes none of them again.
CREATE MACRO old() AS -1;

CREATE MACRO gives_a_name(method) AS method IN ('redirect', 'link', 'alias');
CREATE MACRO is_complement(method) AS method IN ('be-complement', 'be-complement-indirect');

CREATE MACRO unqualified(title) AS regexp_replace(title, ' \([^()]+\)$', '');
CREATE MACRO is_plain(title) AS title = unqualified(title);
CREATE MACRO capitalised(text) AS upper(text[1]) || text[2:];
CREATE MACRO is_lower(text) AS text = lower(text);
CREATE MACRO words_of(text) AS regexp_extract_all(lower(text), '[\pL\pN]+');
CREATE MACRO sounds_abstract(noun) AS
    regexp_matches(noun, '(graphy|logy|nomy|ism|[st]ion|ics|ity|ing|ment|ness|[st]is|try)$');

-- Rough stems of a text's common words. Names would make every two texts about one country alike.
CREATE MACRO stems_of(text) AS list_distinct([
    left(rtrim(word, 's'), 6) FOR word IN regexp_extract_all(text, '\b[a-z]{4,}\b') IF NOT function_words(word)
]);

-- What the stages find. A sentence is long and stands in many rows, so they carry its hash, `said`.
CREATE TABLE edge (
    lhs VARCHAR, rhs VARCHAR, relation VARCHAR, method VARCHAR, certainty DOUBLE, said UBIGINT, source INTEGER
);
CREATE TABLE undefined (name VARCHAR, kind VARCHAR, named BOOLEAN);
