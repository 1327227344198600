"""Fits the model that weighs an article's own words: queries/ask/lists/weights.json.

    python benchmarks/fit_lists.py STORE CATEGORIES.jsonl.gz --leave-out LISTS.jsonl

CATEGORIES has the `title` and the `categories` of some of the store's articles, whose categories the store must lack.
Each category's name is asked as a phrase. An article is taken to be filed there with the chance that all its parts
hold, times the share of members that editors have filed, which is fitted for each category.
"""

import argparse
import gzip
import json
from collections import Counter, defaultdict
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from scipy import optimize, sparse, special

import entailgraph
from entailgraph.graph.search.words import indexed_stems
from entailgraph.queries.ask.lists.candidates import candidates
from entailgraph.queries.ask.lists.evidence import FEATURES, Evidence, Subject
from entailgraph.queries.ask.lists.known import Known
from entailgraph.queries.ask.lists.model import ALWAYS, WEIGHTS, PartModel
from entailgraph.queries.ask.lists.reading import MEMBERS, read

UNITS = 16
FEWEST_MEMBERS = 2
OTHERS = 30  # articles outside a category that stand for the rest: as many likely ones, and as many at random
FEWEST_CATEGORIES = 4  # in which a member has a tag, for that tag to get a weight
FILED_LOG_ODDS = 1.5  # of a member being filed, before a category's own share is known
PENALTIES = {"network": 0.3, "tags": 0.7, "filed": 0.5}
ITERATIONS = 200


@dataclass
class Asked:
    """Some articles, as one category's name sees them."""

    is_filed: np.ndarray
    stands_for: np.ndarray
    values: list[np.ndarray]  # for each part, a row of features for each article
    tags: list[list[tuple[int, str, str]]]  # for each part: article, key, tag


def asked_categories(store: str, categories: Path, left_out: set[str]) -> list[Asked]:
    snapshot = entailgraph.open(store).store.snapshot()
    known, members, having = Known(snapshot), defaultdict(set), defaultdict(set)
    with gzip.open(categories, "rt", encoding="utf-8") as lines:
        for row in map(json.loads, lines):
            for term in snapshot.names.find(row["title"]):
                for name in row["categories"]:
                    members[name].add(term)
    for name in members:
        for stem in indexed_stems(name):
            having[stem].add(name)
    pages, random, found = np.array(sorted(set().union(*members.values()))), np.random.default_rng(0), []
    for name, filed in sorted(members.items()):
        if name in left_out or len(filed) < FEWEST_MEMBERS or name.startswith(("Articles ", "Pages ", "Living ")):
            continue
        reading = read(known, name)
        is_plain = not any(part.is_negated or part.is_alternative for part in reading.parts)
        if not (reading.phrase.is_plural and is_plain) or (
            name.endswith(("births", "deaths")) and random.random() > 0.2
        ):
            continue
        # An article in a category with all these words and more may be in a narrower one, and does not count.
        narrower = set.intersection(*(having[stem] for stem in indexed_stems(name)))
        unsure = set().union(*(members[other] for other in narrower)) - filed
        terms = np.setdiff1d(
            np.intersect1d(candidates(known, reading, MEMBERS), pages, assume_unique=True), list(unsure)
        )
        if (is_filed := np.isin(terms, list(filed))).any():
            subject = Subject(known, reading, MEMBERS, terms)
            found.append(sampled([Evidence(subject, part) for part in reading.parts], is_filed, random))
    return found


def sampled(parts: list[Evidence], is_filed: np.ndarray, random: np.random.Generator) -> Asked:
    is_likely = np.all([part.has_any() for part in parts], axis=0)
    stands_for = is_filed.astype(float)
    for others in map(np.flatnonzero, (~is_filed & is_likely, ~is_filed & ~is_likely)):
        stands_for[random.permutation(others)[:OTHERS]] = max(len(others) / OTHERS, 1)
    kept = np.flatnonzero(stands_for)
    places, tags = dict(zip(kept.tolist(), range(len(kept)), strict=True)), []
    for part in parts:
        named = {(at, ALWAYS) for at in range(len(kept))}
        for owners, numbers, names in part.tags:
            pairs = zip(owners.tolist(), numbers.tolist(), strict=True)
            named |= {(places[owner], names[number]) for owner, number in pairs if owner in places}
        tags.append([(at, key, tag) for at, tag in named for key in part.keys])
    return Asked(is_filed[kept], stands_for[kept], [part.values[:, kept].T for part in parts], tags)


def fit(asked: list[Asked]) -> PartModel:
    uses = Counter(
        pair
        for each in asked
        for pair in {(key, tag) for tags in each.tags for at, key, tag in tags if each.is_filed[at]}
    )
    columns = {pair: at for at, pair in enumerate(sorted(pair for pair, n in uses.items() if n >= FEWEST_CATEGORIES))}
    cells, article_of, articles, rows = [], [], 0, 0
    for each in asked:
        for tags in each.tags:
            cells += [(rows + at, columns[key, tag]) for at, key, tag in tags if (key, tag) in columns]
            article_of.append(articles + np.arange(len(each.is_filed)))
            rows += len(each.is_filed)
        articles += len(each.is_filed)
    tagged = sparse.csr_array((np.ones(len(cells), np.float32), np.array(cells).T), (rows, len(columns)))
    values, article_of = np.concatenate([part for each in asked for part in each.values]), np.concatenate(article_of)
    is_filed = np.concatenate([each.is_filed for each in asked])
    category_of = np.repeat(np.arange(len(asked)), [len(each.is_filed) for each in asked])
    # A large category counts as much as one of ten members.
    importance = np.concatenate([each.stands_for * min(1, 10 / each.is_filed.sum()) for each in asked])
    sizes = [UNITS * len(FEATURES), UNITS, UNITS, len(columns), len(asked)]
    penalties = np.repeat([*[PENALTIES["network"]] * 3, PENALTIES["tags"], PENALTIES["filed"]], sizes)
    # The optimiser moves the many weights that few rows bear on as fast as the few that all do.
    scales = np.repeat([0.1, 0.1, 0.1, 1, 1], sizes)

    def unpacked(scaled: np.ndarray) -> list[np.ndarray]:
        hidden, *rest = np.split((scaled * scales).astype(np.float32), np.cumsum(sizes)[:-1])
        return [hidden.reshape(UNITS, -1), *rest]

    def loss(scaled: np.ndarray) -> tuple[float, np.ndarray]:
        hidden, biases, output, tag_weights, filed = unpacked(scaled)
        units = np.maximum(values @ hidden.T + biases, 0)
        chances, shares = special.expit(units @ output + tagged @ tag_weights), special.expit(filed + FILED_LOG_ODDS)
        logs = np.bincount(article_of, np.log(chances + 1e-12)) + np.log(shares)[category_of]
        missing = -np.expm1(logs) + 1e-9
        slopes = importance * np.where(is_filed, -1, np.exp(logs) / missing)
        by_row = (slopes[article_of] * (1 - chances)).astype(np.float32)
        by_unit = (units > 0) * by_row[:, None] * output
        by_filed = np.bincount(category_of, slopes) * (1 - shares)
        gradient = np.concatenate(
            [(by_unit.T @ values).ravel(), by_unit.sum(axis=0), by_row @ units, by_row @ tagged, by_filed]
        )
        weights = scaled * scales
        total = -importance @ np.where(is_filed, logs, np.log(missing)) + penalties @ weights**2
        return total, (gradient + 2 * penalties * weights) * scales

    start = np.zeros(sum(sizes))
    start[: sum(sizes[:3])] = np.random.default_rng(0).normal(0, 2, sum(sizes[:3]))
    best = optimize.minimize(loss, start, jac=True, method="L-BFGS-B", options={"maxiter": ITERATIONS})
    print(
        f"{len(asked):,} categories, {is_filed.sum():,} members, {rows:,} rows, {len(columns):,} tags: {best.fun:,.0f}"
    )
    hidden, biases, output, tag_weights, _ = unpacked(best.x)
    tags = defaultdict(dict)
    for (key, tag), weight in zip(columns, tag_weights.astype(float).round(2).tolist(), strict=True):
        if abs(weight) >= 0.05:
            tags[key][tag] = weight
    return PartModel(hidden, biases, output, tags)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("store")
    parser.add_argument("categories", type=Path)
    parser.add_argument("--leave-out", type=Path, help="JSON lines whose `query` is a category to be measured on")
    given = parser.parse_args()
    lines = given.leave_out.read_text(encoding="utf-8").splitlines() if given.leave_out else []
    fit(asked_categories(given.store, given.categories, {json.loads(line)["query"] for line in lines})).save(WEIGHTS)
