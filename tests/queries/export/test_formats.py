"""Each format of `entail export`, read by a program that its users would read it with."""

import csv
import json
import re
from pathlib import Path

import networkx as nx
import pandas as pd
import pytest
import rdflib
import spacy
from lucene import Lucene
from rdflib import RDF, SKOS

import entailgraph

ODD = ['Tom & "Jerry" <b>', "Gun, Sword => Pen", "#1 Record", "Back\\slash", "Ünï 東京", "=SUM(A1)", "＠home", "!!!"]
RULES = [
    ("HMS Belfast", "is-a", "Cruiser", 0.9),
    ("HMS Belfast", "located-in", "London", 0.9),
    ("HMS Belfast", "refers-to", "ship", 0.6),
    ("Belfast museum ship", "names", "HMS Belfast", 0.9, "alias"),
    ("hms belfst", "names", "HMS Belfast", 0.9, "redirect"),
    ("Cruiser", "is-a", "ship", 0.9),
    ("Raft", "is-a", "ship", 0.3),
    ("Duck", "is-a", "ship", 0, "manual"),
    ("ship", "is-a", "vehicle", 0.9),
    ("car", "is-a", "vehicle", 0.9),
    ("car", "same-as", "automobile", 0.9),
    ("automobile", "same-as", "car", 0.9),
    ("Central African Republic", "is-a", "country", 0.9),
    ("CAR", "names", "Central African Republic", 0.9, "alias"),
    ("Oklahoma!", "is-a", "musical", 0.9),
    ("Oklahoma", "is-a", "state", 0.9),
    ("Jaguar", "is-a", "cat", 0.9),
    ("Jaguar (band)", "is-a", "band", 0.9),
    ("Nirvana (band)", "is-a", "band", 0.9),
    *((name, "is-a", "oddity", 0.9) for name in ODD),
]
COMMON = ["Cruiser", "Raft", "Duck", "hms belfst"]
SHIPS = {"HMS Belfast", "a cruiser", "a ship", "the Belfast museum ship"}
CARS = {"a car", "an automobile"}
DOCUMENTS = [*SHIPS, *CARS, "a raft", "a duck", "Jaguar", "Nirvana", "Oklahoma", "London", *ODD[:5]]
FOUND = {
    "ship": SHIPS,
    "cruiser": SHIPS - {"a ship"},
    "HMS Belfast": {"HMS Belfast", "the Belfast museum ship"},
    "vehicle": SHIPS | CARS,
    "car": CARS,
    "automobile": CARS,
    "band": {"Nirvana"},
    "country": set(),
    "musical": set(),
    "London": {"London"},
    "oddity": set(ODD[:5]),
}


@pytest.fixture
def kb(graph_of, tmp_path, monkeypatch):
    kb = graph_of(RULES, common=COMMON)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("ENTAIL_STORE", kb.store.address)
    return kb


@pytest.fixture(scope="module")
def lucene(tmp_path_factory):
    return Lucene(tmp_path_factory.mktemp("lucene"))


def text_of(name):
    return Path(name).read_text(encoding="utf-8")


def lines_of(kb, **options):
    kb.export("synonyms.txt", format="solr", **options)
    return text_of("synonyms.txt").splitlines()[1:]


@pytest.mark.parametrize("time", ["index", "query"])
def test_lucene_finds_what_entails_a_query_and_nothing_else(entail, kb, lucene, time):
    assert entail("export", "synonyms.txt", "--as", "solr", *["--query-time"] * (time == "query")).status == 0
    assert lucene.search(text_of("synonyms.txt"), time, DOCUMENTS, list(FOUND)) == FOUND


def test_an_elasticsearch_set_widens_queries(kb, lucene):
    count = kb.export("set.json", format="elasticsearch")
    rules = json.loads(text_of("set.json"))["synonyms_set"]
    assert len({rule["id"] for rule in rules}) == count
    assert lucene.search("\n".join(rule["synonyms"] for rule in rules), "query", DOCUMENTS, list(FOUND)) == FOUND


def test_synonyms_follow_their_options(kb):
    assert lines_of(kb, terms=["Cruisers", "Jaguar (band)"], max_hops=2) == [
        "cruiser, cruisers",
        "cruiser => cruiser, ship, vehicle",
        "cruisers => cruisers, ship, vehicle",
        "jaguar => jaguar, band",
    ]
    assert lines_of(kb, relation="same-as") == ["automobile, car"]
    assert lines_of(kb, relation="located-in") == ["hms belfast => hms belfast, london"]
    assert lines_of(kb, type="band") == ["nirvana => nirvana, band"]
    assert "jaguar => jaguar, band" in lines_of(kb, type="band", ambiguous=True)
    assert "raft => raft, ship" in lines_of(kb, type="ship", min_confidence=0.3)
    assert "vehicle => vehicle, ship" in lines_of(kb, type="ship", query_time=True, limit=1)


def test_doubtful_names_of_a_vocabulary_are_reported(entail, kb):
    Path("names.txt").write_text("cruiser\nnirvana\nark\n")
    said = entail("export", "synonyms.txt", "--as", "solr", "--terms", "names.txt").err
    assert 'No term is named "ark".\nTaken as proper names: "nirvana";' in said


def test_a_rejected_direction_makes_synonyms_one_way(graph_of, kb):
    rules = [("sofa", "same-as", "couch"), ("couch", "is-a", "sofa", 0, "manual")]
    assert lines_of(graph_of(rules)) == ["sofa => sofa, couch"]


def test_networkx_reads_graphml(kb):
    count = kb.export("graph.graphml")
    graph = nx.read_graphml("graph.graphml")
    assert all(re.fullmatch(r"[A-Za-z0-9._:-]+", node) for node in graph)
    graph = nx.relabel_nodes(graph, dict(graph.nodes(data="label")))
    edges = {(lhs, data["relation"], rhs, data["weight"]) for lhs, rhs, data in graph.edges(data=True)}
    assert edges == {rule[:4] for rule in RULES if rule[3] >= 0.5}
    assert count == len(edges)
    assert graph.nodes["Cruiser"] == {"label": "Cruiser", "kind": "article", "named": False}
    assert graph["Cruiser"]["ship"]["sentence"] == "Cruiser is-a ship."


def test_graphml_ids_of_names_that_look_alike_differ(graph_of, kb):
    alike = ["a b", "a_b", "a:20b", "a%20b", "a~b", "á b"]
    graph_of([(name, "is-a", "name") for name in alike]).export("graph.graphml")
    assert len(nx.read_graphml("graph.graphml")) == len(alike) + 1


def test_graphml_shows_control_characters_as_pictures(graph_of, kb):
    graph_of([("Bell\x07", "is-a", "two\nlines"), ("Bell\x08", "is-a", "two\nlines")]).export("graph.graphml.gz")
    assert {label for _, label in nx.read_graphml("graph.graphml.gz").nodes(data="label")} == {
        "Bell␇",
        "Bell␈",
        "two\nlines",
    }


def test_rdflib_reads_skos(kb):
    count = kb.export("terms.ttl", base_uri="https://example.org/terms/")
    graph = rdflib.Graph().parse("terms.ttl")
    concepts = {str(graph.value(uri, SKOS.prefLabel)): uri for uri in graph.subjects(RDF.type, SKOS.Concept)}
    belfast = concepts["HMS Belfast"]

    def objects(term, property):
        return {str(graph.value(other, SKOS.prefLabel) or other) for other in graph.objects(concepts[term], property)}

    assert len(concepts) == count
    assert str(belfast) == "https://example.org/terms/HMS%20Belfast"
    assert objects("oddity", SKOS.narrower) == set(ODD)
    assert objects("ship", SKOS.narrower) == {"Cruiser"}
    assert objects("HMS Belfast", SKOS.broader) == {"Cruiser"}
    assert objects("HMS Belfast", SKOS.related) == {"London"}  # and not the ship, which stands above it
    assert objects("HMS Belfast", SKOS.altLabel) == {"Belfast museum ship"}
    assert objects("HMS Belfast", SKOS.hiddenLabel) == {"hms belfst"}
    assert objects("car", SKOS.closeMatch) == {"automobile"}
    assert [bool(objects(term, SKOS.topConceptOf)) for term in ("vehicle", "ship")] == [True, False]
    assert "CAR" not in concepts


def test_spacy_reads_patterns(kb):
    kb.export("patterns.jsonl", format="spacy", type=["band", "ship"], terms=["Cruiser"])
    nlp = spacy.blank("en")
    nlp.add_pipe("entity_ruler").from_disk("patterns.jsonl")
    document = nlp("Nirvana and Jaguar played on HMS Belfast, a cruiser.")
    assert [(name.text, name.label_, name.id_) for name in document.ents] == [
        ("Nirvana", "band", "Nirvana (band)"),
        ("HMS Belfast", "ship", "HMS Belfast"),
        ("cruiser", "ship", "Cruiser"),
    ]


def test_pandas_reads_a_gazetteer(entail, kb):
    said = entail("export", "bands.txt", "--as", "gazetteer", "--type", "band").err
    assert pd.read_table("bands.txt").to_dict("records") == [
        {"surface": "Nirvana", "term": "Nirvana (band)", "type": "band", "confidence": 0.9}
    ]
    assert "--ambiguous" in said
    entail("export", "bands.parquet", "--as", "gazetteer", "--type", "band", "--ambiguous")
    assert set(pd.read_parquet("bands.parquet")["surface"]) == {"Jaguar", "Nirvana"}


@pytest.mark.parametrize("format", ["csv", "gazetteer"])
def test_no_cell_opens_as_a_formula(kb, format):
    kb.export("out.csv", format=format, type="oddity")
    cells = {cell for row in csv.reader(text_of("out.csv").splitlines()) for cell in row}
    assert {"'=SUM(A1)", "'＠home"} < cells
    assert not [cell for cell in cells if cell.startswith(tuple("=+-@＝＠"))]


def test_a_part_as_a_table_builds_the_same_rules(kb):
    kb.export("part.csv", type=["oddity", "cruiser"])
    with entailgraph.build("part.csv", "again") as again:
        again.export("again.csv")
        assert set(again.entailed_by("oddity").column("term")) == set(ODD)
        assert again.why("Belfast museum ship", "vehicle")
    assert text_of("again.csv") == text_of("part.csv")
    assert "Jaguar" not in text_of("part.csv")


EXPORTS = [
    ("a.graphml", "graphml"),
    ("a.ttl", "skos"),
    ("a.txt", "solr"),
    ("a.json", "elasticsearch"),
    ("a.tsv", "gazetteer"),
    ("a.jsonl", "spacy"),
    ("a.csv", "csv"),
]


def test_both_stores_give_the_same_files(graph_of, kb, neo4j_address):
    other = graph_of(RULES, neo4j_address, common=COMMON)
    for name, format in EXPORTS:
        for part in ({}, {"type": "ship", "terms": ["car"]}):
            kb.export(name, format=format, **part)
            expected = text_of(name)
            assert other.export(name, format=format, **part)
            assert text_of(name) == expected


@pytest.mark.parametrize(("name", "format"), EXPORTS)
def test_a_users_file_is_kept_and_nothing_is_a_valid_export(entail, kb, name, format):
    mine = '{"label": "SHIP", "pattern": "ark", "id": "ark"}\n'
    Path(name).write_text(mine)
    assert "--replace" in entail("export", name, "--as", format).err
    assert text_of(name) == mine
    assert "Wrote 0 " in entail("export", name, "--as", format, "--replace", "--min-confidence", 1).err
    assert entail("export", name, "--as", format).status == 0


@pytest.mark.parametrize(
    ("arguments", "status", "said"),
    [
        (["-", "--as", "solr"], 2, "a file's name"),
        (["a.txt"], 2, "--as one of csv"),
        (["a.ttl", "--type", "shipp"], 1, 'did you mean "ship"'),
        (["a.ttl", "--base-uri", "my terms"], 2, "base URI"),
        (["a.ttl", "--terms", "empty.txt"], 2, "empty"),
        (["a.csv", "--ambiguous"], 2, "gazetteer"),
        (["a.graphml", "--max-hops", 2], 2, "--type"),
        (["a.txt", "--as", "solr", "--relation", "isa"], 2, "is-a"),
    ],
)
def test_a_bad_export_is_one_sentence_and_no_file(entail, kb, arguments, status, said):
    Path("empty.txt").touch()
    outcome = entail("export", *arguments)
    assert (outcome.status, outcome.err.count("\n")) == (status, 1)
    assert said in outcome.err
    assert not Path(arguments[0]).exists()
