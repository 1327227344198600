"""The entries of a user's vocabulary: the names in each, and what the graph knows by those."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice

from entailgraph.graph import names
from entailgraph.graph.search.flags import IS_ARTICLE, NAMED
from entailgraph.graph.search.snapshot import Snapshot
from entailgraph.graph.stores.base import Store
from entailgraph.queries.lookup import named_by, senses
from entailgraph.queries.lookup.resolving import Resolved, resolved
from entailgraph.queries.lookup.spellings import path_of

Words = tuple[str, ...]

_SENSES = 8  # of one name
_REMARK = re.compile(r" [-–—] .*| [\d.,]+ ?[a-z]{1,2}$")  # Guitars - left-handed; Vodka 70cl
_ALTERNATIVES = re.compile(r"\s*,\s+(?:and |& )?|\s+(?:and|or|&|/)\s+", re.IGNORECASE)


def words_of(text: str) -> Words:
    return tuple(map(names.singular, names.plain_words(text)))


@dataclass(frozen=True, eq=False)
class Entry:
    text: str  # as the user spelt it
    names: tuple[Words, ...]  # several where it lists some, as "Nuts & Seeds" does
    heads: tuple[Words, ...]  # the same without what follows each head: "cream of wheat" has "cream"
    path: tuple[Words, ...]  # the wider names that it spells out
    usual: tuple[int, ...]  # the terms that it means as a common noun with no qualifier
    others: tuple[int, ...]  # the other terms that it can mean
    head_terms: tuple[int, ...]  # those of the head of each name, where no article defines the whole
    meant: int | None  # the term that `resolve` takes it for, or for a kind of, in the light of the other entries
    sureness: float  # of that

    @property
    def terms(self) -> tuple[int, ...]:
        return *self.usual, *self.others, *self.head_terms, *(() if self.meant is None else (self.meant,))


def read_entries(store: Store, texts: Sequence[str]) -> list[Entry]:
    snapshot = store.snapshot()
    return [_entry(snapshot, text, meant) for text, meant in zip(texts, resolved(store, texts), strict=True)]


def _entry(snapshot: Snapshot, text: str, meant: Resolved | None) -> Entry:
    *path, last = path_of(text.strip())
    name = last if senses(snapshot, last) else names.split_qualifier(last)[0]
    listed = [name] if senses(snapshot, name) else _alternatives(name)
    usual, others = _meanings(snapshot, listed)
    heads = ["".join(names.split_head(_REMARK.sub("", each).casefold())[:2]) for each in listed]
    is_defined = any(snapshot.flags[term] & IS_ARTICLE for term in usual)
    endings = [ending for head in heads for ending in islice(_known_endings(snapshot, head, listed), 1)]
    return Entry(
        text,
        tuple(filter(None, dict.fromkeys(words_of(names.split_qualifier(each)[0]) for each in (name, *listed)))),
        tuple(filter(None, map(words_of, heads))),
        tuple(map(words_of, path)),
        usual,
        others,
        () if is_defined else sum(_meanings(snapshot, endings), ()),
        snapshot.names.find(meant.term)[0] if meant else None,
        meant.confidence if meant else 0,
    )


def _alternatives(name: str) -> list[str]:
    """The names that a heading lists. A singular word before a phrase modifies its head: "fresh & frozen fruit"."""
    *firsts, last = parts = [part for part in _ALTERNATIVES.split(name) if part] or [name]
    if " and " in name.lower() and names.singular(parts[0]) == parts[0] and " " not in last:
        return [name]  # a singular before "and" starts the name of one thing, such as gin and tonic
    if " " not in last:
        return parts
    head = last.partition(" ")[2]
    return [*(part if " " in part or names.singular(part) != part else f"{part} {head}" for part in firsts), last]


def _known_endings(snapshot: Snapshot, phrase: str, wholes: Sequence[str]) -> Iterator[str]:
    words, skipped = phrase.split(), {whole.casefold() for whole in wholes}
    endings = (" ".join(words[start:]) for start in range(len(words)))
    return (ending for ending in endings if ending not in skipped and senses(snapshot, ending))


def _meanings(snapshot: Snapshot, texts: Sequence[str]) -> tuple[tuple[int, ...], tuple[int, ...]]:
    """The usual terms and the others. A vocabulary's capitals say nothing, so each name is also read without them."""
    usual: dict[int, None] = {}
    others: dict[int, None] = {}
    for text in texts:
        qualifier = names.split_qualifier(text.casefold())[1]
        for sense in dict.fromkeys([*senses(snapshot, text.lower())[:_SENSES], *senses(snapshot, text)[:1]]):
            term = next(named_by(snapshot, sense)).term
            is_plain = names.split_qualifier(snapshot.names[sense].casefold())[1] in (qualifier, *snapshot.qualifiers)
            (usual if is_plain and not snapshot.flags[term] & NAMED else others)[term] = None
    return tuple(usual), tuple(term for term in others if term not in usual)
