"""The search against brute force, compiled and not."""

import math
import re
from concurrent.futures import ThreadPoolExecutor
from itertools import combinations, pairwise, product

import networkx as nx
import numpy as np
import pytest
from graphs import snapshot_of
from hypothesis import given, settings
from hypothesis import strategies as st

from entailgraph.graph.relations import OF_CHAINS, RELATIONS
from entailgraph.graph.search import traversal
from entailgraph.graph.search.chains import Scope, automaton
from entailgraph.graph.search.kernel import HOPS, START, TERM
from entailgraph.graph.search.traversal import search, search_many

# The pattern once more, written apart from the product's.
ALLOWED = re.compile(
    r"(names )?(defined-as )?(is-a )*"
    r"((located-in )+|(part-of )+|origin (located-in )*|(time )+|(implies )+"
    r"|(born-in |died-in )(located-in |time )*|(created-by|field|belongs-to|office|award|about|gender|features|genre) "
    r"|refers-to )?"
)
METHODS = ("manual", "redirect", "link")


def relation_of(steps, any_chain=False):
    steps = [step for step in steps if step != "same-as"]
    if not any_chain and not ALLOWED.fullmatch("".join(f"{step} " for step in steps)):
        return None
    steps = ["is-a" if step == "defined-as" else step for step in steps]
    endings = [step for step in steps if step not in ("names", "is-a")]
    return endings[0] if endings else "is-a" if "is-a" in steps else "names" if steps else "same-as"


def brute_force(rules, scope):
    """The best (confidence, hops, relation) of each pair, from all its walks."""
    rejected = {(lhs, rhs) for lhs, _, rhs, weight, method in rules if weight == 0 and method == "manual"}
    graph = nx.MultiDiGraph()
    for lhs, relation, rhs, weight, method in rules:
        if weight and (lhs, rhs) not in rejected and method in (scope.methods or METHODS):
            graph.add_edge(lhs, rhs, relation, weight=weight)
    walks = [[edge] for edge in graph.edges]
    for walk in walks:
        # Only a wanted relation, or one that opens both places and times, can make it worth passing a term again.
        opens_both = any(edge[2] in ("born-in", "died-in") for edge in walk)
        visits = [walk[0][0], *(edge[1] for edge in walk)]
        if len(walk) < (scope.max_hops or 9) and visits.count(visits[-1]) <= (3 if scope.relations else 1 + opens_both):
            walks += [[*walk, edge] for edge in graph.edges(visits[-1], keys=True)]
    best = {}
    for walk in walks:
        pair, relation = (walk[0][0], walk[-1][1]), relation_of([edge[2] for edge in walk], scope.any_chain)
        confidence = round(math.prod(graph.edges[edge]["weight"] for edge in walk), 12)
        passed = [pair[0], *(edge[1] for edge in walk)]
        is_wanted = relation in (scope.relations or RELATIONS) and confidence >= scope.min_confidence
        if is_wanted and pair[0] != pair[1] and rejected.isdisjoint(combinations(passed, 2)):
            rank = (-confidence, len(walk), RELATIONS.index(relation))
            best[pair] = min(rank, best.get(pair, rank))
    return {pair: (-confidence, hops, RELATIONS[relation]) for pair, (confidence, hops, relation) in best.items()}


def rows(chains):
    terms = chains.snapshot.names.take(chains.field(TERM))
    return list(zip(terms, chains.confidences().tolist(), chains.field(HOPS).tolist(), chains.relations(), strict=True))


def ask(snapshot, name, backward=False, **scope):
    return rows(search(snapshot, snapshot.names.find(name)[0], Scope(**scope), backward, aliases=True))


@pytest.fixture(params=["uncompiled", "compiled"])
def engine(request, monkeypatch):
    monkeypatch.setattr(traversal.engine, "budget", 1 << 60 if request.param == "uncompiled" else 0)


terms = st.sampled_from("ABCDEé")
graphs = st.lists(
    st.tuples(
        terms,
        st.sampled_from([*RELATIONS, "is-a", "is-a", "defined-as", "same-as", "located-in"]),
        terms,
        st.sampled_from([1.0, 0.9, 0.8, 0.72, 0.5, 0.4, 0.0]),
        st.sampled_from(METHODS),
    ),
    min_size=6,
    max_size=12,
    unique_by=lambda rule: rule[:3],
)
scopes = st.one_of(
    st.builds(
        Scope,
        min_confidence=st.sampled_from([0, 0.36, 0.5, 0.72]),
        max_hops=hops,
        relations=relations,
        methods=st.sampled_from([(), (), ("manual", "link")]),
        any_chain=st.booleans(),
        after=st.just("same-as"),
    )
    for hops, relations in (
        (st.sampled_from([None, 1, 2, 3]), st.just(())),
        (st.integers(1, 4), st.lists(st.sampled_from(OF_CHAINS), min_size=1, max_size=3).map(tuple)),
    )
)


@settings(max_examples=30)
@given(graphs, st.lists(scopes, min_size=8, max_size=8))
def test_both_directions_agree_with_brute_force(engine, rules, scopes):
    snapshot = snapshot_of(rules)
    edges = {(lhs, rhs) for lhs, _, rhs, weight, _ in rules if weight}
    for scope, backward in product(scopes, (False, True)):
        best = brute_force(rules, scope)
        for start in range(len(snapshot.names)):
            name, chains = snapshot.names[start], search(snapshot, start, scope, backward, aliases=True)
            expected = [(pair[not backward], *chain) for pair, chain in best.items() if pair[backward] == name]
            assert rows(chains) == sorted(expected, key=lambda row: (-row[1], row[0]))
            for (term, _, hops, _), path in zip(rows(chains), chains.paths(), strict=True):
                assert (path[0], path[-1], len(path)) == (*((term, name) if backward else (name, term)), hops + 1)
                assert edges.issuperset(pairwise(path))


@settings(max_examples=30)
@given(graphs, scopes)
def test_few_answers_are_those_of_the_search(monkeypatch, rules, scope):
    monkeypatch.setattr(traversal.engine, "budget", 0)
    snapshot = snapshot_of(rules)
    for start in range(len(snapshot.names)):
        chains = search(snapshot, start, scope)
        expected = chains.field(TERM).tolist(), chains.confidences().tolist()
        assert traversal.few_answers(snapshot, start, scope) == expected


def test_many_answers_are_left_to_the_search(monkeypatch):
    monkeypatch.setattr(traversal.engine, "budget", 0)
    snapshot = snapshot_of([("Hub", "is-a", f"type {number}", 0.9) for number in range(600)])
    assert traversal.few_answers(snapshot, 0, Scope()) is None


def test_a_rejection_stops_the_chains_that_pass_through_it(engine):
    rules = [
        ("Mocha", "is-a", "coffee", 1.0),
        ("Latte", "is-a", "coffee", 1.0),
        ("Latte", "is-a", "milk", 0.8),
        *((kind, "is-a", "drink", 1.0) for kind in ("coffee", "milk")),
        ("drink", "is-a", "liquid", 1.0),
        ("liquid", "is-a", "matter", 1.0),
        *(("coffee", "is-a", kind, 0, "manual") for kind in ("bean", "dye", "liquid", "oil", "tea")),
    ]
    snapshot = snapshot_of(rules)
    assert [row[0] for row in ask(snapshot, "Mocha")] == ["coffee", "drink"]
    assert ("matter", 0.8, 4, "is-a") in ask(snapshot, "Latte")
    assert [row[:2] for row in ask(snapshot, "matter", True) if row[0].istitle()] == [("Latte", 0.8)]


@settings(max_examples=15)
@given(graphs, scopes)
def test_many_starts_and_goals_give_what_single_searches_give(engine, rules, scope):
    snapshot = snapshot_of(rules)
    everyone = np.arange(len(snapshot.names))
    single = [(start, row) for start in everyone for row in rows(search(snapshot, start, scope))]
    pieces = search_many(snapshot, everyone, scope)
    assert [found for piece in pieces for found in zip(piece.field(START), rows(piece), strict=True)] == single
    starts, goals = np.array(list(product(everyone, everyone))).T
    pieces = search_many(snapshot, starts, scope, goals=goals)
    aimed = [found for piece in pieces for found in zip(starts[piece.field(START)], rows(piece), strict=True)]
    assert sorted(aimed) == sorted(single)


@pytest.mark.parametrize("backward", [False, True])
@pytest.mark.parametrize("any_chain", [False, True])
def test_the_automata_accept_exactly_the_pattern(backward, any_chain):
    states = automaton((), any_chain, backward)
    for steps in (steps for length in range(1, 4) for steps in product(RELATIONS, repeat=length)):
        state = 0
        for step in reversed(steps) if backward else steps:
            state = None if state is None else states[state].moves.get(step)
        assert (None if state is None else states[state].relation) == relation_of(steps, any_chain)


def test_what_defines_a_type_passes_to_its_synonyms_and_not_to_its_members(engine):
    rules = [("A", "is-a", "B", 1), ("E", "same-as", "B", 1), ("B", "defined-as", "C", 0.9), ("C", "is-a", "D", 1)]
    snapshot = snapshot_of(rules)
    assert ask(snapshot, "D", True) == [("C", 1, 1, "is-a"), ("B", 0.9, 2, "is-a"), ("E", 0.9, 3, "is-a")]
    assert ask(snapshot, "B", after="is-a") == []


def test_a_hop_limit_does_not_hide_a_weaker_but_shorter_chain(engine):
    snapshot = snapshot_of(
        [("A", "is-a", "B", 1), ("B", "is-a", "C", 1), ("A", "is-a", "C", 0.6), ("C", "is-a", "D", 1)]
    )
    assert ask(snapshot, "A", max_hops=2) == [("B", 1, 1, "is-a"), ("C", 1, 2, "is-a"), ("D", 0.6, 2, "is-a")]
    assert ask(snapshot, "D", True, max_hops=2)[-1] == ("A", 0.6, 2, "is-a")


def test_a_chain_exactly_at_the_cut_off_counts(engine):
    snapshot = snapshot_of([("A", "is-a", "B", 0.8), ("B", "is-a", "C", 0.7)])
    assert ask(snapshot, "A", min_confidence=0.56)[-1] == ("C", 0.56, 2, "is-a")
    assert len(ask(snapshot, "A", min_confidence=0.56000000001)) == 1


def test_a_long_cycle_ends(engine):
    snapshot = snapshot_of([(f"T{n}", "is-a", f"T{(n + 1) % 3000}", 1) for n in range(3000)])
    found = ask(snapshot, "T0", min_confidence=1)
    assert len(found) == 2999
    assert ("T2999", 1, 2999, "is-a") in found


def test_a_hub_outgrows_the_budget_and_the_workspace(monkeypatch):
    monkeypatch.setattr(traversal.engine, "budget", 1000)
    monkeypatch.setattr(traversal, "_STEPS_PER_EDGE", 0)
    monkeypatch.setattr(traversal, "_LABELS", 64)
    snapshot = snapshot_of([(f"T{n:04}", "is-a", "hub", 0.9 if n % 2 else 0.6) for n in range(5000)])
    assert [row[0] for row in ask(snapshot, "hub", True)] == [
        f"T{n:04}" for n in (*range(1, 5000, 2), *range(0, 5000, 2))
    ]
    snapshot.workspaces.clear()
    starts = np.concatenate([piece.field(START) for piece in search_many(snapshot, np.arange(5000), Scope())])
    assert starts.tolist() == list(range(5000))


def test_threads_share_a_snapshot(engine):
    snapshot = snapshot_of([(f"T{n}", "is-a", f"T{n // 2}", 0.99) for n in range(1, 400)])
    names = [f"T{n}" for n in range(200)]
    with ThreadPoolExecutor(8) as pool:
        answers = list(pool.map(lambda name: ask(snapshot, name, True), names))
    assert answers == [ask(snapshot, name, True) for name in names]
