"""How verbs are inflected, and how typed predicates are read."""

import pytest

from entailgraph.graph.build.templates.glosses import read_gloss
from entailgraph.graph.templates.reading import read_template
from entailgraph.graph.templates.verbs import base_form, participle, third_person

VERBS = [
    ("hope", "hopes", "hoping", "hoped"),
    ("hop", "hops", "hopping", "hopped"),
    ("visit", "visits", "visiting", "visited"),
    ("invite", "invites", "inviting", "invited"),
    ("commit", "commits", "committing", "committed"),
    ("cause", "causes", "causing", "caused"),
    ("pass", "passes", "passing", "passed"),
    ("use", "uses", "using", "used"),
    ("add", "adds", "adding", "added"),
    ("carry", "carries", "carrying", "carried"),
    ("agree", "agrees", "agreeing", "agreed"),
    ("need", "needs", "needing", "needed"),
    ("echo", "echoes", "echoing", "echoed"),
    ("bring", "brings", "bringing", "brought"),
    ("write", "writes", "writing", "written"),
]


@pytest.mark.parametrize("forms", VERBS)
def test_every_form_of_a_verb_has_its_base(forms):
    assert {base_form(form) for form in forms} == {forms[0]}
    assert (third_person(forms[0]), participle(forms[0])) == (forms[1], forms[3])


@pytest.mark.parametrize(
    ("name", "wordings"),
    {
        "X paints Y": [
            "X painted Y",
            "x has been painting y",
            "Y was painted by X",
            "Y painted by X",
            "X will paint Y.",
        ],
        "Y paints X": ["X is being painted by Y", "Y can also paint X"],
        "X is born in Y": ["X was born in Y", "X had been born in Y"],
        "X is maker of Y": ["X were the makers of Y", "X is a maker of Y"],
        "X is king of Y": ["X was king of Y"],
        "X is used to make Y": ["X is used for making Y"],
        "X has Y": ["X had Y", "X will have Y"],
        "Y sleeps": ["Y was sleeping"],
    }.items(),
)
def test_tenses_auxiliaries_and_passives_are_one_template(name, wordings):
    assert {read_template(wording).readings[0].template.name for wording in wordings} == {name}


@pytest.mark.parametrize(
    ("wording", "plainer", "follows"),
    [
        ("X is widely grown in Y", "X is grown in Y", True),
        ("X ships tons of Y", "X ships Y", True),
        ("X began to sell Y", "X sells Y", True),
        ("X washed and dried Y", "X washes Y", True),
        ("X is a busy port of Y", "X is port of Y", True),
        ("X is a former mayor of Y", "X is mayor of Y", False),
        ("X hoped to sell Y", "X sells Y", False),
        ("X almost won Y", "X wins Y", False),
        ("X probably causes Y", "X causes Y", False),
        ("X is believed to cause Y", "X causes Y", False),
        ("X is owned by one of Y", "Y owns X", True),
        ("X sells to Y", "X sells Y", False),
    ],
)
def test_a_plainer_wording_follows_only_where_the_rest_leaves_it_true(wording, plainer, follows):
    losses = {template.name: loss for template, loss in read_template(wording).readings}
    assert (losses[plainer].plainer >= 0.5) == follows


@pytest.mark.parametrize("text", ["X does not buy Y", "X didn't buy Y", "X never bought Y", "X failed to buy Y"])
def test_denials_are_known(text):
    assert read_template(text).is_denied


@pytest.mark.parametrize("text", ["ship", "X", "X and Y", "X 25", "Xenon lamp", "X the Y"])
def test_other_texts_are_no_templates(text):
    assert read_template(text) is None


@pytest.mark.parametrize(
    ("gloss", "expected"),
    [
        ("have charge or care of (a garden)", {"X has charge of Y", "X has care of Y"}),
        ("cut with an axe; to split", {"X cuts Y", "X splits Y"}),
        ("cause to fall", {"Y falls"}),
        ("cut a deal", set()),
        ("fail to cut", set()),
    ],
)
def test_a_gloss_gives_the_predicates_that_keep_the_slots(gloss, expected):
    found = read_gloss(gloss, True, {"have", "cut", "split", "cause", "fail"})
    assert {template.name for template, sureness, _ in found if sureness >= 0.5} == expected
