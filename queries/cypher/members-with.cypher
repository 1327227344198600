// The members of a type that stand in a relation to a term, once `entail derive` has run for the type.
// $type: the type
// $relation: such as time, created-by or born-in
// $term: the year, the maker or the place. Its parts count too: 1994 for the 1990s, Lyon for France
// $min_confidence = 0.5: the lowest weight of a rule
MATCH (a:Term)-[m:MEMBER_OF]->(:Term {name: $type})
MATCH (a)-[s:ENTAILS]->(value:Term)
WHERE s.relation = $relation AND coalesce(s.weight, 1.0) >= $min_confidence AND (value.name = $term OR EXISTS {
    MATCH (value)-[r:ENTAILS WHERE r.relation IN ['located-in', 'time', 'same-as']
        AND coalesce(r.weight, 1.0) >= $min_confidence]->{1,4}(:Term {name: $term})
})
RETURN a.name AS term, round(max(m.confidence * coalesce(s.weight, 1.0)), 12) AS confidence
ORDER BY confidence DESC, term
