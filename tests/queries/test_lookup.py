import pytest
from graphs import snapshot_of

from entailgraph import UnknownTermError

RULES = [
    ("Jaguar", "is-a", "cat"),
    ("Jaguar (band)", "is-a", "band"),
    ("Jaguar Cars", "is-a", "car maker"),
    ("Panthera onca", "names", "Jaguar", 0.8, "redirect"),
    ("Mercury (element)", "is-a", "metal"),
    ("Mercury (planet)", "is-a", "planet"),
    ("Paris", "is-a", "city"),
    ("Paris Hilton", "is-a", "socialite"),
    ("Hilton", "names", "Hilton Hotels", 0.7, "link"),
    ("Hilton", "names", "Paris Hilton", 0.6, "link"),
    ("Hilton Hotels", "is-a", "company"),
    ("Galaxy", "is-a", "star system"),
    ("Galaxy (acme)", "is-a", "phone"),
    ("Westlife", "is-a", "Band (music)"),
]


@pytest.fixture
def kb(graph_of):
    return graph_of(RULES, common={"Band (music)"})


def test_names_resolve_to_terms(kb):
    meant = {
        "Jaguar": "Jaguar",
        "jaguars": "Jaguar",
        " JAGUAR_cars ": "Jaguar Cars",
        "jaguar (Band)": "Jaguar (band)",
        "panthera onca": "Jaguar",
        "Hilton": "Hilton Hotels",
        "Mercury": "Mercury (element)",
        "Jaguar (car)": None,
        "": None,
    }
    assert {text: kb.resolve([text])[0].term for text in meant} == meant


def test_the_confidence_falls_with_each_doubt(kb):
    sole, rivalled, qualified = (kb.resolve([text])[0].confidence for text in ("Paris", "Jaguar", "Mercury"))
    assert 1 == sole > rivalled > 0.5 > qualified


def test_an_alias_is_followed_at_no_cost_and_the_choice_is_told(kb):
    answer = kb.entails("Hilton")
    assert answer == [("company", 0.9, "is-a", 1, ["Hilton Hotels", "company"])]
    assert answer.notes == ['"Hilton" is taken as "Hilton Hotels".', 'Other senses of "Hilton": "Paris Hilton".']
    assert kb.entails("Paris").notes == []


def test_an_alias_pays_for_its_other_rules(kb):
    pairs = [("Hilton", "company"), ("Hilton", "socialite"), ("Hilton", "Hilton Hotels"), ("Paris", "Paris")]
    assert kb.score(pairs).column("confidence") == [0.9, 0.54, 0.7, 1]
    assert kb.why("Hilton", "socialite").column("relation") == ["names", "is-a"]


def test_the_left_side_tells_which_sense_of_a_common_noun_is_meant(kb):
    assert kb.why("Westlife", "band").column("rhs") == ["Band (music)"]
    assert kb.score([("Westlife", "band"), ("Westlife", "Jaguar")]).column("confidence") == [0.9, 0]


def test_a_qualifier_of_the_store_is_preferred(graph_of):
    kb = graph_of(RULES, qualifiers=("acme",))
    assert kb.entails("Galaxy").column("term") == ["phone"]
    assert kb.entails("Galaxy").notes[-1] == 'Other senses of "Galaxy": "Galaxy ()".'
    assert kb.entails("Galaxy ()").column("term") == ["star system"]


def test_an_unknown_term_suggests_near_ones(kb):
    with pytest.raises(UnknownTermError, match='did you mean "Paris Hilton"'):
        kb.entails("Paris Hiltn")


def test_every_name_comes_back_exactly():
    # The first two have the same checksum.
    odd = ["plumless", "buckeroo", "NA", "007", '"Weird Al"', "東京", "a\nb", "nul\0inside", "😀"]
    names = sorted([*odd, *(f"T{n}" for n in range(100))])
    snapshot = snapshot_of([(name, "is-a", names[0]) for name in names])
    places = snapshot.names.find_many(names)
    assert [snapshot.names.find(name) for name in names] == [[place] for place in range(len(names))]
    assert snapshot.names.take(places[places >= 0]) == [name for name in names if name != "plumless"]
    assert snapshot.names.to_arrow().to_pylist() == names
