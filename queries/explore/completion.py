"""The terms whose names start with what a user has typed so far."""

import threading
from bisect import bisect_left
from collections.abc import Iterable, Iterator
from itertools import islice
from weakref import WeakKeyDictionary

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from entailgraph.graph import names
from entailgraph.graph.relations import TO_TYPES
from entailgraph.graph.search.flags import IS_ALIAS, IS_ARTICLE
from entailgraph.graph.search.snapshot import Snapshot
from entailgraph.graph.stores.base import Store
from entailgraph.graph.stores.labels import labelled
from entailgraph.queries.explore.browsing import type_of, whole_at_hand
from entailgraph.queries.explore.folding import folded
from entailgraph.queries.lookup import named_by, senses
from entailgraph.queries.results import Result

FIELDS = ("term", "matched", "type")
_LATER_WORDS = 3  # "shamir" finds Adi Shamir
_LATER = 0.2  # of its term's rank, for a match on such a word
_SPARE = 20  # matches for each row, since many are aliases of one term
_LAST_CHARACTER = "\U0010ffff"

# Where a Neo4j graph has changed since it was read, its own indexes answer. They know no later words.
_IN_NEO4J = """
    CALL {
        MATCH (m:Term) WHERE m.key = $key RETURN m LIMIT 200
        UNION MATCH (m:Term) WHERE m.key STARTS WITH $folded RETURN m LIMIT 500
        UNION MATCH (m:Term) WHERE m.name STARTS WITH $text RETURN m LIMIT 100
    }
    WITH m, coalesce(head(COLLECT {
        MATCH (m)-[r:ENTAILS {relation: 'names'}]->(t:Term) WHERE m.kind = 'alias' AND r.weight > 0
        RETURN t ORDER BY r.weight DESC, t.name
    }), m) AS t
    WHERE m.name IS :: STRING NOT NULL AND t.name IS :: STRING NOT NULL
    WITH m, t, COUNT { (t)-[:ENTAILS]-() } ^ CASE WHEN m = t THEN 1 ELSE 0.5 END AS rank
    ORDER BY m.name = $text DESC, coalesce(m.key = $key, false) DESC, rank DESC, m.name LIMIT $limit
    RETURN t.name AS term, m.name AS matched, head(COLLECT {
        MATCH (t)-[r:ENTAILS]->(type:Term) WHERE r.relation IN ['is-a', 'defined-as'] AND r.weight >= 0.5
        RETURN toString(type.name) ORDER BY r.weight DESC, type.name
    }) AS type
"""


def complete(store: Store, text: str, limit: int) -> Result:
    """The senses of the text itself, then the terms with most rules, or else near names. Each term comes once."""
    if not text.strip():
        return Result.of(FIELDS, [])
    if snapshot := whole_at_hand(store):
        rows: Iterable[tuple[str, str, str | None]] = _in_snapshot(snapshot, text, limit)
    else:
        given = {"text": text, "key": names.key(text), "folded": text.lstrip().casefold(), "limit": 3 * limit}
        found = store.cypher(labelled(_IN_NEO4J, store.label), given, write=False, timeout=10)
        rows = ((row["term"], row["matched"], row["type"]) for row in found)
    return Result.of(FIELDS, list(islice(_first_of_each(rows), limit)))


def _first_of_each(rows: Iterable[tuple[str, str, str | None]]) -> Iterator[tuple[str, str, str | None]]:
    seen = set()
    for row in rows:
        if row[0] not in seen:
            seen.add(row[0])
            yield row


def _in_snapshot(snapshot: Snapshot, text: str, limit: int) -> Iterator[tuple[str, str, str | None]]:
    index, exact = index_of(snapshot), senses(snapshot, text)
    exact[1:] = sorted(exact[1:], key=lambda sense: -index.term_ranks[sense])
    matches = [*exact, *index.best(text, limit * _SPARE), *named_with_type(snapshot, text)]
    near = () if matches else (term for name in snapshot.suggest(text) for term in snapshot.names.find(name))
    for match in (*matches, *near):
        term = next(named_by(snapshot, match)).term
        yield snapshot.names[term], snapshot.names[match], type_of(snapshot, term)


def named_with_type(snapshot: Snapshot, text: str) -> Iterator[int]:
    """A type before or after a name picks a sense of it: "planet mercury"."""
    first, *middle, last = words if len(words := text.split()) > 1 else ("", "")
    for kind, name in ((first, [*middle, last]), (last, [first, *middle])):
        for sense in senses(snapshot, " ".join(name)) if kind else ():
            types = [snapshot.keys[edge.far] for edge in snapshot.forward.each(sense) if edge.relation in TO_TYPES]
            if names.key(kind) in (*types, names.split_qualifier(snapshot.names[sense].casefold())[1]):
                yield sense


class Index:
    """The folded names of a graph in order, so that those with one start lie together."""

    def __init__(self, snapshot: Snapshot) -> None:
        self.term_ranks = ranks = _ranks(snapshot)
        texts = folded(snapshot.names.to_arrow())
        parts = [(texts, np.arange(len(ranks), dtype=np.int32), ranks)]
        terms = np.flatnonzero(snapshot.flags & IS_ARTICLE).astype(np.int32)
        texts = folded(pc.replace_substring_regex(snapshot.names.to_arrow().take(terms), r" \(.*\)$|, .*", ""))
        for _ in range(_LATER_WORDS):
            has_more = pc.match_substring(texts, " ")
            terms = terms[has_more.to_numpy(zero_copy_only=False)]
            texts = pc.list_element(pc.split_pattern(texts.filter(has_more), " ", max_splits=1), 1)
            parts.append((texts, terms, ranks[terms] * _LATER))
        all_texts, all_terms, all_ranks = zip(*parts, strict=True)
        texts = pa.concat_arrays(all_texts)
        order = pc.sort_indices(texts).to_numpy()
        self._texts = texts.take(order)
        self._terms, self._ranks = np.concatenate(all_terms)[order], np.concatenate(all_ranks)[order]

    def best(self, text: str, count: int) -> list[int]:
        start = folded(pa.array([text]))[0].as_py()
        if not start:
            return []
        first, end = (bisect_left(self._texts, bound, key=str) for bound in (start, start + _LAST_CHARACTER))
        ranks = -self._ranks[first:end]
        places = np.sort(ranks.argpartition(count)[:count]) if len(ranks) > count else np.arange(len(ranks))
        return self._terms[first + places[ranks[places].argsort(kind="stable")]].tolist()


_indexes: WeakKeyDictionary[Snapshot, Index] = WeakKeyDictionary()
_indexing = threading.Lock()


def index_of(snapshot: Snapshot) -> Index:
    with _indexing:
        if snapshot not in _indexes:
            _indexes[snapshot] = Index(snapshot)
            pa.default_memory_pool().release_unused()
        return _indexes[snapshot]


def _ranks(snapshot: Snapshot) -> np.ndarray:
    """A term ranks by its number of rules, and an alias far below the term that it names: many are stray redirects."""
    offsets = snapshot.forward.offsets
    degrees = np.diff(offsets)
    ranks = (degrees + np.diff(snapshot.backward.offsets)).astype(np.float32)
    aliases = np.flatnonzero((snapshot.flags & IS_ALIAS > 0) & (degrees > 0))
    surest = snapshot.forward.at(offsets[aliases])
    ranks[aliases] = np.sqrt(ranks[surest.far]) * surest.weights
    return ranks
