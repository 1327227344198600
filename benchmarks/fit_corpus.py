"""Refits the models that weigh rules between templates and a corpus's facts, to the model-labelled rows in judged/.

python benchmarks/fit_corpus.py

Each row has the features that `lexicon.candidates`, `fillers.candidates` or `facts.features_of` gave it, from
Princeton's WordNet 3.0 and Wikipedia's prose.
"""

from pathlib import Path

import pandas as pd

from entailgraph.graph.build.templates import fillers, lexicon
from entailgraph.graph.fitted import fit_model
from entailgraph.queries.corpus import facts

# The judged rows, the model and its penalty.
MODELS = (("fit-lexicon", lexicon.MODEL, 1), ("fit-templates", fillers.MODEL, 0.1), ("fit-facts", facts.MODEL, 1))

if __name__ == "__main__":
    for name, target, penalty in MODELS:
        rows = pd.read_csv(Path(__file__).with_name("judged") / f"{name}.csv")
        features = rows.iloc[:, rows.columns.get_loc("correct") + 1 :]
        model = fit_model(features, rows.correct == "yes", penalty=penalty)
        model.save(target)
        print(name, model)
