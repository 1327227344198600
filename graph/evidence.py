"""What sources are read into, and what a graph is built from: a table for each kind of row."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import groupby
from pathlib import Path
from typing import Any, NamedTuple, get_args, get_type_hints

import pyarrow as pa

# The kinds of page.
ENTRY, AMBIGUOUS, LIST = "entry", "ambiguous", "list"
# In place of a method. It becomes one of the three all-nouns bands once every path has been counted.
ALL_NOUNS = "all-nouns"

# The kinds of source that are linked last, on top of the graph that the others made.
CORPUS, LEXICON = "corpus", "WordNet"

# The wordings of a type that was not simply the complement of "be".
CONJUNCT = "conjunct"  # it may be a mere modifier of the next one: "a film and television actor"
DISJUNCT = "disjunct"  # it is one of several that may hold: "a person or agency"
KIND_OF = "kind of"  # it stood behind a transparent head: "a type of communication"
SUBCATEGORY = "subcategory"  # lhs is no title but a type, whose category stands in that of rhs

# The parts of an article whose words are kept.
OPENING, LINK, FIELD, CATEGORY = PARTS = ("opening", "link", "field", "category")

# In place of a method, for what a corpus shows without stating a rule.
JOINED = "joined"  # the feature is the dependency path that joins the nouns lhs and rhs
CONTEXT = "context"  # lhs stands in the context that the feature names
OPPOSED = "opposed"  # lhs and rhs stand in the pattern for antonyms that the feature names


class Page(NamedTuple):
    title: str
    kind: str = ENTRY  # or a disambiguation page, or a list
    named: bool | None = None  # the title is a proper name; None where the source cannot tell
    definition: str | None = None
    context: str | None = None  # the start of its text


class Rule(NamedTuple):
    """Its sides are as the source spells them. Linking finds the terms that they mean."""

    lhs: str
    rhs: str
    method: str
    relation: str | None = None  # None leaves it to linking
    sentence: str | None = None
    named: bool | None = None  # rhs is a proper name; None where the source cannot tell
    target: str | None = None  # the title that the source itself links rhs to
    path: str | None = None  # from the title to rhs in the dependency parse
    wording: str | None = None  # CONJUNCT, DISJUNCT, KIND_OF or SUBCATEGORY
    weight: float | None = None  # as a rule table gives it


class LinkedRule(NamedTuple):
    """One method of a rule in an exported graph. Both sides are the names of terms."""

    lhs: str
    rhs: str
    method: str
    relation: str | None = None
    sentence: str | None = None
    weight: float | None = None
    certainty: float | None = None  # None leaves it to follow from the weight
    origin: str | None = None  # the source that it was first read from
    grounds: str | None = None


class LinkedTerm(NamedTuple):
    """A term of a graph whose evidence is gone."""

    name: str
    kind: str
    named: bool | None = None
    definition: str | None = None


class LinkCount(NamedTuple):
    anchor: str
    title: str
    pages: int  # that have such a link


class PathCount(NamedTuple):
    path: str  # joins two nouns of a definition, neither of which is the title
    uses: int


class Passage(NamedTuple):
    """Words of an article, by which a phrase can find it where no rule does."""

    title: str
    part: str  # one of PARTS
    text: str
    label: str | None = None  # the name of an infobox field


class Observation(NamedTuple):
    """What running text shows of a word or a pair."""

    lhs: str
    rhs: str
    method: str  # or JOINED, CONTEXT or OPPOSED
    relation: str | None = None
    sentence: str | None = None
    feature: str | None = None  # the pattern that matched
    sureness: float | None = None  # that the sentence was read rightly
    uses: int = 1
    named: bool | None = None  # lhs is a proper name


class Statement(NamedTuple):
    """One clause of running text, with one of its complements."""

    subject: str
    predicate: str  # as it stands between the slots of a template: "buys", "is born in", "is author of"
    object: str | None
    verb: str  # in its base form
    modifiers: str | None  # the words that deny it or leave it open: "not", "may", "if"
    sentence: str
    claim: str | None = None  # the clause in its own words, where it speaks of a whole kind


class WordSense(NamedTuple):
    synset: str
    lemma: str
    part_of_speech: str
    rank: int  # among the lemma's senses
    uses: int  # in text that is tagged with senses
    gloss: str | None
    place: int  # among the synset's lemmas
    takes_object: bool | None = None  # of a verb; None where the source does not say


class SensePointer(NamedTuple):
    """Each side is a synset, or a sense written "synset/lemma"."""

    lhs: str
    rhs: str
    name: str  # as in WN-LMF
    relation: str | None  # None between antonyms


Row = tuple[Any, ...]
TABLES: dict[type[Row], str] = {
    Page: "pages",
    Rule: "rules",
    LinkedRule: "linked_rules",
    LinkedTerm: "linked_terms",
    LinkCount: "links",
    PathCount: "paths",
    Passage: "passages",
    Observation: "observations",
    Statement: "statements",
    WordSense: "senses",
    SensePointer: "pointers",
}

_TYPES = {str: pa.string(), bool: pa.bool_(), int: pa.int64(), float: pa.float64()}
_TABLE = b"entailgraph.table"


def _schema(kind: type[Row]) -> pa.Schema:
    columns = {name: _TYPES[(get_args(hint) or [hint])[0]] for name, hint in get_type_hints(kind).items()}
    return pa.schema(columns | {"source": pa.string()}, {_TABLE: TABLES[kind]})


SCHEMAS = {name: _schema(kind) for kind, name in TABLES.items()}


def evidence_tables(rows: Iterable[Row], source: str) -> Iterator[pa.Table]:
    """A table for each kind among the rows."""
    kinds: dict[type[Row], list[Row]] = defaultdict(list)
    for kind, run in groupby(rows, type):
        kinds[kind] += run
    for kind, alike in kinds.items():
        schema = SCHEMAS[TABLES[kind]]
        columns = pa.array(alike, pa.struct(list(schema)[:-1])).flatten()
        yield pa.table([*columns, pa.repeat(source, len(alike))], schema=schema)


def name_of(table: pa.Table) -> str:
    return table.schema.metadata[_TABLE].decode()


@dataclass(frozen=True)
class Source:
    name: str  # as in the `source` column; unique within one build
    kind: str
    digest: str  # of its content, by which a source that is added twice is known
    pages: str | None = None  # the web address of its pages, with {title} for each


@dataclass(frozen=True)
class Loaded:
    """The evidence of some sources, on disk."""

    files: Sequence[Path]  # each is named "….TABLE.parquet", and has that table's schema
    sources: Sequence[Source]  # in the order that the user gave
    skipped: dict[str, int]  # by reason
    origins: Sequence[str] = ()  # the name of each file's source
    seeds: Sequence[tuple[str, str, str]] = ()  # lhs, rhs and relation of the user's pairs to learn patterns from
    skipped_by: Mapping[str, Mapping[str, int]] = field(default_factory=dict)  # by source, then by reason

    def files_of(self, table: str) -> list[Path]:
        return [file for file in self.files if file.name.endswith(f".{table}.parquet")]

    def only(self, sources: Sequence[Source]) -> "Loaded":
        """The part that these sources gave, with nothing counted as skipped."""
        if len(sources) == len(self.sources):
            return Loaded(self.files, sources, {}, self.origins, self.seeds)
        names = {source.name for source in sources}
        kept = [(file, origin) for file, origin in zip(self.files, self.origins, strict=True) if origin in names]
        return Loaded([file for file, _ in kept], sources, {}, [origin for _, origin in kept], self.seeds)
