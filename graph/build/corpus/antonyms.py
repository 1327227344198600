"""Which of the pairs in Lucero's patterns are opposites."""

import re

import numpy as np
import pyarrow as pa

from entailgraph.graph.build.corpus.distributions import Vectors
from entailgraph.graph.build.corpus.tables import ANTONYMS
from entailgraph.graph.build.workspace import Workspace

# Any two things may be joined by "and". Few but opposites stand in "whether X or Y".
_TELLING = """CASE split_part(feature, ': ', 2)
    WHEN 'list' THEN 0 WHEN 'X and Y' THEN 0.15 WHEN 'X but Y' THEN 0.3 WHEN 'X or Y' THEN 0.5
    WHEN 'both X and Y' THEN 1 WHEN 'between X and Y' THEN 1 WHEN 'not X but Y' THEN 1 ELSE 1.5 END"""
# `share` is how far the two words are paired with nothing else, and `rank` is 1 where each is the other's first choice.
_PAIRS = rf"""
WITH pair AS (
    SELECT lhs, rhs, round(sum({_TELLING} * (1 + ln(count))), 6) AS strength, sum(count) AS met,
        sum(count * (NOT ends_with(feature, 'list'))::INT) AS paired,
        sum(count * starts_with(feature, 'ad')::INT) AS modifying
    FROM counts WHERE method = 'opposed' AND regexp_full_match(lhs || rhs, '[\pL-]+') GROUP BY ALL
), word AS (
    SELECT word, sum(met) AS met, max(strength) AS best
    FROM (SELECT unnest([lhs, rhs]) AS word, met, strength FROM pair) GROUP BY word
)
SELECT lhs, rhs, strength, paired / sqrt((a.met + 2) * (b.met + 2)) AS share, modifying / pair.met AS modifying,
    strength / greatest(a.best, b.best) AS rank
FROM pair JOIN word AS a ON a.word = lhs JOIN word AS b ON b.word = rhs WHERE strength > 0 ORDER BY lhs, rhs
"""
_NEGATING = re.compile("un|in|im|il|ir|dis|non-?|a|anti-?")
_ORDINAL = re.compile("second|third|(four|fif|six|seven|eigh|nin|ten)th")
_LOWEST = 0.2


def find_antonyms(work: Workspace, vectors: Vectors) -> None:
    """Make the table `new_antonym`.

    As in Lucero's method the score is a sum: of the patterns, of the two words keeping to each other, and of their
    contexts. Opposites share contexts as synonyms do, and it is the patterns that synonyms avoid.
    """
    pairs = work.database.sql(_PAIRS).to_arrow_table()
    lhs, rhs = pairs["lhs"].to_pylist(), pairs["rhs"].to_pylist()
    strength, share, modifying, rank = (np.array(pairs[name], float) for name in pairs.schema.names[2:])
    likeness = vectors.compare(pairs["lhs"], pairs["rhs"])["lin"].clip(min=0)
    is_negation = np.array([_negates(one, other) or _negates(other, one) for one, other in zip(lhs, rhs, strict=True)])
    score = np.log(strength * share * rank) + 0.8 * modifying + 2 * likeness + 3 * is_negation - 0.8
    confidences = (1 / (1 + np.exp(-score))).round(4).tolist()
    rows = [
        {"one": one, "other": other, "confidence": confidence}
        for one, other, confidence in zip(lhs, rhs, confidences, strict=True)
        if confidence >= _LOWEST and not (_ORDINAL.fullmatch(one) or _ORDINAL.fullmatch(other))
    ]
    work.table("new_antonym", pa.Table.from_pylist(rows, ANTONYMS))


def _negates(word: str, other: str) -> bool:
    return word.endswith(other) and bool(_NEGATING.fullmatch(word.removesuffix(other)))
