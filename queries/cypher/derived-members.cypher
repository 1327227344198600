// The members of a type or a phrase in one hop, once `entail derive` has run.
// $type: the type, or the phrase as it was derived
MATCH (a:Term)-[m:MEMBER_OF]->(:Term {name: $type})
RETURN a.name AS term, m.confidence AS confidence
ORDER BY confidence DESC, term
