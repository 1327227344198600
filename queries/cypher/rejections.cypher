// The pairs that are rejected by a rule of weight 0.
MATCH (a:Term)-[r:ENTAILS]->(b:Term)
WHERE r.weight = 0
RETURN a.name AS lhs, b.name AS rhs
ORDER BY lhs, rhs
