// How many rules have each relation.
MATCH (:Term)-[r:ENTAILS]->(:Term)
RETURN coalesce(r.relation, 'is-a') AS relation, count(*) AS rules
ORDER BY rules DESC, relation
