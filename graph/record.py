"""A whole graph as two Parquet files: what linking makes, and what every store takes and gives back."""

from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any, Self

import pyarrow as pa

from entailgraph.graph.evidence import Source
from entailgraph.graph.profiles import Profile

FORMAT = 1
PASSAGES_FILE = "passages.parquet"

ARTICLE, WORD, ALIAS = KINDS = ("article", "word", "alias")

# The `source` of an edge that a user made or re-weighed in Cypher. Such edges outlive every rebuild.
CYPHER_SOURCE = "cypher"

TERMS = pa.schema(
    {"name": pa.string(), "key": pa.string(), "kind": pa.string(), "named": pa.bool_(), "definition": pa.string()}
)
RULES = pa.schema(
    {
        "lhs": pa.string(),
        "rhs": pa.string(),
        "relation": pa.string(),
        "weight": pa.float64(),
        "methods": pa.list_(pa.string()),
        "certainty": pa.float64(),
        "sentence": pa.string(),
        "source": pa.string(),
    }
)
# The words of articles, sorted by term. `part` and `label` are as in the evidence's passages.
PASSAGES = pa.schema({"term": pa.string(), "part": pa.string(), "label": pa.string(), "text": pa.string()})
DERIVED = pa.schema(
    {
        "lhs": pa.string(),
        "rhs": pa.string(),
        "relation": pa.string(),
        "confidence": pa.float64(),
        "hops": pa.int64(),
        "via": pa.list_(pa.string()),
        "member": pa.bool_(),  # the pair gets a MEMBER_OF edge too
    }
)


@dataclass(frozen=True)
class Info:
    """What a graph was made from."""

    profile: Profile
    sources: tuple[Source, ...] = ()
    skipped: dict[str, int] = field(default_factory=dict)  # pages and rules left out, by reason
    qualifiers: tuple[str, ...] = ()  # look-up prefers the senses that have one of these

    def to_dict(self) -> dict[str, Any]:
        return asdict(self)

    @classmethod
    def from_dict(cls, data: dict[str, Any]) -> Self:
        sources = tuple(Source(**source) for source in data["sources"])
        return cls(Profile(**data["profile"]).completed(), sources, data["skipped"], tuple(data["qualifiers"]))


@dataclass(frozen=True)
class Record:
    """Names are unique; a rule is unique by lhs, rhs and relation, and both its sides are terms."""

    terms: Path  # with the schema TERMS
    rules: Path  # with the schema RULES
    info: Info
    statistics: Path | None = None  # a folder of what was counted in corpora, which only an embedded store keeps
    passages: Path | None = None  # with the schema PASSAGES

    @classmethod
    def in_folder(cls, folder: Path, info: Info, statistics: Path | None = None) -> Self:
        """The record whose files lie in a folder, or will. It has passages if their file is there already."""
        passages = folder / PASSAGES_FILE
        kept = passages if passages.exists() else None
        return cls(folder / "terms.parquet", folder / "rules.parquet", info, statistics, kept)
