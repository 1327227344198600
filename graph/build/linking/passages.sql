-- Reads: passages, source, renamed, distrusted, term
-- Writes: passage
--
-- The words of each article, under its term.

CREATE TABLE passage AS
SELECT coalesce(renamed.name, title) AS term, part, label, text
FROM (SELECT passages.* REPLACE (source.source AS source) FROM passages JOIN source ON name = passages.source)
ANTI JOIN distrusted USING (title, source) LEFT JOIN renamed USING (title, source)
WHERE coalesce(renamed.name, title) IN (SELECT name FROM term WHERE kind = 'article');
