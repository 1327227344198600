"""Each stage of linking alone, on a few rows."""

from contextlib import contextmanager

import pyarrow as pa
import pytest

from entailgraph.commands.demo import DEMO_WIKI
from entailgraph.graph.build.linking import STAGES
from entailgraph.graph.build.linking.decisions import DECISIONS, load_decision
from entailgraph.graph.build.linking.workspace import LinkingWorkspace
from entailgraph.graph.build.stages import stage_named
from entailgraph.graph.certainty import DOUBTED
from entailgraph.graph.database import scratch_database
from entailgraph.graph.profiles import load_profile
from entailgraph.graph.word_vectors import topics
from entailgraph.loaders.pipeline import load


@pytest.fixture(scope="module")
def work(tmp_path_factory):
    """The demo, linked with every table kept, and the evidence as tables that a test can fill."""
    with scratch_database(workers=1) as database:
        work = LinkingWorkspace(database, load([DEMO_WIKI], tmp_path_factory.mktemp("demo")), load_profile(), {})
        work.rows("CREATE TABLE copy AS FROM pages; DROP VIEW pages; ALTER TABLE copy RENAME TO pages")
        for stage in STAGES:
            work.run(stage)
        yield work


@contextmanager
def alone(work, stage):
    """Leaves of the stages' tables only those that this one says it reads."""
    work.rows("BEGIN")
    try:
        work.drop({table for name in STAGES for table in stage_named(name).writes} - set(stage.reads))
        yield
    finally:
        work.rows("ROLLBACK")


@pytest.fixture
def run(work):
    """Runs a stage on these rows, with its other inputs empty, and gives the rows of a query."""

    def run(name, query, **inputs):
        stage = stage_named(f"linking/{name}")
        with alone(work, stage):
            for table in {table for other in STAGES for table in stage_named(other).writes} & {*stage.reads} | {
                *inputs
            }:
                work.rows(f"DELETE FROM {table}")
            for table, rows in inputs.items():
                columns = dict.fromkeys(column for row in rows for column in row)
                work.database.register("given", pa.table({name: [row.get(name) for row in rows] for name in columns}))
                work.rows(f"INSERT INTO {table} BY NAME FROM given")
            work.run(stage.name)
            return set(work.rows(query))

    return run


def rows(columns, *values, **alike):
    return [dict(zip(columns.split(), row, strict=True)) | alike for row in values]


@pytest.mark.parametrize("name", STAGES)
def test_a_stage_needs_only_what_it_declares_and_changes_none_of_it(work, name):
    def contents(tables):
        return [work.rows(f"SELECT count(*), sum(hash(row)) FROM {table} AS row") for table in tables]

    stage = stage_named(name)
    before = contents([*stage.reads, *stage.writes])
    with alone(work, stage):
        work.run(name)
        assert contents(stage.reads) == before[: len(stage.reads)]
        assert [count for ((count, _),) in contents(stage.writes)] == [n for ((n, _),) in before[len(stage.reads) :]]


@pytest.mark.parametrize("name", DECISIONS)
def test_a_model_weighs_only_features_that_linking_makes(work, name):
    assert load_decision(name).linear.weights.keys() <= set(work.database.table(f"{name}_feature").columns)


SOURCES = rows("source name is_small size", (1, "large", False, 1.0), (2, "other", False, 0.5))


def pages(*entries):
    return [
        {"title": "Orion", "kind": "entry", "source": source, "definition": text, "context": text, "named": named}
        for source, text, named in entries
    ]


def typed(*types):
    return {
        "entry_rule": rows("source rhs", *types, lhs="Orion", relation="is-a", method="be-complement"),
        "phrase": [{"phrase": kind, "head": kind, "key": kind} for kind in {kind for _, kind in types}],
    }


HUNTER, PHONE = "Orion is a hunter of legend.", "Orion is a phone with a camera."


def test_the_larger_source_keeps_a_title_that_means_two_things(run):
    given = {"pages": pages(("other", PHONE, True), ("large", HUNTER, True)), **typed((1, "hunter"), (2, "phone"))}
    query = "SELECT name, definition FROM entry"
    assert run("meanings", query, source=SOURCES, **given) == {("Orion", HUNTER), ("Orion (phone)", PHONE)}


def test_a_name_never_passes_to_another_meaning(run, work):
    given = {"pages": pages(("other", PHONE, True), ("large", HUNTER, True)), **typed((1, "hunter"), (2, "phone"))}
    held = rows("name kind definition", ("Orion", "article", PHONE))
    found = run("meanings", "SELECT name, definition FROM entry", source=SOURCES, previous_term=held, **given)
    assert found == {("Orion", PHONE), ("Orion (hunter)", HUNTER)}


def test_a_vandals_definition_gives_nothing(run):
    scrawl = "ele morreu ontem e deixou seu filho que mora longe " * 8
    given = {"pages": pages(("large", scrawl, True), ("other", HUNTER, True)), **typed((1, "filho"), (2, "hunter"))}
    assert run("meanings", "SELECT name, definition FROM entry", source=SOURCES, **given) == {("Orion", HUNTER)}


def test_a_title_that_others_write_as_a_name_is_one(run):
    entries = rows("id name named", (1, "Europe", False), (2, "Ulm", True))
    said = rows("lhs rhs named relation", *[("Ulm", "Europe", True, "located-in")] * 10)
    found = run("names", "SELECT name, named FROM article", draft=entries, rule=said)
    assert found == {("Europe", True), ("Ulm", True)}


@pytest.mark.parametrize(
    ("title", "text", "named", "is_name"),
    [
        ("Engineer", "Engineer is a trade. An engineer builds.", True, False),
        ("Hamlet", "Hamlet is a play.", True, True),
        ("Coastal geography", "Coastal geography is the study of shores.", None, False),
        ("Varnholm", "Varnholm was a village in Sweden until 1952.", None, True),
    ],
)
def test_a_name_is_told_from_a_common_noun(run, title, text, named, is_name):
    ((said_to_be, chance),) = run(
        "name_features",
        "SELECT named, chance FROM draft LEFT JOIN by_name_model('name_feature') USING (id)",
        draft=[{"id": 1, "name": title, "definition": text, "context": text, "named": named, "source": 1}],
        source=SOURCES,
        phrase=rows("phrase uses", ("engineer", 50), ("hamlet", 50)),
    )
    assert (said_to_be if chance is None else chance > 0.5) == is_name


def test_a_use_is_on_the_topic_of_its_words_other_uses_or_not(run):
    texts = ["guitar drums album", "singer albums concert", "bass guitar tour", "wavelength frequency radiation"]
    found = run(
        "usage",
        "SELECT arg_min(id, topic_fit), min(topic_fit) < 0.3 FROM usage_fit",
        noun_mention=rows("id", *zip(range(4), strict=True), key="band", head="band", relation="is-a"),
        gist=rows("id words", *((place, f"band {text}") for place, text in enumerate(texts))),
    )
    assert found == {(3, True)}


def test_samples_of_members_do_not_depend_on_the_numbers_of_articles(run):
    def topic(first):
        names = {first + number: f"Thing {number}" for number in range(100)}
        words = "river music engine church protein football".split()
        return run(
            "usage",
            "SELECT members_topic FROM usage",
            noun_mention=rows("id lhs", *names.items(), key="thing", head="thing", relation="is-a"),
            gist=rows("id words", *((number, words[(number - first) % len(words)]) for number in names)),
        )

    assert topic(0) == topic(1)


FITTING = {"only_sense": True, "shared_words": 2.0, "sense_fits_members": 0.5, "on_its_topic": 0.7}


@pytest.mark.parametrize(
    ("features", "is_meant"),
    [
        (FITTING | {"members_are_on_its_topic": 0.8}, True),
        ({"linked_here": True}, True),
        ({"another_sense_fits_members": 0.5, "name_under_mass_noun": True}, False),
        (FITTING | {"person_and_thing": True}, False),
    ],
)
def test_a_use_means_the_sense_that_fits_it(run, features, is_meant):
    option = {"id": 1, "key": "club", "sense": "Club", "plain_title": True, **features}
    assert run("choices", "SELECT likelihood > 0.5 FROM chosen", sense_feature=[option]) == {(is_meant,)}


@pytest.mark.parametrize(
    ("features", "term"),
    [
        ({"types_mean_it": 1.0}, "Club"),
        ({"types_mean_it": 0.3, "it_is_mostly_another_type": 0.1, "mentions_are_on_its_topic": 0.8}, "Club"),
        ({"types_mean_it": 0.1, "it_is_mostly_another_type": 0.8, "members_would_be_lost": 5.0}, "club"),
    ],
)
def test_an_article_replaces_a_word_only_where_its_uses_mean_it(run, features, term):
    meant = {"key": "club", "sense": "Club"}
    found = run(
        "senses",
        "SELECT term FROM word_term",
        spelling=rows("key head word", ("club", "club", "club")),
        sense=[meant | {"is_plain": True}],
        chosen=[meant | {"id": 1, "likelihood": features["types_mean_it"]}],
        word_feature=[meant | features],
    )
    assert found == {(term,)}


def test_a_type_whose_members_have_life_dates_seems_to_be_of_people(run):
    said = [(number, "admiral", method) for number in range(4) for method in ("be-complement", "life-dates")]
    found = run(
        "tallies",
        "SELECT key, person FROM tallied",
        article=[{"id": number, "name": f"Holder {number}", "named": True, "context": ""} for number in range(4)],
        rule=rows("id rhs method", *said, relation="is-a"),
        phrase=[{"phrase": "admiral", "key": "admiral", "head": "admiral"}],
    )
    assert found == {("admiral", True)}


@pytest.mark.parametrize(
    ("name", "text", "kind", "is_person"),
    [
        ("Admiral", "Admiral is a rank for the officer who commands a fleet.", "rank", True),
        ("Bonobo", "The bonobo is a species of ape. It lives in forests.", "ape", False),
    ],
)
def test_an_entry_is_about_people_or_not_though_its_members_have_life_dates(run, name, text, kind, is_person):
    entry = {"id": 1, "key": name.lower()}
    assert run(
        "person_features",
        "SELECT chance > 0.5 FROM by_person_model('person_feature')",
        article=[entry | {"name": name, "definition": text, "context": text, "named": False}],
        cue=[entry | {"is_plain": True, "is_count_noun": True}],
        typed=[{"id": 1, "key": kind, "head": kind, "method": "be-complement"}],
        tallied=rows("key person dated", (name.lower(), True, 4), (kind, False, 0)),
    ) == {(is_person,)}


def test_a_named_animal_is_no_person(run):
    entries = rows("id key named", (1, "bonobo", False), (2, "kanzi", True))
    found = run(
        "people",
        "SELECT id, person FROM thing",
        article=entries,
        cue=[row | {"is_plain": True, "is_dated": row["named"], "is_personal": row["named"]} for row in entries],
        typed=[{"id": 2, "key": "bonobo", "head": "bonobo", "method": "be-complement"}],
        tallied=[{"key": "bonobo", "head": "bonobo", "person": True, "dated": 1}],
        person_feature=[{"id": 1, "speaks_of_species": True, "impersonal_words": True, "of_a_type_of_things": True}],
    )
    assert found == {(1, False), (2, False)}


USUAL = {"sure_sense": 1.0, "others_are_sure": 1.0, "said_plainly": True, "definition_names_it": True, "long_text": 2.5}
USUAL |= {"on_the_members_topic": 0.7, "members_have_one_topic": 0.6, "members": 3.0}
STOPPED_SHORT = dict.fromkeys(["before_another_word", "before_another_type", "rare_type_before_another"], True)


@pytest.mark.parametrize(
    ("features", "holds"),
    [({}, True), (STOPPED_SHORT | {"on_the_members_topic": 0.1, "usually_before_another_type": 0.5}, False)],
)
def test_a_member_is_doubted_where_the_parse_stopped_short(run, features, holds):
    ((certainty,),) = run(
        "members",
        "SELECT certainty FROM use",
        offered_use=[{"id": 1, "term": "hammer", "relation": "is-a", "certainty": 1.0}],
        member_feature=[{"id": 1, "rhs": "hammer"} | USUAL | features],
    )
    assert certainty > 0.9 if holds else certainty < DOUBTED


def test_a_band_that_is_filed_among_people_is_none(run):
    filed = {"term": "prize winner", "head": "winner", "relation": "is-a", "method": "category", "named": True}
    found = run(
        "members",
        "SELECT lhs, certainty::DOUBLE FROM use",
        offered_use=rows("lhs person", ("Ann Orr", True), ("The Larks", False), certainty=1.0, **filed),
        kind=[{"key": "winner", "person": True}],
    )
    assert found == {("Ann Orr", 1), ("The Larks", DOUBTED)}


def test_the_word_after_a_type_shows_that_its_phrase_goes_on(run):
    texts = ["Ann Lee is a hammer thrower.", "The maul is a hammer used on stakes."]
    hammer = dict.fromkeys(["term", "key", "head"], "hammer")
    assert run(
        "member_features",
        "SELECT id, before_another_type FROM member_feature",
        offered_use=rows("id", (0,), (1,), **hammer, relation="is-a", source=1, named=False, certainty=1.0),
        usage_fit=rows("id", (0,), (1,), key="hammer"),
        usage=[{"key": "hammer"}],
        article=rows("id context", *enumerate(texts)),
        thing=rows("id", (0,), (1,)),
        kind=[{"key": "thrower", "head": "thrower", "instances": 5}],
        source=SOURCES,
    ) == {(0, True), (1, False)}


def test_two_titles_are_one_thing_only_where_their_texts_agree(run):
    texts = {
        "Tarn": "Tarn is a port city on the coast of Westmark, in the county of Hale, founded in 1203.",
        "Tarn, Westmark": "Tarn is a coastal city and port of Westmark. It lies in Hale, and dates from 1203.",
        "Tarn, Ohio": "Tarn is a village in Ohio.",
    }
    entries = [
        {"id": number, "name": name, "context": text, "source": min(number, 1), "named": True, "person": False}
        for number, (name, text) in enumerate(texts.items())
    ]
    query = "SELECT rhs FROM by_twin_model('twin_feature') WHERE chance >= chance_to_infer()"
    found = run(
        "twin_features",
        query,
        name_rule=rows("rhs", *zip(list(texts)[1:], strict=True), lhs="Tarn", method="alias"),
        thing=[{column: row[column] for column in row.keys() - {"context"}} for row in entries],
        article=[{column: row[column] for column in row.keys() - {"person"}} for row in entries],
        gist=rows("id words", (0, "port city coast"), (1, "coastal city port"), (2, "village")),
        typed=rows("id head", (0, "city"), (1, "city"), (2, "village")),
    )
    assert found == {("Tarn, Westmark",)}


def step_certainty(run, **features):
    step = {"lhs": "A", "rhs": "B"}
    plain = dict.fromkeys(["is_beyond_checking", "is_description", "type_of_types", "unreal_members"], False)
    plain["sure_sense"] = 1.0
    ((certainty, grounds),) = run(
        "steps",
        "SELECT DISTINCT certainty, grounds FROM noun_edge",
        stated_step=[step | {"method": "be-complement", "certainty": 1.0}],
        step_feature=[step | plain | features],
    )
    return certainty, grounds


ALIKE = {"members_can_be_compared": True, "members_are_alike": 0.8, "members_words_are_covered": 0.8}
ALIKE |= {"members_on_one_topic": 0.9, "entries_on_one_topic": 0.7, "other_kinds_under_it": 2.0, "members": 2.0}


@pytest.mark.parametrize(
    ("features", "holds"),
    [
        (ALIKE | {"shares_its_kind": 1.0, "said_plainly": True}, True),
        (ALIKE | {"type_of_types": True, "count_noun": True}, False),
        (ALIKE | {"unreal_members": True}, False),
        (ALIKE | {"is_description": True}, False),
        ({"members_can_be_compared": True, "places_among_things": 1.0, "usually_followed_by_of": 0.8}, False),
        ({"is_beyond_checking": True, "usually_followed_by_of": 0.8}, True),
        ({"is_beyond_checking": True, "vague_type": True}, False),
        ({"is_beyond_checking": True, "kind_of_a_mass_noun": True}, False),
    ],
)
def test_a_step_holds_where_it_carries_over_to_the_members(run, features, holds):
    certainty, _ = step_certainty(run, **features)
    assert certainty > 0.9 if holds else certainty <= DOUBTED


def test_a_doubted_step_says_why(run):
    assert "- people and things" in step_certainty(run, people_and_things=1.0, other_kinds_under_it=2.0)[1]


def test_a_phrase_is_not_of_a_word_whose_members_are_of_another_sort(run):
    types = rows(
        "term members place_share named_share",
        ("chain", 100, 0.0, 1.0),
        ("island chain", 9, 1.0, 1.0),
        ("hotel chain", 9, 0.0, 1.0),
    )
    heads = rows("lhs", ("island chain",), ("hotel chain",), rhs="chain", certainty=1.0)
    found = run("steps", "SELECT lhs, certainty::DOUBLE FROM head_step", type=types, head_edge=heads)
    assert found == {("island chain", DOUBTED), ("hotel chain", 1)}


@pytest.mark.parametrize(
    ("back", "joined"),
    [
        ({}, {("a", "b", "same-as"), ("b", "a", "same-as")}),
        ({"to_a_rare_word": True}, {("a", "b", "is-a")}),
        ({"adds_gender": True}, {("a", "b", "is-a")}),
    ],
)
def test_two_words_are_one_where_the_step_holds_both_ways(run, back, joined):
    sure = {"spelling_variant": True, "several_pointers": True, "alias_and_redirect": True}
    sure |= {"names_on_one_topic": 0.9, "clues": ["redirect"]}
    pairs = [{"lhs": "a", "rhs": "b"} | sure, {"lhs": "b", "rhs": "a"} | sure | back]
    assert run("joins", "SELECT lhs, rhs, relation FROM join_edge", pointer_feature=pairs) == joined


def test_words_tell_a_broad_kind(run):
    words = [("side", f"members: {stem}", 0.7) for stem in "play leagu compet stadium team club season found".split()]
    features = rows("term feature value", *words, ("side", "names", 1.0))
    topic = topics(["plays league competes stadium home season founded division"])[0].tolist()
    query = "SELECT kind FROM kind_chance WHERE chance > 0.5"
    about = [{"term": "side", "members_topic": topic, "members_count": 1.0}]
    found = run("kind_chances", query, kind_feature=features, kind_topic=about)
    assert {("organization",)} <= found <= {("organization",), ("sports team",)}


def test_a_broad_kind_is_given_where_no_type_leads_there(run):
    nouns = ("team", "football team", "body")
    found = run(
        "broad_kinds",
        "SELECT lhs, rhs FROM kind_edge",
        kind_chance=[{"term": term, "kind": "organization", "chance": 0.95} for term in nouns],
        kind_feature=[{"term": term, "feature": "names", "value": 1.0} for term in nouns],
        type=rows("term", ("organization",), ("team",), ("football team",), is_crossroads=False, person_share=0.0)
        + rows("term is_crossroads person_share", ("body", True, 0.0)),
        head_step=rows("lhs rhs certainty", ("football team", "team", 1.0)),
    )
    assert found == {("team", "organization")}


def test_initials_stand_for_the_name_that_is_said_most(run):
    names = ("United Kingdom", "Upper Kama")
    found = run(
        "aliases",
        "SELECT lhs, rhs FROM alias",
        article=[{"name": name, "key": name.lower(), "named": True} for name in names],
        prominence=rows("name mentions", ("UK", 20), (names[0], 500), (names[1], 2)),
    )
    assert found == {("UK", "United Kingdom")}


def test_a_little_known_place_must_agree_with_the_others(run):
    places = ("Crawford", "Arkansas")
    found = run(
        "places",
        "SELECT rhs, certainty::DOUBLE FROM name_edge",
        name_mention=[
            {"id": 1, "lhs": "Van", "rhs": name, "spelling": name, "is_guess": name == "Crawford"}
            | {"relation": "located-in", "method": "opening", "certainty": 1.0}
            for name in places
        ],
        thing=rows("id name", (1, "Van"), (2, places[0]), (3, places[1]), place=True, named=True, is_defined=True),
        article=rows("name context", ("Crawford", "Crawford is a town in Texas.")),
    )
    assert found == {("Crawford", DOUBTED), ("Arkansas", 1)}


def test_a_guessed_place_lies_in_the_country_of_the_better_known_one(run):
    steps = [(1, "Elm", "Perth"), (1, "Elm", "Ontario"), (2, "Perth", "Australia"), (3, "Ontario", "Canada")]
    found = run(
        "places",
        "SELECT rhs, certainty::DOUBLE FROM name_edge WHERE lhs = 'Elm'",
        name_mention=rows("id lhs rhs", *steps, is_guess=True, relation="located-in", method="opening", certainty=1.0),
        thing=rows("id name", (1, "Elm"), (2, "Perth"), (3, "Ontario"), place=True, named=True, is_defined=True),
        prominence=rows("name mentions", ("Perth", 100), ("Ontario", 900)),
    )
    assert found == {("Perth", DOUBTED), ("Ontario", 1)}


def test_a_year_lies_in_its_decade_and_century(run):
    times = rows("rhs relation", ("1994", "time"), ("44 BC", "died-in"), ("2000s", "time"), ("Ulm", "born-in"))
    assert run("calendar", "SELECT lhs, rhs FROM time_edge", name_edge=times) == {
        ("1994", "1990s"),
        ("1990s", "20th century"),
        ("44 BC", "1st century BC"),
        ("2000s", "21st century"),
    }


def test_people_are_of_no_type_of_things(run):
    types = rows("term person_share", ("Monarch", 1.0), ("Monarchy", 0.0), ("ruler", 1.0), members=20, named_share=1.0)
    steps = rows("rhs", ("Monarchy",), ("ruler",), lhs="Monarch", relation="is-a", method="redirect", certainty=0.9)
    assert run("merging", "SELECT rhs FROM final WHERE certainty > doubted()", type=types, join_edge=steps) == {
        ("ruler",)
    }


def test_a_rank_does_not_pass_to_the_members_of_a_joined_type(run):
    types = [("ray-finned fish", "fish"), ("class", "class"), ("fish", "fish")]
    sure = {"certainty": 1.0, "method": "be-complement", "relation": "is-a"}
    assert run(
        "merging",
        "SELECT lhs, rhs FROM final WHERE relation = 'is-a' AND certainty > doubted()",
        type=[{"term": term, "head": head, "members": 26} for term, head in types],
        join_edge=[sure | {"lhs": "ray-finned fish", "rhs": "Actinopterygii", "relation": "same-as"}],
        noun_edge=[
            sure | {"lhs": lhs, "rhs": rhs, "source": 1}
            for lhs, rhs in [("Actinopterygii", "class"), ("Actinopterygii", "fish"), ("Thaliacea", "class")]
        ],
    ) == {("Actinopterygii", "fish"), ("Thaliacea", "class")}


def test_a_step_that_does_not_carry_over_still_defines_the_type(run):
    said = {"lhs": "Jazz", "method": "be-complement", "source": 1}
    assert run(
        "merging",
        "SELECT rhs, relation FROM final WHERE certainty > doubted()",
        type=[{"term": "Jazz"}],
        noun_edge=rows("rhs certainty", ("music genre", 0.3), ("Music", 1.0), **said, relation="is-a"),
        defining_edge=rows("rhs", ("music genre",), ("Music",), **said, relation="defined-as", certainty=1.0),
    ) == {("music genre", "defined-as"), ("Music", "is-a")}


def test_a_name_is_also_known_without_its_accents(run):
    found = run(
        "aliases", "SELECT lhs, rhs FROM alias", article=[{"name": "Besançon", "key": "besançon", "named": True}]
    )
    assert found == {("Besancon", "Besançon")}


def test_the_entry_tells_which_namesake_it_lies_in(run):
    texts = {
        "Hale (Westmark)": "Hale is a state of Westmark.",
        "Hale, Ohio": "Hale is a town in Ohio.",
        "Tarn": "Tarn is a port in Hale, Westmark.",
        "Mill Lane": "Mill Lane is a street of Hale in Ohio.",
        "Orm": "Orm is a farm in Hale.",
    }
    entries = [{"id": number, "name": name} for number, name in enumerate(texts)]
    said = {"spelling": "Hale", "rhs": "Hale", "relation": "located-in", "certainty": 1.0, "stated_certainty": 1.0}
    assert run(
        "namesakes",
        "SELECT id, rhs FROM name_mention",
        guessed_name=rows("id", (2,), (3,), (4,), **said),
        thing=[row | {"named": True, "person": False, "place": True} for row in entries],
        article=[row | {"context": texts[row["name"]]} for row in entries],
    ) == {(2, "Hale (Westmark)"), (3, "Hale, Ohio"), (4, "Hale")}


def test_what_lies_in_a_range_lies_in_none_of_its_countries_for_sure(run):
    steps = [("Vaduz", "Alps"), *(("Alps", country) for country in ("France", "Italy", "Austria"))]
    assert run(
        "places",
        "SELECT lhs FROM name_edge WHERE certainty > doubted()",
        name_mention=rows("lhs rhs", *steps, id=1, relation="located-in", method="opening", certainty=1.0),
        thing=[{"id": 1, "place": True}],
    ) == {("Vaduz",)}


def test_in_a_glossary_a_title_is_a_name_unless_it_is_used_as_a_word(run):
    entries = rows("id name key", (1, "Varn", "varn"), (2, "Dog", "dog"), (3, "Sea lion", "sea lion"))
    assert run(
        "names", "SELECT name FROM article WHERE named", draft=entries, phrase=[{"phrase": "dog", "key": "dog"}]
    ) == {("Varn",)}
