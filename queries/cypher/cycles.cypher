// Loops of two or three is-a rules. One rule in each is usually wrong.
// $min_confidence = 0.5: the lowest weight of a rule
MATCH (a:Term)-[r:ENTAILS]->(b:Term)-[s:ENTAILS]->(c:Term)
WHERE a.name < b.name AND a.name <= c.name AND b.name <> c.name
    AND coalesce(r.relation, 'is-a') = 'is-a' AND coalesce(r.weight, 1.0) >= $min_confidence
    AND coalesce(s.relation, 'is-a') = 'is-a' AND coalesce(s.weight, 1.0) >= $min_confidence
    AND (a.name = c.name OR EXISTS {
        MATCH (c)-[t:ENTAILS]->(a)
        WHERE coalesce(t.relation, 'is-a') = 'is-a' AND coalesce(t.weight, 1.0) >= $min_confidence
    })
RETURN a.name AS first, b.name AS second, CASE WHEN a.name <> c.name THEN c.name END AS third
ORDER BY first, second, third
