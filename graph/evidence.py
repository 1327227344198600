"""The one table that every source is read into, and that linking starts from."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

import pyarrow as pa

# Rows with these in place of a method are no rules. They tell linking about the source.
ENTRY = "entry"  # lhs is the title of an article, and sentence its definition
AMBIGUOUS = "ambiguous"  # lhs is the title of a disambiguation page
LIST = "list"  # lhs is the title of a list page
PATH = "path"  # path joins two nouns of a definition, count times
# Becomes one of the three all-nouns bands once every path has been counted.
ALL_NOUNS = "all-nouns"

# The paths of a type that was not simply the complement of "be".
CONJUNCT = "conjunct"  # it may be a mere modifier of the next one: "a film and television actor"
DISJUNCT = "disjunct"  # it is one of several that may hold: "a person or agency"
KIND_OF = "kind of"  # it stood behind a transparent head: "a type of communication"


class Evidence(NamedTuple):
    lhs: str
    rhs: str
    method: str
    relation: str | None = None  # None leaves it to linking
    sentence: str | None = None
    named: bool | None = None  # rhs, or the title of an entry, is a proper name; None where the source cannot tell
    target: str | None = None  # the title that the source itself links rhs to
    path: str | None = None  # from the title to rhs in the dependency parse
    context: str | None = None  # of an entry: the opening of its text
    count: int = 1
    weight: float | None = None  # as a rule table gives it
    verbatim: bool = False  # a rule of an exported graph: both sides are final names


EVIDENCE = pa.schema(
    {
        "lhs": pa.string(),
        "rhs": pa.string(),
        "method": pa.string(),
        "relation": pa.string(),
        "sentence": pa.string(),
        "named": pa.bool_(),
        "target": pa.string(),
        "path": pa.string(),
        "context": pa.string(),
        "count": pa.int64(),
        "weight": pa.float64(),
        "verbatim": pa.bool_(),
        "source": pa.string(),
    }
)


def evidence_table(rows: Sequence[Evidence], source: str) -> pa.Table:
    if not rows:
        return EVIDENCE.empty_table()
    return pa.table([*zip(*rows, strict=True), pa.repeat(source, len(rows))], schema=EVIDENCE)


@dataclass(frozen=True)
class Source:
    name: str  # as in the `source` column; unique within one build
    kind: str
    digest: str  # of its content, by which a source that is added twice is known


@dataclass(frozen=True)
class Loaded:
    """The evidence of some sources, on disk."""

    files: Sequence[Path]  # Parquet, with the schema EVIDENCE
    sources: Sequence[Source]  # in the order that the user gave
    skipped: dict[str, int]  # by reason
