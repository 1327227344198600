"""Neo4j as the home of a graph: live edits, and the user's own data beside it."""

import dataclasses
import subprocess
import sys
import threading

import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from graphs import record_of
from neo4j_fixtures import forget_graph
from notes import Notes

from entailgraph.graph.errors import StoreError, UnknownTermError
from entailgraph.graph.profiles import load_profile
from entailgraph.graph.record import DERIVED
from entailgraph.graph.search.chains import Scope
from entailgraph.graph.stores.base import WHOLE_GRAPH, Reach
from entailgraph.graph.stores.neo4j import Neo4jStore
from entailgraph.graph.stores.neo4j.connection import Connection
from entailgraph.queries.ask.entailment import entailments
from entailgraph.queries.ask.members import members

RULES = [
    ("Adi Shamir", "is-a", "cryptographer", 0.9),
    ("cryptographer", "is-a", "scientist", 0.8),
    ("cryptographer", "field", "cryptography", 0.7),
    ("Shamir", "names", "Adi Shamir", 0.8, "redirect"),
    ("Marie Curie", "is-a", "chemist", 0.9),
    ("Marie Curie", "refers-to", "chemist", 0.6, "all-nouns-top"),
    ("chemist", "is-a", "scientist", 0.9),
    ("Nautilus", "is-a", "submarine", 0.9),
    ("submarine", "is-a", "ship", 1.0, "manual"),
]
EDGE = "MATCH (:Term {name: $lhs})-[r:ENTAILS]->(:Term {name: $rhs})"
ENDS = "MATCH (a:Term {name: $lhs}), (b:Term {name: $rhs})"


@pytest.fixture
def store(neo4j_address, tmp_path):
    store = Neo4jStore(neo4j_address)
    store.write(record_of(tmp_path / "first", RULES))
    yield store
    store.close()


@pytest.fixture
def round_trips(monkeypatch):
    opened, session = [], Connection.retrying
    monkeypatch.setattr(Connection, "retrying", lambda self, work: opened.append(1) or session(self, work))
    return opened


def entails(store, term, **scope):
    return {row.term: round(row.confidence, 4) for row in entailments(store, term, Scope(**scope), False, 0)}


def members_of(store, term):
    return [row.term for row in members(store, term, Scope(), False, 0) if row.term.istitle()]


def rules_in(store, folder):
    return {
        (row["lhs"], row["rhs"], row["relation"]): row for row in pq.read_table(store.read(folder).rules).to_pylist()
    }


def test_the_graph_is_complete_on_the_server(store, tmp_path):
    written = record_of(tmp_path / "again", RULES)
    forget_graph(store.address)
    read = store.read(tmp_path)
    assert read.info == written.info
    for files, order in (
        ((read.terms, written.terms), ["name"]),
        ((read.rules, written.rules), ["lhs", "rhs", "relation"]),
    ):
        one, other = (pq.read_table(file).sort_by([(name, "ascending") for name in order]) for file in files)
        assert one.to_pylist() == other.to_pylist()


def test_an_unchanged_graph_costs_one_round_trip(store, round_trips):
    assert entails(Neo4jStore(store.address), "Nautilus") == {"submarine": 0.9, "ship": 0.9}
    assert len(round_trips) == 1


def test_a_damaged_cache_is_made_again(store, tmp_path):
    before = rules_in(store, tmp_path)
    for file in store._cache.folder.rglob("*.parquet"):
        file.write_bytes(b"damaged")
    assert rules_in(Neo4jStore(store.address), tmp_path) == before


def test_one_question_fetches_only_what_it_can_reach(store):
    forget_graph(store.address)
    part = store.snapshot(Reach(("shamir",), min_confidence=0.75))
    fetched = {part.names[term] for term in range(len(part.names))}
    assert fetched == {"Shamir", "Adi Shamir", "cryptographer", "scientist", "cryptography"}


def test_a_question_after_an_edit_imports_neither_pandas_nor_spacy(store, neo4j_user, tmp_path):
    neo4j_user(f"{EDGE} SET r.weight = 0.6", lhs="Nautilus", rhs="submarine")
    program = (
        "import sys, entailgraph\n"
        "print(entailgraph.open(sys.argv[1]).entails('Nautilus')[0].confidence, {'pandas', 'spacy'} & set(sys.modules))"
    )
    assert (
        subprocess.check_output([sys.executable, "-c", program, store.address], cwd=tmp_path, text=True)
        == "0.6 set()\n"
    )


def test_a_part_gives_the_same_rows_as_the_whole(store, neo4j_user):
    neo4j_user(f"{ENDS} CREATE (a)-[:ENTAILS {{relation: 'field'}}]->(b)", lhs="Marie Curie", rhs="chemist")

    def answers():
        return [
            [tuple(row) for row in entailments(store, term, scope, backward, 0)]
            for term in ("shamir", "Marie Curie", "scientists")
            for scope, backward in ((Scope(), False), (Scope(0.1, 1), False), (Scope(relations=("is-a",)), True))
        ]

    from_parts = answers()
    store.snapshot()
    assert from_parts == answers()
    assert any(from_parts)


def test_edits_show_in_the_next_answer(store, neo4j_user):
    assert members_of(store, "scientist") == ["Marie Curie", "Adi Shamir"]
    neo4j_user(f"{EDGE} SET r.weight = 0.6", lhs="Nautilus", rhs="submarine")
    assert entails(store, "Nautilus") == {"submarine": 0.6, "ship": 0.6}
    neo4j_user(f"{EDGE} DELETE r", lhs="chemist", rhs="scientist")
    assert members_of(store, "scientist") == ["Adi Shamir"]
    neo4j_user("MATCH (b:Term {name: 'ship'}) CREATE (:Term {name: 'Old Ironsides'})-[:ENTAILS]->(b)")
    assert entails(store, "old_ironsides") == {"ship": 1}


def test_an_edit_is_a_manual_rule_that_replaces_the_extracted_ones(store, neo4j_user, tmp_path):
    neo4j_user(f"{EDGE} WHERE r.relation = 'is-a' SET r.weight = 0.7", lhs="Marie Curie", rhs="chemist")
    rules = rules_in(store, tmp_path)
    edited = rules["Marie Curie", "chemist", "is-a"]
    assert [edited[name] for name in ("weight", "certainty", "methods", "source")] == [0.7, 0.7, ["manual"], "cypher"]
    assert ("Marie Curie", "chemist", "refers-to") not in rules
    assert rules["submarine", "ship", "is-a"]["source"] == "test"


def test_weight_zero_rejects_the_two_ends_of_a_chain(store, neo4j_user):
    neo4j_user(f"{ENDS} CREATE (a)-[:ENTAILS {{weight: 0}}]->(b)", lhs="Adi Shamir", rhs="scientist")
    assert "scientist" not in entails(store, "Adi Shamir")
    assert members_of(store, "scientist") == ["Marie Curie"]


@pytest.mark.parametrize(
    ("change", "said"),
    [
        ({"weight": 7}, "the weight 7"),
        ({"weight": -0.5}, "the weight -0.5"),
        ({"weight": "high"}, "no number"),
        ({"weight": float("nan")}, "no number"),
        ({"relation": "isa"}, 'the relation "isa"'),
    ],
)
def test_an_impossible_edge_is_named(store, neo4j_user, tmp_path, change, said):
    neo4j_user(f"{EDGE} SET r += $change", lhs="Nautilus", rhs="submarine", change=change)
    for ask in (lambda: entails(store, "Nautilus"), lambda: store.read(tmp_path)):
        with pytest.raises(StoreError, match=f'"Nautilus" to "submarine" has .*{said}'):
            ask()


def test_edits_outlive_rebuilds_with_any_profile(store, neo4j_user, tmp_path):
    neo4j_user(f"{EDGE} SET r.weight = 0", lhs="Nautilus", rhs="submarine")
    # What the weight of this edge would be in the other profile.
    neo4j_user(f"{EDGE} SET r.weight = r.certainty * 0.8", lhs="chemist", rhs="scientist")
    whole = "relation: 'is-a', weight: 1.0, certainty: 1.0, methods: ['manual'], source: 'Ann'"
    neo4j_user(f"{ENDS} CREATE (a)-[:ENTAILS {{{whole}}}]->(b)", lhs="Adi Shamir", rhs="chemist")
    neo4j_user(f"{EDGE} DELETE r", lhs="cryptographer", rhs="scientist")

    def edits():
        return {rule: row["weight"] for rule, row in rules_in(store, tmp_path).items() if row["source"] == "cypher"}

    before = edits()
    assert len(before) == 3
    other = record_of(tmp_path / "other", [("submarine", "is-a", "ship", 1.0, "manual")])
    store.write(dataclasses.replace(other, info=dataclasses.replace(other.info, profile=load_profile("thesis"))))
    assert edits() == before
    store.write(store.read(tmp_path))
    store.write(record_of(tmp_path / "again", RULES))
    assert edits() == before
    assert entails(store, "Nautilus") == {}
    assert "scientist" in entails(store, "cryptographer")


def test_a_rebuild_is_in_place_and_spares_the_users_data(store, neo4j_user, tmp_path):
    neo4j_user("""
        MATCH (a:Term {name: 'submarine'}), (b:Term {name: 'chemist'}), (c:Term {name: 'Shamir'})
        CREATE (p:Product {sku: 7})-[:IS_A]->(a), (p)-[:ENTAILS {weight: 9}]->(b), (:Term {name: 'mine'})
        SET c.checked = true
    """)
    ids = "MATCH (t:Term {name: 'Adi Shamir'})-[r]->() RETURN elementId(t), elementId(r)"
    before, notes = neo4j_user(ids), Notes()
    store.write(record_of(tmp_path / "next", [("Adi Shamir", "is-a", "cryptographer", 0.6), ("a", "is-a", "b")]), notes)
    assert neo4j_user(ids) == before
    assert entails(store, "Adi Shamir") == {"cryptographer": 0.6}
    assert sorted(neo4j_user("MATCH (:Product)-->(t) RETURN t.name")) == [("chemist",), ("submarine",)]
    names = {name for (name,) in neo4j_user("MATCH (t:Term) RETURN t.name")}
    assert names == {"Adi Shamir", "cryptographer", "a", "b", "chemist", "submarine", "Shamir", "mine"}
    assert '"Shamir", "chemist", "submarine".' in notes.said


def test_terms_of_another_owner_are_refused_before_any_write(neo4j_address, neo4j_user, tmp_path):
    neo4j_user("CREATE (:Term {name: 'Spring 2026'})")
    with pytest.raises(StoreError, match="did not make"):
        Neo4jStore(neo4j_address).write(record_of(tmp_path, RULES))
    assert neo4j_user("MATCH (n) RETURN properties(n)") == [({"name": "Spring 2026"},)]


def test_answers_stay_right_while_another_client_writes(store, neo4j_user, tmp_path):
    expected, done = entails(store, "Adi Shamir"), threading.Event()

    def keep_writing():
        while not done.wait(0.005):
            neo4j_user("CREATE (:Order)")

    writer = threading.Thread(target=keep_writing)
    writer.start()
    try:
        store.write(record_of(tmp_path / "again", RULES))
        assert [entails(store, "Adi Shamir") for _ in range(3)] == [expected] * 3
        assert len(rules_in(store, tmp_path)) == len(RULES)
    finally:
        done.set()
        writer.join()


def test_near_names_are_suggested_without_a_snapshot(store):
    forget_graph(store.address)
    with pytest.raises(UnknownTermError, match='did you mean "Marie Curie"'):
        entails(store, "Marie Curry")


def test_derived_edges_replace_only_their_own_kind_and_go_stale(store, neo4j_user):
    def derive(lhs):
        row = {
            "lhs": lhs,
            "rhs": "ship",
            "relation": "is-a",
            "confidence": 0.9,
            "hops": 2,
            "via": ["x"],
            "member": True,
        }
        store.write_derived([pa.RecordBatch.from_pylist([row], DERIVED)], [WHOLE_GRAPH])

    neo4j_user("MATCH (t:Term {name: 'ship'}) CREATE (:Person {name: 'Ann'})-[:MEMBER_OF {confidence: 1}]->(t)")
    assert store.derived_state() == "none"
    derive("Marie Curie")
    assert "ship" not in entails(store, "Marie Curie")
    derive("Nautilus")
    found = neo4j_user("MATCH (a)-[r:DERIVED|MEMBER_OF]->() RETURN a.name, type(r)")
    assert sorted(found) == [("Ann", "MEMBER_OF"), ("Nautilus", "DERIVED"), ("Nautilus", "MEMBER_OF")]
    neo4j_user("CREATE (:Order)")
    assert store.derived_state() == "current"
    neo4j_user(f"{EDGE} SET r.weight = 0.6", lhs="Nautilus", rhs="submarine")
    assert store.derived_state() == "stale"


def test_a_newer_format_is_refused(store, neo4j_user):
    neo4j_user("MATCH (s:EntailStore) SET s.format = s.format + 1")
    with pytest.raises(StoreError, match="newer format"):
        store.info()
