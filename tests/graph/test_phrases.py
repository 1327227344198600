import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from entailgraph.graph.phrases import read_phrase
from entailgraph.graph.phrases.times import terms_within
from entailgraph.graph.stems import stems


def outline(text):
    phrase = read_phrase(text)
    parts = (
        f"{'or ' * each.is_alternative}{'not ' * each.is_negated}{each.cue} {each.meant}" for each in phrase.conditions
    )
    return " | ".join(" ".join(part.split()) for part in ("/".join([phrase.head, *phrase.other_heads]), *parts))


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("1970s Italian crime films directed by Ada Neri", "film | 1970s | Italy | crime | directed by Ada Neri"),
        ("University of Tartu alumni", "alumnus | University of Tartu"),
        ("Members of the Senate of Chile from Arica", "Member | of Senate of Chile | from Arica"),
        ("Show me all poets who were born in Graz and died in Rome.", "poet | born in Graz | died in Rome"),
        ("Which rivers cross Mali?", "river | cross Mali"),
        ("Which lakes have an island?", "lake | with island"),
        ("a list of lakes and rivers of Peru", "lake/river | of Peru"),
        ("Danish or Swedish women chemists", "chemist | Denmark | or Sweden | woman"),
        ("towns in Chad, Mali and Niger", "town | in Chad | or in Mali | or in Niger"),
        ("films starring Ada Neri and Bo Lind", "film | starring Ada Neri | starring Bo Lind"),
        ("non-Asian painters not born in Oslo", "painter | not Asia | not born in Oslo"),
        ("Verdi's operas", "opera | 's Verdi"),
        ("Booker Prize-winning novels", "novel | winning Booker Prize"),
        ("towns in Ohio, US", "town | in Ohio, US"),
        ("American football coaches", "coach | American football"),
        ("office building in Lyon", "building | office | in Lyon"),
        ("nineteenth-century poets who are also lawyers", "poet | 19th century | that lawyers"),
        ("birds that cannot swim", "bird | not that swim"),
        ("Oslo based software firms", "firm | based Oslo | software"),
        ("pilots who died in balloon accidents", "pilot | died in balloon accidents"),
        ("islands where Dutch is spoken", "island | spoken Dutch"),
        ("Who composed Aida?", "person | composed Aida"),
        ("Ada Neri films in which she sings", "film | Ada Neri | that sings"),
        ("Which operas did Ada Neri compose?", "opera | composed by Ada Neri"),
        ("What has Ada Neri written?", "thing | written by Ada Neri"),
        ("Through which towns does the Isar flow?", "town | flow Isar"),
        ("Which choirs was Bo Lind in?", "choir | with Bo Lind"),
        ("Which maps have been drawn by Bo Lind?", "map | drawn by Bo Lind"),
        ("Who was married to Bo Lind?", "person | married to Bo Lind"),
        ("provinces that share a border with Arica", "province | bordering Arica"),
        ("Which clubs are members of the Alpine Union?", "club | belong to Alpine Union"),
        ("fevers spread by ticks", "fever | spread by ticks"),
        ("sketches from Guess Who", "sketch | from Guess Who"),
        ("the nine muses", "muse"),
        ("Danish famous chemists", "chemist | Denmark"),
    ],
)
def test_a_phrase_is_a_type_and_conditions(text, expected):
    assert outline(text) == expected


@pytest.mark.parametrize(
    ("text", "relation", "years"),
    [
        ("1921 births", "born-in", (1921, 1921)),
        ("songs from the '80s", "time", (1980, 1989)),
        ("poets who died between 1810 and 1830", "died-in", (1810, 1830)),
        ("ships built 1939–1945", "time", (1939, 1945)),
        ("3rd-century BC kings", "time", (-300, -201)),
        ("albums released after 2015", "time", (2016, 2099)),
        ("early 1960s cars", "time", (1960, 1963)),
    ],
)
def test_times_become_years(text, relation, years):
    (condition,) = read_phrase(text).conditions
    assert (condition.relations, condition.years) == ((relation,), years)


def test_a_range_is_covered_by_the_fewest_terms():
    assert terms_within(1888, 2001) == ["1888", "1889", "1890s", "1900", "20th century", "2001"]


def test_a_wish_is_no_condition_and_no_part_of_a_name():
    assert read_phrase("the most famous chemists")[::4] == ("chemist", ("most", "famous"))
    assert outline("Major League Soccer coaches") == "coach | Major League Soccer"


@settings(max_examples=300)
@given(st.lists(st.sampled_from("of the not and , born in 1990s US Oslo's films ( ) - who top 10 ? non-".split())))
def test_any_words_can_be_read(words):
    assert all(condition.text for condition in read_phrase(" ".join(words)).conditions)


def test_forms_of_a_word_share_a_stem():
    assert stems("Women, Cafés and directing") == stems("woman cafe and directed")
