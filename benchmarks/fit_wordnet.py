"""Refit the models that join a term to a sense of WordNet.

    python benchmarks/fit_wordnet.py STORE WORDNET_DICT_FOLDER

STORE is a folder with a graph of Wikipedia and no WordNet, and the dict folder is that of Princeton's WordNet 3.0. The
labels are the model-labelled rows of judged/wordnet-senses.csv: each has a term, and the synsets that it and
most of its members are, if any. No feature reads WordNet's counts of uses, which Open English WordNet lacks.
"""

import csv
import itertools
import math
import sys
import tempfile
from pathlib import Path
from typing import NamedTuple

import pandas as pd

import entailgraph
from entailgraph.graph.build.attaching import view_graph
from entailgraph.graph.build.wordnet.candidates import find_candidates
from entailgraph.graph.build.wordnet.joining import SAME_SENSE, WHICH_SENSE, is_blank, likeliest
from entailgraph.graph.build.wordnet.likeness import Likeness
from entailgraph.graph.build.wordnet.synsets import by_key, read_synsets
from entailgraph.graph.build.workspace import Workspace
from entailgraph.graph.database import scratch_database
from entailgraph.graph.fitted import fit_model
from entailgraph.loaders.pipeline import load

LABELS = Path(__file__).parent / "judged/wordnet-senses.csv"
FOLDS = 5
BANDS = (0, 0.2, 0.5, 0.7, 0.9, 1)


def candidates_and_likeness(store, wordnet):
    with entailgraph.open(store) as kb, tempfile.TemporaryDirectory() as scratch, scratch_database() as database:
        record = kb.store.read(Path(scratch))
        work = Workspace(database, load([wordnet], Path(scratch)), record.info.profile)
        view_graph(work, record)
        senses = by_key(read_synsets(work)[0])
        return find_candidates(work, kb.store.snapshot(), list(senses)), Likeness(senses)


class Judged(NamedTuple):
    options: list  # each sense with its features
    right: list  # the names of synsets
    importance: float  # a mistake in a type is one in each of its members


def labelled(candidates, likeness):
    with LABELS.open(encoding="utf-8") as file:
        labels = {row["term"]: row["synsets"].split() for row in csv.DictReader(file)}
    terms = [term for term in candidates if term.name in labels and not is_blank(term)]
    judged = [Judged(list(likeness.of(term)), labels[term.name], 1 + math.log1p(term.members) / 3) for term in terms]
    return [each for each in judged if each.options]


def fit_ranking(judged):
    """On the differences between a right sense and a wrong one, taken both ways round."""
    rows, labels, importance = [], [], []
    for options, right, weight in judged:
        good, bad = ([its for sense, its in options if (sense.synset.name in right) == side] for side in (True, False))
        for (one, other), sign in itertools.product(itertools.product(good, bad), (1, -1)):
            rows.append({name: sign * (float(one[name]) - other[name]) for name in one})
            labels.append(sign > 0)
            importance.append(weight / math.sqrt(len(good) * len(bad)))
    differences = pd.DataFrame(rows)
    return fit_model(differences.loc[:, differences.any()], labels, importance, penalty=2)


def unseen(items, fit, apply):
    """What `apply` gives for each item, under a model that was fitted without it."""
    models = [fit([item for n, item in enumerate(items) if n % FOLDS != fold]) for fold in range(FOLDS)]
    return [apply(models[n % FOLDS], item) for n, item in enumerate(items)]


def choice(ranking, judged):
    sense, features = likeliest(judged.options, ranking)
    return features, sense.synset.name in judged.right


def fit_judging(choices):
    return fit_model(
        pd.DataFrame(features for features, _ in choices), [is_right for _, is_right in choices], penalty=0.5
    )


def refit(judged):
    choices = unseen(judged, fit_ranking, choice)
    chances = unseen(choices, fit_judging, lambda model, choice: model.probability(choice[0]))
    bands = pd.Series(is_right for _, is_right in choices).groupby(pd.cut(chances, BANDS), observed=True)
    print(f"The likeliest sense of {len(judged)} terms that the fit has not seen; the share right in each band:")
    print(bands.agg(["mean", "size"]))
    fit_ranking(judged).save(WHICH_SENSE)
    fit_judging(choices).save(SAME_SENSE)


if __name__ == "__main__":
    refit(labelled(*candidates_and_likeness(*sys.argv[1:])))
