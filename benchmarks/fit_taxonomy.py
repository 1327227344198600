"""Refit the model that places a user's terms under each other.

    python benchmarks/fit_taxonomy.py STORE WORDNET_DICT_FOLDER

STORE is a graph without WordNet. The labels are some of WordNet's subtrees, and the model-labelled trees of fields in
judged/field-trees.txt. Food and the sciences are left out, so that published taxonomies of these can measure it.
"""

import random
import sys
from collections import defaultdict
from pathlib import Path

import networkx as nx
import pandas as pd

import entailgraph
from entailgraph.graph.evidence import WordSense
from entailgraph.graph.fitted import fit_model
from entailgraph.graph.search.chains import Scope
from entailgraph.loaders.wordnet.princeton import read_dict
from entailgraph.queries.export.taxonomy.arranging import MODEL
from entailgraph.queries.export.taxonomy.clues import Vocabulary
from entailgraph.queries.export.taxonomy.entries import read_entries

# Each vocabulary mixes the usual senses of some roots, as a user's does.
VOCABULARIES = (
    ("vehicle", "furniture", "musical instrument"),
    ("clothing", "tool", "weapon"),
    ("disease", "drug", "sport"),
    ("building", "fabric", "game", "crime"),
    ("carnivore", "mineral", "container", "natural phenomenon"),
)
LARGEST_TREE = 450
FIELD_IMPORTANCE = 4  # there are few of these rows


def wordnet_trees(folder):
    """For each vocabulary, a graph from each word to its wider words."""
    words, usual, below = {}, {}, nx.DiGraph()
    for row in read_dict(folder):
        if not isinstance(row, WordSense):
            below.add_edges_from([(row.rhs, row.lhs)] if row.name == "hypernym" else [])
        elif row.part_of_speech == "noun":
            words.setdefault(row.synset, row.lemma.lower())
            usual |= {row.lemma: row.synset} if row.rank == 0 else {}
    for roots in VOCABULARIES:
        tree = nx.DiGraph()
        for root in roots:
            edges = list(nx.bfs_edges(below, usual[root]))
            kept = {usual[root], *random.Random(0).sample([low for _, low in edges], min(len(edges), LARGEST_TREE))}
            kept |= {high for low in kept for high in nx.ancestors(below, low)} & {high for high, _ in edges}
            tree.add_edges_from((words[low], words[high]) for high, low in below.subgraph(kept).edges)
        yield tree


def field_tree():
    lines = (Path(__file__).parent / "judged/field-trees.txt").read_text().splitlines()[1:]
    rows = (line.split(": ") for line in lines)
    return nx.DiGraph((child, parent) for parent, children in rows for child in children.split(", "))


def labelled(kb, tree):
    entries = read_entries(kb.store, list(tree))
    above = defaultdict(set, {text: nx.descendants(tree, text) for text in tree})
    features = Vocabulary(kb.store, entries, Scope()).features()
    return [its | {"label": parent.text in above[child.text]} for (child, parent), its in features.items()]


def fit(rows):
    features = rows.drop(columns=["label", "vocabulary"]).sort_index(axis=1)
    return fit_model(features, rows.label, rows.vocabulary.eq(0) * (FIELD_IMPORTANCE - 1) + 1)


def main(store, folder):
    with entailgraph.open(store) as kb:
        trees = [field_tree(), *wordnet_trees(Path(folder))]
        parts = [pd.DataFrame(labelled(kb, tree)).assign(vocabulary=number) for number, tree in enumerate(trees)]
    rows = pd.concat(parts, ignore_index=True).astype(float).fillna(0)
    chances = pd.concat(fit(rows[rows.vocabulary != n]).probability(part) for n, part in rows.groupby("vocabulary"))
    print("The share right in each band, on vocabularies that the fit has not seen:")
    print(rows.label.groupby(pd.cut(chances, [0, 0.3, 0.5, 0.7, 0.9, 1]), observed=True).agg(["mean", "size"]))
    fit(rows).save(MODEL)


if __name__ == "__main__":
    main(*sys.argv[1:])
