"""Fits the model that tells a noun's broad kinds, to model-labelled types and to WordNet. fit_linking.py calls it."""

import itertools
import json
import tomllib
import zlib
from collections import defaultdict
from functools import cache
from pathlib import Path

import numpy as np
from scipy.sparse import csr_array, hstack
from sklearn.linear_model import LogisticRegression

from entailgraph.graph.build.linking.workspace import KIND_MODELS, KIND_TOPICS
from entailgraph.graph.names import key, split_head
from entailgraph.graph.word_vectors import DIMENSIONS
from entailgraph.graph.wordlists import words

LABELLED = tomllib.loads((Path(__file__).with_name("judged") / "linking" / "broad-kinds.toml").read_text("utf-8"))
KINDS = [kind for kind in LABELLED if kind != "none"]
YES, NO, UNKNOWN = 1, 0, -1
OWN_IMPORTANCE = 6  # of a type that was labelled as definitions use it, beside one of WordNet's
FEWEST_USES = 3  # of a feature
STRENGTH = 1.5
KEPT = 200  # features of each kind, beside the topics
TOPICS = len(KIND_TOPICS) * DIMENSIONS  # the first columns
TOPIC_SCALE = 1.5  # a larger one lets their weights grow more freely
SURE = 0.8
# Heads whose phrases are of many kinds.
MANY_SIDED = {
    "show",
    "player",
    "chain",
    "program",
    "network",
    "service",
    "drama",
    "comedy",
    "music",
    "genre",
    "game",
    "station",
    "leader",
    "producer",
    "place",
    "region",
    "franchise",
    "project",
}


def with_wider(kind):
    return {kind}.union(*map(with_wider, LABELLED[kind].get("wider", ())))


def verdicts(kinds, unsettled=()):
    """The labels of a noun that has these kinds."""
    kinds = set().union(*map(with_wider, kinds))
    unsettled = {*unsettled, *(other for kind in kinds for other in LABELLED[kind].get("open", ()))}
    return [YES if kind in kinds else UNKNOWN if kind in unsettled else NO for kind in KINDS]


def listed(kind, field):
    return [name.strip() for name in LABELLED[kind].get(field, "").split(",") if name]


def own_labels():
    return {key(name): verdicts([kind]) for kind in LABELLED for name in listed(kind, "types")} | {
        kind: verdicts([kind]) for kind in KINDS
    }


def wordnet_labels(database):
    """A noun has the kinds of its usual sense. A kind that only another sense has is left open."""
    senses, wider = defaultdict(list), defaultdict(list)
    for lemma, synset in database.sql("SELECT lemma, synset FROM wordnet_senses ORDER BY rank").fetchall():
        if lemma.islower():
            senses[lemma].append(synset)
    for lhs, rhs in database.sql("SELECT lhs, rhs FROM wordnet_pointers WHERE name = 'hypernym'").fetchall():
        wider[lhs].append(rhs)
    roots = defaultdict(set)
    for kind in KINDS:
        for lemma, _, rank in (sense.rpartition(" ") for sense in LABELLED[kind].get("wordnet", ())):
            roots[senses[lemma][int(rank)]].add(kind)

    @cache
    def kinds_of(synset):
        return frozenset(roots[synset]).union(*map(kinds_of, wider[synset]))

    beyond = [kind for kind in KINDS if "wordnet" not in LABELLED[kind]]
    labels = {}
    for lemma, synsets in senses.items():
        usual = kinds_of(synsets[0])
        if any("animal" in kinds_of(synset) for synset in synsets):
            usual -= {"food"}  # WordNet lists the flesh of a fish first, and an article is about the fish
        labels[key(lemma)] = verdicts(usual, [*([] if usual else beyond), *(k for s in synsets for k in kinds_of(s))])
    return labels


def fit_kind(rows, labels, importance):
    """A model over the most telling features, and their columns."""
    model = LogisticRegression(C=STRENGTH, solver="liblinear", dual=True, tol=0.5, intercept_scaling=3, random_state=0)
    telling = np.argsort(-abs(model.fit(rows, labels, importance).coef_[0, TOPICS:]), kind="stable")[:KEPT]
    columns = np.r_[:TOPICS, TOPICS + np.sort(telling)]
    return model.fit(rows[:, columns], labels, importance), columns


def label_of(term, own, wordnet):
    """Its labels and their importance. A phrase has those of its head, unless that is of no kind."""
    name, head = key(term), split_head(key(term))[1]
    if name in own:
        return own[name], OWN_IMPORTANCE
    if name in wordnet:
        return wordnet[name], 1
    is_plain = term.islower() and name.split()[0] not in words("non_subsective")
    if is_plain and head in own and (YES in own[head] or head not in words("vague_types") | MANY_SIDED):
        return own[head], 1
    return None


def topics_of(database, terms):
    rows = {term: rest for term, *rest in database.sql("FROM kind_topic").fetchall()}
    topics = np.zeros((len(terms), len(KIND_TOPICS), DIMENSIONS))
    for row, term in zip(topics, terms, strict=True):
        *found, members_count = rows[term]
        row[:] = [topic or np.zeros(DIMENSIONS) for topic in found]
        row[KIND_TOPICS.index("members")] *= members_count
    return csr_array(topics.reshape(len(terms), TOPICS) * TOPIC_SCALE)


def stored(fitted, features):
    topics, weights = np.split(fitted.coef_[0], [TOPICS])
    return {
        "intercept": round(fitted.intercept_[0], 2),
        "weights": dict(sorted(zip(features, weights.round(2).tolist(), strict=True))),
        **dict(zip(KIND_TOPICS, (topics * TOPIC_SCALE).round(2).reshape(-1, DIMENSIONS).tolist(), strict=True)),
    }


def refit(database):
    own, wordnet = own_labels(), wordnet_labels(database)
    query = f"FROM kind_feature QUALIFY count(*) OVER (PARTITION BY feature) >= {FEWEST_USES} ORDER BY ALL"
    cells = database.sql(query).df()
    known = {term: found for term in cells.term.unique() if "(" not in term and (found := label_of(term, own, wordnet))}
    for (place, kind), (field, verdict) in itertools.product(enumerate(KINDS), [("not", NO), ("left_open", UNKNOWN)]):
        for term in [name for each in listed(kind, field) for name in {each, each.capitalize()}]:
            labels = list(known.get(term, [[UNKNOWN] * len(KINDS)])[0])
            labels[place] = verdict
            known[term] = labels, OWN_IMPORTANCE
    cells = cells[cells.term.isin(list(known))]
    (places, terms), (columns, features) = cells.term.factorize(), cells.feature.factorize()
    rows = csr_array((cells.value.astype(float), (places.astype(np.int32), columns.astype(np.int32))))
    rows = hstack([topics_of(database, terms), rows], format="csr")
    labels, importance = map(np.array, zip(*map(known.get, terms), strict=True))
    is_unseen = np.array([zlib.crc32(split_head(key(term))[1].encode()) % 4 == 0 for term in terms])
    models, chances, truths = {}, [], []
    for kind, column in zip(KINDS, labels.T, strict=True):
        counts, seen, unseen = column != UNKNOWN, (column != UNKNOWN) & ~is_unseen, (column != UNKNOWN) & is_unseen
        if YES in column[seen]:
            fitted, columns = fit_kind(rows[seen], column[seen], importance[seen])
            chances.append(fitted.predict_proba(rows[unseen][:, columns])[:, 1])
            truths.append(column[unseen])
        fitted, columns = fit_kind(rows[counts], column[counts], importance[counts])
        models[kind] = stored(fitted, features[columns[TOPICS:] - TOPICS])
    given, truth = np.concatenate(chances) >= SURE, np.concatenate(truths)
    print(f"broad kinds: {len(terms):,} nouns; on a quarter that the fit has not seen, from a chance of {SURE}:")
    print(f"  precision {truth[given].mean():.2f}, recall {given[truth == YES].mean():.2f}")
    lines = ",\n".join(
        f"{json.dumps(kind)}: {json.dumps(model, separators=(',', ':'))}" for kind, model in models.items()
    )
    KIND_MODELS.write_text(f"{{\n{lines}\n}}\n", encoding="utf-8")
