// The terms that are spelt like a term, but for case, number and qualifier.
// $term: one of them
MATCH (a:Term {name: $term})
WITH a.key AS spelling
MATCH (b:Term {key: spelling})
RETURN b.name AS term, b.kind AS kind, b.definition AS definition
ORDER BY term
