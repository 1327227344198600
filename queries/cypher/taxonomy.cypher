// The tree under a type, once `entail derive --taxonomy` has run for it.
// $root: the type
MATCH (a:Term)-[s:SUBTYPE_OF]->(b:Term)
WHERE s.root = $root
RETURN a.name AS child, b.name AS parent, s.confidence AS confidence
ORDER BY parent, child
