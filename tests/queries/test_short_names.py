"""Names as people type them: a surname, or a product without its maker."""

import pytest

from entailgraph import UnknownTermError

RULES = [
    ("Ilse Brändt", "is-a", "person"),
    ("Tom Brandt", "is-a", "person"),
    ("Ada Marie Quill", "is-a", "person"),
    ("Death of Colm Avery", "is-a", "event"),
    ("Norvik Model K", "is-a", "car"),
    ("Norvik Model K", "created-by", "Norvik"),
    ("Norvik", "is-a", "company"),
    ("Lake Norvik", "is-a", "lake"),
    *(
        (f"Book {number}", "refers-to", name)
        for number in range(40)
        for name in ("Ilse Brändt", "Norvik Model K", "Death of Colm Avery", "Lake Norvik")
    ),
]


@pytest.fixture
def kb(graph_of):
    return graph_of(RULES)


def test_a_part_of_a_well_known_name_is_taken_for_it(kb):
    meant = {"Brandt": "Ilse Brändt", "model k": "Norvik Model K", "Norvik": "Norvik", "Colm Avery": None}
    assert {text: kb.resolve(text)[0].term for text in meant} == meant
    assert 0.5 < kb.resolve("Brandt")[0].confidence < 1
    assert kb.entails("Brandt").notes == ['"Brandt" is taken as "Ilse Brändt".']


def test_a_little_known_full_name_is_only_suggested(kb):
    with pytest.raises(UnknownTermError, match='did you mean "Ada Marie Quill"'):
        kb.entails("Quill")
    assert kb.resolve("Quill")[0].term is None
    assert kb.resolve("Quill", candidates=3).column("term") == ["Ada Marie Quill"]


def test_an_article_on_a_surname_names_its_famous_bearer_as_another_sense(graph_of):
    notes = graph_of([*RULES, ("Brandt", "is-a", "surname")]).entails("Brandt").notes
    assert notes == ['Other senses of "Brandt": "Ilse Brändt".']


def test_a_plural_in_lower_case_is_not_taken_for_a_little_known_work(graph_of):
    kb = graph_of([("Clogs (film)", "is-a", "film")])
    with pytest.raises(UnknownTermError, match=r'did you mean "Clogs \(film\)"'):
        kb.entails("clogs")
    assert kb.entails("Clogs").column("term") == ["film"]


def test_a_part_of_a_neo4j_graph_finds_the_same_full_names(kb, graph_of, neo4j_address):
    remote = graph_of(RULES, neo4j_address)
    for text in ("Brandt", "Model K", "Quill"):
        assert remote.resolve(text, candidates=3) == kb.resolve(text, candidates=3)
