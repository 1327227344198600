-- What the stages of every kind of source use.

CREATE MACRO unqualified(title) AS regexp_replace(title, ' \([^()]+\)$', '');
CREATE MACRO is_plain(title) AS title = unqualified(title);
CREATE MACRO capitalised(text) AS upper(text[1]) || text[2:];
CREATE MACRO is_lower(text) AS text = lower(text);
CREATE MACRO words_of(text) AS regexp_extract_all(lower(text), '[\pL\pN]+');
CREATE MACRO sounds_abstract(noun) AS
    regexp_matches(noun, '(graphy|logy|nomy|ism|[st]ion|ics|ity|ing|ment|ness|[st]is|try)$');
