"""What stands on each side of a question: empty words, rewordings, and phrases that are read by their heads."""

import pickle

import pytest

from entailgraph import UnknownTermError

RULES = [
    ("Bench", "is-a", "Seat"),
    ("Seat", "is-a", "Furniture"),
    ("Seat", "refers-to", "Sitting", 0.8),
    ("Gun", "is-a", "Weapon"),
    ("Lion", "is-a", "Cat"),
    ("Optics", "is-a", "Science"),
    ("Lens", "field", "optics"),
    ("Prism", "field", "Optics"),
    ("IKettle", "is-a", "Appliance"),
    ("Brew Timer", "refers-to", "iKettle"),
    ("Norland", "is-a", "Country"),
    ("Skarn", "located-in", "Norland"),
    ("Skarn", "is-a", "norland"),
    ("Pear", "is-a", "Fruit"),
    ("Pears", "names", "Pears, Norland", 0.98, "alias"),
    ("Pears, Norland", "is-a", "Village"),
    ("Tervuren", "is-a", "dog breed"),
    ("Saluki", "is-a", "breed of dog"),
    ("Sea-kale", "is-a", "Plant"),
    ("Outer Fjord Union", "is-a", "Alliance"),
    ("Treaty of Skarn", "refers-to", "OFU"),
    *((f"Isle {number}", "located-in", "Outer Fjord Union") for number in range(400)),
]
COMMON = {"Bench", "Seat", "Furniture", "Gun", "Weapon", "Lion", "Cat", "Optics", "Pear", "Fruit", "Sea-kale"}


@pytest.fixture
def kb(graph_of):
    return graph_of(RULES, common=COMMON, words={"OFU"})


def test_a_text_finds_the_thing_that_it_means(kb):
    meant = {
        "optics": "Science",
        "iKettle": "Appliance",
        "norland": "Country",
        "OFU": "Alliance",
        "Pears": "Fruit",
        "pears": "Fruit",
        "sea kale": "Plant",
        "the Outer Fjord Union": "Alliance",
    }
    assert {text: kb.entails(text, relation="is-a")[0].term for text in meant} == meant
    assert {row.text: row.term for row in kb.entails_many(meant, relation="is-a", limit=1)} == meant


def test_a_right_side_stands_for_its_hidden_word_and_its_rewording(kb):
    assert kb.entailed_by("optics").column("term") == ["Lens", "Prism"]
    pairs = [("Lens", "optics"), ("Saluki", "dog breed"), ("Tervuren", "breeds of dogs"), ("Treaty of Skarn", "OFU")]
    assert kb.score(pairs).column("confidence") == [0.9] * 4


def test_an_unknown_phrase_is_a_kind_of_its_head_in_every_question(kb):
    phrase = "weathered teak bench"
    rows = kb.entails(phrase)
    assert [(row.term, row.relation, row.hops) for row in rows] == [
        ("Bench", "is-a", 1),
        ("Seat", "is-a", 2),
        ("Furniture", "is-a", 3),
        ("Sitting", "refers-to", 3),
    ]
    assert rows[1].path == [phrase, "Bench", "Seat"]
    assert 0.7 < rows[0].confidence < 1
    assert rows[1].confidence == pytest.approx(0.9 * rows[0].confidence)
    assert 'a kind of "Bench"' in rows.notes[0]

    many = kb.entails_many(["Gun", phrase, "zz", "Lion"])
    assert [tuple(row)[1:] for row in many[1:-1]] == [tuple(row) for row in rows]
    assert (many[0].text, many[-1].text, many.notes) == ("Gun", "Lion", ['No term is named "zz".'])
    scores = kb.score([(phrase, "bench"), (phrase, "seat"), (phrase, "weapon")])
    assert scores.column("confidence") == [rows[0].confidence, rows[1].confidence, 0]
    assert scores.column("status") == ["found", "found", "no chain"]
    assert [(step.rhs, step.methods) for step in kb.why(phrase, "seat")] == [
        ("Bench", ["head"]),
        ("Seat", ["be-complement"]),
    ]


def test_the_step_to_the_head_counts_against_the_options(kb):
    phrase = "weathered teak bench"
    assert kb.entails(phrase, max_hops=1).column("term") == ["Bench"]
    assert kb.entails(phrase, max_hops=2).column("term") == ["Bench", "Seat"]
    assert kb.entails(phrase, relation="refers-to").column("term") == ["Sitting"]
    assert not kb.entails(phrase, relation="same-as")


@pytest.mark.parametrize(
    "phrase", ["toy gun", "cheap toy gun", "sea lion", "plush lion", "Harriet Bench", "gun or bench"]
)
def test_a_modifier_may_change_the_kind(kb, phrase):
    with pytest.raises(UnknownTermError):
        kb.entails(phrase)


def test_suggestions_survive_a_slip_in_the_first_letter_and_pickling(kb):
    with pytest.raises(UnknownTermError) as raised:
        kb.entails("Gurniture")
    assert pickle.loads(pickle.dumps(raised.value)).suggestions == ("Furniture",)


def test_on_the_left_a_word_gives_way_to_its_article(graph_of):
    rules = [("Fire", "is-a", "Reaction"), ("fire", "is-a", "Disaster"), ("Blaze of Skarn", "is-a", "fire")]
    kb = graph_of(rules, common={"Fire", "Reaction", "Disaster"})
    assert kb.entails("fire").column("term") == kb.entails_many(["fire"]).column("term") == ["Reaction"]
    assert kb.resolve("fire")[0].term == "Fire"
    assert kb.entails("fire ()").column("term") == ["Disaster"]
    assert kb.entailed_by("fire").column("term") == ["Blaze of Skarn"]
    assert kb.why("fire", "disaster").column("lhs") == ["fire"]


def test_a_part_of_a_neo4j_graph_answers_as_a_folder_does(kb, graph_of, neo4j_address):
    remote = graph_of(RULES, neo4j_address, common=COMMON, words={"OFU"})
    for text in ("OFU", "Pears", "norland", "sea kale", "weathered teak bench"):
        assert remote.entails(text) == kb.entails(text)
        assert remote.resolve([text], candidates=3) == kb.resolve([text], candidates=3)
    assert remote.why("weathered teak bench", "seat") == kb.why("weathered teak bench", "seat")
