-- Reads: clause, noun_sort
-- Writes: triple, slot, slot_sort, anchored
-- What fills the slots of each predicate, and the predicates that join the same two things, as in TE/ASE.

-- Anything can happen in a year, so a date makes no two predicates alike.
CREATE TABLE triple AS
SELECT DISTINCT subject, predicate, object, hash(sentence) AS said, length(sentence) AS size FROM clause
WHERE object IS NOT NULL AND modifiers IS NULL AND subject <> object AND object <> 'year';

-- A predicate's two slots are compared as two words are. A common noun fills one by its head. The larger
-- the corpus, the more rare predicates are alike by chance.
CREATE TABLE slot AS
WITH common AS (
    FROM triple SEMI JOIN (
        SELECT predicate FROM triple GROUP BY predicate
        HAVING count(DISTINCT said) >= least(6, 3 + (SELECT count(*) FROM triple) // 10000)
    ) USING (predicate)
), filled AS (
    SELECT unnest(['X ' || predicate, 'Y ' || predicate]) AS lhs, unnest([subject, object]) AS filler, said FROM common
)
SELECT lhs, bare_head(filler) AS feature, count(DISTINCT said) AS count
FROM filled GROUP BY ALL;

-- Two slots of a small corpus share few words, even where both take places or both people.
CREATE TABLE slot_sort AS
SELECT lhs, sort, round(weight / sum(weight) OVER (PARTITION BY lhs), 6) AS share FROM (
    SELECT lhs, sort, sum(chance * sqrt(count)) AS weight FROM slot JOIN noun_sort ON text = feature
    WHERE sort NOT IN ('organism', 'physical object') GROUP BY ALL
);

-- An anchor pair that many predicates join, such as a band and an album, says little of any two of them. Nor do two
-- predicates of one sentence, which are there to say different things.
CREATE TABLE anchored AS
WITH joined AS (
    SELECT least(subject, object) AS one, greatest(subject, object) AS other, subject > object AS is_turned, predicate,
        min(said) AS said
    FROM triple SEMI JOIN slot ON lhs = 'X ' || predicate GROUP BY ALL
), anchor AS (
    SELECT *, count(*) OVER (PARTITION BY one, other) AS predicates FROM joined QUALIFY predicates BETWEEN 2 AND 12
)
SELECT a.predicate AS premise, b.predicate AS conclusion, a.is_turned <> b.is_turned AS is_swapped,
    round(sum(1 / (a.predicates - 1)), 6) AS anchors,
    least(count(DISTINCT one), count(DISTINCT other), count(DISTINCT a.said), count(DISTINCT b.said)) AS breadth,
    arg_min(a.said, (a.predicates, one, other)) AS premise_said,
    arg_min(b.said, (a.predicates, one, other)) AS conclusion_said
FROM anchor AS a JOIN anchor AS b USING (one, other)
WHERE a.predicate <> b.predicate AND a.said <> b.said GROUP BY ALL;
