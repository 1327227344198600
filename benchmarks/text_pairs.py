"""Scores a store against the labelled pairs of hypernyms and of other relations.

ENTAIL_DATA=DATA_FOLDER python benchmarks/text_pairs.py STORE
"""

import os
import sys
from functools import cache
from pathlib import Path

import pandas as pd
from sklearn.metrics import average_precision_score

import entailgraph
from entailgraph.graph.names import key
from entailgraph.graph.relations import RELATIONS

SETTINGS = {
    "score": {},
    "score --smooth": {"smooth": True},
    "the same, with all relations": {"smooth": True, "relation": RELATIONS},
}


def hypernyms(kb: entailgraph.KnowledgeBase, pairs: pd.DataFrame) -> None:
    table = {}
    for name, options in SETTINGS.items():
        scored = pairs.assign(score=kb.score(pairs, **options).column("confidence"))
        table[name] = {name: average_precision_score(rows.label, rows.score) for name, rows in scored.groupby("set")}
    precisions = pd.DataFrame(table).T
    print("Average precision", precisions.assign(mean=precisions.mean(axis=1)).round(3).to_string(), sep="\n")


def relations(kb: entailgraph.KnowledgeBase, pairs: pd.DataFrame) -> None:
    """Each relation is asked of every pair. A pair with several labels is right for any of them."""
    labels = pairs.groupby(["x", "y"]).relation.agg(set)
    forth = list(labels.index)
    back = [(y, x) for x, y in forth]

    def has(*names: str) -> pd.Series:
        return labels.map(lambda given: not given.isdisjoint(names))

    def joined(asked: list[tuple[str, str]], relation: str) -> pd.Series:
        scores = pd.Series(kb.score(asked, relation=relation).column("confidence"), labels.index)
        return scores.between(0.5, 1, inclusive="left")  # 1 is for two spellings of one term, whatever the relation

    @cache
    def opposites(word: str) -> set[str]:
        return set(kb.antonyms(word).column("term"))

    answers = {
        "meronyms": (
            pd.concat([joined(forth, "part-of"), joined(back, "part-of")]),
            pd.concat([has("PartOf"), has("mero", "HasA", "MadeOf")]),
        ),
        "synonyms": (joined(forth, "same-as"), has("Synonym")),
    }
    try:
        answers["antonyms"] = pd.Series([key(y) in opposites(x) for x, y in forth], labels.index), has("Antonym")
    except entailgraph.InputError as error:
        print(error)
    for name, (answered, true) in answers.items():
        right = (answered.to_numpy() & true.to_numpy()).sum()
        precision, coverage = right / max(answered.sum(), 1), right / true.sum()
        print(f"{name}: {answered.sum()} answered, precision {precision:.3f}, coverage {coverage:.3f} of {true.sum()}")


if __name__ == "__main__":
    if len(sys.argv) != 2 or "ENTAIL_DATA" not in os.environ:
        sys.exit(__doc__)
    gold = Path(os.environ["ENTAIL_DATA"], "gold")
    with entailgraph.open(sys.argv[1]) as opened:
        hypernyms(opened, pd.read_json(gold / "hypernymy-pairs.jsonl.gz", lines=True, dtype={"lhs": str, "rhs": str}))
        relations(opened, pd.read_json(gold / "relation-pairs.jsonl.gz", lines=True, dtype={"x": str, "y": str}))
