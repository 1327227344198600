// The terms that most rules of a relation point to.
// $relation = "is-a": the relation
// $top = 25: how many
MATCH (:Term)-[r:ENTAILS]->(b:Term)
WHERE coalesce(r.relation, 'is-a') = $relation AND coalesce(r.weight, 1.0) > 0
RETURN b.name AS term, count(*) AS rules
ORDER BY rules DESC, term
LIMIT $top
