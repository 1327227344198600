// What entails a term, by the best allowed chain of up to six steps.
// $term: the term
// $min_confidence = 0.5: the lowest confidence
MATCH p = (a:Term)-[r:ENTAILS WHERE coalesce(r.weight, 1.0) >= $min_confidence AND coalesce(r.weight, 1.0) > 0]->{1,6}(b:Term {name: $term})
WITH a, b, [n IN nodes(p) | n.name] AS path,
    reduce(c = 1.0, e IN relationships(p) | c * coalesce(e.weight, 1.0)) AS product,
    reduce(s = '', e IN relationships(p) | s + coalesce(e.relation, 'is-a') + ' ') AS steps
WHERE replace(steps, 'same-as ', '') =~ '(names )?(defined-as )?(is-a )*((located-in )+|(part-of )+|(time )+|(implies )+|origin (located-in )*|(born|died)-in (located-in |time )*|[^nd ][^ ]* )?'
    AND none(i IN range(0, size(path) - 2) WHERE EXISTS {
        MATCH (:Term {name: path[i]})-[no:ENTAILS]->(later) WHERE no.weight = 0 AND later.name IN path[i + 1..]
    })
WITH a, b, round(max(product), 12) AS confidence
WHERE confidence >= $min_confidence AND a.name <> b.name
RETURN a.name AS term, confidence
ORDER BY confidence DESC, term
