"""Lists in the asker's words, on a small wiki whose rules and passages are written out here."""

import math
import pickle
from dataclasses import replace

import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from graphs import record_of

import entailgraph
from entailgraph import InputError, UnknownTermError
from entailgraph.commands.demo import DEMO_WIKI
from entailgraph.graph.record import PASSAGES
from entailgraph.graph.search import words, words_text, words_writer
from entailgraph.graph.search.snapshot import Snapshot, write_snapshot
from entailgraph.graph.stores import open_store
from entailgraph.queries.ask.lists import reading

OPENINGS = {
    "Night Ferry": "Night Ferry is a 1994 Danish horror film directed by Ulla Brandt. It was shot in Aarhus.",
    "Cold Attic": "Cold Attic is a 1998 horror film directed by Piet Claes.",
    "Red Orchard": "Red Orchard is a 1971 horror film directed by Ulla Brandt.",
    "Two Tailors": "Two Tailors is a 1995 comedy film directed by Piet Claes.",
    "Ulla Brandt": "Ulla Brandt (born 1940) is a Danish film director. She is known for horror films of the 1990s.",
    "Piet Claes": "Piet Claes (born 1962) is a Belgian film director. He studied at Ghent University.",
    "Mette Holm": "Mette Holm (1801–1870) was a Danish mathematician. She proved a theorem on knots.",
    "Olaf Berg": "Olaf Berg (born 1950) is a Danish mathematician, and president of Aarhus College.",
    "Ines Prado": "Ines Prado (born 1955) is a Chilean politician who was President of Chile.",
    "Raul Soto": "Raul Soto (born 1948) is a Chilean banker, and president of a chess club.",
    "Orvia": "Orvia is a country in Europe. It is bordered by Tessin, Ruland and New Marl. Queen Ilse lives in Sarn.",
    "Tessin": "Tessin is a country in Europe.",
    "Ruland": "Ruland is a country in Europe. Its capital is Port Ash.",
    "Marl": "Marl is a country in Europe.",
    "Port Ash": "Port Ash is a city in Ruland. A ferry runs from there to Tessin.",
    "Upper Fell": "Upper Fell is a National Park in Ruland. The National Park is a national symbol.",
}
FILMS = {"Night Ferry": "1994", "Cold Attic": "1998", "Red Orchard": "1971", "Two Tailors": "1995"}
RULES = [
    *((film, "is-a", "film", 0.96) for film in FILMS),
    *((film, "time", year, 0.96) for film, year in FILMS.items()),
    *((year, "time", f"{year[:3]}0s", 1, "calendar") for year in FILMS.values()),
    *((name, "is-a", "film director", 0.96) for name in ("Ulla Brandt", "Piet Claes")),
    *((name, "is-a", "mathematician", 0.96) for name in ("Mette Holm", "Olaf Berg")),
    *((name, "is-a", "president", 0.96) for name in ("Olaf Berg", "Ines Prado", "Raul Soto")),
    *((kind, "is-a", "person", 1) for kind in ("film director", "mathematician", "president")),
    *((name, "origin", "Denmark", 0.95) for name in ("Ulla Brandt", "Mette Holm", "Olaf Berg")),
    *((name, "origin", "Chile", 0.95) for name in ("Ines Prado", "Raul Soto")),
    *((name, "gender", "woman", 0.95) for name in ("Ulla Brandt", "Mette Holm")),
    *((film, "created-by", "Ulla Brandt", 0.95) for film in ("Night Ferry", "Red Orchard")),
    *((name, "is-a", "country", 0.96) for name in ("Orvia", "Tessin", "Ruland", "Marl")),
    *((name, "located-in", "Ruland", 0.95) for name in ("Port Ash", "Upper Fell")),
    ("Tessin Hills", "located-in", "Tessin", 0.95),
    ("Port Ash", "is-a", "city", 0.96),
    ("Upper Fell", "is-a", "national park", 0.96),
    ("Piet Claes", "origin", "Belgium", 0.95),
    ("Olaf Berg", "born-in", "Denmark", 0.95),
    ("Mette Holm", "died-in", "1870", 0.95),
    ("1870", "time", "1870s", 1, "calendar"),
    ("1870s", "time", "19th century", 1, "calendar"),
    ("Denmark", "time", "1971", 0.9),
    ("Chile", "located-in", "South America", 1),
    ("Denmark", "located-in", "Europe", 1),
    ("Belgium", "located-in", "Europe", 1),
    ("Ines Prado", "office", "President of Chile", 0.95),
    ("Ana Holm", "names", "Mette Holm", 0.9, "alias"),
]
OTHER_PASSAGES = [
    ("Piet Claes", "field", "alma mater", "Ghent University; Lille School of Art"),
    ("Piet Claes", "link", None, "Ghent University"),
    ("Two Tailors", "category", None, "Films about sewing"),
]


def record_with_passages(folder, rules=RULES):
    rows = [*((term, "opening", None, text) for term, text in OPENINGS.items()), *OTHER_PASSAGES]
    table = pa.Table.from_pylist([dict(zip(PASSAGES.names, row, strict=True)) for row in rows], PASSAGES)
    record = record_of(folder, rules, words={"1990s", "1970s", "1870", "1870s", "19th century", *FILMS.values()})
    pq.write_table(table.sort_by("term"), folder / "words.parquet")
    return replace(record, passages=folder / "words.parquet")


def store_of(folder, rules=RULES, address=None):
    kb = entailgraph.KnowledgeBase(open_store(address or folder / "store"))
    kb.store.write(record_with_passages(folder, rules))
    return kb


@pytest.fixture(scope="module")
def kb(tmp_path_factory):
    with store_of(tmp_path_factory.mktemp("lists")) as opened:
        yield opened


LISTS = {
    "1990s horror films": {"Night Ferry", "Cold Attic"},
    "Give me all Horror Films From The 90s.": {"Night Ferry", "Cold Attic"},
    "films directed by Ulla Brandt": {"Night Ferry", "Red Orchard"},
    "ulla brandt's films": {"Night Ferry", "Red Orchard"},
    "films released between 1970 and 1994": {"Night Ferry", "Red Orchard"},
    "comedy or horror films directed by Piet Claes": {"Cold Attic", "Two Tailors"},
    "films that are not horror": {"Two Tailors"},
    "European film directors": {"Ulla Brandt", "Piet Claes"},
    "non-Danish film directors": {"Piet Claes"},
    "non-European presidents": {"Ines Prado", "Raul Soto"},
    "mathematicians born in the 1970s": set(),
    "mathematicians born in the 1870s": set(),
    "1990s comedy films directed by Ulla Brandt": set(),
    "mathematicians who died before 1900": {"Mette Holm"},
    "Who directed Red Orchard?": {"Ulla Brandt"},
    "Danish horror movies": {"Night Ferry"},
    "women mathematicians": {"Mette Holm"},
    "19th-century mathematicians": {"Mette Holm"},
    "Danish mathematicans": {"Mette Holm", "Olaf Berg"},
    "Ghent University alumni": {"Piet Claes"},
    "Chilean presidents": {"Ines Prado"},
    "Which films did Brandt direct?": {"Night Ferry", "Red Orchard"},
    "which countries border Orvia": {"Tessin", "Ruland"},
    "countries next to Orvia": {"Tessin", "Ruland"},
    "cities Ruland": {"Port Ash"},
    "national parks of Ruland": {"Upper Fell"},
    "films about sewing": {"Two Tailors"},
}


@pytest.mark.parametrize("phrase", LISTS)
def test_members_score_and_why_agree(kb, phrase):
    found = {row.term: row.confidence for row in kb.members(phrase)}
    assert set(found) == LISTS[phrase]
    scores = kb.score([(name, phrase) for name in OPENINGS])
    assert {row.lhs: row.confidence for row in scores if row.status == "found"} == found
    for name, confidence in found.items():
        steps = kb.why(name, phrase)
        assert math.prod(steps.column("weight")) == pytest.approx(confidence)
        assert all(steps.column("sentence"))


def test_a_reason_has_every_part_with_its_sentence(kb):
    steps = {row.part: row for row in kb.why("Night Ferry", "1990s horror films")}
    assert list(steps) == ["film", "1990s", "horror"]
    assert (steps["horror"].methods, steps["horror"].source) == (["words"], "first sentence")
    assert steps["horror"].sentence == "Night Ferry is a 1994 Danish horror film directed by Ulla Brandt."


def test_the_article_of_a_name_may_give_the_reason(kb):
    step = kb.why("Tessin", "countries that border Orvia")[-1]
    assert (step.sentence, step.source) == ("It is bordered by Tessin, Ruland and New Marl.", "article on Orvia")


def test_a_rule_to_a_rival_place_counts_against_the_words(kb, tmp_path):
    pair = [("Port Ash", "cities in Tessin")]
    with store_of(tmp_path, [rule for rule in RULES if rule[:2] != ("Port Ash", "located-in")]) as unplaced:
        placed, without_rule = (each.score(pair, min_confidence=0.01)[0].confidence for each in (kb, unplaced))
        assert 0 < placed < without_rule


def test_a_common_noun_is_no_name_for_being_written_with_capitals(kb):
    assert [(row.role, row.term) for row in kb.reading("national parks of Ruland")][1] == ("word", "national park")


def test_a_maker_is_none_of_his_works_however_short_the_list(tmp_path):
    with entailgraph.build(DEMO_WIKI, tmp_path / "demo", workers=1) as demo:
        assert demo.members("American films before 1980").column("term") == ["Jaws (film)"]
        assert demo.members("British cars").column("term") == ["Jaguar E-Type"]


def test_a_person_stands_in_no_list_of_works(kb):
    assert {row.term: row.confidence for row in kb.members("horror films", min_confidence=0)}.get(
        "Ulla Brandt", 0
    ) <= 0.1


def test_a_confidence_does_not_depend_on_the_cut_off(kb):
    low = kb.members("1990s horror films", min_confidence=0.01)
    assert [tuple(row) for row in low if row.confidence >= 0.5] == list(map(tuple, kb.members("1990s horror films")))


def test_the_reading_accounts_for_every_word(kb):
    assert [(row.text, row.role, row.term) for row in kb.reading("famous Danish mathematicans")] == [
        ("famous", "wish", None),
        ("mathematician", "type", "mathematician"),
        ("Danish", "place", "Denmark"),
    ]
    assert kb.members("Danish mathematicans").notes[0] == '"mathematicans" is taken as "mathematicians".'


def test_a_word_that_is_not_understood_is_named_and_keeps_rows_down(kb):
    with pytest.raises(UnknownTermError, match=r'Not understood in "zorbish films": "zorbish"') as raised:
        kb.members("zorbish films")
    assert "zorbish" in str(pickle.loads(pickle.dumps(raised.value)))
    pairs = [("Cold Attic", "zorbish films"), ("Cold Attic", "Danish blorps"), ("Cold Attic", "comedy films")]
    assert kb.score(pairs).column("status") == ["not understood", "unknown term", "no chain"]


def test_quantities_are_not_taken_for_mere_words(kb):
    with pytest.raises(UnknownTermError, match="Not understood"):
        kb.members("films with over 100 horror directors")


def test_a_verb_may_imply_a_cue_that_stands_for_no_relation(kb, monkeypatch):
    monkeypatch.setattr(reading, "implied_participles", lambda snapshot, verb: ["set"])
    assert "Cold Attic" not in kb.members("films placed in Aarhus").column("term")


def test_an_empty_list_says_what_to_try(kb):
    assert kb.members("1970s comedy films").notes[-1].startswith("Nothing surely has all of that")


def test_the_best_known_come_first_on_request(kb):
    assert kb.members("person").column("term")[0] == "Ines Prado"
    assert kb.members("person", sort="prominence").column("term")[:2] == ["Ulla Brandt", "Mette Holm"]
    assert kb.members("famous people") == kb.members("person", sort="prominence")
    with pytest.raises(InputError, match="prominence"):
        kb.members("person", sort="size")


def test_a_correction_holds_under_any_wording_in_both_stores(tmp_path, address):
    corrections = [
        ("Cold Attic", "is-a", "horror films of the 1990s", 0, "manual"),
        ("Red Orchard", "is-a", "horror films of the 1990s", 1, "manual"),
    ]
    with store_of(tmp_path, [*RULES, *corrections], address) as kb:
        assert kb.members("1990s horror films").column("term") == ["Red Orchard", "Night Ferry"]
        assert kb.score([("Cold Attic", "90s horror film"), ("Cold Attic", "horror film")]).column("status") == [
            "no chain",
            "found",
        ]


def test_the_index_finds_phrases_within_one_passage(kb):
    snapshot = kb.store.snapshot()

    def places_of(text):
        postings = snapshot.words.phrase(words.indexed_stems(text))
        places = snapshot.words.passages_at(postings >> 1).places
        return list(zip(snapshot.names.take(snapshot.words.terms_at(postings)), places.tolist(), strict=True))

    assert places_of("ghent universities") == [
        ("Piet Claes", place) for place in (words.OPENING, words.LINK, words.FIELD)
    ]
    university, film, she = (
        snapshot.words.text[snapshot.words.postings(stem) >> 1] for stem in words.indexed_stems("university film she")
    )
    assert (university & words_text.CONTINUES).all() and not (film & words_text.CONTINUES).any()
    assert not (she & words_text.CONTINUES).any()
    assert places_of("1801 1870") == [("Mette Holm", words.FIRST_SENTENCE)]
    assert places_of("University Lille") == places_of("nothing at all") == []
    assert snapshot.openings(snapshot.names.find("Cold Attic") + snapshot.names.find("film")) == [
        OPENINGS["Cold Attic"],
        "",
    ]


def test_the_index_keeps_what_joins_a_word_to_the_one_before(kb):
    index = kb.store.snapshot().words

    def marks_of(word):
        (number, *_) = index.text[index.postings(words.indexed_stems(word)[0]) >> 1].tolist()
        return number & (words_text.JOINT | words_text.AFTER_MARK | words_text.OPENS | words_text.ENDS_IN_S)

    assert marks_of("Sarn") == words_text.IN
    assert marks_of("chess") == words_text.OF
    assert marks_of("knots") == words_text.ENDS_IN_S
    assert marks_of("Queen") & words_text.OPENS


def test_the_index_is_the_same_in_any_batches_and_serves_a_later_snapshot(tmp_path, monkeypatch):
    def files(name):
        return {path.name: path.read_bytes() for path in (tmp_path / name / "words").glob("pa*")}

    def found(name):
        snapshot = Snapshot.open(tmp_path / name)
        postings = snapshot.words.phrase(words.indexed_stems("horror film"))
        return postings.tolist(), snapshot.names.take(snapshot.words.terms_at(postings))

    write_snapshot(record_with_passages(tmp_path / "a"), tmp_path / "whole")
    monkeypatch.setattr(words_writer, "_BATCH", 4)
    monkeypatch.setattr(words_writer, "_ARTICLES_AT_ONCE", 2)
    write_snapshot(record_with_passages(tmp_path / "a"), tmp_path / "pieces")
    later = record_with_passages(tmp_path / "b", [("Aardvark", "is-a", "animal"), *RULES])
    write_snapshot(later, tmp_path / "later", same_passages=tmp_path / "whole")
    assert files("whole") == files("pieces")
    assert found("whole") == found("pieces") == found("later")
    stamps = {(tmp_path / name / "words" / "postings").stat().st_mtime_ns for name in ("whole", "later")}
    assert len(stamps) == 1
