"""What the methods read in one definition, with the real spaCy model."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from entailgraph.graph.evidence import AMBIGUOUS, DISJUNCT, LIST, Page, Rule
from entailgraph.graph.names import key
from entailgraph.graph.plurals import singular
from entailgraph.loaders.english.sentences import sentences
from entailgraph.loaders.entry import Entry
from entailgraph.loaders.methods import extract


def found(title, text="", relation="is-a", **fields):
    rows, _ = extract([Entry(title, text, **fields)])
    return {row.rhs for row in rows if isinstance(row, Rule) and row.relation == relation}


@pytest.mark.parametrize(
    ("title", "text", "types"),
    [
        ("Teal", "A teal is a small duck.", {"small duck", "duck"}),
        ("Oboe", "In music, an oboe is a type of woodwind instrument.", {"woodwind instrument", "instrument"}),
        ("Ketch", "Ketch refers to a sailboat with two masts.", {"sailboat"}),
        ("Ibis", "An ibis is any of several birds with curved bills.", {"bird"}),
        ("Kent", "Kent is one of the counties of England.", {"county"}),
        ("Prussia", "Prussia was, from 1701 to 1918, a kingdom in Europe.", {"kingdom"}),
        ("pip", "a package installer for Python", {"package installer", "installer"}),
        ("Lima", "Capital of Peru", {"capital"}),
        ("Danny", "Danny is a name of a boy.", {"name"}),
        ("Tor", "Tor is the name of a hill.", {"hill"}),
        ("Choir", "A choir is a group of singers.", {"group"}),
        ("Alkane", "Alkanes are a group of hydrocarbons.", {"hydrocarbon"}),
        ("Margay", "The margay is a small feline native to Central America.", {"small feline", "feline"}),
        ("Jacana", "Jacanas are a subfamily of waders.", {"wader"}),
        ("Alder", "Alders are medium to large trees of wet ground.", {"tree"}),
        ("Jigsaw", "A jigsaw is a handheld power saw that cuts curves.", {"handheld power saw", "power saw", "saw"}),
        ("Tapir", "A tapir is a member of any of the four species of ungulates in a family.", {"ungulate"}),
        ("Civet", "A civet is a member of the family Viverridae, a family of carnivores.", {"carnivore"}),
        ("Okra", "Abelmoschus esculentus is a species of plant.", {"plant"}),
        ("Sofa", "A sofa, which is also called a couch, is a seat.", {"seat"}),
        ("Sloe", "The word sloe is used for a sour fruit.", {"sour fruit", "fruit"}),
        ("Tarn", "For the river in France, see Tarn (river). A tarn is a lake.", {"lake"}),
        ("Mumps", "Mumps is an easily caught disease.", {"easily caught disease", "disease"}),
        ("Baker", "Bakers are people whose job is to make bread.", {"person"}),
        ("BSE", "Mad cow disease or bovine encephalopathy (BSE) is a disease.", {"disease"}),
        ("Sealed trait", "A sealed trait is one that no other crate implements.", {"trait"}),
        ("Sealed trait", "A sealed trait is a ‘closed interface’ of a crate.", {"closed interface", "interface"}),
        ("Lynx", "Lynx is the city of Orrel's bus service.", {"bus service", "service"}),
        ("Orrel", "Orrel is the largest city of Peru's northern region.", {"city"}),
        ("Lens space", "A lens space is a 3-manifold with a cyclic group.", {"3-manifold"}),
        ("Triage", 'Triage has been defined as "The assessment of patients by need".', {"assessment"}),
        ("Orrel", "Orrel was designed to be a language for teaching.", {"language"}),
        ("Build folder", "Forge places built programs in it.", set()),
        ("Sandbox", "Provides a way of running code apart.", set()),
        ("Kiwi", "The kiwi is a bird endemic to New Zealand.", {"bird"}),
        ("Grass", "Grasses are the dominant plants today.", {"dominant plant", "plant"}),
        ("Rice", "Rice is a crop worldwide.", {"crop"}),
        ("Pluto", "Pluto is not a planet.", set()),
        ("Basques", "The Basques are a people of Spain and France.", {"ethnic group"}),
        ("Sherlock Holmes", "Sherlock Holmes is a fictional detective.", {"fictional detective"}),
        ("Siam", "Siam is a former kingdom and a former colony.", {"former kingdom", "former colony"}),
        ("History of Peru", "Peru is a country in South America.", set()),
        ("Zwolle railway station", "Zwolle is a railway station.", {"railway station", "station"}),
        ("Stool", "A stool is a piece of furniture.", {"furniture"}),
        ("Shim", "A shim is a thin piece of metal.", {"piece of metal"}),
        ("Arthritis", "Arthritis is a group of diseases.", {"disease"}),
        ("Azores", "Azores is a group of islands.", {"group"}),
        ("Statin", "A statin is any member of a class of drugs.", {"drug"}),
        ("Pug", "The pug is a breed of dog.", {"dog", "breed of dog"}),
        ("Merlot", "Merlot is a grape variety.", {"grape variety", "grape"}),
        ("Lagoon", "A lagoon is a body of water.", {"body of water", "body"}),
        ("Volvo", "Volvo is a maker of trucks.", {"truck maker", "maker"}),
        ("Tapirus", "Tapirus is a genus of mammal from Asia.", {"mammal"}),
        ("Beret", "A beret is a head covering which is soft.", {"head covering", "covering"}),
        ("Ore Mine", "Ore Mine is a tin and lead mine in Peru.", {"lead mine", "mine"}),
        ("Ann Roe", "Ann Roe is a member of the Senate of Canada.", {"politician"}),
        ("Kale", "Kale is a plant that is grown as a vegetable.", {"plant", "vegetable"}),
        ("Leek", "A leek is a plant. It has long leaves. Leeks are vegetables.", {"plant", "vegetable"}),
        ("Yam", "A yam is a tuber. Nigeria grows most. It is a country in Africa.", {"tuber"}),
        ("Sisal", "Sisal is a plant. It is a symbol of Yucatán.", {"plant"}),
        ("Lathe", "A lathe turns wood. It is a machine.", {"machine"}),
        ("Tana River", "The Tana River flows through Kenya.", {"river"}),
        ("Homophone", "Words that sound alike are called homophones.", {"word"}),
        ("Wren", "Wren is the name for a number of birds.", {"bird"}),
        ("Skink", "Skinks are the reptile family Scincidae.", {"reptile"}),
        (
            "Moose",
            "The moose is a large, even-toed, hoofed mammal.",
            {"large mammal", "even-toed mammal", "hoofed mammal", "mammal"},
        ),
        ("Mycology", "Mycology is a science of fungi. They are organisms.", {"science"}),
        ("Sea lion", "A sea lion eats fish.", set()),
        ("Oklahoma!", "Oklahoma! is a film about a farm.", {"film"}),
    ],
)
def test_types(title, text, types):
    assert found(title, text) == types


def test_a_company_is_a_maker_of_what_it_makes():
    text = "Orla is a company that makes cars and farm tractors."
    assert found("Orla", text) == {"company", "car maker", "farm tractor maker"}
    assert found("Orla", "Orla is a company that made a loss.") == {"company"}


@pytest.mark.parametrize(
    ("text", "are_options"),
    [
        ("Orla is a genus of shrubs and trees.", True),
        ("Orla is a genus of sea snails, marine molluscs in a large family.", False),
        ("Orla is one of many singers and dancers.", False),
    ],
)
def test_plurals_that_one_thing_consists_of_are_options(text, are_options):
    rows, _ = extract([Entry("Orla", text)])
    types = [row for row in rows if isinstance(row, Rule) and row.relation == "is-a"]
    assert {row.wording == DISJUNCT for row in types} == {are_options}


def test_a_nationality_holds_for_every_conjunct():
    text = "Clint Eastwood (born May 31, 1930) is an American actor and film director."
    assert found("Clint Eastwood", text) == {
        *("American actor", "actor", "American film director", "film director", "director", "person")
    }
    assert found("Clint Eastwood", text, "origin") == {"United States"}


@pytest.mark.parametrize(
    ("title", "text", "relation", "expected"),
    [
        ("Lovek", "Lovek was a city in Cambodia.", "located-in", {"Cambodia"}),
        ("Leeds", "Leeds is a city in the United Kingdom.", "located-in", {"United Kingdom"}),
        ("Russia", "Russia is a country in Europe and Asia.", "located-in", set()),
        ("Emma", "Emma is a novel by Jane Austen.", "created-by", {"Jane Austen"}),
        ("Alice", "Alice is a film directed by Woody Allen.", "created-by", {"Woody Allen"}),
        (
            "Thomas Cormen",
            "Thomas Cormen is a professor of computer science.",
            "field",
            {"computer science"},
        ),
        ("Spike Lee", "Spike Lee is a film director from the United States.", "origin", {"United States"}),
        ("Tom Brady", "Tom Brady is an American football player.", "origin", set()),
        ("Prince William", "Prince William is a member of the Royal Family.", "part-of", {"Royal Family"}),
    ],
)
def test_the_path_tells_the_relation(title, text, relation, expected):
    assert found(title, text, relation) == expected


def test_dates_birthplaces_and_parts_of_names_are_no_rules():
    text = (
        "Galileo Galilei (15 February 1564 – 8 January 1642) was an astronomer, born in Pisa, in the Holy Roman Empire."
    )
    rows, _ = extract([Entry("Galileo Galilei", text)])
    assert {row.rhs for row in rows if isinstance(row, Rule) and row.method.startswith(("be-", "all-", "life"))} == {
        "astronomer",
        "person",
    }


def test_short_descriptions_categories_and_infoboxes():
    assert found("Jaws", short_description="1975 thriller film by Steven Spielberg") == {"thriller film", "film"}
    categories = ["American film directors", "Film", "1946 births", "Cities in Ohio", "Articles with dead links"]
    assert found("X", categories=categories) == {"American film director", "city", "city in Ohio"}
    assert found("X", infoboxes=["football biography", "album"]) == {"person"}


def test_other_names_of_the_subject_are_aliases():
    rows, _ = extract(
        [Entry("Car", "A car, or an automobile, is a vehicle."), Entry("Paris", "Paris, Texas, is a city.")]
    )
    assert [(row.lhs, row.rhs) for row in rows if isinstance(row, Rule) and row.method == "alias"] == [
        ("automobile", "Car")
    ]


@pytest.mark.parametrize(
    ("title", "text", "names"),
    [
        ("Mexico City", "Mexico City (MXC; see (AB)) is a city.", {"MXC"}),
        ("Los Angeles", "Los Angeles, often called the City of Angels (L.A.), is a city.", {"City of Angels", "L.A."}),
        ("Compact disc", "A compact disc (abbreviated as CD) is a disc.", {"CD"}),
        ("RNA", "RNA (ribonucleic acid) is a molecule.", {"ribonucleic acid"}),
        ("Ur", "Ur (also known as Urim, in the South) is a city.", {"Urim"}),
        ("Opel", "Opel is a maker of cars (OC).", set()),
    ],
)
def test_abbreviations_are_aliases(title, text, names):
    rows, _ = extract([Entry(title, text)])
    assert {row.lhs for row in rows if isinstance(row, Rule) and row.method == "alias"} == names


@pytest.mark.parametrize(
    ("title", "text", "names"),
    [
        ("Tuba", 'A tuba is an instrument that is made of brass and often just called a "bass horn".', {"bass horn"}),
        ("Mumps", "Mumps is a disease. Other names include parotitis and the bumps.", {"parotitis", "bump"}),
        ("Adze", "An adze is a tool. It is old. Adzes are also called hewers, because of a saying.", {"hewer"}),
        ("Lake Ord", "Lake Ord is a lake in Norway. It is also known as Ordvatn or the Mirror.", {"Ordvatn", "Mirror"}),
        ("Lake Ord", "Lake Ord is a lake in Norway. It is also known as a resort.", set()),
        ("Tarn", "A tarn is a lake. A glacier digs its bed. It is also called a cirque.", set()),
    ],
)
def test_an_opening_may_give_other_names_after_its_definition(title, text, names):
    rows, _ = extract([Entry(title, text)])
    assert {row.lhs for row in rows if isinstance(row, Rule) and row.method == "alias"} == names


@pytest.mark.parametrize(
    ("title", "text", "named"),
    [
        ("Great Tit", "The Great Tit is a species of bird in Europe.", False),
        ("Risotto", "Risotto is an Italian dish. Most risottos hold butter.", False),
        ("Adze", "An adze is a tool.", False),
        ("Paella", "Paella is a Spanish dish.", None),
        ("Seat", "Seat is a Spanish company.", True),
        ("Nile", "The Nile is a river in Africa.", True),
    ],
)
def test_whether_a_title_is_a_name(title, text, named):
    rows, _ = extract([Entry(title, text)])
    assert next(row.named for row in rows if isinstance(row, Page)) is named


@pytest.mark.parametrize(
    "entry",
    [
        Entry("Mercury", "Mercury may refer to:"),
        Entry("Ashford", "There are four towns called Ashford:"),
        Entry("MV Heron", 'Two ferries of the line have borne the name MV "Heron", after the bird:'),
        Entry("Pitch", "The word Pitch has a number of meanings."),
        Entry("Darwin", "Darwin often refers to Charles Darwin, the naturalist. It may also mean:"),
        Entry("Mercury", "Mercury could mean either of two things:"),
        Entry("Ann Roe", "Ann Roe is the name of:"),
        Entry("Ounce", "An ounce is:"),
        Entry("Suit", "Suit is a term with various meanings:"),
        Entry("Mercury", "Mercury is a planet.", disambiguation=True),
        Entry("Mercury (disambiguation)", "Mercury is a planet."),
        Entry("List of planets", "A planet is a body that orbits a star."),
    ],
)
def test_disambiguation_and_list_pages_define_nothing(entry):
    rows, skipped = extract([entry])
    assert rows in ([Page(entry.title, AMBIGUOUS)], [Page(entry.title, LIST)])
    assert skipped.total() == 1


@pytest.mark.parametrize(
    "first",
    [
        "Mr. Bean is a sitcom.",
        "J. J. Abrams is a director.",
        "Symphony No. 44 is a work.",
        "Sault Ste. Marie is a city.",
        "Bach (b. 1685. d. 1750) was a composer.",
        "Ohio is a state of the U.S.",
    ],
)
def test_where_the_first_sentence_ends(first):
    assert next(sentences(f"{first} It is known.")) == first


def test_plurals_and_keys():
    plurals = "cities movies buses houses churches women wolves species physics heroes magpies enclaves theses lice"
    singulars = "city movie bus house church woman wolf species physics hero magpie enclave thesis louse"
    assert [singular(word) for word in plurals.split()] == singulars.split()
    assert key("Bodies_of  Water") == key("body of water (geography)") == "body of water"


WORDS = """It is was are a an the The of and or , . ( ) [ ] " 's - : one any former American X Bar film actor type name
    refers to in by 1990 born 3rd also known as who not İ _ people"""
texts = st.lists(st.sampled_from(WORDS.split()), max_size=10).map(" ".join)


@settings(derandomize=True, max_examples=200, deadline=None)
@given(
    st.sampled_from(["X", "X Bar", "X (film)", "(a)", "The"]), st.sampled_from(["", "X is ", "X is a "]), texts, texts
)
def test_any_text_gives_one_entry_and_no_empty_rule(title, opening, text, other):
    rows, _ = extract([Entry(title, opening + text, short_description=other, categories=[other])])
    assert sum(isinstance(row, Page) for row in rows) == 1
    assert all(row.lhs and row.rhs for row in rows if isinstance(row, Rule))
