"""Refits the model by which `expand` tells a fit expansion from a useless one.

python benchmarks/fit_expansions.py STORE... [--dry-run]     # the reference graph, and the same with WordNet

The labels are judged/fit-expansions.csv, model-labelled. Each fifth of its queries is measured by a fit to the others.
"""

import sys
import zlib
from pathlib import Path
from unittest.mock import patch

import pandas as pd

import entailgraph
from entailgraph.graph.fitted import fit_model
from entailgraph.queries.apply.fitness import FIT, WEIGHTS, Judge

JUDGED = Path(__file__).with_name("judged") / "fit-expansions.csv"
KEY = ["query", "text", "surface"]
PENALTY = 2.0
FOLDS = 5


def examples(kb, queries):
    """What `expand` weighs for these queries, caught on its way."""
    rows = []

    def catch(judge, found, usualness):
        for row, features in zip(found, judge.features(found, usualness), strict=True):
            rows.append({"query": query, "text": judge.place.text, "surface": row.surface.lower(), **features})
        return [0] * len(found)

    with patch.object(Judge, "chances", catch):
        for query in queries:
            kb.expand(query)
    return pd.DataFrame(rows).fillna(0).drop_duplicates(KEY)


def main(*arguments):
    judged = pd.read_csv(JUDGED, keep_default_na=False)
    parts = []
    for store in (argument for argument in arguments if argument != "--dry-run"):
        with entailgraph.open(store) as kb:
            parts.append(examples(kb, judged["query"].unique()).merge(judged))
    rows = pd.concat(parts, ignore_index=True).fillna(0)
    labels, features = rows.pop("fit") == "yes", rows.drop(columns=KEY).sort_index(axis=1)
    folds, chances = rows["query"].map(lambda query: zlib.crc32(query.encode()) % FOLDS), pd.Series(0.0, rows.index)
    for fold in range(FOLDS):
        model = fit_model(features[folds != fold], labels[folds != fold], penalty=PENALTY)
        chances[folds == fold] = model.probability(features[folds == fold])
    kept = chances >= FIT
    print(
        f"{labels.mean():.2f} of {len(rows):,} are fit; "
        f"precision {labels[kept].mean():.2f}, recall {kept[labels].mean():.2f}"
    )
    if "--dry-run" not in arguments:
        fit_model(features, labels, penalty=PENALTY).save(WEIGHTS)


if __name__ == "__main__":
    main(*sys.argv[1:])
