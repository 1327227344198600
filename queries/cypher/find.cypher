// The terms that a name may mean as it was typed: in any case, without accents, in part, or misspelt.
// $text: the name
// $top = 10: how many
WITH reduce(s = toLower($text), sign IN split('+-&|!(){}[]^"~*?:\\/,', '') | replace(s, sign, ' ')) AS typed
WITH reduce(q = '', word IN [w IN split(typed, ' ') WHERE w <> ''] | q + word + '^2 ' + word + '~1 ') AS wanted
WHERE wanted <> ''
CALL db.index.fulltext.queryNodes('entail_term_search', wanted, {limit: 500}) YIELD node, score
OPTIONAL MATCH (node)-[r:ENTAILS WHERE r.relation = 'names' AND coalesce(r.weight, 1.0) > 0]->(named:Term)
WITH coalesce(named, node) AS t,
    max(score + CASE WHEN toLower(trim($text)) IN [toLower(node.name), node.key] THEN 100 ELSE 0 END) AS fit
RETURN t.name AS term, t.definition AS definition
ORDER BY fit DESC, COUNT { (t)<-[:ENTAILS]-() } DESC, term
LIMIT $top
