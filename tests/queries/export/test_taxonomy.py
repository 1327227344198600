import csv
import io

import pytest
import rdflib
from hypothesis import given
from hypothesis import strategies as st
from rdflib.namespace import SKOS

from entailgraph.graph.errors import InputError, UnknownTermError
from entailgraph.queries.export.taxonomy.tree import Link, choose_parents, walk

RULES = [
    ("Sailing vessel", "is-a", "Water craft", 0.95),
    ("Sloop", "is-a", "Sailing vessel", 0.95),
    ("Sloop", "is-a", "Water craft", 0.99),
    ("Ketch", "is-a", "two-masted sailing vessel", 0.95),
    ("two-masted sailing vessel", "is-a", "Sailing vessel", 1, "head"),
    ("Paddle craft", "is-a", "Water craft", 0.95),
    ("Kayak", "is-a", "paddled water craft", 0.95),
    ("paddled water craft", "is-a", "Water craft", 1, "head"),
    ("Canoe", "is-a", "Paddle craft", 0.95),
    ("pirogue", "same-as", "Canoe", 0.9, "alias"),
    ("Canoe", "same-as", "pirogue", 0.9, "alias"),
    ("Dugout", "is-a", "pirogue", 0.95),
    ("Bermuda sloop", "is-a", "Sailing vessel", 0.95),
    ("Spray", "is-a", "Sloop", 0.95),
    ("Raft", "is-a", "Water craft", 0.3),
    ("Anchor", "is-a", "device", 0.95),
    ("Rope", "is-a", "cord", 0.95),
    ("Law", "is-a", "discipline", 0.95),
    ("Salvage", "is-a", "branch", 0.95),
    ("Salvage", "field", "Admiralty", 0.9),
    ("Admiralty", "is-a", "branch", 0.95),
    ("Admiralty", "field", "Law", 0.9),
    ("Barrister", "field", "Law", 0.9),
]
COMMON = {side for lhs, _, rhs, *_ in RULES for side in (lhs, rhs)} - {"Spray"}
TREE = """Water craft
├─ Paddle craft
│  ├─ Canoe
│  │  └─ Dugout
│  └─ Kayak
└─ Sailing vessel
   ├─ Ketch
   └─ Sloop
      └─ Bermuda sloop
"""


@pytest.fixture
def kb(graph_of):
    return graph_of(RULES, common=COMMON)


def parents(rows):
    assert len(rows) == len(set(rows.column("child")))
    return {row.child: row.parent for row in rows}


def test_the_tree_has_kinds_once_and_no_phrases_synonyms_or_names(graph_of, address, entail):
    graph_of(RULES, address, common=COMMON)
    assert entail("taxonomy", "water craft", "--store", address)[:2] == (0, TREE)


def test_depth_and_cut_off(kb):
    assert set(parents(kb.taxonomy("Water craft", depth=1))) == {"Paddle craft", "Sailing vessel"}
    assert ("Raft", "Water craft", 0.3) in kb.taxonomy("Water craft", min_confidence=0.2)


def test_fields_stand_under_wider_fields_and_topics_do_not(kb):
    assert parents(kb.taxonomy("Law")) == {"Admiralty": "Law", "Salvage": "Admiralty"}
    own = kb.taxonomy("law", ["admiralty", "salvage", "tax law"])
    assert parents(own) == {"admiralty": "law", "salvage": "admiralty", "tax law": "law"}


def test_a_vocabulary_is_arranged_as_spelt_with_what_the_graph_lacks(kb):
    terms = ["WATER CRAFT", "Sailing Vessels", "Sloops", "Racing Sloops", "Canoes & Kayaks", "Sea Kayaks", "Dugouts"]
    rows = kb.taxonomy("water craft", [*terms, "Ketches - Used", "Sloops", " ", "Anchors", "Zorbs"])
    assert parents(rows) == {
        "Sailing Vessels": "WATER CRAFT",
        "Sloops": "Sailing Vessels",
        "Racing Sloops": "Sloops",
        "Ketches - Used": "Sailing Vessels",
        "Canoes & Kayaks": "WATER CRAFT",
        "Sea Kayaks": "Canoes & Kayaks",
        "Dugouts": "Canoes & Kayaks",
    }
    assert rows.notes == ['2 of 9 terms found no place under "WATER CRAFT": "Anchors", "Zorbs".']


def test_a_heading_holds_every_term(kb):
    rows = kb.taxonomy("Our range", ["Ropes", "Mooring Ropes", "Zorbs", "Ropes > Halyards"])
    assert parents(rows) == {
        "Ropes": "Our range",
        "Zorbs": "Our range",
        "Mooring Ropes": "Ropes",
        "Ropes > Halyards": "Ropes",
    }


def test_a_group_of_another_kind_is_left_out(kb):
    assert not kb.taxonomy("Water craft", ["Ropes", "Mooring Ropes"])


def test_the_users_rejection_outweighs_the_spelling(graph_of):
    kb = graph_of([*RULES, ("ice sloop", "is-a", "Sloop", 0, "manual")], common=COMMON)
    assert set(parents(kb.taxonomy("sloop", ["ice sloop", "racing sloop"]))) == {"racing sloop"}


def test_a_table_and_skos_hold_the_same_tree(kb, entail, tmp_path):
    odd = '=Big "red" <racing sloops'
    (tmp_path / "terms.txt").write_text(f"\ufeffSloops\r\n\r\n{odd}\r\n")
    ask = ("taxonomy", "Water craft", "--terms", tmp_path / "terms.txt", "--store", kb.store.address, "--format")
    table = csv.DictReader(io.StringIO(entail(*ask, "csv").out))
    assert {row["child"]: row["parent"] for row in table} == {"Sloops": "Water craft", f"'{odd}": "Sloops"}
    graph = rdflib.Graph().parse(data=entail(*ask, "skos").out)
    edges = {tuple(str(graph.value(end, SKOS.prefLabel)) for end in ends) for ends in graph[: SKOS.broader]}
    assert edges == {("Sloops", "Water craft"), (odd, "Sloops")}
    assert len(list(graph[: SKOS.topConceptOf])) == 1


def test_bad_input_is_named(kb):
    with pytest.raises(UnknownTermError):
        kb.taxonomy("zorb")
    for arguments, message in (({"depth": 0}, "at least 1"), ({"terms": [""]}, "empty")):
        with pytest.raises(InputError, match=message):
            kb.taxonomy("Law", **arguments)


@given(st.lists(st.builds(Link, *[st.sampled_from("rabcde")] * 2, st.floats(0.1, 1))))
def test_any_links_make_a_tree(links):
    chosen = choose_parents(links, "r")
    seen = {"r"}
    for _, link in walk(chosen.values(), "r"):
        assert link in links and link.parent in seen and link.child not in seen
        seen.add(link.child)
    assert {link.child for link in links if link.parent == "r"} <= seen


def test_documents_give_a_tree_of_topics_without_a_graph(entail, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "notes.txt").write_text("The sloop has a mast and a sail.\nThe oven bakes bread from flour.\n" * 4)
    outcome = entail("taxonomy", "notes", "--documents", "notes.txt", "--lines", "--topics", 2)
    assert [line[:2] for line in outcome.out.splitlines()] == ["no", "├─", "└─"]
