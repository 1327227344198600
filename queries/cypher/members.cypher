// The members of a type, by is-a chains of up to six steps, without its subtypes.
// $type: the type, which must be one term
// $min_confidence = 0.5: the lowest confidence
MATCH p = (a:Term)-[r:ENTAILS WHERE coalesce(r.weight, 1.0) >= $min_confidence AND coalesce(r.weight, 1.0) > 0
    AND coalesce(r.relation, 'is-a') IN ['is-a', 'defined-as', 'same-as']]->{1,6}(b:Term {name: $type})
WHERE a.name <> b.name AND coalesce(a.kind, 'word') <> 'alias'
WITH a, b, [n IN nodes(p) | n.name] AS path,
    reduce(c = 1.0, e IN relationships(p) | c * coalesce(e.weight, 1.0)) AS product,
    reduce(s = '', e IN relationships(p) | s + coalesce(e.relation, 'is-a') + ' ') AS steps,
    [e IN relationships(p) | 'head' IN coalesce(e.methods, ['manual'])] AS by_head
WHERE replace(steps, 'same-as ', '') =~ '(defined-as |is-a )(is-a )*' AND none(i IN range(0, size(path) - 2) WHERE EXISTS {
    MATCH (:Term {name: path[i]})-[no:ENTAILS]->(later) WHERE no.weight = 0 AND later.name IN path[i + 1..]
})
// "American rock band" is no member of "rock band", only a longer phrase.
WITH a, b, product, CASE WHEN a.kind = 'article' THEN NOT (coalesce(a.named, false) OR false IN by_head) ELSE head(by_head) END AS phrase
WITH a, b, round(max(product), 12) AS confidence, round(max(CASE WHEN phrase THEN product ELSE 0.0 END), 12) AS as_phrase
WHERE confidence >= $min_confidence AND as_phrase < confidence
WITH collect({term: a.name, confidence: confidence, common: coalesce(NOT a.named, false)}) AS found,
    avg(CASE WHEN a.named THEN 1.0 ELSE 0.0 END) AS named_share
UNWIND found AS member
// Among proper names, a common noun is a subtype.
WITH member, named_share WHERE named_share < 0.5 OR NOT member.common
RETURN member.term AS term, member.confidence AS confidence
ORDER BY confidence DESC, term
