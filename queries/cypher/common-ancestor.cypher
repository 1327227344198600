// The nearest type that two terms both have, by is-a chains of up to six steps. The confidence is the lower of the two.
// $lhs: one term
// $rhs: the other
// $min_confidence = 0.5: the lowest confidence
MATCH (a:Term) WHERE a.name = $lhs OR a.name = $rhs
MATCH p = (a)-[r:ENTAILS WHERE coalesce(r.weight, 1.0) >= $min_confidence AND coalesce(r.weight, 1.0) > 0
    AND coalesce(r.relation, 'is-a') IN ['is-a', 'defined-as', 'same-as']]->{1,6}(b:Term)
WITH a, b, length(p) AS rules, [n IN nodes(p) | n.name] AS path,
    round(reduce(c = 1.0, e IN relationships(p) | c * coalesce(e.weight, 1.0)), 12) AS product,
    reduce(s = '', e IN relationships(p) | s + coalesce(e.relation, 'is-a') + ' ') AS steps
WHERE product >= $min_confidence AND a.name <> b.name AND replace(steps, 'same-as ', '') =~ '(defined-as )?(is-a )*' AND none(i IN range(0, size(path) - 2) WHERE EXISTS {
    MATCH (:Term {name: path[i]})-[no:ENTAILS]->(later) WHERE no.weight = 0 AND later.name IN path[i + 1..]
})
WITH a, b, max(product) AS best, min(rules) AS fewest
WITH b.name AS term, min(best) AS confidence, sum(fewest) AS hops, count(*) AS sides
WHERE sides = 2 OR $lhs = $rhs
RETURN term, confidence, hops
ORDER BY hops, confidence DESC, term
LIMIT 1
