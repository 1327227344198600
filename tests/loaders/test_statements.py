"""The statements of sentences, with the real parser."""

import pytest

from entailgraph.loaders.corpus.nouns import Sentence
from entailgraph.loaders.corpus.statements import statements
from entailgraph.loaders.english.parser import parse


def read(text):
    return list(statements(Sentence(parse([text], 60)[0]), text))


@pytest.mark.parametrize(
    ("text", "expected"),
    {
        "The bridge was built by engineers.": {"engineer | builds | bridge"},
        "She bought apples and pears.": {"person | buys | apple", "person | buys | pear"},
        "The baker sold bread to sailors.": {"baker | sells | bread", "bread | is sold to | sailor"},
        "The poet was born in Lisbon.": {"poet | is born in | Lisbon"},
        "The cook is the owner of the inn.": {"cook | is owner of | inn"},
        "The clerk opened the door and closed the window.": {"clerk | opens | door", "clerk | closes | window"},
        "The baby slept.": {"baby | sleeps | None"},
    }.items(),
)
def test_clauses_become_triples_in_one_voice_and_tense(text, expected):
    assert {f"{row.subject} | {row.predicate} | {row.object}" for row in read(text)} == expected


def test_what_denies_a_clause_or_leaves_it_open_is_kept():
    texts = ("The firm did not buy the mill.", "The firm may buy the mill.", "The firm bought the mill.")
    assert [read(text)[0].modifiers for text in texts] == ["not", "may", None]


@pytest.mark.parametrize(
    ("text", "claim"),
    {
        "Beavers build dams.": "beavers build dams",
        "However, owls usually eat mice, which they catch at night.": "owls usually eat mice",
        "Penguins do not fly.": "penguins do not fly",
        "The beavers build dams.": None,
        "Some beavers build dams.": None,
        "Beavers built dams.": None,
        "Beavers build dams in Canada.": None,
        "In this valley, beavers build dams.": None,
    }.items(),
)
def test_only_a_generic_sentence_makes_a_claim(text, claim):
    assert [row.claim for row in read(text) if row.claim] == [claim] * bool(claim)
