// The rules that start at a term, with their evidence.
// $term: the term
MATCH (:Term {name: $term})-[r:ENTAILS]->(b:Term)
RETURN b.name AS rhs, coalesce(r.relation, 'is-a') AS relation, coalesce(r.weight, 1.0) AS weight,
    coalesce(r.methods, ['manual']) AS methods, r.sentence AS sentence
ORDER BY weight DESC, rhs, relation
