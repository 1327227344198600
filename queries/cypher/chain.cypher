// The best allowed chain of up to six steps from one term to another.
// $lhs: where it starts
// $rhs: where it ends
// $min_confidence = 0.5: the lowest confidence
MATCH p = (a:Term {name: $lhs})-[r:ENTAILS WHERE coalesce(r.weight, 1.0) >= $min_confidence AND coalesce(r.weight, 1.0) > 0]->{1,6}(b:Term {name: $rhs})
WITH a, b, length(p) AS hops, [n IN nodes(p) | n.name] AS path,
    round(reduce(c = 1.0, e IN relationships(p) | c * coalesce(e.weight, 1.0)), 12) AS confidence,
    reduce(s = '', e IN relationships(p) | s + coalesce(e.relation, 'is-a') + ' ') AS steps
WHERE confidence >= $min_confidence
    AND replace(steps, 'same-as ', '') =~ '(names )?(defined-as )?(is-a )*((located-in )+|(part-of )+|(time )+|(implies )+|origin (located-in )*|(born|died)-in (located-in |time )*|[^nd ][^ ]* )?'
    AND none(i IN range(0, size(path) - 2) WHERE EXISTS {
        MATCH (:Term {name: path[i]})-[no:ENTAILS]->(later) WHERE no.weight = 0 AND later.name IN path[i + 1..]
    })
RETURN path, trim(steps) AS relations, confidence, hops
ORDER BY confidence DESC, hops, relations
LIMIT 1
