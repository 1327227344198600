"""Refits the model by which look-up chooses a sense, and measures it on the names that the fit has not seen.

python benchmarks/fit_senses.py STORE [--dry-run]     # the reference graph; reads wiki/ under ENTAIL_DATA

The labels are Wikipedia's links. A link teaches its anchor alone, in its sentence, among the other links of its
list, and with one of its types as the context. WordNet gives lists of goods. Editors seldom link an everyday word,
so judged/fit-senses.csv adds such words, abbreviations and the departments of shops, model-labelled.
"""

import csv
import random
import re
import sys
import zlib
from collections import defaultdict
from functools import cache
from itertools import islice
from pathlib import Path
from typing import NamedTuple

import numpy as np
from scipy.optimize import minimize
from sklearn.feature_extraction import DictVectorizer
from wiki_links import linked_terms, pages
from wordnet_nouns import Nouns

import entailgraph
from entailgraph.graph import names
from entailgraph.graph.fitted import Model
from entailgraph.graph.search.flags import IS_ARTICLE, NAMED
from entailgraph.queries.lookup.candidates import candidates_of, guesses_for, is_empty
from entailgraph.queries.lookup.choosing import WEIGHTS, weighed
from entailgraph.queries.lookup.context import (
    FITS,
    NEAR_TOPIC,
    SHORTEST_LIST,
    Surroundings,
    context_features,
    context_words,
    describe,
)
from entailgraph.queries.lookup.spellings import DIRECT, PART

CHARACTERS = 12_000_000
IN_CONTEXT = 1_500  # examples of each kind of context
RETYPED = {"heading": 0.5, "lower case": 0.1}  # the importance of an anchor in another case, as users type it
GOODS = frozenset(["artifact", "food", "organism", "substance"])
PENALTY = 1.0
JUDGED = Path(__file__).with_name("judged") / "fit-senses.csv"
TYPED = 2  # the importance of a name that was judged as users type it
# An editor shortens any name that the sentence explains, and a user mostly a famous one. So links teach which full
# name is the likelier, and only the typed names teach how likely it is.
OF_LINKS = ("alone", "lower case", "sentence")
ONLY_IN_FIT = "in a link:"
SENTENCE_END = re.compile(r"\.\s|\n")


class Example(NamedTuple):
    kind: str
    text: str
    features: list[dict[str, float]]  # of each candidate
    is_right: list[bool]  # none is, where the graph lacks the linked article
    importance: float


class Teacher:
    def __init__(self, store):
        self.store, self.snapshot = store, store.snapshot()
        self.candidates = cache(lambda text: candidates_of(self.snapshot, text))
        self.described = cache(lambda term: describe(store, [self.snapshot.names[term]])[0])
        self.words = cache(lambda context: context_words(store, context))

    def example(self, kind, text, title, importance=1.0, context="", neighbours=()):
        if not (found := self.candidates(text)):
            return
        terms, right = [it.meaning.term for it in found], linked_terms(self.snapshot, title)
        if not self.articles([title]) and not any(self.snapshot.flags[term] & IS_ARTICLE for term in right):
            if self._may_be_redirect(text, title, found):
                return
            # A bare word collects all the senses of its noun.
            if names.key(title) == names.key(text) and kind != "lower case" and (text.islower() or kind == "heading"):
                right |= {
                    term for term in terms if is_empty(self.snapshot, term) and not self.snapshot.flags[term] & NAMED
                }
        if right.isdisjoint(terms) and not is_name_for(text, title):
            return
        yield self.taught(kind, text, right, importance, context, neighbours)

    def taught(self, kind, text, right, importance, context, neighbours, is_chosen=False):
        found = self.candidates(text)
        terms, more = [it.meaning.term for it in found], [{}] * len(found)
        if context or neighbours:
            around = Surroundings(self.words(context), list(map(self.described, neighbours)), is_chosen, context)
            more = context_features(text, list(map(self.described, terms)), around)
        features = [it.features | its | {"": 1} for it, its in zip(found, more, strict=True)]
        for its in features if kind in OF_LINKS else ():
            its.update({f"{ONLY_IN_FIT} {PART}, {kind}": 1} if PART in its else {})
        return Example(kind, text, features, [term in right for term in terms], importance)

    def guessed(self, text, title):
        """The reference graph explains most abbreviations, so guessing is taught as if it did not."""
        found, right = guesses_for(self.snapshot, text), linked_terms(self.snapshot, title)
        if found and (title != text or any(self.snapshot.flags[term] & IS_ARTICLE for term in right)):
            features = [it.features | {"": 1, f"{ONLY_IN_FIT} {PART}, guess": it.way == PART} for it in found]
            yield Example("guess", text, features, [it.meaning.term in right for it in found], 1)

    def _may_be_redirect(self, text, title, found):
        """The graph has only some redirects, so a title that it lacks may lead to one of its articles."""
        articles = [it for it in found if self.articles([self.name(it)]) and not self.name(it).endswith(")")]
        is_near = any(it.way not in (DIRECT, PART) or names.key(text) == self.name(it).casefold() for it in articles)
        return is_near and names.key(title) == names.key(text) and not title.endswith(")")

    def name(self, candidate):
        return self.snapshot.names[candidate.meaning.term]

    def is_named_otherwise(self, text):
        return lambda term: self.snapshot.flags[term] & NAMED and self.snapshot.keys[term] != names.key(text)

    def is_doubtful(self, text):
        """A title that nothing else claims needs no context."""
        found = self.candidates(text)
        return len(found) > 1 or any(self.name(it) != text for it in found)

    def articles(self, titles):
        terms = (term for title in titles for term in self.snapshot.names.find(title))
        return [term for term in terms if self.snapshot.flags[term] & IS_ARTICLE]


def is_name_for(text, title):
    """An editor may link *France* to its history, or *guitars* to one kind. That makes neither a name for it."""
    key, title_key = names.key(text), names.key(title.partition(", ")[0])
    if text.islower() or key == title_key:
        return key == title_key
    rest = title.replace(text, "").split()
    return (all(word[0].isupper() for word in rest) and len(rest) <= 2) or text.isupper()


def on_shelves(teacher, nouns):
    """Lists as a shop has them: the kinds of one thing. A word in a rare sense is not the article of its name."""
    shelves, generator = defaultdict(list), random.Random(0)
    for lemma, senses in nouns.senses.items():
        if lemma.islower() and any(teacher.articles([teacher.name(it)]) for it in teacher.candidates(lemma)):
            usual, rare = min(senses)[1], generator.choice(senses)[1]
            is_apart = set(nouns.above(usual)[:5]).isdisjoint(nouns.above(rare)[:5])
            above = nouns.above(rare if is_apart else usual)
            if GOODS.intersection(nouns.lemmas[synset][0] for synset in above):
                for shelf in above[1:4]:
                    shelves[shelf].append((lemma, is_apart, above[0]))
    rows = [(shelf, *row) for shelf, its in shelves.items() if 8 <= len(its) <= 150 for row in its]
    for number, (shelf, lemma, is_apart, synset) in enumerate(generator.sample(rows, min(len(rows), 3 * IN_CONTEXT))):
        others = [other.capitalize() for other, *_ in shelves[shelf] if other != lemma]
        neighbours = teacher.articles(generator.sample(others, min(len(others), 20)))
        neighbours = [term for term in neighbours if not teacher.snapshot.flags[term] & NAMED]
        found = [
            (teacher.name(it), teacher.snapshot.flags[it.meaning.term] & NAMED) for it in teacher.candidates(lemma)
        ]
        defined = [name for name, is_name in found if not is_name and teacher.articles([name])]
        context = nouns.lemmas[shelf][0] * (number % 2)
        if len(defined) > 1 and len(alike := _of_its_types(teacher, defined, nouns, synset)) == 1:
            yield from teacher.example("shelf", lemma, alike[0], context=context, neighbours=neighbours)
        elif not defined or (not is_apart and lemma.capitalize() in defined) or defined == [lemma.capitalize()]:
            title = lemma.capitalize() + " (other)" * (is_apart or not defined)
            yield from teacher.example("shelf", lemma, title, context=context, neighbours=neighbours)


def _of_its_types(teacher, titles, nouns, synset):
    """The articles that have one of the nearest types that WordNet gives a sense."""
    types = {lemma.rpartition(" ")[2] for above in nouns.above(synset)[1:5] for lemma in nouns.lemmas[above]}
    return [title for title in set(titles) if types & teacher.described(teacher.articles([title])[0]).heads]


def as_typed(teacher):
    """A list reads the capitals of its headings as none, so each name is taught in lower case too."""
    with JUDGED.open(encoding="utf-8") as lines:
        rows = list(csv.DictReader(lines))
    for row in rows:
        name, context = row["name"], row["context"]
        right = {term for title in row["terms"].split("|") for term in teacher.snapshot.names.find(title)}
        if row["terms"] and not right:
            continue  # it was judged in another graph
        others = [it["name"] for it in rows if context and it["context"] == context and it is not row]
        for spelt in (str.lower, str.title):
            neighbours = [it.meaning.term for other in others for it in weighed(teacher.snapshot, spelt(other))[:1]]
            if teacher.candidates(spelt(name)):
                is_short = any(it.way == PART for it in teacher.candidates(spelt(name)))
                kind = "department" if context else "short name" if is_short else "typed"
                yield teacher.taught(kind, spelt(name), right, TYPED, context, neighbours, bool(context))
                if kind == "typed" and right and all(map(teacher.is_named_otherwise(name), right)):
                    yield from teacher.guessed(spelt(name), row["terms"].partition("|")[0])


def from_links(teacher, nouns):
    seen, counts = defaultdict(int), defaultdict(int)
    for page in pages(CHARACTERS):
        for link in page.links:
            seen[link.anchor, link.title] += 1
            if seen[link.anchor, link.title] > 1 or not teacher.is_doubtful(link.anchor):
                continue
            before, after = page.text[: link.start].rpartition("\n\n")[2], page.text[link.end :].partition("\n\n")[0]
            near = [it.title for it in page.links if -len(before) <= it.start - link.start <= len(after) and it != link]
            sentence = f"{SENTENCE_END.split(before)[-1]} {SENTENCE_END.split(after)[0]}"
            if counts["sentence"] < IN_CONTEXT and len(teacher.candidates(link.anchor)) > 1:
                counts["sentence"] += 1
                yield from teacher.example("sentence", link.anchor, link.title, context=sentence)
            is_dense = len(before) + len(after) < 60 * len(near)
            if counts["list"] < 2 * IN_CONTEXT and is_dense and len(others := teacher.articles(near)) >= SHORTEST_LIST:
                counts["list"] += 1
                text = link.anchor.title() if link.anchor.islower() and counts["list"] % 2 else link.anchor
                yield from teacher.example("list", text, link.title, neighbours=others[:30])
    yield from islice(with_a_type(teacher, nouns, seen), 2 * IN_CONTEXT)
    for (anchor, title), uses in seen.items():
        yield from teacher.example("alone", anchor, title, uses**0.5)
        if not anchor.islower() and not teacher.articles([anchor]):
            yield from teacher.guessed(anchor, title)
        if teacher.is_doubtful(anchor) or " " not in anchor:
            kind, retyped = ("heading", anchor.title()) if anchor.islower() else ("lower case", anchor.lower())
            yield from teacher.example(kind, retyped, title, RETYPED[kind] * uses**0.5)


def with_a_type(teacher, nouns, links):
    """A context of a word or two: the qualifier of the linked title, or a type that WordNet gives a plain one."""
    choose = random.Random(0).choice
    for anchor, title in links:
        base, context = names.split_qualifier(title)
        if names.key(base) != names.key(anchor) or not teacher.is_doubtful(anchor):
            continue
        if not context and (senses := nouns.senses.get(anchor if anchor in nouns.senses else names.key(anchor))):
            context = nouns.lemmas[choose(nouns.above(min(senses)[1])[1:4] or [min(senses)[1]])][0]
        if context:
            yield from teacher.example("type", choose([anchor, anchor.title()]), title, context=context)


class Choices:
    """Examples as arrays. The chance of a candidate is its odds over the sum of all, and 1 for none of them."""

    def __init__(self, examples, vectorizer):
        self.rows = vectorizer.transform([features for example in examples for features in example.features])
        self.owners = np.repeat(np.arange(len(examples)), [len(example.features) for example in examples])
        self.is_right = np.concatenate([example.is_right for example in examples])
        self.importance = np.array([example.importance for example in examples])

    def chances(self, weights):
        odds = np.exp(self.rows @ weights)
        return odds / (1 + np.bincount(self.owners, odds))[self.owners]

    def loss(self, weights):
        chances = self.chances(weights)
        right = np.bincount(self.owners, chances * self.is_right)
        likelihood = np.where(right > 0, right, np.maximum(1 - np.bincount(self.owners, chances), 1e-12))
        errors = (chances - chances * self.is_right / likelihood[self.owners]) * self.importance[self.owners]
        loss = PENALTY * weights @ weights / 2 - self.importance @ np.log(likelihood)
        return loss, PENALTY * weights + self.rows.T @ errors


def report(kind, choices, weights):
    chances = choices.chances(weights)
    order = np.lexsort((-chances, choices.owners))
    best = order[np.unique(choices.owners[order], return_index=True)[1]]
    is_choice = (np.bincount(choices.owners) > 1) & (np.bincount(choices.owners, choices.is_right) > 0)
    bands = np.digitize(chances[best], [0.3, 0.5, 0.7, 0.9])
    stated = (
        f"{chances[best][bands == at].mean():.2f}/{choices.is_right[best][bands == at].mean():.2f}" for at in set(bands)
    )
    share = choices.is_right[best][is_choice].mean()
    print(f"{kind}: {share:.3f} of {is_choice.sum():,} choices right; stated/right by band {' '.join(stated)}")


def _bounds(feature):
    """A fit never speaks against a sense, nor the lack of one for it, however the features overlap."""
    if feature.startswith(("lacks", "no ")):
        return None, 0
    is_fit = feature in (*FITS, NEAR_TOPIC) or feature.endswith(("of the list", "the nearest"))
    return (0 if is_fit else None), None


def main(store, *options):
    with entailgraph.open(store) as kb:
        teacher, nouns = Teacher(kb.store), Nouns()
        examples = [*from_links(teacher, nouns), *on_shelves(teacher, nouns), *as_typed(teacher)]
    halves = [[it for it in examples if zlib.crc32(names.key(it.text).encode()) % 2 == half] for half in (0, 1)]
    vectorizer = DictVectorizer().fit(features for example in examples for features in example.features)
    bounds = [_bounds(feature) for feature in vectorizer.feature_names_]

    def fitted(taught):
        start = np.zeros(len(vectorizer.feature_names_))
        return minimize(Choices(taught, vectorizer).loss, start, jac=True, method="L-BFGS-B", bounds=bounds).x

    weights = fitted(halves[0])
    for name, half in zip(("fitted", "held out"), halves, strict=True):
        for kind in sorted({example.kind for example in examples}):
            report(f"{name}, {kind}", Choices([it for it in half if it.kind == kind], vectorizer), weights)
    if "--dry-run" not in options:
        named = dict(zip(vectorizer.feature_names_, fitted(examples).round(3).tolist(), strict=True))
        named = {name: weight for name, weight in named.items() if not name.startswith(ONLY_IN_FIT)}
        Model(named.pop(""), named).save(WEIGHTS)


if __name__ == "__main__":
    main(*sys.argv[1:])
