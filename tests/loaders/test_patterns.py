"""What the patterns find in sentences, with the real parser."""

import pytest

from entailgraph.loaders.corpus import antonyms, dependencies, hearst, meronyms
from entailgraph.loaders.corpus.nouns import Sentence
from entailgraph.loaders.corpus.prose import for_parser, prose_sentences
from entailgraph.loaders.english.parser import parse


def read(text):
    return Sentence(parse([for_parser(text)], 60)[0])


def pairs(method, text):
    return {f"{row.lhs} > {row.rhs}" for row in method.matches(read(text)) if row.sureness > 0.5}


HEARST = {
    "The shop sells metals such as tin, copper and zinc.": {"tin > metal", "copper > metal", "zinc > metal"},
    "She reads such poets as Keats and Milton.": {"Keats > poet", "Milton > poet"},
    "He bought hammers, chisels and other tools.": {"hammer > tool", "chisel > tool"},
    "Report any bruises or other injuries.": {"bruise > injury"},
    "They visited many countries, including Peru and Chile.": {"Peru > country", "Chile > country"},
    "He likes most fruits, especially plums.": {"plum > fruit"},
    "They grow vegetables like leeks.": {"leek > vegetable"},
    "It makes a pigment known as melanin.": {"melanin > pigment"},
    "Vera Lind, a chemist, joined us.": {"Vera Lind > chemist"},
    "A lathe is a machine.": {"lathe > machine"},
    "Otters are mammals.": {"otter > mammal"},
    "A sloop is a kind of boat.": {"sloop > boat"},
    "Like other metals, tin is shiny.": {"tin > metal"},
    "We use solvents (e.g., acetone) for this.": {"acetone > solvent"},
    "Grains, for instance millet and barley, are stored here.": {"millet > grain", "barley > grain"},
    "Some boats (e.g. sloops, ketches) were lost.": {"sloop > boat", "ketch > boat"},
    "We play string instruments such as violins.": {"violin > string instrument", "violin > instrument"},
    "We keep animals other than dogs, such as cats.": {"cat > animal"},
    "We toured cities in France such as Lyon.": {"Lyon > city"},
    "It holds a range of metals such as tin.": {"tin > metal"},
    "Metals such as tin are soft, and glass is hard.": {"tin > metal"},
    "Vera Lind is a former chemist.": {"Vera Lind > former chemist"},
}


@pytest.mark.parametrize(("text", "expected"), HEARST.items())
def test_hearst_patterns_take_the_right_phrases(text, expected):
    assert pairs(hearst, text) == expected
    assert hearst.CUE.search(for_parser(text)), "--patterns-only would not parse it"


@pytest.mark.parametrize(
    "text",
    [
        "A whale is not a fish.",
        "Whales are never fishes.",
        "If a whale is a fish, we are wrong.",
        "No whale is a fish.",
        "We sell all metals, not including gold.",
        "A ticket costs 12 pounds, including drinks.",
        "The repair took three hours, including tests.",
        "Dogs, for example, bury bones.",
        "Children like apples.",
        "It has problems such as the loss of habitat.",
        "The water in the well is a danger.",
    ],
)
def test_what_is_denied_or_incomplete_gives_no_rule(text):
    assert not pairs(hearst, text)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("The engine is part of the car.", ("engine", "car", "is part of")),
        ("A bicycle consists of a frame and two wheels.", ("wheel", "bicycle", "consists of")),
        ("The table has four legs.", ("leg", "table", "Y has X")),
        ("The bird's wing was hurt.", ("wing", "bird", "Y's X")),
        ("She saw the eyes of the baby.", ("eye", "baby", "X of Y")),
        ("A bird without wings cannot fly.", ("wing", "bird", "Y with X")),
        ("He turned the door knob.", ("knob", "door", "Y X")),
    ],
)
def test_girjus_patterns(text, expected):
    assert expected in {(row.lhs, row.rhs, row.feature) for row in meronyms.matches(read(text))}


def test_a_denied_part_is_none():
    assert not pairs(meronyms, "The trailer is not part of the car.") | pairs(meronyms, "A snake has no legs.")


def test_luceros_patterns_tell_a_pair_from_a_list():
    def found(text):
        return [(row.lhs, row.rhs, row.feature) for row in antonyms.matches(read(text))]

    assert found("The water is either hot or cold.") == [("cold", "hot", "adjective: either X or Y")]
    assert found("The flag is red, white and blue.") == [("blue", "white", "adjective: list")]


def test_every_item_of_a_list_has_the_lists_path_and_contexts():
    sentence = read("These metals include tin and zinc.")
    paths = {(one.term, other.term, path) for one, other, path in dependencies.paths(sentence)}
    assert paths == {("metal", item, "$1s/nsubj include $2/dobj") for item in ("tin", "zinc")}
    assert {("zinc", "dobj<includ"), ("zinc", "conj<tin"), ("tin", "conj<zinc")} <= {*dependencies.contexts(sentence)}


def test_wrapped_lines_join_and_headings_and_items_do_not():
    text = "# Our own tools\nWe use tools such\nas saws. Dr. Lind likes them.\n\n- saws cut wood\n- files **smooth** it"
    assert list(prose_sentences(text)) == [
        "We use tools such as saws.",
        "Dr. Lind likes them.",
        "saws cut wood",
        "files smooth it",
    ]
