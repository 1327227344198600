"""Senses, relations and the steps between types: each way in which a chain can drift."""

import pytest
from small_wikis import build_glossary, build_wiki, entailed, members, rules, write_glossary, write_rows, write_wiki

import entailgraph

PAGES = {
    "Henry Gibson": "'''Henry Gibson''' (1935–2009) was an American [[singer]].",
    "Singer (car)": "'''Singer''' was a British car brand.",
    "Adolphe Thiers": "'''Adolphe Thiers''' (1797–1877) was a French president.",
    "Germany": "'''Germany''' is a country in Europe. It has a [[President of Germany|president]].",
    "President of Germany": "The '''President of Germany''' is the head of state of Germany.",
    "Paris": "'''Paris''' is a city in France.",
    "Paris Hilton": "'''Paris Hilton''' (born 1981) is a socialite. Her fans call her [[Paris Hilton|Paris]].",
    "Dallas Road": "'''Dallas Road''' is a street in Paris, Texas.",
    "Paris (mythology)": "'''Paris''' is a prince in the Iliad.",
    "City (newspaper)": "'''''City''''' is a newspaper in Rochester.",
    "Club": "A '''club''' is a weapon made of wood.",
    "Sports club": "A '''sports club''' is an organization for athletes.",
    "Torino F.C.": "'''Torino F.C.''' is an Italian [[sports club|club]].",
    "Shillelagh": "A '''shillelagh''' is a [[club]] from Ireland.",
    "Taylor County": "'''Taylor County''' is a county in Texas.",
    "County": "A '''county''' is the name for a piece of land.",
    "Scream 3": "'''''Scream 3''''' is a 2000 American horror movie.",
    "Jaws": "'''''Jaws''''' is a 1975 film.",
    "Film": "A '''film''', or '''movie''', is a type of visual communication.",
    "John Ford": "'''John Ford''' (1894–1973) was an American movie director.",
    "Agnès Varda": "'''Agnès Varda''' (1928–2019) was a French film director.",
    "Communication": "'''Communication''' is the exchange of information.",
    "Gro Harlem Brundtland": "'''Gro Harlem Brundtland''' (born 1939) is a Norwegian politician.",
    "Politician": "A '''politician''' is a person who seeks office.",
    "Politition": "#REDIRECT [[Politician]]",
    "Don Bradman": "'''Don Bradman''' (1908–2001) was an Australian cricketer.",
    "Cricketer": "#REDIRECT [[Cricket]]",
    "Cricket": "'''Cricket''' is a sport. Many people play cricket.",
    "Secretariat": "'''Secretariat''' (foaled 1970) was an American racehorse.",
    "Racehorse": "#REDIRECT [[Horse racing]]",
    "Horse racing": "'''Horse racing''' is a sport.",
    "Car": "A '''car''' is a vehicle with four wheels.",
    "Automobile": "#REDIRECT [[Car]]",
    "Bumper": "#REDIRECT [[Car#Body]]",
    "Motorcar": "#REDIRECT [[Automobile]]",
    "Loop": "#REDIRECT [[Circle]]",
    "Circle": "#REDIRECT [[Loop]]",
    "Fiat 500": "The '''Fiat 500''' is an automobile.",
    "Ford Fiesta": "The '''Ford Fiesta''' is a car.",
    "Meryl Streep": "'''Meryl Streep''' (born 1949) is an American actress.",
    "Tom Hanks": "'''Tom Hanks''' (born 1956) is an American actor.",
    "Actor": "An '''actor''', or '''actress''', is a person who plays a part.",
    "Actress": "#REDIRECT [[Actor]]",
    "Lion": "A '''lion''' is a large cat.",
    "Sea lion": "A '''sea lion''' is a marine mammal.",
    "Steller sea lion": "The '''Steller sea lion''' is a large sea lion.",
    "Nirvana (band)": "'''Nirvana''' was an American rock band.",
    "Xavi": "'''Xavi''' (born 1980) is a Spanish midfielder.",
    "Midfielder": "A '''midfielder''' is a position in football.",
    "Otto I": "'''Otto I''' (912–973) was a Holy Roman emperor.",
    "Nero": "'''Nero''' (37–68) was a Roman emperor.",
    "Television": "'''Television''' ('''TV''') is a medium for moving pictures.",
    "Ann Orr": "'''Ann Orr''' (born 1950) is a TV and radio presenter.",
    "Table tennis": "'''Table tennis''' is a racket sport derived from tennis.",
    "Ma Lin": "'''Ma Lin''' (born 1980) is a table tennis player.",
    "Bea Ruiz": "'''Bea Ruiz''' (born 1981) is a tennis player.",
    "Rock": "A '''rock''' is a stone.",
    "Stone": "A '''stone''' is a rock.",
    "American Airlines": "'''American Airlines''' is an airline in the United States.",
    "AA": "#REDIRECT [[American Airlines]]",
    "Aa.com.br": "#REDIRECT [[American Airlines]]",
    "Amercan Airlines": "#REDIRECT [[American Airlines]]",
    "History of American Airlines": "#REDIRECT [[American Airlines]]",
}


@pytest.fixture(scope="module")
def kb(tmp_path_factory):
    with build_wiki(tmp_path_factory.mktemp("drift"), PAGES) as built:
        yield built


@pytest.mark.parametrize(
    ("term", "right", "wrong"),
    [
        ("Henry Gibson", "singer", {"Singer (car)", "brand"}),
        ("Adolphe Thiers", "president", {"President of Germany", "Germany"}),
        ("Paris", "city", {"City (newspaper)", "newspaper", "Paris Hilton"}),
        ("Dallas Road", "street", {"Paris", "France"}),
        ("Torino F.C.", "organization", {"Club", "weapon"}),
        ("Shillelagh", "weapon", {"organization"}),
        ("Taylor County", "County", {"name"}),
        ("Scream 3", "Film", {"Communication", "visual communication", "exchange"}),
        ("Gro Harlem Brundtland", "Politician", {"Politition"}),
        ("Don Bradman", "Cricket", {"sport"}),
        ("Secretariat", "racehorse", {"sport", "person"}),
        ("Tom Hanks", "Actor", {"actress"}),
        ("Meryl Streep", "Actor", set()),
        ("Steller sea lion", "mammal", {"Lion", "cat"}),
        ("Otto I", "emperor", {"Roman emperor"}),
        ("Ann Orr", "presenter", {"medium"}),
        ("TV", "medium", set()),
        ("Ma Lin", "player", {"tennis player"}),
        ("Xavi", "Midfielder", {"position"}),
    ],
)
def test_chains_do_not_drift(kb, term, right, wrong):
    found = entailed(kb, term)
    assert right in found
    assert not wrong & set(found)


def test_redirects_are_typed_by_their_sides(kb):
    relations = {(lhs, rhs): relation for lhs, rhs, relation in rules(kb)}
    assert relations["automobile", "Car"] == relations["Car", "automobile"] == "same-as"
    assert relations["cricketer", "Cricket"] == "field"
    assert relations["racehorse", "Horse racing"] == relations["Bumper", "Car"] == "refers-to"
    assert relations["Motorcar", "Car"] == "names"
    assert not {"Loop", "Circle"} & {lhs for lhs, _ in relations}


def test_synonyms_share_their_members(kb):
    assert members(kb, "car") == members(kb, "automobiles") == {"Fiat 500", "Ford Fiesta"}
    assert members(kb, "movie") == members(kb, "film") == {"Jaws", "Scream 3"}
    assert members(kb, "film director") == {"John Ford", "Agnès Varda"}
    assert members(kb, "American film director") == {"John Ford"}


def test_a_phrase_is_a_kind_of_itself_less_a_modifier(kb):
    stored = rules(kb)
    for step in [("American rock band", "rock band", "is-a"), ("rock band", "band", "is-a")]:
        assert (stored[step]["methods"], stored[step]["weight"]) == (["head"], 1)


def test_a_cycle_is_broken_and_counted(kb):
    assert len({("Rock", "Stone", "is-a"), ("Stone", "Rock", "is-a")} & set(rules(kb))) == 1
    assert [row.count for row in kb.stats() if "cycle" in row.name] == [1]


def test_only_real_names_are_shown_as_aliases(kb):
    assert [row.aliases for row in kb.members("airline")] == [["AA"]]
    assert "airline" in entailed(kb, "Amercan Airlines")


def test_members_choose_the_sense_and_show_who_is_a_person(tmp_path):
    entries = {
        "Club (weapon)": "A club is a weapon, a heavy stick swung in combat.",
        "Club (organization)": "A club is an association whose players compete in a league at their stadium.",
    }
    for number, town in enumerate("Leeds Derby Luton Stoke Wigan Bury Crewe Hull York Bath Ely Rye".split()):
        entries[f"{town} United"] = f"{town} United is a club. It plays in the league at its own stadium."
        entries[f"Lord {town}"] = f"Lord {town} (born {1950 + number}) is an English cricketer."
    entries["Mace"] = "A mace is a club with a heavy head that is swung in combat."
    kb = build_glossary(tmp_path, entries)
    assert "association" in entailed(kb, "Leeds United")
    assert "weapon" not in entailed(kb, "Leeds United", min_confidence=0)
    assert {"weapon", "association"} & set(entailed(kb, "Mace")) == {"weapon"}
    assert rules(kb)["cricketer", "person", "is-a"]["methods"] == ["shared-members"]


WIKI = {"Galaxy": "A '''galaxy''' is a system of stars.", "Lima": "'''Lima''' is a city and a port in Peru."}
ACME = {"Galaxy": "Galaxy is a phone made by Acme.", "Lima": "Lima is a city in Peru."}


def test_two_definitions_merge_or_become_two_senses(tmp_path):
    sources = [write_wiki(tmp_path / "wiki.xml", WIKI), write_glossary(tmp_path / "acme.jsonl", ACME)]
    kb = entailgraph.build(sources, tmp_path / "store")
    stored = rules(kb)
    assert stored["Lima", "city", "is-a"]["certainty"] == 1 > stored["Lima", "port", "is-a"]["certainty"]
    assert "phone" not in entailed(kb, "Galaxy", min_confidence=0)
    assert members(kb, "phone") == {"Galaxy (phone)"}


def test_two_titles_for_one_film_are_one_member(tmp_path):
    film = "Red Tide is a 1961 Danish horror {} directed by Eva Holm. It stars Jens Bork, and is set in Skagen."
    larger = {"Red Tide (1961 film)": film.format("film"), "Red Tide (novel)": "Red Tide is a 1999 novel by Al Ray."}
    smaller = {"Red Tide (1961 movie)": film.format("movie")}
    sources = [write_glossary(tmp_path / "a.jsonl", larger), write_glossary(tmp_path / "b.jsonl", smaller)]
    kb = entailgraph.build(sources, tmp_path / "store")
    assert members(kb, "movie") == members(kb, "film") == {"Red Tide (1961 film)"}
    assert "film" in entailed(kb, "Red Tide (1961 movie)")
    assert members(kb, "novel") == {"Red Tide (novel)"}


def test_encyclopedias_that_agree_keep_one_term_for_two_wordings_of_a_definition(tmp_path):
    towns = {f"Town {number}": f"Town {number} is a town in Peru." for number in range(25)}
    one = {"Catapult": "A catapult is a ballistic device.", "Al Ray": "Al Ray (1883–1947) was an Irish politician."}
    other = {"Catapult": "A catapult is a machine.", "Al Ray": "Al Ray (1748–1832) was a French painter."}
    sources = [write_glossary(tmp_path / "a.jsonl", towns | one), write_glossary(tmp_path / "b.jsonl", towns | other)]
    kb = entailgraph.build(sources, tmp_path / "store")
    assert members(kb, "device") == members(kb, "machine") == {"Catapult"}
    assert members(kb, "painter").isdisjoint(members(kb, "politician"))


def test_a_qualifier_sets_a_whole_source_apart_and_is_preferred(tmp_path):
    kb = build_wiki(tmp_path, WIKI)
    kb.add([write_glossary(tmp_path / "acme.jsonl", ACME)], qualifier="acme")
    assert members(kb, "city") == {"Lima", "Lima (acme)"}
    assert "phone" in entailed(kb, "galaxy")


def test_an_added_source_links_to_old_articles_and_defines_old_words(tmp_path):
    kb = build_glossary(tmp_path, {"HMS Belfast": "HMS Belfast is a cruiser.", "Ship": "A ship is a vehicle."})
    kb.add([write_glossary(tmp_path / "more.jsonl", {"Cruiser": "A cruiser is a ship."})])
    assert "cruiser" not in {rhs for _, rhs, _ in rules(kb)}
    assert {"Ship", "vehicle"} <= set(entailed(kb, "HMS Belfast"))


def test_an_entry_that_says_nothing_yields_to_a_redirect(tmp_path):
    pages = {"Write-ahead log": "A '''write-ahead log''' is a journal.", "WAL": "#REDIRECT [[Write-ahead log]]"}
    (tmp_path / "acronyms.csv").write_text("term,definition\nWAL,Write-Ahead Log\nHeap,A heap is a table.\n")
    kb = entailgraph.build([write_wiki(tmp_path / "wiki.xml", pages), tmp_path / "acronyms.csv"], tmp_path / "store")
    assert "journal" in entailed(kb, "WAL")


def test_manual_rules_have_the_last_word(tmp_path):
    corrections = [
        {"lhs": "lima", "rhs": "ports", "weight": 0},
        {"lhs": "Lima", "rhs": "city", "weight": 0.6},
        {"lhs": "the Thing", "rhs": "thing"},
        {"lhs": "Lima", "rhs": "Galaxy", "weight": 0},
    ]
    sources = [write_wiki(tmp_path / "wiki.xml", WIKI), write_rows(tmp_path / "fixes.jsonl", corrections)]
    kb = entailgraph.build(sources, tmp_path / "store")
    stored = rules(kb)
    assert "port" not in entailed(kb, "Lima", min_confidence=0)
    assert (stored["Lima", "city", "is-a"]["weight"], stored["Lima", "city", "is-a"]["methods"]) == (0.6, ["manual"])
    assert stored["the Thing", "thing", "is-a"]["weight"] == 1
    assert [row.count for row in kb.stats() if "matched nothing" in row.name] == [1]


@pytest.mark.parametrize("extension", ["parquet", "csv", "tsv"])
def test_an_export_builds_the_same_rules_and_members(kb, tmp_path, extension):
    kb.export(tmp_path / f"rules.{extension}")
    again = entailgraph.build([tmp_path / f"rules.{extension}"], tmp_path / "store")

    def essence(graph):
        return {edge: (rule["weight"], rule["methods"]) for edge, rule in rules(graph).items()}

    assert essence(again) == essence(kb)
    for kind in ("car", "band", "person"):
        assert members(again, kind) == members(kb, kind)


EVERYDAY = {
    "IWidget": "The iWidget is a smartphone.",
    "Pip": "Pip is an assistant for the iWidget.",
    "Tarn Mine": "Tarn Mine is a zinc and lead mine in Ireland.",
    "Fell hound": "The fell hound is a breed of dog.",
    "Dale terrier": "The Dale terrier is a dog breed.",
    "Minor planet": "A minor planet is an object that is neither a planet nor a comet.",
    "Vesta": "Vesta is a minor planet.",
    "Mars": "Mars is a planet.",
}


@pytest.fixture(scope="module")
def everyday(tmp_path_factory):
    with build_glossary(tmp_path_factory.mktemp("everyday"), EVERYDAY) as built:
        yield built


def test_a_word_does_not_hide_the_article_that_it_spells(everyday):
    assert "smartphone" in entailed(everyday, "iWidget")
    assert "iWidget" not in {rhs for _, rhs, _ in rules(everyday)}


def test_a_conjunct_that_only_modifies_is_no_type(everyday):
    assert {"mine", "zinc"} & set(entailed(everyday, "Tarn Mine")) == {"mine"}


def test_rewordings_of_a_type_share_their_members(everyday):
    assert members(everyday, "dog breed") == members(everyday, "breed of dog") == {"Fell hound", "Dale terrier"}


def test_an_entry_can_deny_its_own_head(everyday):
    assert members(everyday, "planet") == {"Mars"}
