// What a term entails, by the best allowed chain of up to six steps.
// $term: the term
// $min_confidence = 0.5: the lowest confidence
MATCH p = (a:Term {name: $term})-[r:ENTAILS WHERE coalesce(r.weight, 1.0) >= $min_confidence AND coalesce(r.weight, 1.0) > 0]->{1,6}(b:Term)
WITH a, b, reduce(c = 1.0, e IN relationships(p) | c * coalesce(e.weight, 1.0)) AS product,
    reduce(s = '', e IN relationships(p) | s + coalesce(e.relation, 'is-a') + ' ') AS steps
WHERE steps =~ $allowed_chains
WITH a, b, round(max(product), 12) AS confidence
WHERE confidence >= $min_confidence AND a.name <> b.name AND coalesce(b.kind, 'word') <> 'alias'
    AND NOT EXISTS { MATCH (a)-[no:ENTAILS]->(b) WHERE no.weight = 0 }
RETURN b.name AS term, confidence
ORDER BY confidence DESC, term
