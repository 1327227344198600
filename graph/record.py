"""A whole graph as Parquet files: what linking makes, and what every store takes and gives back."""

import re
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any, Self

import pyarrow as pa

from entailgraph.graph.evidence import Source
from entailgraph.graph.profiles import Profile

FORMAT = 2
PASSAGES_FILE = "passages.parquet"

ARTICLE, WORD, ALIAS = KINDS = ("article", "word", "alias")
PHRASE = "phrase"  # the kind of a node that is no term, and only holds the MEMBER_OF edges of a derived phrase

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
        "grounds": pa.string(),  # what raised or lowered its certainty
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
        "hops": pa.int64(),  # null where no single chain joins the pair, which then gets no DERIVED edge
        "via": pa.list_(pa.string()),
        "member": pa.bool_(),  # the pair gets a MEMBER_OF edge
        "root": pa.string(),  # of the taxonomy in which the pair gets a SUBTYPE_OF edge
    }
)


# A file of evidence never changes, and is named by the digest of its content and by its table.
EVIDENCE_FILE = re.compile(r"evidence-([0-9a-f]{32})\.(\w+)\.parquet")
OWN_RULES = "own_rules"  # the table of a source's manual rules


@dataclass(frozen=True)
class Kept:
    """A source as a store keeps it."""

    source: Source
    files: dict[str, str]  # of its evidence, by table
    rows: dict[str, int]  # by table
    time: float = 0  # when it was given; of two manual rules on a pair, the later counts
    was_added: bool = False  # with `add`, and not with `build`
    reading: str = ""  # a digest of the options and the code with which it was read
    qualifier: str | None = None
    seeds: tuple[tuple[str, ...], ...] = ()
    skipped: dict[str, int] = field(default_factory=dict)  # pages and rows left out, by reason
    origins: tuple[Source, ...] = ()  # of a graph that is linked already: the sources that it was made from
    qualifiers: tuple[str, ...] = ()  # and the qualifiers that they had

    @property
    def name(self) -> str:
        return self.source.name

    @classmethod
    def from_dict(cls, data: dict[str, Any]) -> Self:
        nested: dict[str, Any] = {
            "source": Source(**data["source"]),
            "qualifiers": tuple(data["qualifiers"]),
            "seeds": tuple(map(tuple, data["seeds"])),
            "origins": tuple(Source(**origin) for origin in data["origins"]),
        }
        return cls(**data | nested)


@dataclass(frozen=True)
class Info:
    """What a graph was made from."""

    profile: Profile
    sources: tuple[Source, ...] = ()  # all that its rules may name
    skipped: dict[str, int] = field(default_factory=dict)  # pages and rules left out, by reason
    qualifiers: tuple[str, ...] = ()  # look-up prefers the senses that have one of these
    kept: tuple[Kept, ...] | None = None  # None where the graph came without its evidence
    refused: dict[str, int] = field(default_factory=dict)  # linking's share of `skipped`
    layers: dict[str, str] = field(default_factory=dict)  # files on what lies over the linked graph, by table

    @property
    def files(self) -> set[str]:
        """The names of all files of evidence."""
        return {*self.layers.values(), *(name for kept in self.kept or () for name in kept.files.values())}

    def without_evidence(self) -> "Info":
        return Info(self.profile, self.sources, self.skipped, self.qualifiers)

    def to_dict(self) -> dict[str, Any]:
        return asdict(self)

    @classmethod
    def from_dict(cls, data: dict[str, Any]) -> Self:
        """Format 1 ends with the qualifiers."""
        info = cls(
            Profile(**data["profile"]).completed(),
            tuple(Source(**source) for source in data["sources"]),
            data["skipped"],
            tuple(data["qualifiers"]),
            None if data.get("kept") is None else tuple(map(Kept.from_dict, data["kept"])),
            data.get("refused", {}),
            data.get("layers", {}),
        )
        if strange := [name for name in info.files if not EVIDENCE_FILE.fullmatch(name)]:
            raise ValueError(f"{strange[0]} is no file of evidence")
        return info


@dataclass(frozen=True)
class Record:
    """Names are unique; a rule is unique by lhs, rhs and relation, and both its sides are terms."""

    terms: Path  # with the schema TERMS
    rules: Path  # with the schema RULES
    info: Info
    statistics: Path | None = None  # a folder of what was counted in corpora, which only an embedded store keeps
    passages: Path | None = None  # with the schema PASSAGES
    # Only for writing:
    evidence: tuple[Path, ...] = ()  # of the files that `info` names, at least those that the store lacks
    withdrawn: tuple[tuple[str, str], ...] = ()  # the pairs whose edits in Cypher no longer count
    # If known, all terms that are not as in the store, and all left sides whose rules are not, or are manual.
    touched: tuple[str, ...] | None = None

    @classmethod
    def in_folder(cls, folder: Path, info: Info, statistics: Path | None = None) -> Self:
        """The record whose files lie in a folder, or will. It has passages if their file is there already."""
        passages = folder / PASSAGES_FILE
        kept = passages if passages.exists() else None
        return cls(folder / "terms.parquet", folder / "rules.parquet", info, statistics, kept)
