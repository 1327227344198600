"""What the explorer shows of one term, of one rule, and of a graph as a whole."""

from itertools import pairwise
from typing import Any

import numpy as np

from entailgraph.graph.record import ALIAS, ARTICLE, WORD
from entailgraph.graph.relations import TO_TYPES
from entailgraph.graph.search.chains import DEFAULT_CUT_OFF, Scope
from entailgraph.graph.search.flags import IS_ALIAS, IS_ARTICLE, NAMED
from entailgraph.graph.search.kernel import CONFIDENCE, EDGE, HOPS, TERM
from entailgraph.graph.search.snapshot import Snapshot
from entailgraph.graph.search.traversal import search
from entailgraph.graph.stores.base import Reach, Store
from entailgraph.queries.aliases import aliases
from entailgraph.queries.definitions import definitions_of
from entailgraph.queries.lookup import named_by, require, senses, snapshot_for

_NAMED_ARTICLE = IS_ARTICLE | NAMED


def whole_at_hand(store: Store) -> Snapshot | None:
    """The whole graph, unless it would first have to be read back from a server."""
    snapshot = store.snapshot(Reach(()))
    return snapshot if len(snapshot.flags) or store.dialect != "neo4j" else None


def describe(store: Store, text: str) -> dict[str, Any]:
    """The term that a text means, with its definition, its other names, and the other senses of the text."""
    snapshot = store.snapshot(Reach((text,), backward=True, max_hops=0))
    term = require(store, snapshot, text).term
    name, flags = snapshot.names[term], snapshot.flags[term]
    meant = dict.fromkeys(meaning.term for sense in senses(snapshot, text) for meaning in named_by(snapshot, sense))
    return {
        "term": name,
        "kind": ARTICLE if flags & IS_ARTICLE else ALIAS if flags & IS_ALIAS else WORD,
        "named": bool(flags & NAMED),
        "definition": definitions_of(store, [name]).get(name),
        "aliases": aliases(snapshot, np.array([term]))[0],
        "senses": [snapshot.names[other] for other in meant if other != term],
    }


def type_of(snapshot: Snapshot, term: int) -> str | None:
    """A term's surest direct type, which tells it from its namesakes."""
    for edge in snapshot.forward.each(term):
        if edge.relation in TO_TYPES:
            return snapshot.names[edge.far] if edge.weight >= DEFAULT_CUT_OFF else None
    return None


def neighbourhood(store: Store, text: str, scope: Scope, size: int) -> dict[str, Any]:
    """The surest chains from a term as one graph, with at most `size` other terms and twice as many rules."""
    snapshot = snapshot_for(store, (text,), scope)
    start = require(store, snapshot, text).term
    chains = search(snapshot, start, scope)
    confidences = {start: 1.0} | dict(zip(chains.field(TERM).tolist(), chains.confidences().tolist(), strict=True))
    nearest = chains[np.lexsort((chains.field(HOPS), -chains.field(CONFIDENCE)))[:size]]
    walks, offsets = nearest.walks()
    terms: dict[int, None] = {start: None}
    steps: dict[int, int] = {}  # the term that each edge leaves
    for first, end in pairwise(offsets.tolist()):
        its_terms, its_edges = (chains.labels[walks[first:end], field].tolist() for field in (TERM, EDGE))
        more_terms = terms | dict.fromkeys(its_terms)
        more_steps = steps | dict(zip(its_edges[1:], its_terms, strict=False))
        if len(more_terms) <= size + 1 and len(more_steps) <= 2 * size:
            terms, steps = more_terms, more_steps

    def rule(edge: int) -> dict[str, Any]:
        step = snapshot.forward.at(np.array([edge]))
        return {
            "lhs": snapshot.names[steps[edge]],
            "rhs": snapshot.names[step.far[0]],
            "relation": step.relations()[0],
            "weight": float(step.weights[0]),
        }

    return {
        "terms": [{"term": snapshot.names[term], "confidence": confidences.get(term)} for term in terms],
        "rules": list(map(rule, steps)),
        "total": len(chains),
    }


def rules_between(store: Store, lhs: str, rhs: str) -> list[dict[str, Any]]:
    """The rules from one exact name to another, surest first, with all their columns."""
    snapshot = store.snapshot(Reach((lhs,), max_hops=0))
    edges = snapshot.forward.of(np.array(snapshot.names.find(lhs), np.int64))
    return snapshot.rules(edges.rules[np.isin(edges.far, snapshot.names.find(rhs))].tolist())


def articles_among(store: Store, names: tuple[str, ...]) -> set[str]:
    snapshot = snapshot_for(store, names)
    return {name for name in names if (snapshot.flags[snapshot.names.find(name)] & IS_ARTICLE).any()}


def starting_points(snapshot: Snapshot, count: int) -> dict[str, list[str]]:
    """Terms that have many rules, and types that many proper names have directly."""
    degrees = np.diff(snapshot.forward.offsets)
    is_named = snapshot.flags & _NAMED_ARTICLE == _NAMED_ARTICLE
    edges = snapshot.forward.of(np.flatnonzero(is_named))
    types = edges.far[edges.have(*TO_TYPES)]
    sizes = {
        "terms": np.where(is_named, degrees * np.log(np.diff(snapshot.backward.offsets) + 2), 0),
        "types": np.bincount(types, minlength=len(degrees)),
    }
    if not is_named.any():  # a table of rules does not say which names are proper
        sizes = {"terms": degrees, "types": np.diff(snapshot.backward.offsets)}
    largest = {group: np.argsort(-size, kind="stable")[:count] for group, size in sizes.items()}
    return {group: snapshot.names.take(terms[sizes[group][terms] > 0]) for group, terms in largest.items()}
