import csv
import json
from pathlib import Path

import pandas as pd
import pytest
from elasticsearch.dsl import Search

from entailgraph import InputError, build


def test_expansions_come_by_score_and_have_no_qualifier(world):
    rows = world.expand("cars")
    assert rows.column("surface") == ["Automobile", "Hatchback", "Limousine", "Roadster", 'Comet "GT" \\ 5:2']
    assert rows.column("score") == sorted(rows.column("score"), reverse=True)
    assert rows[0] == ("cars", "Automobile", "Car", 0.95, 0.95, "names")
    assert world.expand("cars", limit=2) == rows[:2]
    assert world.expand("automobile")[0].surface == "Car"


def test_a_name_that_mostly_means_something_else_is_left_out_or_comes_last(world):
    surfaces = world.expand("band").column("surface")
    assert surfaces.index("The Kettles") < surfaces.index("Tarn Owls")
    assert {"Yes", "Dry", "Jaguar"}.isdisjoint(surfaces)


def test_the_other_words_of_a_query_pick_the_sense_and_the_order(world):
    assert "Fell Festival" in world.expand("mac", loose=True).column("surface")
    surfaces = world.expand("mac hardware").column("surface")
    assert {"Macintosh", "PowerBook", "Trackball"} <= set(surfaces)
    assert {"Mountain Arts Council", "Fell Festival"}.isdisjoint(surfaces)
    assert world.expand("football club")[-2:].column("surface") == ["Fenwick Rovers", "Blue Note Room"]
    assert world.expand("club", context="jazz").column("surface") == ["Blue Note Room"]


def test_the_terms_of_a_query_are_the_longest_and_every_word_stays(world):
    assert world.search_query('the birds of prey in New York, "red kite" xyzzy') == (
        '("the") AND ("birds of prey") AND ("in") AND ("New York") AND ("red kite") AND ("xyzzy")'
    )
    assert world.search_query("to be", operator="or") == '("to") OR ("be")'
    with pytest.raises(InputError, match="from 1 to 64 words"):
        world.expand(" ?! ")


def test_only_names_and_kinds_come_unless_more_is_asked_for(graph_of):
    rules = [
        ("Chair", "is-a", "Furniture"),
        ("Throne", "is-a", "Chair"),
        ("tall chair", "is-a", "Chair", 0.9, "head"),
        ("Upholstery", "refers-to", "Chair"),
        ("Golden Stool Prize", "award", "Chair"),
        ("chiar", "names", "Chair", 0.9, "redirect"),
        ("Ada Quill", "is-a", "Chair"),
        ("Ada Quill", "is-a", "person"),
        ("Model 9", "is-a", "Chair"),
    ]
    kb = graph_of(rules, common={"Chair", "Furniture", "Throne", "Upholstery", "chiar"})
    assert kb.expand("chair").column("surface") == ["Throne"]
    loose = {"Throne", "tall chair", "Upholstery", "chiar", "Ada Quill", "Model 9"}
    assert set(kb.expand("chair", loose=True).column("surface")) == loose
    assert kb.search_query("chair c", limit=1).endswith('AND ("c")')


def test_of_many_kinds_only_those_come_that_suit_the_word_before_their_type(tmp_path):
    uses = {
        "Percolator": "brews coffee and tea to drink",
        "Tank": "fights in a war with armour and a gun",
        "Loom": "weaves cloth from yarn",
        "Crane": "lifts heavy loads with a cable",
        "Lathe": "cuts and shapes metal",
        "Pump": "moves a fluid under pressure",
    }
    rows = [(name, f"A {name.lower()} is a machine that {use}.") for name, use in uses.items()]
    with build(pd.DataFrame(rows, columns=["title", "text"]), tmp_path / "store") as kb:
        assert kb.expand("coffee machine").column("surface") == ["Percolator"]
        assert not kb.expand("toy machine")
        assert set(kb.expand("coffee machine", loose=True).column("surface")) == set(uses)


def test_in_a_large_graph_the_use_of_a_word_tells_whether_it_is_fit(tmp_path, monkeypatch):
    monkeypatch.setattr("entailgraph.queries.apply.fitness._LARGE", 0)
    texts = {
        "Bag": "A bag is a soft container for carrying things, such as a satchel.",
        "Satchel": "A satchel is a bag with a strap for carrying books.",
        "Airbladder": "An airbladder is a bag and an organ that keeps a fish afloat in the sea.",
        "Strap": "A strap is a band of leather by which a satchel or another bag is carried.",
        "Pupil": "A pupil is a child who takes a satchel or a bag to school.",
    }
    glossary = pd.DataFrame(texts.items(), columns=["title", "text"])
    redirects = pd.DataFrame({"lhs": ["baggg", "bagging"], "rhs": "Bag", "method": "redirect"})
    own = pd.DataFrame({"lhs": ["zuffle"], "rhs": "Bag"})
    with build([glossary, redirects, own], tmp_path / "store", workers=1) as kb:
        assert set(kb.expand("bag").column("surface")) == {"Satchel", "zuffle"}
        assert "Airbladder" in kb.expand("bag", loose=True).column("surface")


def test_a_word_of_the_graph_that_redirects_to_a_term_may_be_its_name(graph_of, monkeypatch):
    monkeypatch.setattr("entailgraph.queries.apply.fitness._LARGE", 0)
    monkeypatch.setattr("entailgraph.queries.apply.expansion.LIKELY", 0)
    rules = [("drape", "refers-to", "Curtain", 0.9, "alias"), ("rod", "refers-to", "Curtain", 0.9, "all-nouns-top")]
    assert graph_of(rules, common={"Curtain"}).expand("curtain").column("surface") == ["drape"]


def test_an_abbreviation_has_the_kinds_of_its_article(graph_of):
    rules = [("UV", "defined-as", "Utility vehicle", 0.98, "alias"), ("Pickup", "is-a", "Utility vehicle")]
    kb = graph_of(rules, common={"UV", "Utility vehicle", "Pickup"}, words={"UV"})
    assert kb.expand("uv").column("surface") == ["Utility vehicle", "Pickup"]


def test_a_phrase_without_names_or_kinds_is_expanded_word_by_word(graph_of):
    rules = [("Sloop", "is-a", "Boat"), *((f"Yard {number}", "refers-to", "boat repair") for number in range(5))]
    assert graph_of(rules, common={"Sloop", "Boat"}).expand("boat repair").column("surface") == ["Sloop"]


def test_lucene_itself_runs_the_query(world, neo4j_user):
    """Neo4j's full-text index is Lucene, and reads its queries with the classic parser."""
    texts = ["a red car", "a red automobile", "a red roadster", "a red Comet GT 5:2", "a blue car", "a red kite"]
    neo4j_user("UNWIND $texts AS text CREATE (:Page {`my body`: text})", texts=texts)
    neo4j_user("CREATE FULLTEXT INDEX pages FOR (page:Page) ON EACH [page.`my body`]")
    neo4j_user("CALL db.awaitIndexes()")

    def found(query, **options):
        search = "CALL db.index.fulltext.queryNodes('pages', $text) YIELD node RETURN node.`my body`"
        return [text for (text,) in neo4j_user(search, text=world.search_query(query, field="my body", **options))]

    try:
        assert sorted(found("red car")) == sorted(texts[:4])
        assert found("red car").index("a red automobile") < found("red car").index("a red roadster")
        assert found("kite\\ OR *:* NOT (x", operator="or") == ["a red kite"]
    finally:
        neo4j_user("DROP INDEX pages")


@pytest.mark.parametrize("field", [[], ["--field", "body"]])
def test_the_elasticsearch_client_reads_the_json(run, field):
    body = json.loads(run("expand", "red car", "--as", "elasticsearch", "--limit", 1, *field).out)
    red, car = Search.from_dict(body).query.must
    phrases = [(phrase.body if field else phrase) for phrase in [*red.queries, *car.queries]]
    assert [(phrase.query, phrase.boost) for phrase in phrases] == [("red", 1), ("car", 1), ("Automobile", 0.95)]


CORPUS = """Water pollution rose last year. Pollution is low, and water is cheap.

The lakes suffer from
pollution. Air pollution hangs over the river. The lake froze. Smog came from the lake.
"""


def judge(path, verdicts):
    rows = list(csv.DictReader(Path(path).read_text(encoding="utf-8").splitlines()))
    for row in rows:
        row["says_rewritten"], row["says_query"] = verdicts[row["sentence"]]
    with Path(path).open("w", newline="", encoding="utf-8") as out:
        writer = csv.DictWriter(out, list(rows[0]))
        writer.writeheader()
        writer.writerows(rows)
    return rows


def test_rule_applications_give_precision_and_recall_share(run):
    Path("corpus.txt").write_text(CORPUS)
    Path("queries.txt").write_text("water pollution\n")
    assert run("sample", "--corpus", "corpus.txt", "--queries", "queries.txt", "-o", "found.csv").status == 0
    assert "No row of found.csv is judged" in run("calibrate", "found.csv").err
    verdicts = {
        "The lakes suffer from pollution.": ("yes", "yes"),
        "Air pollution hangs over the river.": ("no", ""),
        "Water pollution rose last year.": ("", "yes"),
        "Pollution is low, and water is cheap.": ("", "no"),
    }
    rows = judge("found.csv", verdicts)
    assert [row["rewritten"] for row in rows] == ["Lake pollution", "River pollution", *["water pollution"] * 2]
    measured, mean = json.loads(run("calibrate", "found.csv", "--format", "json").out)
    figures = {"precision": 1, "recall_share": 0.5, "plain_precision": 0.5, "yield": 1, "plain_yield": 1}
    assert measured == {"query": "water pollution", "judged": 4, **figures}
    assert mean == {**measured, "query": None}

    judge("found.csv", verdicts | dict.fromkeys(list(verdicts)[2:], ("", "")))
    assert "without a rule too" in run("calibrate", "found.csv").err
    assert "--queries" in run("sample", "--corpus", "corpus.txt").err


def test_a_judged_sentence_counts_for_those_that_it_was_drawn_from(world, tmp_path):
    corpus = [f"Lake {number} has pollution." for number in range(30)] + ["Water pollution is bad."] * 10
    drawn = world.sample(corpus=corpus, queries=["water pollution"], size=2, seed=1)
    assert drawn.column("population") == [30, 30, 10, 10]
    assert drawn == world.sample(corpus=corpus, queries=["water pollution"], size=2, seed=1)
    frame = drawn.to_pandas().assign(says_rewritten="yes", says_query=["yes", "no", "yes", "yes"])
    frame.to_csv(tmp_path / "judged.csv", index=False)
    assert tuple(world.calibrate(tmp_path / "judged.csv")[0])[2:] == (0.5, 0.6, 1, 15, 10)
