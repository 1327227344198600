-- Reads: passages, source, renamed, distrusted, absorbed, term
-- Writes: passage
--
-- The words of each article, under its term.

CREATE TABLE passage AS
SELECT coalesce(kept, renamed.name, title) AS term, part, label, text
FROM (SELECT passages.* REPLACE (source.source AS source) FROM passages JOIN source ON name = passages.source)
ANTI JOIN distrusted USING (title, source) LEFT JOIN renamed USING (title, source)
LEFT JOIN absorbed ON absorbed.name = coalesce(renamed.name, title)
WHERE coalesce(kept, renamed.name, title) IN (SELECT name FROM term WHERE kind = 'article');
