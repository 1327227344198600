"""Refits the model that says whether a phrase is a kind of its head, and measures it on phrases that it has not seen.

python benchmarks/fit_heads.py STORE [--dry-run]     # the reference graph

The labels are WordNet's compounds, the titles of the store's articles with their definitions, and the model-labelled
phrases of judged/heads.csv, which are typed as in a shop or a search box.
"""

import csv
import random
import sys
import zlib
from pathlib import Path

import numpy as np
from sklearn.feature_extraction import DictVectorizer
from sklearn.linear_model import LogisticRegression
from wordnet_nouns import Nouns

import entailgraph
from entailgraph.graph import names
from entailgraph.graph.fitted import Model
from entailgraph.graph.relations import IS_A
from entailgraph.graph.search.flags import IS_ARTICLE, NAMED
from entailgraph.queries.lookup.heads import WEIGHTS, head_features, shorter_phrases

TITLES = 40_000
TYPED = 10  # the importance of a typed phrase: a dictionary has mostly those that do not follow from their words
IDIOM = 0.4  # and so, that of a dictionary's compound which is no kind of its head
INVERSE_PENALTY = 0.7


def from_wordnet(nouns):
    for phrase, senses in nouns.senses.items():
        above = {synset for _, own in senses for synset in nouns.above(own)} if " " in phrase else ()
        heads = {
            names.key(names.split_head(lemma)[1])
            for synset in above
            for lemma in nouns.lemmas[synset]
            if lemma != phrase
        }
        for shorter in shorter_phrases(phrase) if above else ():
            if its := nouns.senses.get(names.singular_phrase(shorter.text)):
                is_kind = any(synset in above for _, synset in its) or names.key(shorter.text) in heads
                yield "WordNet", phrase, shorter, is_kind, 1 if is_kind or not phrase.islower() else IDIOM


def from_titles(snapshot, nouns):
    terms = np.flatnonzero(snapshot.flags & (IS_ARTICLE | NAMED) == IS_ARTICLE | NAMED).tolist()
    for term in random.Random(0).sample(terms, min(TITLES, len(terms))):
        title = names.split_qualifier(snapshot.names[term])[0]
        for shorter in shorter_phrases(title):
            if names.singular_phrase(shorter.text) in nouns.senses:
                types = [snapshot.names[edge.far] for edge in snapshot.forward.each(term) if edge.relation == IS_A]
                heads = {names.key(names.split_head(name)[1]) for name in types}
                yield "titles", title, shorter, names.key(names.split_head(shorter.text)[1]) in heads, 1
                break


def from_judged():
    with Path(__file__).with_name("judged").joinpath("heads.csv").open(encoding="utf-8") as lines:
        for row in csv.DictReader(lines):
            for phrase in (row["phrase"], row["phrase"].title()):
                for shorter in list(shorter_phrases(phrase))[-1:]:
                    yield "typed", phrase, shorter, row["is_kind"] == "yes", TYPED if phrase.islower() else TYPED / 3


def main(store, *options):
    nouns = Nouns()
    with entailgraph.open(store) as kb:
        examples = [*from_wordnet(nouns), *from_titles(kb.store.snapshot(), nouns), *from_judged()]
    sources, phrases, shorter, labels, importance = zip(*examples, strict=True)
    vectorizer = DictVectorizer()
    rows = vectorizer.fit_transform(map(head_features, phrases, shorter))
    rows.indices, rows.indptr = rows.indices.astype(np.int32), rows.indptr.astype(np.int32)
    sources, labels, importance = np.array(sources), np.array(labels), np.array(importance)

    def fitted(taught):
        model = LogisticRegression(C=INVERSE_PENALTY, l1_ratio=1, solver="liblinear", tol=1e-3, random_state=0)
        return model.fit(rows[taught], labels[taught], importance[taught])

    is_taught = np.array([zlib.crc32(phrase.lower().encode()) % 2 == 0 for phrase in phrases])
    chances = fitted(is_taught).predict_proba(rows)[:, 1]
    for half, name in ((is_taught, "fitted"), (~is_taught, "held out")):
        for source in sorted(set(sources)):
            its, given = half & (sources == source), half & (sources == source) & (chances >= 0.5)
            print(
                f"{name}, {source}: {labels[its].mean():.2f} of {its.sum():,} are kinds; at 0.5, precision "
                f"{labels[given].mean():.2f} (stated {chances[given].mean():.2f}), "
                f"recall {given[its & labels].mean():.2f}"
            )
    if "--dry-run" not in options:
        model = fitted(np.ones(len(labels), bool))
        weights = zip(vectorizer.feature_names_, model.coef_[0].round(2).tolist(), strict=True)
        kept = {feature: weight for feature, weight in weights if abs(weight) >= 0.2}
        Model(round(float(model.intercept_[0]), 2), kept).save(WEIGHTS)


if __name__ == "__main__":
    main(*sys.argv[1:])
