"""Our run of the model's network against spaCy's."""

import random
from pathlib import Path

import pytest
import spacy

from entailgraph import loaders
from entailgraph.loaders.english.model import load_model
from entailgraph.loaders.english.network import Network, by_spacy, can_run
from entailgraph.loaders.english.parser import tokenize
from entailgraph.loaders.english.sentences import sentences
from entailgraph.loaders.wiki.lead import plain_text

WITH_CROSSING_ARCS = [
    "A hearing is scheduled on the issue today.",
    "What did the committee talk about?",
    "A man came in who had lost his hat.",
    "It is the town that she wanted to write about.",
]


@pytest.fixture(scope="module")
def written():
    demo = plain_text(Path(loaders.__file__).with_name("demo.xml").read_text(encoding="utf-8"))
    return [tokenize(text)[1] for text in [*WITH_CROSSING_ARCS, "", *sentences(demo, whole=True)][:120]]


@pytest.mark.parametrize("is_shuffled", [False, True])
def test_tags_and_parses_are_those_of_spacy(written, is_shuffled):
    """Words in disorder lead the parser to its rare moves."""
    given = [random.Random(1).sample(words, len(words)) for words in written] if is_shuffled else written
    model = load_model()
    assert can_run(model)
    assert list(Network(model).analyse(given)) == list(by_spacy(model, given))


def test_a_model_of_another_build_is_left_to_spacy():
    model = spacy.blank("en")
    for name in ("tok2vec", "tagger", "parser"):
        model.add_pipe(name)
    assert not can_run(model)
