"""The tables that a store keeps of its corpora, a Parquet file each, and the one that their rules are found into."""

import pyarrow as pa

# All that was counted. `method` and `feature` are the evidence's method and path, and `weight` sums its weights.
COUNTS = pa.schema(
    {
        "method": pa.string(),
        "lhs": pa.string(),
        "rhs": pa.string(),
        "feature": pa.string(),
        "count": pa.int64(),
        "weight": pa.float64(),
    }
)
ANTONYMS = pa.schema({"one": pa.string(), "other": pa.string(), "confidence": pa.float64()})  # two words, in order
PATTERNS = pa.schema(
    {
        "relation": pa.string(),
        "pattern": pa.string(),
        "reliability": pa.float64(),
        "precision": pa.float64(),
        "pairs": pa.int64(),
        "seeds": pa.int64(),
        "example": pa.string(),
    }
)
# The evidence's statements. Sorted by their sentences, they take little more room than the text does.
STATEMENTS = pa.schema(
    dict.fromkeys(("sentence", "subject", "predicate", "object", "verb", "modifiers", "claim"), pa.string())
)
HORN_RULES = pa.schema(
    {
        "relation": pa.string(),
        "pattern": pa.string(),
        "support": pa.int64(),
        "confidence": pa.float64(),
        "precision": pa.float64(),
        "pairs": pa.int64(),  # that meet its conditions
        "example": pa.string(),
    }
)
STATISTICS = {"counts": COUNTS, "antonym": ANTONYMS, "pattern": PATTERNS, "statement": STATEMENTS, "horn": HORN_RULES}

FOUND = pa.schema(
    {
        "lhs": pa.string(),
        "rhs": pa.string(),
        "relation": pa.string(),
        "method": pa.string(),
        "certainty": pa.float64(),
        "sentence": pa.string(),
        "source": pa.string(),
    }
)
