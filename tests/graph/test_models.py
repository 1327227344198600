import numpy as np
import pytest

from entailgraph.graph.boosted import fit_trees
from entailgraph.graph.names import split_head
from entailgraph.graph.word_vectors import topics


def test_trees_learn_what_holds_only_of_two_features_together():
    rows = np.random.default_rng(0).random((600, 2))
    labels = (rows[:, 0] > 0.5) != (rows[:, 1] > 0.5)
    trees = fit_trees(rows[:400], labels[:400], np.zeros(400), np.ones(400), rounds=150)
    assert ((trees.log_odds(rows[400:]) > 0) == labels[400:]).mean() > 0.9


def test_texts_on_one_topic_lie_close_without_a_shared_word():
    soup, salad, opera = topics(["a soup of carrots and onions", "lettuce, garlic", "an aria for soprano and violin"])
    assert soup @ salad > 0.6 > 0.3 > soup @ opera


@pytest.mark.parametrize("text", ["", "Paris Berlin", "zzxqy", None])
def test_a_text_without_a_known_word_has_no_topic(text):
    assert not topics([text, "carrots"])[0].any()


@pytest.mark.parametrize(
    ("phrase", "head"),
    [("Hall of Fame inductee", "inductee"), ("Players of American football", "Players"), ("Duke of York", "Duke")],
)
def test_a_preposition_within_a_name_ends_no_phrase(phrase, head):
    assert split_head(phrase)[1] == head
