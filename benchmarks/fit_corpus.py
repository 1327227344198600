"""Refits the models that weigh a corpus's template rules and its facts, to the model-labelled rows in judged/.

python benchmarks/fit_corpus.py

Each row has the features that it had in half of the prose, as `fillers.candidates` and `facts.claims_of` give them.
"""

from pathlib import Path

import pandas as pd

from entailgraph.graph.build.templates import fillers
from entailgraph.graph.fitted import fit_model
from entailgraph.queries.corpus import facts

# The judged rows, the model, its penalty, and what a wrong answer costs beside a right one that is missed.
MODELS = (("fit-templates", fillers.MODEL, 0.05, 3), ("fit-facts", facts.MODEL, 1, 2.6))

if __name__ == "__main__":
    for name, target, penalty, cost in MODELS:
        rows = pd.read_csv(Path(__file__).with_name("judged") / f"{name}.csv")
        features = rows.iloc[:, rows.columns.get_loc("correct") + 1 :]
        model = fit_model(features, rows.correct == "yes", rows.correct.map({"yes": 1, "no": cost}), penalty)
        model.save(target)
        print(name, model)
