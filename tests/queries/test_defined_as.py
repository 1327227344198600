"""`defined-as` gives a term a type, and gives its members none, wherever the graph is read."""

import pandas as pd
import pytest
import rdflib
from rdflib import SKOS

import entailgraph
from entailgraph import InputError
from entailgraph.queries.explore.completion import complete

RULES = [
    ("Jazz", "defined-as", "genre"),
    ("Jazz", "is-a", "music", 0.8),
    ("Jazz (film)", "is-a", "film"),
    ("genre", "is-a", "category"),
    ("So What", "is-a", "Jazz"),
    ("So What", "refers-to", "category", 0.6),
    ("Optics", "defined-as", "science"),
    ("Photonics", "defined-as", "science"),
    ("Photonics", "field", "Optics"),
]


@pytest.fixture
def kb(graph_of):
    return graph_of(RULES, common={"Jazz", "Optics", "Photonics"})


def types_of(kb, term):
    return set(kb.entails(term, relation="is-a").column("term"))


def test_a_chain_counts_it_as_is_a_and_its_reason_names_it(kb):
    assert types_of(kb, "Jazz") == {"genre", "category", "music"}
    assert kb.why("Jazz", "category").column("relation") == ["defined-as", "is-a"]
    assert types_of(kb, "So What") == {"Jazz", "music"}
    assert kb.score([("Jazz", "genre"), ("So What", "genre")]).column("confidence") == [0.9, 0]


def test_it_selects_single_rules_and_no_chains(kb, tmp_path):
    for ask in (kb.entails, kb.entailed_by, kb.members, lambda type, **options: kb.derive(type=type, **options)):
        with pytest.raises(InputError, match="ask for is-a"):
            ask("genre", relation="defined-as")
    assert kb.export(tmp_path / "rules.csv", relation="defined-as") == 3
    assert set(kb.sample(relation="defined-as").column("relation")) == {"defined-as"}


def test_an_export_that_is_read_again_keeps_it(kb, tmp_path):
    kb.export(tmp_path / "rules.csv")
    with entailgraph.build(tmp_path / "rules.csv", tmp_path / "again", workers=1) as again:
        assert [types_of(again, term) for term in ("Jazz", "So What")] == [
            {"genre", "category", "music"},
            {"Jazz", "music"},
        ]


def test_own_rules_reject_it_and_make_it(kb):
    rows = [("Jazz", "genre", "is-a", 0), ("music", "art", "defined-as", 1)]
    kb.add(pd.DataFrame(rows, columns=["lhs", "rhs", "relation", "weight"]))
    assert (types_of(kb, "Jazz"), types_of(kb, "music")) == ({"music"}, {"art"})


def test_it_is_a_direct_type(kb, tmp_path):
    assert complete(kb.store, "genre jazz", 1) == [("Jazz", "Jazz", "genre")]
    kb.export(tmp_path / "names.tsv", format="gazetteer", terms=["Optics"])
    assert pd.read_table(tmp_path / "names.tsv").type.tolist() == ["science"]


def test_it_makes_a_field_stand_under_a_wider_one(kb):
    assert {row.child: row.parent for row in kb.taxonomy("Optics")} == {"Photonics": "Optics"}


def test_skos_has_it_as_broader_and_relates_nothing_along_it(kb, tmp_path):
    kb.export(tmp_path / "terms.ttl")
    graph = rdflib.Graph().parse(tmp_path / "terms.ttl")
    concepts = {str(label): uri for uri, label in graph.subject_objects(SKOS.prefLabel)}
    assert (concepts["Jazz"], SKOS.broader, concepts["genre"]) in graph
    assert not list(graph.objects(concepts["So What"], SKOS.related))


def test_it_is_read_from_a_neo4j_that_has_changed(graph_of, neo4j_address):
    kb = graph_of(RULES, neo4j_address)
    kb.cypher("MATCH (b:Term {name: 'Optics'}) CREATE (:Term {name: 'Lenses'})-[:ENTAILS]->(b)", write=True)
    assert complete(kb.store, "Optics", 1) == [("Optics", "Optics", "science")]
    assert (types_of(kb, "Optics"), types_of(kb, "Lenses")) == ({"science"}, {"Optics"})
