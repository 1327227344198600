"""Articles that have all the words of a phrase and are still no members, beside some that are."""

from dataclasses import replace

import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from graphs import record_of
from small_wikis import write_glossary

import entailgraph
from entailgraph.graph.record import PASSAGES
from entailgraph.graph.stores import open_store

FOUNDERS = ("Fell", "Garda", "Holm")
COUNTRIES = {
    "Orvia": "It is a founding member of the Amber League.",
    "Tessin": "It joined the Amber League in 1995.",
    "Ruland": "It is a member of the United Nations, the Council of Ports, the Salt Union and the Amber League.",
    "Marl": "It is a candidate for membership in the Amber League.",
    "Dorn": "It is not a member of the Amber League.",
    "Sarn": "It has close ties with the Amber League.",
    **dict.fromkeys(FOUNDERS, "It lies on the sea."),
}
PROVINCES = [
    f"{first}{last}" for first in ("Ta", "Hu", "Mo", "Pi", "Sa", "Co") for last in ("rapa", "nta", "lla", "sco")
]
CAPITALS = {
    "Lima": "Lima is the capital and largest city of Peru.",
    "Quito": "Quito is the capital of Ecuador.",
    **{name: f"{name} is the capital of the province of Alto {name} in Peru." for name in PROVINCES},
}
PEOPLE = {
    "Ines Prado": "Ines Prado (born 1955) is a politician. She served as the 31st President of Chile.",
    "Hugo Vidal": "Hugo Vidal (born 1931) is a lawyer. He was the President of Chile from 1970 to 1976.",
    "Rosa Vidal": "Rosa Vidal (born 1880) was the grandmother of Hugo Vidal, the 20th President of Chile.",
    "Raul Soto": "Raul Soto (born 1948) is a banker. He is the President of the Chile Rowing Club.",
}
OPENINGS = {
    **{name: f"{name} is a country in Europe. {said}" for name, said in COUNTRIES.items()},
    **CAPITALS,
    **PEOPLE,
    "Amber League": "The Amber League is an alliance of states.",
    "Port Ash": "Port Ash is a city in Orvia. A ferry runs from there to Tessin.",
    "The Tin Larks": "The Tin Larks are a rock band.",
    "Bo Lind": "Bo Lind (born 1960) is a drummer. He is a member of The Tin Larks.",
    "Port Ash F.C.": "Port Ash F.C. is a football club.",
    "University of Port Ash": "The University of Port Ash is a university.",
    "Frost Cup": "The Frost Cup is a yearly curling tournament.",
    "Frost Cup IV": "Frost Cup IV was the fourth Frost Cup. It was won by Ada Neri.",
    "Ada Neri": "Ada Neri (born 1970) is a curler. She won the Frost Cup in 1994.",
}
RULES = [
    *((name, "is-a", "country", 0.96) for name in COUNTRIES),
    *((name, "is-a", "capital", 0.96) for name in CAPITALS),
    *((name, "is-a", "person", 0.96) for name in (*PEOPLE, "Bo Lind", "Ada Neri")),
    *((name, "located-in", "Peru", 0.95) for name in ("Lima", *PROVINCES)),
    *((name, "located-in", "South America", 1) for name in ("Peru", "Ecuador", "Chile")),
    *((name, "is-a", "president", 0.96) for name in ("Hugo Vidal", "Raul Soto")),
    *((name, "belongs-to", "Amber League", 0.95) for name in FOUNDERS),
    ("Quito", "located-in", "Ecuador", 0.95),
    *((name, "origin", "Chile", 0.95) for name in PEOPLE),
    ("Ines Prado", "office", "President of Chile", 0.95),
    ("Hugo Vidal", "is-a", "president of Chile", 0.96),
    ("Port Ash", "is-a", "city", 0.96),
    ("Port Ash", "located-in", "Orvia", 0.95),
    ("Tessin Hills", "located-in", "Tessin", 0.95),
    ("The Tin Larks", "is-a", "band", 0.96),
    ("Bo Lind", "belongs-to", "The Tin Larks", 0.95),
    ("Port Ash F.C.", "is-a", "organization", 0.96),
    ("University of Port Ash", "is-a", "organization", 0.96),
    ("Frost Cup", "is-a", "tournament", 0.96),
    ("Frost Cup IV", "is-a", "Frost Cup", 0.96),
]


def store_of(folder, rules):
    rows = [dict(zip(PASSAGES.names, (term, "opening", None, text), strict=True)) for term, text in OPENINGS.items()]
    record = record_of(folder, rules, words={"president of Chile"})
    pq.write_table(pa.Table.from_pylist(rows, PASSAGES).sort_by("term"), folder / "words.parquet")
    kb = entailgraph.KnowledgeBase(open_store(folder / "store"))
    kb.store.write(replace(record, passages=folder / "words.parquet"))
    return kb


@pytest.fixture(scope="module")
def kb(tmp_path_factory):
    with store_of(tmp_path_factory.mktemp("faults"), RULES) as opened:
        yield opened


LISTS = {
    "Amber League countries": {"Orvia", "Tessin", "Ruland", *FOUNDERS},  # no candidate, outsider or mere partner
    "Frost Cup winners": {"Ada Neri"},  # no edition of the contest
    "Who are the Tin Larks?": {"Bo Lind"},
}


@pytest.mark.parametrize("phrase", LISTS)
def test_having_the_words_makes_no_member(kb, phrase):
    assert set(kb.members(phrase).column("term")) == LISTS[phrase]


SUREST = {
    "South American capitals": {"Lima", "Quito"},  # of nations, and not of provinces
    "capital cities in South America": {"Lima", "Quito"},
    "capital of Peru": {"Lima"},
    "Chilean presidents": {"Ines Prado", "Hugo Vidal"},  # and not of a club whose name begins so
}


@pytest.mark.parametrize("phrase", SUREST)
def test_it_matters_what_a_capital_or_a_president_is_of(kb, phrase):
    assert set(kb.members(phrase, min_confidence=0.85).column("term")) == SUREST[phrase]


def test_a_relative_does_not_hold_the_post(kb):
    assert "Rosa Vidal" not in kb.members("Chilean presidents").column("term")


def test_rules_to_either_spelling_of_a_post_count(kb):
    assert kb.reading("Chilean presidents")[1].term == "President of Chile"
    assert "president of Chile" in kb.why("Hugo Vidal", "Chilean presidents").column("rhs")


@pytest.mark.parametrize(
    ("phrase", "group"), [("Port Ash players", "Port Ash F.C."), ("Port Ash graduates", "University of Port Ash")]
)
def test_a_town_before_players_or_graduates_stands_for_its_club_or_university(kb, phrase, group):
    assert kb.reading(phrase)[-1].term == group


def test_a_taxonomy_under_an_article_takes_no_kind_by_words_alone(tmp_path):
    entries = {
        "Musical instrument": "A musical instrument is a device that makes music.",
        "Lute": "A lute is a musical instrument.",
        "Piano trio": "A piano trio is an instrument group. It is a musical instrument ensemble.",
        "Metronome": "A metronome is an instrument that marks musical time.",
    }
    kb = entailgraph.build(write_glossary(tmp_path / "music.jsonl", entries), tmp_path / "store")
    assert "Metronome" in kb.members("musical instrument").column("term")
    assert kb.taxonomy("musical instrument").column("child") == ["Lute"]


def test_a_keyword_in_lower_case_is_the_type_before_a_name(kb):
    assert [row.role for row in kb.reading("capitals peru")] == ["type", "name"]


def test_a_place_that_refers_to_another_is_still_its_rival(kb, tmp_path):
    def confidence(store):
        found = store.members("cities in Tessin", min_confidence=0.01)
        return dict(zip(found.column("term"), found.column("confidence"), strict=True))["Port Ash"]

    with store_of(tmp_path, [*RULES, ("Orvia", "refers-to", "Tessin", 0.7)]) as neighbours:
        assert confidence(neighbours) < 0.5
    assert confidence(kb) < 0.5
