import os
from pathlib import Path

import pandas as pd
import pytest

from entailgraph import InputError, build
from entailgraph.queries.lookup.reach import two_word_names

TOOLS = ["Hammer", "Chisel", "Saw", "Spanner", "Mallet", "Plane (tool)"]
RULES = [
    *((tool, "is-a", "Tool") for tool in TOOLS),
    ("Plane (geometry)", "is-a", "Surface"),
    ("Half-plane", "is-a", "Plane (geometry)"),
    ("The Saws", "is-a", "Band"),
    ("Saws", "names", "The Saws", 0.98, "alias"),
    ("Gin", "is-a", "Drink"),
    ("title", "is-a", "Name"),
]


@pytest.fixture
def kb(graph_of, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return graph_of(RULES, common={*TOOLS, "Plane (geometry)", "Half-plane", "Gin", "Tool", "Surface"})


def test_each_row_has_its_own_context(kb):
    meant = ["Plane (tool)", "Plane (geometry)"]
    assert kb.resolve(["Planes", "Planes"], context=["tool", "surface"]).column("term") == meant
    Path("own.csv").write_text("Product;Dept\nPlanes;tool\nPlanes;surface\n")
    assert kb.resolve("own.csv", columns={"text": "product", "context": "dept"}).column("term") == meant
    frame = pd.DataFrame({"Name": ["Planes", "Planes"], "context": ["tool", "surface"]})
    assert kb.resolve(frame).column("term") == meant
    with pytest.raises(InputError, match='no column "Dpt"'):
        kb.resolve("own.csv", columns={"text": "Product", "context": "Dpt"})
    with pytest.raises(InputError, match="--columns text=HEADER"):
        kb.resolve("own.csv")
    with pytest.raises(InputError, match="2 names and 1 contexts"):
        kb.resolve(["Planes", "Saws"], context=["tool"])


def test_the_rest_of_the_list_is_a_context(kb):
    assert kb.resolve(["Planes"])[0].term == "Plane (geometry)"
    rows = kb.resolve(["Hammers", "Chisels", "Saws", "Spanners", "Mallets", "Planes"])
    assert rows.column("term") == TOOLS


def test_a_list_may_leave_out_the_word_that_its_names_share(tmp_path):
    glossary = {
        "Brie": "A brie is a soft cheese made from the milk of cows.",
        "Feta": "A feta is a salty cheese made from the milk of sheep.",
        "Ricotta": "A ricotta is a fresh cheese made from whey.",
        "Cottage cheese": "Cottage cheese is a mild cheese made from curds of milk.",
        "Villa": "A villa is a large house with a garden.",
        "Bungalow": "A bungalow is a house with one storey.",
        "Chalet": "A chalet is a wooden house with a sloping roof.",
    }
    with build(pd.DataFrame(glossary.items(), columns=["title", "text"]), tmp_path / "store") as kb:
        assert kb.resolve(["bries", "fetas", "ricottas", "cottages"])[-1].term == "Cottage cheese"
        assert kb.resolve(["villas", "bungalows", "chalets", "cottages"])[-1].term is None


@pytest.mark.parametrize(
    ("title", "term"),
    [
        ("Gin 70cl", "Gin"),
        ("Hammers - Left Handed", "Hammer"),
        ("steel claw hammer (16 oz)", "Hammer"),
        ("Home > Tool > Planes", "Plane (tool)"),
        ("toy hammer", None),
    ],
)
def test_a_title_or_a_path_is_read_by_its_head(kb, title, term):
    assert kb.resolve([title])[0].term == term


def test_candidates_come_likeliest_first(kb, entail):
    rows = kb.resolve(["Saws", "zz"], candidates=3)
    assert [(row.text, row.term) for row in rows] == [("Saws", "Saw"), ("Saws", "The Saws"), ("zz", None)]
    assert rows[1].confidence < rows[0].confidence < 1 - rows[1].confidence
    assert "The Saws" in entail("resolve", "Saws", "--candidates", 2, "--store", kb.store.address).out


def test_a_missing_value_keeps_its_row_and_a_string_is_a_name(kb):
    assert kb.resolve(pd.Series(["Gin", float("nan"), None])) == [("Gin", "Gin", 1), (None, None, 0), (None, None, 0)]
    assert kb.resolve("Gin") == [("Gin", "Gin", 1)]
    with pytest.raises(InputError, match="does not exist"):
        kb.resolve("missing.txt")
    with pytest.raises(InputError, match="not 7"):
        kb.resolve([7])


def test_a_word_down_a_list_is_no_header_and_a_pipe_is_read(kb):
    Path("list.txt").write_text("Gin\ntitle\nSaw\n")
    assert kb.resolve("list.txt").column("text") == ["Gin", "title", "Saw"]
    Path("sheet.csv").write_text("Our stock\n\nname\nGin\n")
    assert kb.resolve("sheet.csv").column("text") == ["Gin"]
    reading, writing = os.pipe()
    os.write(writing, b"Gin\n")
    os.close(writing)
    assert kb.resolve(f"/dev/fd/{reading}").column("term") == ["Gin"]
    os.close(reading)


def test_either_store_lists_the_compounds_of_a_word(graph_of, address):
    nouns = {"Jack plane", "Plane iron", "Plane (tool)", "Claw hammer"}
    kb = graph_of([(name, "is-a", "Tool") for name in (*nouns, "Plane Crazy")], address, common=nouns)
    assert sorted(two_word_names(kb.store, {"plane"})) == ["Jack plane", "Plane iron"]


def test_a_company_goes_by_one_word_among_companies(graph_of):
    firms = [(name, "is-a", "company") for name in ("Quince Inc.", "Norvex", "Tarnworks", "Ferrox")]
    kb = graph_of([*firms, ("Quince", "is-a", "fruit")], common={"Quince"})
    assert kb.resolve(["Quince", "Norvex", "Tarnworks", "Ferrox"], context="company")[0].term == "Quince Inc."
    assert kb.resolve("Quince")[0].term == "Quince"


def test_a_name_may_leave_out_its_apostrophe_but_an_abbreviation_is_no_noun(graph_of):
    kb = graph_of([("Quill's", "is-a", "shop"), ("FRY", "names", "Free Republic of Yarrow", 0.9, "alias")])
    assert kb.resolve(["quills", "fries"]).column("term") == ["Quill's", None]


def test_a_glossary_vouches_for_the_entries_that_only_point_to_another(tmp_path):
    glossary = {"Lock file": "A lock file is a record of versions.", "Pinlist": "See lock file."}
    with build(pd.DataFrame(glossary.items(), columns=["title", "text"]), tmp_path / "store") as kb:
        assert kb.resolve("lockfile")[0].term == "Lock file"
        assert kb.expand("lock file").column("surface") == ["Pinlist"]
        assert kb.tag(["Delete the pinlists."], "record").column("term") == ["Lock file"]
