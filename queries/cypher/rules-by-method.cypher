// The surest rules that a method found.
// $method: the method, such as parenthesis
// $top = 25: how many
MATCH (a:Term)-[r:ENTAILS]->(b:Term)
WHERE $method IN coalesce(r.methods, ['manual'])
RETURN a.name AS lhs, b.name AS rhs, coalesce(r.relation, 'is-a') AS relation, coalesce(r.weight, 1.0) AS weight
ORDER BY weight DESC, lhs, rhs, relation
LIMIT $top
