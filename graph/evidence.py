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

# The kinds of source that are linked last, on top of the graph that the others made.
CORPUS, LEXICON = "corpus", "WordNet"
# In a corpus, a pattern's match has the pattern as its path and the sureness of its reading as its weight. And:
JOINED = "joined"  # path joins the nouns lhs and rhs in a sentence
CONTEXT = "context"  # lhs stands count times in the context that path names
OPPOSED = "opposed"  # lhs and rhs stand in the pattern for antonyms that path names
# In WordNet, the sides of a rule are synsets, or senses written "synset/lemma". And:
SENSE = "sense"  # the synset lhs has the lemma rhs, in the place target; path is its part of speech, weight its rank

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
    count: int = 1  # type: ignore[assignment]  # hides tuple.count, which no row needs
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
    pages: str | None = None  # the web address of its pages, with {title} for each


@dataclass(frozen=True)
class Loaded:
    """The evidence of some sources, on disk."""

    files: Sequence[Path]  # Parquet, with the schema EVIDENCE
    sources: Sequence[Source]  # in the order that the user gave
    skipped: dict[str, int]  # by reason
    origins: Sequence[str] = ()  # the name of each file's source
    seeds: Sequence[tuple[str, str, str]] = ()  # lhs, rhs and relation of the user's pairs to learn patterns from

    def only(self, sources: Sequence[Source]) -> "Loaded":
        """The part that these sources gave, with nothing counted as skipped."""
        if len(sources) == len(self.sources):
            return Loaded(self.files, sources, {}, self.origins, self.seeds)
        names = {source.name for source in sources}
        kept = [(file, origin) for file, origin in zip(self.files, self.origins, strict=True) if origin in names]
        return Loaded([file for file, _ in kept], sources, {}, [origin for _, origin in kept], self.seeds)
