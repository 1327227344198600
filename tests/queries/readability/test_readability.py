"""The ease of texts, by the shipped formula and by one learned from ratings."""

import json

import numpy as np
import pandas as pd
import pytest

import entailgraph
from entailgraph.graph.errors import InputError
from entailgraph.graph.stores import open_store
from entailgraph.queries.readability.formula import Formula, shipped_formula
from entailgraph.queries.readability.indicators import INDICATORS

EASY = "The cat sat on the mat. She was warm. We gave her some milk."
HARD = (
    "Notwithstanding the ostensible consolidation of jurisdictional authority, the promulgation of ordinances, "
    "which magistrates had hitherto disregarded, precipitated considerable consternation."
)
# This reader minds semicolons and nothing else.
RATED = [(" ".join(["We ran; we hid."] * count + ["We ran, we hid."] * (6 - count)), -count) for count in range(7)]


@pytest.fixture
def kb(tmp_path):
    return entailgraph.KnowledgeBase(open_store(tmp_path / "no store"))


def test_ease_is_the_weighted_mean_of_the_indicators_and_needs_no_graph(kb):
    easy, hard, empty = kb.readability([EASY, HARD, "12 + 3"])
    assert 1 > easy.ease > 0.6 > 0.4 > hard.ease > 0
    assert easy.flesch == pytest.approx(206.835 - 1.015 * 14 / 3 - 84.6, abs=0.01)
    assert hard.ease == pytest.approx(shipped_formula().weights @ [hard[name] for name in INDICATORS], abs=1e-3)
    assert {"promulgation", "ostensible"} <= set(hard.hardest)
    assert (easy.hardest, hard.plainer, empty.ease) == (["mat"], [], None)


def test_the_graph_offers_plainer_synonyms_and_types(graph_of):
    rules = [("hostelry", "same-as", "inn"), ("ketch", "is-a", "boat"), ("marmot", "is-a", "sciurid")]
    kb = graph_of([*rules, ("speckled", "names", "trout")])
    (row,) = kb.readability(["From the hostelry we saw two ketches and a speckled marmot."])
    assert sorted(row.plainer) == ["hostelry: inn", "ketches: a kind of boat"]


def test_the_sentence_tells_which_sense_is_made_plainer(graph_of):
    senses = {"Crane (bird)": ("bird", "marsh"), "Crane (machine)": ("machine", "steel")}
    rules = [(sense, "is-a", kind) for sense, (kind, _) in senses.items()]
    kb = graph_of(rules + [(sense, "refers-to", topic) for sense, (_, topic) in senses.items()], common=senses)
    texts = ["We use steel. A bird flew off, and the cranes stood in the marsh.", "The cranes lifted the steel."]
    assert kb.readability(texts).column("plainer") == [["cranes: a kind of bird"], ["cranes: a kind of machine"]]


@pytest.mark.parametrize("error", ["squared", "absolute"])
def test_ratings_teach_the_weights(kb, error):
    texts = ["I came; I saw; I left.", "I came, I saw, I left."]
    rows = kb.readability(texts, ratings=pd.DataFrame(RATED, columns=["text", "ease"]), error=error)
    assert rows[1].ease > rows[0].ease + 0.3
    assert rows.notes == ["Learned weights: semicolons 1.000."]


def test_least_absolute_error_is_not_moved_by_odd_ratings():
    measured = np.random.default_rng(0).normal(size=(300, len(INDICATORS)))
    true = np.r_[0.7, 0.3, np.zeros(len(INDICATORS) - 2)]
    ratings = 4 * Formula(measured.mean(axis=0), measured.std(axis=0), true).ease(measured) - 1
    ratings[:15] = 30
    squared, absolute = (Formula.fit(measured, ratings, error).weights for error in ("squared", "absolute"))
    assert absolute == pytest.approx(true, abs=1e-6)
    assert abs(squared - true).max() > 0.1
    assert (squared.min() >= 0, squared.sum()) == (True, pytest.approx(1))


@pytest.mark.parametrize(
    ("ratings", "message"),
    [
        (RATED[:2], "at least 5"),
        ([(text, -ease) for text, ease in RATED], "higher `ease`"),
        ([*RATED, ("Go on.", "hard")], "Rating 8: ease 'hard' is not a number"),
        (pd.DataFrame({"text": ["a"]}), "a table with these columns"),
    ],
)
def test_ratings_that_teach_nothing_are_refused(kb, ratings, message):
    with pytest.raises(InputError, match=message):
        kb.readability([EASY], ratings=ratings)


def test_the_command_reads_ratings_as_a_spreadsheet_saves_them(entail, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "texts.txt").write_text(f"{EASY}\n{HARD}\n")
    rows = "".join(f'"{text}";{ease},5\r\n' for text, ease in RATED)
    (tmp_path / "rated.csv").write_text(f"Text;Ease\r\n{rows}Not rated;\r\n", encoding="utf-8-sig")
    given = ("readability", tmp_path / "texts.txt", "--lines")
    assert entail(*given).out.split()[:5] == ["id", "ease", "flesch", "hardest", "plainer"]
    learned = entail(*given, "--ratings", tmp_path / "rated.csv", "--format", "json")
    assert [row["id"] for row in json.loads(learned.out)] == ["1", "2"]
    assert "semicolons 1.000" in learned.err
