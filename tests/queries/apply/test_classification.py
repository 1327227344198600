import random

import pytest
from neo4j_fixtures import forget_graph
from small_world import write_world

import entailgraph
from entailgraph.queries.apply.word_counts import Vocabulary

CATEGORIES = {"motoring": ["car"], "computing": ["mac", "hardware"], "games": ["sport"]}


@pytest.mark.parametrize(
    ("text", "label", "words"),
    [
        ("I sold both cars.", "motoring", ["car"]),
        ("The limousines waited outside.", "motoring", ["Limousine"]),
        ("Rust ate the chassis.", "motoring", ["chassis"]),  # a word that the definitions of cars share
        ("My PowerBook has a trackball.", "computing", ["PowerBook", "Trackball"]),
        ("Our goalkeeper is tall.", "games", ["Goalkeeper"]),  # by its field, which is a sport
        ("We went to the Fell Festival.", None, []),  # of the other Mac
        ("The soup is cold.", None, []),
        ("A car or a sport?", None, []),
        ("", None, []),
    ],
)
def test_a_document_gets_the_category_that_its_words_entail(world, text, label, words):
    categories = CATEGORIES if "?" not in text else ["car", "sport"]
    (row,) = world.classify([text], categories, names_only="?" in text)
    assert (row.label, sorted(row.words)) == (label, words)
    assert 0 < row.score < 1 if label else row.score == 0


def test_a_term_is_found_in_each_form_that_a_document_may_have(tmp_path):
    (tmp_path / "rules.csv").write_text(
        "lhs,rhs\nGPU,hardware\nhand axe,tool\nCaf\u00e9 Noir,drink\n", encoding="utf-8"
    )
    texts = ["Two GPUs.", "Two hand axes.", "A Cafe\u0301 Noir.", "A hand."]
    with entailgraph.build(tmp_path / "rules.csv", tmp_path / "store") as kb:
        assert kb.classify(texts, ["hardware", "tool", "drink"]).column("label") == ["hardware", "tool", "drink", None]


def test_a_plural_makes_no_word_of_a_number_or_a_letter():
    counts = Vocabulary().count_strings(["the 1990s", "xes", "1990", "x"])
    assert counts.sum(axis=1).tolist() == [1, 1, 0, 0]


def test_without_the_graph_only_the_names_count(world):
    texts = ["I sold both cars.", "The limousine waited."]
    assert world.classify(texts, CATEGORIES, names_only=True).column("label") == ["motoring", None]


def test_a_heading_is_read_by_its_terms_and_an_unknown_one_is_reported(world):
    rows = world.classify(["A roadster.", "A goose.", "More zorbing!"], ["Cars & Birds", "Zorbing"])
    assert rows.column("label") == ["Cars & Birds", "Cars & Birds", "Zorbing"]
    assert '"Zorbing"' in rows.notes[0]


def test_mixed_evidence_scores_lower_and_can_be_cut(world):
    texts = ["A car, a roadster.", "A car, a roadster and a trackball."]
    clear, mixed = world.classify(texts, CATEGORIES).column("score")
    assert clear > mixed
    assert world.classify(texts, CATEGORIES, min_score=(clear + mixed) / 2).column("label") == ["motoring", None]


def test_bootstrapping_learns_the_words_that_stand_beside_the_names(world):
    topics = {
        "motoring": ["car", "tyre", "brake", "clutch", "petrol", "garage"],
        "games": ["sport", "referee", "whistle", "stadium", "league", "trophy"],
    }
    draw = random.Random(0)
    labels = list(topics) * 40
    texts = [" ".join(draw.sample(topics[label], 3)) for label in labels] + ["Nothing known."]
    assert world.classify(texts, CATEGORIES).column("label").count(None) > 20
    trained = world.classify(texts, CATEGORIES, bootstrap=True)
    assert trained.column("label") == [*labels, None]
    assert all(set(row.words) <= set(topics[row.label]) and row.words for row in trained[:-1])


def test_a_few_documents_are_not_trained_on(world):
    rows = world.classify(["A car.", "A sport."], CATEGORIES, bootstrap=True)
    assert rows.column("label") == ["motoring", "games"]
    assert "Too few" in rows.notes[0]


def test_neo4j_gives_the_same_answers_also_where_it_fetches_only_a_part(world, neo4j_address, tmp_path):
    def answers(kb):
        return [
            kb.entailed_by("mac", context="hardware"),
            kb.expand("mac hardware band"),  # from here on, the whole graph is at hand
            kb.members("club", context="jazz"),
            kb.sample(corpus=["The lake has pollution."], queries=["water pollution"]),
            kb.tag(["From New York to Paris."], "city"),
            kb.classify(["Rust ate the chassis.", "My PowerBook."], CATEGORIES),
        ]

    write_world(tmp_path, neo4j_address).close()
    forget_graph(neo4j_address)
    with entailgraph.open(neo4j_address) as kb:
        assert answers(kb) == answers(world)
    assert all(answers(world))
