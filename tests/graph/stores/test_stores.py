"""What both kinds of store promise."""

import csv
import threading
from dataclasses import replace

import pytest
from graphs import record_of

import entailgraph
from entailgraph import InputError, StoreError, UnknownTermError
from entailgraph.graph.evidence import Source
from entailgraph.graph.stores import as_only_writer, open_store
from entailgraph.queries.cypher import derivation

ODD = 'O\'Neil `x` "y"\n{z} 東京'
RULES = [
    ("Adi Shamir", "is-a", "cryptographer", 0.9),
    ("Shamir", "names", "Adi Shamir", 0.8, "redirect"),
    ("Adi Shamir", "origin", "Israel", 0.8),
    ("cryptographer", "is-a", "scientist", 0.8),
    ("cryptographer", "field", "cryptography", 0.7),
    (ODD, "is-a", "cryptographer", 0.9),
    (ODD, "is-a", "scientist", 0, "manual"),
    ("Marie Curie", "is-a", "scientist", 0.6),
    ("Marie Curie", "refers-to", "scientist", 0.7, "all-nouns-top"),
    ("Nautilus", "is-a", "submarine", 0.9),
]
DERIVED = "MATCH (a:Term)-[r:DERIVED]->(b:Term) RETURN a.name, b.name, r.confidence, r.relation, r.hops, r.via"
MEMBERS = "MATCH (a:Term)-[r:MEMBER_OF]->(b:Term) RETURN a.name, b.name, r.confidence"


@pytest.fixture
def kb(graph_of, address):
    return graph_of(RULES, address)


def answers(kb):
    return [
        kb.entails("shamir"),
        kb.entails(ODD, min_confidence=0),
        kb.entailed_by("cryptography", max_hops=2),
        kb.why("Shamir", "cryptography"),
        kb.members("scientists"),
        kb.members("Israeli scientist"),
        kb.score([("Adi Shamir", "scientist"), (ODD, "scientist"), ("x", "y")]),
        kb.resolve(["shamir", "nobody"]),
        kb.types(min_members=2),
        kb.sample(size=1, seed=3),
        kb.stats(),
    ]


def test_an_empty_store_says_so(address):
    with pytest.raises(StoreError, match="entail build"):
        entailgraph.open(address)


def test_questions(kb, graph_of):
    assert [(row.term, row.confidence, row.relation) for row in kb.entails("Shamir")] == [
        ("cryptographer", 0.9, "is-a"),
        ("Israel", 0.8, "origin"),
        ("scientist", 0.72, "is-a"),
        ("cryptography", 0.63, "field"),
    ]
    assert kb.members("scientist").column("term") == ["Adi Shamir", "Marie Curie"]
    assert kb.why("Adi Shamir", "scientist")[1].sentence == "cryptographer is-a scientist."
    assert answers(kb) == answers(graph_of(RULES))
    with pytest.raises(UnknownTermError, match="Adi Shamir"):
        kb.entails("Adi Shamr")


def test_an_open_store_answers_for_the_graph_as_it_is_now(kb, graph_of, address):
    before = kb.entails("Nautilus")
    graph_of([("Nautilus", "is-a", "mollusc")], address)
    assert kb.entails("Nautilus").column("term") == ["mollusc"]
    assert before.column("term") == ["submarine"]


def test_a_copy_answers_alike_and_replaces_nothing_unasked(kb, address, tmp_path):
    kb.copy(tmp_path / "copy")
    with entailgraph.open(tmp_path / "copy") as copy:
        assert answers(copy) == answers(kb)
        with pytest.raises(StoreError, match="--replace"):
            copy.copy(address)


def test_a_part_is_copied_with_what_it_entails(kb, tmp_path):
    kb.copy(tmp_path / "type", type="cryptographers")
    part = entailgraph.open(tmp_path / "type")
    assert part.entails("Shamir") == kb.entails("Shamir")
    assert part.members("scientist").column("term") == ["Adi Shamir"]
    kb.copy(tmp_path / "terms", terms=["nautilus", "nobody"])
    assert ("total", "terms", 2) in list(entailgraph.open(tmp_path / "terms").stats())


def test_derived_edges_are_the_answers_and_go_stale(kb, tmp_path):
    assert kb.derive(dry_run=True) == [("DERIVED", 11), ("MEMBER_OF", 5)]
    assert kb.store.derived_state() == "none"
    kb.derive()
    derived = [(*row[:5], row[5] or []) for row in map(tuple, kb.cypher(DERIVED))]
    entailed = kb.entails_many(["Adi Shamir", ODD, "Marie Curie", "Nautilus", "cryptographer"])
    assert sorted(derived) == sorted(
        [(*tuple(row)[:5], row.path[1:-1]) for row in entailed] + [("Marie Curie", "scientist", 0.6, "is-a", 1, [])]
    )
    types = ("cryptographer", "scientist", "submarine")
    members = [(row.term, kind, row.confidence) for kind in types for row in kb.members(kind)]
    assert sorted(map(tuple, kb.cypher(MEMBERS))) == sorted(members)

    kb.store.write(record_of(tmp_path / "fewer", RULES[:-1]))
    assert ("derived", "stale", None) in list(kb.stats())
    assert len(kb.cypher(MEMBERS)) == 4
    kb.derive(type="scientist", min_confidence=0.71)
    assert kb.store.derived_state() == "stale", "the other types' edges stay as they were"
    assert [row for row in map(tuple, kb.cypher(MEMBERS)) if row[1] != "cryptographer"] == [members[2]]
    assert len(kb.cypher(MEMBERS)) == 3
    kb.derive()
    assert kb.store.derived_state() == "current"


def test_calibration_weighs_the_rules_anew(kb, tmp_path):
    with (judged := tmp_path / "judged.csv").open("w", newline="") as file:
        csv.writer(file).writerows([("method", "correct"), *[("redirect", "yes"), ("redirect", "no")] * 5])
    certainty = 0.8 / kb.store.info().profile.precision("redirect", "names")
    kb.calibrate(judged)
    assert kb.why("Shamir", "Adi Shamir", min_confidence=0)[0].weight == round(certainty * 0.5, 4)
    assert kb.entails(ODD).column("term") == ["cryptographer", "cryptography"]


def test_a_second_writer_is_refused(kb, address, tmp_path):
    refusals = []

    def write():
        second = open_store(address)
        try:
            second.write(record_of(tmp_path / "second", RULES[:1]))
        except StoreError as error:
            refusals.append(error)
        second.close()

    with as_only_writer(kb.store):
        (thread := threading.Thread(target=write)).start()
        thread.join()
    assert len(refusals) == 1
    assert kb.entails("Nautilus")


def test_articles_carry_their_address(address, tmp_path):
    record = record_of(tmp_path / "record", [("Café (film)", "is-a", "film"), ("Cafe", "names", "Café (film)")])
    wiki = Source("test", "wiki", "", "https://example.org/wiki/{title}")
    with entailgraph.KnowledgeBase(open_store(address)) as kb:
        kb.store.write(replace(record, info=replace(record.info, sources=(wiki,))))
        found = kb.cypher("MATCH (t:Term) WHERE t.url IS NOT NULL RETURN t.url AS url")
    assert found.column("url") == ["https://example.org/wiki/Caf%C3%A9_(film)"]


def test_a_derivation_that_is_too_large_is_estimated_or_refused(graph_of, monkeypatch):
    kb = graph_of([(f"Thing {number}", "is-a", "thing") for number in range(40)])
    for limit, value in (("_SAMPLE", 11), ("_MOST_COUNTED", 20), ("_MOST_WRITTEN", 30)):
        monkeypatch.setattr(derivation, limit, value)
    estimate = kb.derive(dry_run=True, min_confidence=0)
    assert (estimate[0].count, "estimates" in estimate.notes[0]) == (40, True)
    with pytest.raises(InputError, match="about 40 edges"):
        kb.derive(min_confidence=0)
