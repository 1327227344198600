"""A whole graph's derived edges are estimated before any is made."""

import re

import pytest

from entailgraph import InputError
from entailgraph.queries.cypher import derivation, derived_chains

TERMS = 300
CHAINS = TERMS * (TERMS - 1)


@pytest.fixture
def ring(graph_of, monkeypatch):
    """At a cut-off of 0, each term reaches all others."""
    monkeypatch.setattr(derivation, "_MOST_COUNTED", 1_000)
    monkeypatch.setattr(derived_chains, "_ENOUGH_CHAINS", 1_000)
    return graph_of([(f"T{place}", "is-a", f"T{(place + 1) % TERMS}", 0.99) for place in range(TERMS)])


def test_a_dry_run_stops_sampling_where_each_term_reaches_much(ring):
    counts = ring.derive(dry_run=True, min_confidence=0)
    assert counts[0] == ("DERIVED", CHAINS)
    assert int(re.search(r"estimates, from (\d+) terms", counts.notes[0])[1]) < TERMS / 2


def test_too_many_edges_are_refused_before_any_is_written(ring, monkeypatch):
    monkeypatch.setattr(derivation, "_MOST_WRITTEN", CHAINS - 1)
    with pytest.raises(InputError, match=f"about {CHAINS:,} edges"):
        ring.derive(min_confidence=0)
    assert ring.store.derived_state() == "none"


def test_the_result_says_when_types_were_not_read_by_their_parts(graph_of, monkeypatch):
    kb = graph_of([("Nautilus", "is-a", "nuclear submarine"), ("Alvin", "is-a", "research submarine")])
    assert not kb.derive().notes
    monkeypatch.setattr(derivation, "_MOST_READ_BY_PARTS", 1)
    assert kb.derive().notes[0].startswith("Of 2 types of several words, the 1 largest")
