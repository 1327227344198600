import pytest

from entailgraph import UnknownTermError


def head(phrase, shorter):
    return phrase, "is-a", shorter, 1, "head"


DIRECTORS = [
    head("American film director", "film director"),
    head("film director", "director"),
    head("former film director", "former director"),
    head("American actor", "actor"),
    ("Ann Lee", "is-a", "American film director", 0.9),
    ("Bo Marsh", "is-a", "film director", 0.9),
    ("Bo Marsh", "origin", "Ohio", 0.8),
    ("Ohio", "located-in", "United States", 1),
    ("Cy Roux", "is-a", "film director", 0.9),
    ("Cy Roux", "origin", "France", 0.9),
    ("Di Fox", "is-a", "former film director", 0.9),
    ("Di Fox", "origin", "United States", 0.9),
    ("Ed Stone", "is-a", "American actor", 0.9),
    ("Ed Stone", "refers-to", "film director", 0.9),
    ("Annie Lee", "names", "Ann Lee", 0.7, "redirect"),
    ("A. Lee", "names", "Ann Lee", 0.9, "alias"),
    ("ann leee", "names", "Ann Lee", 0.9, "redirect"),
    ("Lee", "names", "Ann Lee", 0.2, "link"),
]
KINDS = {"words": {"American film director", "American actor"}, "common": {"ann leee"}}


@pytest.fixture
def directors(graph_of):
    return graph_of(DIRECTORS, **KINDS)


def listed(result):
    return dict(zip(result.column("term"), result.column("confidence"), strict=True))


def test_members_have_an_is_a_chain_and_their_real_names(directors):
    assert directors.members("film directors") == [
        ("Ann Lee", 0.9, 2, ["Ann Lee", "American film director", "film director"], ["A. Lee", "Annie Lee"]),
        ("Bo Marsh", 0.9, 1, ["Bo Marsh", "film director"], []),
        ("Cy Roux", 0.9, 1, ["Cy Roux", "film director"], []),
    ]
    assert directors.members("director", subtypes=True).column("term") == ["American film director", "film director"]


def test_a_phrase_is_more_than_its_term(directors):
    assert listed(directors.members("American film director")) == {"Ann Lee": 0.9, "Bo Marsh": 0.72}
    assert listed(directors.members("american film directors", min_confidence=0.8)) == {"Ann Lee": 0.9}


def test_a_phrase_that_is_no_term_is_read_by_its_parts(directors):
    assert listed(directors.members("French director")) == {"Cy Roux": 0.81}
    assert listed(directors.members("film directors from the United States")) == {"Bo Marsh": 0.72}
    assert listed(directors.members("Ohio director")) == {"Bo Marsh": 0.72}


@pytest.mark.parametrize(
    "phrase", ["fictional film director", "tall director", "Peruvian director", "director of Mars"]
)
def test_no_word_of_a_phrase_is_dropped(directors, phrase):
    with pytest.raises(UnknownTermError):
        directors.members(phrase)


def test_former_ones_are_a_type_of_their_own(directors):
    assert listed(directors.members("former American film director")) == {"Di Fox": 0.81}
    assert directors.members("film director").notes[-1] == '"former film director" is a type of its own, with 1 more.'


def test_a_rule_that_two_parts_share_counts_once(graph_of):
    kb = graph_of(
        [("Ona", "is-a", "sherpa", 0.8), ("sherpa", "is-a", "guide", 0.9), ("sherpa", "origin", "Nepal", 0.9)]
    )
    assert listed(kb.members("Nepalese guide"))["Ona"] == 0.648


def test_a_name_that_is_spelt_like_the_phrase_does_not_hide_its_parts(graph_of):
    rules = [(album, "is-a", "album") for album in ("Help!", "Revolver", "Tommy")]
    rules += [(album, "created-by", "The Beatles") for album in ("Help!", "Revolver")]
    found = graph_of([*rules, ("Beatles album", "names", "Revolver")]).members("Beatles album")
    assert found.column("term") == ["Revolver", "Help!"]


def test_a_rejection_holds_for_the_parts_too(graph_of):
    kb = graph_of([*DIRECTORS, ("Bo Marsh", "is-a", "American film director", 0, "manual")], **KINDS)
    assert listed(kb.members("American film director")) == {"Ann Lee": 0.9}


def test_a_nationality_within_a_compound_is_no_origin(graph_of):
    rules = [
        ("American football", "is-a", "sport"),
        ("Tom Hill", "is-a", "American football player"),
        ("Mia Kent", "is-a", "football player"),
        ("Mia Kent", "origin", "United States"),
    ]
    assert graph_of(rules).members("American football player").column("term") == ["Tom Hill"]


def test_common_nouns_are_left_out_only_among_names(graph_of):
    cars = [(name, "is-a", "Car") for name in ("Fiat Uno", "Ford Ka", "Limousine")]
    birds = [("Wren", "is-a", "Bird"), ("Owl", "is-a", "Bird"), head("Water bird", "Bird"), head("small owl", "Owl")]
    birds += [(name, "is-a", "Water bird") for name in ("Swan", "Tern")]
    kb = graph_of(
        [*cars, *birds, head("Barn owl", "Owl"), ("automobile", "same-as", "Car"), ("Car", "same-as", "automobile")],
        common={"Car", "Limousine", "Bird", "Wren", "Owl", "Water bird", "Barn owl", "Swan", "Tern"},
    )
    assert kb.members("automobiles").column("term") == ["Fiat Uno", "Ford Ka"]
    assert kb.members("car", subtypes=True).column("term") == ["Limousine"]
    assert kb.members("bird").column("term") == ["Barn owl", "Owl", "Swan", "Tern", "Wren"]
    assert kb.types(min_members=2) == [("Car", 2, 1), ("automobile", 2, 1)]
    assert ("Bird", 5, 0) in list(kb.types(min_members=2, min_named_share=0))


def test_common_nouns_with_nothing_under_them_are_members_where_they_are_many(graph_of):
    named, common = [f"Tomme {n}" for n in range(16)], [f"Curd {n}" for n in range(10)]
    rules = [(name, "is-a", "Cheese") for name in (*named, *common)]
    rules += [head("Cheddar cheese", "Cheese"), head("Blue cheese", "Cheese")]
    rules += [(name, "is-a", "Blue cheese") for name in named[:2]]
    kb = graph_of(rules, common={*common, "Cheese", "Cheddar cheese", "Blue cheese"})
    assert set(kb.members("cheeses").column("term")) == {*named, *common, "Cheddar cheese"}
    assert set(kb.members("kinds of cheese").column("term")) == {*common, "Cheddar cheese", "Blue cheese"}


def test_synonyms_and_rewordings_name_one_type(graph_of):
    rules = [("Fiat", "is-a", "automobile maker"), ("Saab", "is-a", "car maker"), ("Pug", "is-a", "breed of dog")]
    kb = graph_of([*rules, ("automobile", "same-as", "car"), ("car", "same-as", "automobile")])
    assert kb.members("car makers").column("term") == ["Fiat", "Saab"]
    assert kb.members("dog breeds").column("term") == ["Pug"]


def test_a_proper_name_is_not_read_as_a_phrase(graph_of):
    kb = graph_of(
        [("Abbey Road", "is-a", "album"), ("Mill Lane", "is-a", "road"), ("Mill Lane", "located-in", "Abbey")]
    )
    assert not kb.members("Abbey Road")
    assert kb.members("Abbey roads").column("term") == ["Mill Lane"]


def test_the_exact_word_is_meant_or_else_the_sense_with_most_members(graph_of):
    rules = [("Cudgel", "is-a", "Club"), ("Ajax", "is-a", "Club (sport)"), ("Roma", "is-a", "Club (sport)")]
    common = {"Club", "Club (sport)"}
    kb = graph_of(rules, common=common)
    assert kb.members("clubs").column("term") == ["Ajax", "Roma"]
    assert kb.members("Club").column("term") == ["Cudgel"]
    assert graph_of([*rules, ("Annabel's", "is-a", "club")], common=common).members("club")[0].term == "Annabel's"


def test_a_word_keeps_its_members_beside_a_larger_article(graph_of):
    kb = graph_of([("Abba", "is-a", "Band"), ("Blur", "is-a", "band"), ("Cream", "is-a", "Band")], common={"Band"})
    assert kb.members("bands").column("term") == ["Abba", "Blur", "Cream"]
    assert kb.members("Band").column("term") == ["Abba", "Cream"]


def test_types_counts_what_members_lists(directors):
    found = directors.types(min_members=1)
    assert found[0] == ("director", 3, 1)
    assert all(row.members == len(directors.members(row.term)) for row in found if " " not in row.term)
