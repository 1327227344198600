MATCH (node:Term) WHERE contains(lower(node.name), lower(trim($text))) OR node.key = lower(trim($text))
OPTIONAL MATCH (node)-[r:ENTAILS]->(named:Term) WHERE r.relation = 'names' AND r.weight > 0
WITH coalesce(named.name, node.name) AS term, coalesce(named.definition, node.definition) AS definition,
    min(size(node.name)) AS length
RETURN term, definition
ORDER BY length, term
LIMIT $top
