-- Reads: twin_feature
-- Writes: twin_edge
--
-- Each of two titles for one thing keeps its term, and has the other's rules.

CREATE TABLE twin_edge AS
SELECT unnest([lhs, rhs]) AS lhs, unnest([rhs, lhs]) AS rhs, 'same-as' AS relation, 'alias' AS method,
    certainty_of(chance) AS certainty, grounds, sentence_hash, source
FROM by_twin_model('twin_feature') WHERE chance >= chance_to_infer();
