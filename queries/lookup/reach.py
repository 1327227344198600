"""The part of a graph that looking some texts up can touch."""

import re
from collections.abc import Collection, Sequence

import numpy as np

from entailgraph.graph.relations import NAMES
from entailgraph.graph.search.chains import Scope
from entailgraph.graph.search.flags import IS_ARTICLE, NAMED
from entailgraph.graph.search.snapshot import Snapshot
from entailgraph.graph.search.traversal import steps_within
from entailgraph.graph.stores.base import Reach, Store
from entailgraph.graph.stores.labels import labelled
from entailgraph.queries.lookup import spellings
from entailgraph.queries.lookup.candidates import candidates_of, is_open_to_full_names, is_unexplained
from entailgraph.queries.lookup.heads import shorter_phrases
from entailgraph.queries.lookup.short_names import shortened_to, words_of

MANY_TEXTS = 2_000  # above this, reading a whole graph once is the better deal
_SPELT_OUT = "MATCH (t:Term) WHERE t.name STARTS WITH $first AND t.name =~ $pattern RETURN t.name AS name"
_COMPOUND = re.compile("[A-Z][a-z]+ [a-z]+")
_TWO_WORDS = f"""
    MATCH (t:Term) WHERE t.name =~ '{_COMPOUND.pattern}'
        AND any(word IN split(toLower(t.name), ' ') WHERE word IN $words)
    RETURN t.name AS name
"""
_WITH_A_WORD = """
    MATCH (t:Term) WHERE t.kind = 'article' AND t.named AND t.name =~ $pattern
    RETURN t.name AS name, COUNT { (t)<-[:ENTAILS]-() } AS rules
"""
_MANY_SHORT_NAMES = 100
_TIMEOUT = 60


def snapshot_for(store: Store, texts: Sequence[str], scope: Scope | None = None, backward: bool = False) -> Snapshot:
    """Enough of a graph to look these texts up, and to follow the chains of a scope from them."""
    if store.dialect != "neo4j" or len(texts) > MANY_TEXTS:  # a folder has its whole graph at hand
        return store.snapshot()
    read = [*texts, *(phrase.text for text in texts if not backward for phrase in shorter_phrases(text))]
    wanted = [text.removesuffix(spellings.UNQUALIFIED) for text in read]
    wanted += [spelling for text in read for spelling, _ in spellings.other_spellings(text)]
    wanted += [spelling for text in texts for spelling in spellings.with_legal_forms(text)]
    snapshot = store.snapshot(_reach(wanted, scope, backward))
    if not snapshot.incoming:
        return snapshot
    short = [text for text in dict.fromkeys(read) if words_of(text) and is_open_to_full_names(snapshot, text)]
    if len(short) > _MANY_SHORT_NAMES:
        return store.snapshot()
    more = [*_full_names(store, short), *(name for text in read for name in _spelt_out(store, snapshot, text))]
    return store.snapshot(_reach(wanted + more, scope, backward)) if more else snapshot


def two_word_names(store: Store, words: Collection[str]) -> list[str]:
    """The titles such as *Light bulb* that have one of these words, which are in lower case."""
    if store.dialect == "neo4j":
        rows = store.cypher(labelled(_TWO_WORDS, store.label), {"words": list(words)}, write=False, timeout=_TIMEOUT)
        snapshot = snapshot_for(store, found := [row["name"] for row in rows])
        terms = np.array([term for name in found for term in snapshot.names.find(name)], np.int64)
    else:
        snapshot = store.snapshot()
        terms = np.arange(len(snapshot.flags))
    titles = snapshot.names.decode(terms[snapshot.flags[terms] & (IS_ARTICLE | NAMED) == IS_ARTICLE])
    return [
        title for title in filter(_COMPOUND.fullmatch, titles) if any(word in words for word in title.lower().split())
    ]


def _reach(texts: Sequence[str], scope: Scope | None, backward: bool) -> Reach:
    distinct = tuple(dict.fromkeys(texts))
    if scope is None:
        return Reach(distinct, max_hops=0, relations=(NAMES,))
    return Reach(distinct, backward, scope.min_confidence, scope.max_hops, (NAMES, *steps_within(scope)))


def _full_names(store: Store, texts: Sequence[str]) -> list[str]:
    """The titles that these texts may be short for, by one scan. Any letter may have an accent there."""
    if not texts:
        return []
    longest = (max(words_of(text), key=len) for text in texts)
    words = "|".join("".join(rf"[{letter}\P{{ASCII}}]" for letter in word) for word in longest)
    given = {"pattern": rf"(?iu)(?:.*[^a-z])?(?:{words})(?:[^a-z].*)?"}
    rows = store.cypher(labelled(_WITH_A_WORD, store.label), given, write=False, timeout=_TIMEOUT)
    titles = [row["name"] for row in sorted(rows, key=lambda row: (-row["rules"], row["name"]))]
    return [title for text in texts for title in shortened_to(words_of(text), titles)]


def _spelt_out(store: Store, snapshot: Snapshot, text: str) -> list[str]:
    """The names that an abbreviation may stand for, where the graph uses it but does not explain it."""
    if not (initials := spellings.initials_in(text)):
        return []
    direct = [it.meaning for it in candidates_of(snapshot, text) if it.way == spellings.DIRECT]
    if not direct or not all(is_unexplained(snapshot, meaning) for meaning in direct):
        return []
    given = {"first": initials[0], "pattern": spellings.spelt_out(initials)}
    return [
        row["name"] for row in store.cypher(labelled(_SPELT_OUT, store.label), given, write=False, timeout=_TIMEOUT)
    ]
