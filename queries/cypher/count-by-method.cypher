// How many rules each method found.
MATCH (:Term)-[r:ENTAILS]->(:Term)
UNWIND coalesce(r.methods, ['manual']) AS method
RETURN method, count(*) AS rules
ORDER BY rules DESC, method
