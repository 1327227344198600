import pickle
import unicodedata

import pytest
import spacy
from spacy.tokens import Doc, Span

from entailgraph import InputError, UnknownTermError
from entailgraph.queries.apply.gazetteer import gazetteer


def test_a_gazetteer_has_names_without_qualifiers_and_real_aliases(world):
    rows = gazetteer(world.store, ["bands"])
    assert rows == [
        ("Tarn Owls", "Tarn Owls (band)", "bands", 0.9),
        ("The Kettles", "The Kettles", "bands", 0.9),
        ("Kettle Boys", "The Kettles", "bands", 0.72),
    ]
    everything = gazetteer(world.store, ["bands"], ambiguous=True).column("surface")
    assert set(everything) - set(rows.column("surface")) == {"Jaguar", "Yes", "Dry"}


def test_a_gazetteer_of_terms_and_of_the_whole_graph(world):
    rows = gazetteer(world.store, terms=["paris", "Fenwick, Ohio", "Ohio", "zz"])
    assert [tuple(row)[:3] for row in rows] == [
        ("Fenwick, Ohio", "Fenwick, Ohio", "city"),
        ("Fenwick", "Fenwick, Ohio", "city"),
        ("Ohio", "Ohio", None),
        ("Paris", "Paris", "city"),
    ]
    assert rows.notes == ['No term is named "zz".']
    whole = gazetteer(world.store)
    assert None not in whole.column("type")
    assert len(set(whole.column("surface"))) == len(whole) > 20


@pytest.mark.parametrize(
    ("text", "found"),
    [
        ("From New York to York.", ["New York", "York"]),
        ("They left New\n  York's streets.", ["New\n  York"]),
        ("It is new.\n\nNew\n\nYork is old.", ["York"]),
        ("See New York Minster Falls.", ["York Minster Falls"]),
        ("A Parisian in paris, Yorkshire.", []),
        ("NEW YORK - a Paris-based firm", ["NEW YORK", "Paris"]),
        ("🙂 In " + unicodedata.normalize("NFD", "Besançon."), [unicodedata.normalize("NFD", "Besançon")]),
        ("We heard the Kettles, or Kettle Boys, and the kettles.", ["the Kettles", "Kettle Boys"]),
        ("Yes, a Jaguar met Tarn Owls.", ["Tarn Owls"]),
        ("Two geese and some birds of prey. Goose!", ["geese", "birds of prey", "Goose"]),
        ("He owes the Bank of Paris.", []),
        ("Ask Paris Whitlock or Mary York.", []),
        ("Visit Paris, Ohio or Paris.", ["Paris, Ohio", "Paris"]),
        ("Bath time is over in Bath.", ["Bath"]),
        ("", []),
    ],
)
def test_what_is_marked(world, text, found):
    tags = world.tagger(["city", "band", "bird"])(text)
    assert [tag.text for tag in tags] == found
    assert [text[tag.start : tag.end] for tag in tags] == found


def test_a_tag_has_its_document_its_term_and_a_row_for_each_type(world):
    city, capital = world.tag({"a": "No.", "b": "In Paris."}, ["capital", "city"])
    assert [tuple(row)[:-1] for row in (city, capital)] == [
        ("b", 3, 8, "Paris", "Paris", it) for it in ("city", "capital")
    ]
    assert 0.7 < city.confidence < 0.9
    assert capital.confidence == pytest.approx(city.confidence * 0.7 / 0.9, abs=1e-3)
    assert not world.tag(["In Paris."], "capital", min_confidence=0.8)


def test_ambiguous_names_and_lower_case_are_marked_when_asked(world):
    assert world.tag(["I like Jaguar."], "band", ambiguous=True).column("term") == ["Jaguar (band)"]
    assert world.tag(["In Paris."], "city", ambiguous=True).column("term") == ["Paris"]
    assert world.tag(["hotels in new york"], "city", ignore_case=True).column("term") == ["New York"]


NEWS = [
    ("Odile Marsden", "is-a", "person"),
    ("Tarvin, Ohio", "is-a", "city"),
    ("Tarvin, Ohio", "located-in", "Ohio"),
    ("Danish", "is-a", "person"),
    ("Velcor Holdings Inc.", "is-a", "company"),
    ("T. K. Ambrose", "is-a", "person"),
    ("Anne-Lise Brun", "is-a", "person"),
    ("Kim's Corner", "is-a", "company"),
    ("Zentrix", "is-a", "company"),
    *((name, "is-a", "gear") for name in ("SSD", "USB hub", "adze", "jackknife", "net", "O-", "O+")),
]


@pytest.mark.parametrize(
    ("text", "found"),
    [
        ("Odile Marsden spoke. Later, Ms Marsden left with Peter Marsden.", ["Odile Marsden", "Marsden"]),
        ("Marsden spoke.", []),
        ("Mr Tarvin met Danish farmers.", []),
        ("He left Velcor Holdings, Inc. for Velcor Holdings Inc", ["Velcor Holdings, Inc.", "Velcor Holdings Inc"]),
        ("by T K Ambrose and _Anne\u2011Lise Brun_", ["T K Ambrose", "Anne\u2011Lise Brun"]),
        ("at KIM'S CORNER, Zentrix'll win, says Zentrix²", ["KIM'S CORNER", "Zentrix", "Zentrix"]),
        ("two SSDs, USB hubs, adzes and jackknives", ["SSDs", "USB hubs", "adzes", "jackknives"]),
        ("a net-zero plan for group O, not O- or O+", ["O-", "O+"]),
    ],
)
def test_a_mention_is_weighed_by_how_and_where_it_is_written(graph_of, text, found):
    tagger = graph_of(NEWS, common={"SSD", "USB hub"}).tagger(["person", "city", "company", "gear"])
    assert [tag.text for tag in tagger(text)] == found


def test_the_place_that_a_town_lies_in_speaks_for_it(graph_of):
    tagger = graph_of(NEWS).tagger("city", ambiguous=True)
    alone, placed, surname = (
        tagger(text)[-1].confidence
        for text in ("We met Tarvin.", "Ohio has a mill in Tarvin.", "Al Tarvin came. Tarvin left.")
    )
    assert surname < alone < placed


TOWNS = [
    *((town, "is-a", "city") for town in ("Selby", "Selby, Ohio", "Tarvin", "Orsk")),
    ("Selby", "located-in", "England"),
    ("Selby, Ohio", "located-in", "Ohio"),
    ("Tarvin, Orsk", "is-a", "village"),
]


@pytest.mark.parametrize(
    ("text", "terms"),
    [
        ("A mill in Selby.", ["Selby"]),
        ("A mill in Selby, OH.", ["Selby, Ohio"]),
        ("A mill in Selby, WA.", []),
        ("Mills in Tarvin, Orsk and Selby.", ["Tarvin", "Orsk", "Selby"]),
    ],
)
def test_what_follows_a_town_tells_which_it_is(graph_of, text, terms):
    tagger = graph_of(TOWNS).tagger("city")
    assert [tag.term for tag in tagger(text)] == terms


def test_a_tagger_can_be_pickled(world):
    tagger = world.tagger("city")
    assert pickle.loads(pickle.dumps(tagger))("In York.") == tagger("In York.") != []


def test_a_type_is_needed_and_has_to_exist(world):
    with pytest.raises(InputError, match="--type"):
        world.tagger([])
    with pytest.raises(UnknownTermError):
        world.tagger("spaceship")


def pipeline(world, **config):
    nlp = spacy.blank("en")
    nlp.add_pipe("entailgraph", config={"store": world.store.address, "types": ["city", "capital"], **config})
    return nlp


def test_the_spacy_component_sets_entities_and_spans(world):
    doc = pipeline(world)("From New York to Paris, by www.York.org.")
    tags = world.tagger(["city", "capital"])("From New York to Paris,")
    assert [(ent.text, ent.label_, ent.kb_id_, ent._.confidence) for ent in doc.ents] == [
        ("New York", "city", "New York", tags[0].confidence),
        ("Paris", "city", "Paris", tags[1].confidence),
    ]
    assert [span.label_ for span in doc.spans["entailgraph"]] == ["city", "city", "capital"]
    assert doc.spans["entailgraph"].attrs["scores"] == [tag.confidence for tag in tags]
    assert doc[3:5].as_doc().ents[0]._.confidence == tags[1].confidence


@pytest.mark.parametrize(("overwrite", "labels"), [(False, ["GPE", "city"]), (True, ["city", "city"])])
def test_the_component_leaves_other_entities_unless_told(world, overwrite, labels):
    nlp = pipeline(world, overwrite_ents=overwrite)
    doc = nlp.make_doc("From New York to Paris")
    doc.ents = [Span(doc, 2, 3, "GPE")]
    assert [ent.label_ for ent in nlp(doc).ents] == labels


def test_the_confidence_comes_back_from_other_processes(world):
    Span.set_extension("confidence", default=None, force=True)
    Span.remove_extension("confidence")
    nlp = pipeline(world)
    assert Span.has_extension("confidence")  # although this process tags nothing
    made_elsewhere = pickle.loads(pickle.dumps(nlp.get_pipe("entailgraph")))(nlp.make_doc("In York."))
    assert (
        Doc(nlp.vocab).from_bytes(made_elsewhere.to_bytes()).ents[0]._.confidence
        == world.tag(["In York."], "city")[0].confidence
    )


def test_a_pipeline_can_be_saved_and_loaded(world, tmp_path):
    nlp = pipeline(world)
    nlp.to_disk(tmp_path / "model")
    assert spacy.load(tmp_path / "model")("In York.").ents[0].text == "York"


def test_a_doubtful_name_is_of_the_type_that_it_is_listed_with(graph_of):
    rules = [("Norvex Holdings", "is-a", "company"), ("Ouzel (company)", "is-a", "company"), ("Ouzel", "is-a", "river")]
    rules += [(f"Village {number}", "located-in", "Ouzel") for number in range(60)]
    tagger = graph_of(rules).tagger("company")
    assert [tag.term for tag in tagger("Norvex Holdings and Ouzel opened offices.")][1:] == ["Ouzel (company)"]
    assert not tagger("We rowed on Ouzel all day.")
    assert len(tagger("Norvex Holdings and Ouzel Rowing Club met.")) == 1


def test_a_town_before_the_name_of_another_region_is_a_namesake(graph_of):
    rules = [("Orrel", "is-a", "city"), ("Orrel", "located-in", "Norland")]
    rules += [(f"{town}, Dakara", "located-in", "Dakara") for town in ("Ash", "Birch", "Cedar")]
    tagger = graph_of(rules).tagger("city")
    texts = ["She lives in Orrel, Norland now.", "She lives in Orrel, Dakara now.", "She saw Orrel, Dakara and more."]
    assert [len(tagger(text)) for text in texts] == [1, 0, 1]
