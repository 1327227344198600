// The terms that have most direct types in common with a term.
// $term: the term
// $min_confidence = 0.5: the lowest weight of a rule
// $top = 25: how many
MATCH (a:Term {name: $term})-[r:ENTAILS]->(parent:Term)
WHERE coalesce(r.relation, 'is-a') IN ['is-a', 'defined-as'] AND coalesce(r.weight, 1.0) >= $min_confidence
MATCH (parent)<-[s:ENTAILS]-(b:Term)
WHERE coalesce(s.relation, 'is-a') IN ['is-a', 'defined-as'] AND coalesce(s.weight, 1.0) >= $min_confidence
    AND b.name <> a.name AND NOT 'head' IN coalesce(s.methods, ['manual'])
RETURN b.name AS term, count(DISTINCT parent.name) AS shared
ORDER BY shared DESC, term
LIMIT $top
