"""Scores a store against the labelled pairs of templates.

ENTAIL_DATA=DATA_FOLDER python benchmarks/text_templates.py STORE
"""

import os
import sys
from pathlib import Path

import pandas as pd
from sklearn.metrics import average_precision_score

import entailgraph

if __name__ == "__main__":
    pairs = pd.read_json(Path(os.environ["ENTAIL_DATA"], "gold", "template-pairs.jsonl.gz"), lines=True)
    with entailgraph.open(sys.argv[1]) as kb:
        pairs["score"] = kb.score(pairs, min_confidence=0).column("confidence")
    print(f"average precision {average_precision_score(pairs.label, pairs.score):.3f}")
    for cut_off in (0.5, 0.4):
        given = pairs.label[pairs.score >= cut_off]
        print(f"at {cut_off}: precision {given.mean():.3f}, recall {given.sum() / pairs.label.sum():.3f}")
