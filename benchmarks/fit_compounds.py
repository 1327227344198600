"""Refits the model by which `resolve` takes a name for a compound, as *Bulbs* for *Light bulb*.

python benchmarks/fit_compounds.py STORE [--dry-run]     # the reference graph; run fit_senses.py first

The labels are the departments of judged/fit-senses.csv, model-labelled. Each is measured by a fit to the others.
WordNet adds lists of goods in which a word and its compound are one sense.
"""

import csv
import random
import sys
from pathlib import Path
from unittest.mock import patch

import pandas as pd
from wordnet_nouns import Nouns

import entailgraph
from entailgraph.graph.fitted import fit_model
from entailgraph.queries.lookup.compounds import WEIGHTS, Compounds

JUDGED = Path(__file__).with_name("judged") / "fit-senses.csv"
PENALTY = 0.1
GOODS = frozenset(["artifact", "food"])
SHELF = range(8, 150)  # names of a list


def judged():
    with JUDGED.open(encoding="utf-8") as lines:
        return {(it["name"].lower(), it["context"]): it["terms"].split("|") for it in csv.DictReader(lines)}


def on_shelves(snapshot):
    """For each word that WordNet also spells as a compound with an article, some kinds of one of its types."""
    nouns, generator, shelves, right = Nouns(), random.Random(0), {}, {}
    for synset, lemmas in list(nouns.lemmas.items()):
        if GOODS.intersection(nouns.lemmas[above][0] for above in nouns.above(synset)):
            titles = [lemma.capitalize() for lemma in lemmas if snapshot.names.find(lemma.capitalize())]
            for word in (lemma.lower() for lemma in lemmas if lemma.isalpha()):
                longer = [title for title in titles if word in title.lower() != word]
                for shelf in nouns.above(synset)[1:4] if longer or word.capitalize() in titles[:1] else ():
                    shelves.setdefault(nouns.lemmas[shelf][0], {})[word] = longer
    for shelf, words in shelves.items():
        if len(words) in SHELF and shelf.islower() and (short := [word for word in words if words[word]]):
            for word in [*generator.sample(short, min(len(short), 3)), *generator.sample(list(words), SHELF.start)]:
                right.setdefault((word, shelf), words[word])
    return right


def examples(kb, right):
    """What `resolve` weighs for these names, caught on its way."""
    names, contexts = zip(*((name.title(), context) for name, context in right if context), strict=True)
    rows = []

    def catch(compounds, text, taken, sureness, around):
        if (key := (text.lower(), around.text)) in right:
            for title, features in compounds.each(text, taken, sureness, around):
                rows.append({"name": text, "context": key[1], "title": title, "label": title in right[key], **features})

    with patch.object(Compounds, "likeliest", catch):
        kb.resolve(names, context=contexts)
    return pd.DataFrame(rows).fillna(0)


def main(store, *options):
    with entailgraph.open(store) as kb:
        own = judged()
        rows = examples(kb, on_shelves(kb.store.snapshot()) | own)
    departments = {context for _, context in own}
    features = rows.drop(columns=["name", "context", "title", "label"]).astype(float).sort_index(axis=1)
    for context in departments - {""}:
        is_held = rows.context == context
        model = fit_model(features[~is_held], rows.label[~is_held], penalty=PENALTY)
        rows.loc[is_held, "chance"] = model.probability(features[is_held])
    names = rows.dropna().groupby(["name", "context"])
    taken = rows.loc[names.chance.idxmax()].query("chance >= 0.5")
    print(f"{taken.label.sum()} right of {len(taken)} taken; {names.label.any().sum()} names are short for a compound")
    if "--dry-run" not in options:
        fit_model(features, rows.label, penalty=PENALTY).save(WEIGHTS)
    return rows


if __name__ == "__main__":
    main(*sys.argv[1:])
