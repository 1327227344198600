"""Fits the shipped readability formula, to tell an opening of Simple English Wikipedia from that of English Wikipedia.

ENTAIL_DATA=DATA_FOLDER python benchmarks/fit_readability.py
"""

import os
from pathlib import Path

import numpy as np
import pandas as pd

from entailgraph.loaders.corpus.prose import paragraphs
from entailgraph.queries.readability.formula import SHIPPED, Formula, measure
from entailgraph.queries.readability.indicators import Text

FEWEST_WORDS = 45
# The two wikis differ most in the length of their sentences, which says less of other texts. A strong ridge shares
# the weight among all the indicators that tell the two apart.
PRIOR_PER_TEXT = 3


def openings(wiki: str) -> pd.DataFrame:
    rows = pd.read_json(Path(os.environ["ENTAIL_DATA"], "wiki", f"{wiki}-leads.jsonl.gz"), lines=True)
    return rows[rows.text.str.count(" ") >= FEWEST_WORDS].drop_duplicates("title")


if __name__ == "__main__":
    pairs = openings("simplewiki").merge(openings("enwiki"), on="title")
    measured = measure([Text(paragraphs(text)) for text in [*pairs.text_x, *pairs.text_y]])
    ratings = np.repeat([1.0, 0.0], len(pairs))
    formula = Formula.fit(measured, ratings, prior_texts=PRIOR_PER_TEXT * len(ratings))
    formula.save(SHIPPED)
    simple, english = np.split(formula.ease(measured), 2)
    print(f"The Simple English opening is the easier in {(simple > english).mean():.1%} of {len(pairs):,} pairs.")
