// The types that two terms both have, by is-a chains of up to six steps. The confidence is the lower of the two.
// $lhs: one term
// $rhs: the other
// $min_confidence = 0.5: the lowest confidence
MATCH (a:Term) WHERE a.name = $lhs OR a.name = $rhs
MATCH p = (a)-[r:ENTAILS WHERE coalesce(r.weight, 1.0) >= $min_confidence AND coalesce(r.weight, 1.0) > 0
    AND coalesce(r.relation, 'is-a') IN ['is-a', 'same-as']]->{1,6}(b:Term)
WITH a, b, reduce(c = 1.0, e IN relationships(p) | c * coalesce(e.weight, 1.0)) AS product,
    reduce(s = '', e IN relationships(p) | s + coalesce(e.relation, 'is-a') + ' ') AS steps
WHERE steps CONTAINS 'is-a' AND a.name <> b.name
WITH a, b, round(max(product), 12) AS best
WHERE best >= $min_confidence AND NOT EXISTS { MATCH (a)-[no:ENTAILS]->(b) WHERE no.weight = 0 }
WITH b.name AS term, min(best) AS confidence, count(*) AS sides
WHERE sides = 2 OR $lhs = $rhs
RETURN term, confidence
ORDER BY confidence DESC, term
