// Everything that names a term: other names, redirects and anchors.
// $term: the term
MATCH (a:Term)-[r:ENTAILS]->(:Term {name: $term})
WHERE r.relation = 'names' AND coalesce(r.weight, 1.0) > 0
RETURN a.name AS alias, coalesce(r.weight, 1.0) AS weight
ORDER BY weight DESC, alias
