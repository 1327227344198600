"""Fits the two models that weigh the rows of a list: queries/ask/lists/part_weights.json and row_weights.json.

    python benchmarks/fit_lists.py STORE CATEGORIES.jsonl.gz --leave-out LISTS.jsonl

CATEGORIES has the `title` and the `categories` of some of the store's articles, whose categories the store must lack.
Each category's name is asked as a phrase. Categories are many, but editors leave members out. So the models learn from
them what the evidence means, and from the rows of judged/fit-lists.csv how often it is right.

The model of rows corrects that of parts, so it learns from what that one makes of lists which it was not fitted to.
"""

import argparse
import csv
import gzip
import json
from collections import defaultdict
from pathlib import Path
from typing import NamedTuple

import numpy as np
from list_networks import Asked, Settings, fit

import entailgraph
from entailgraph.graph.search.words import indexed_stems
from entailgraph.queries.ask.lists import evidence, standing
from entailgraph.queries.ask.lists.candidates import candidates
from entailgraph.queries.ask.lists.known import MEMBERS, Known
from entailgraph.queries.ask.lists.model import PART_WEIGHTS, ROW_WEIGHTS
from entailgraph.queries.ask.lists.parts import Reading
from entailgraph.queries.ask.lists.reading import read
from entailgraph.queries.ask.lists.sheet import FEATURES, TagCodes, Tags
from entailgraph.queries.ask.lists.subject import Subject
from entailgraph.queries.ask.lists.weighing import Weighing

JUDGED = Path(__file__).with_name("judged") / "fit-lists.csv"
FEWEST_MEMBERS = 2
OTHERS = 20  # articles outside a category that stand for the rest: as many likely ones, and as many at random
ROW_CATEGORIES = 1_200  # the largest. The row model needs each list whole, which takes longer
FOR_PARTS, FOR_ROWS = Settings(24, 30, 1.5, 3), Settings(12, 20, 1, 5)
FOLDS = 2


class Labelled(NamedTuple):
    reading: Reading
    terms: np.ndarray  # whose label is known, ascending
    members: np.ndarray
    is_category: bool


def category_lists(known: Known, categories: Path, left_out: set[str]) -> list[Labelled]:
    members, having = defaultdict(set), defaultdict(set)
    with gzip.open(categories, "rt", encoding="utf-8") as lines:
        for row in map(json.loads, lines):
            for term in known.snapshot.names.find(row["title"]):
                for name in row["categories"]:
                    members[name].add(term)
    for name in members:
        for stem in indexed_stems(name):
            having[stem].add(name)
    pages, random, found = np.array(sorted(set().union(*members.values()))), np.random.default_rng(0), []
    for name, filed in sorted(members.items()):
        if name in left_out or len(filed) < FEWEST_MEMBERS or name.startswith(("Articles ", "Pages ", "Living ")):
            continue
        if name.endswith(("births", "deaths")) and random.random() > 0.1:
            continue
        if (reading := read(known, name)).phrase.is_plural and is_plain(reading):
            # An article in a category with all these words and more may be in a narrower one, and does not count.
            narrower = set.intersection(*(having[stem] for stem in indexed_stems(name)))
            unsure = set().union(*(members[other] for other in narrower)) - filed
            found.append(Labelled(reading, pages[~np.isin(pages, list(unsure))], np.array(list(filed)), True))
    return found


def judged_lists(known: Known, judged: Path) -> list[Labelled]:
    labels = defaultdict(dict)
    with judged.open(encoding="utf-8", newline="") as file:
        for row in csv.DictReader(file):
            for term in known.snapshot.names.find(row["term"]):
                labels[row["phrase"]][term] = row["correct"] == "yes"
    found = (
        Labelled(read(known, phrase), np.array(sorted(its)), np.array([term for term in its if its[term]]), False)
        for phrase, its in labels.items()
    )
    return [each for each in found if is_plain(each.reading)]


def is_plain(reading: Reading) -> bool:
    return bool(reading.parts) and not any(part.is_negated or part.is_alternative for part in reading.parts)


def sampled(is_member: np.ndarray, is_likely: np.ndarray, random: np.random.Generator) -> np.ndarray:
    """For how many terms each stands."""
    stands_for = is_member.astype(float)
    for others in map(np.flatnonzero, (~is_member & is_likely, ~is_member & ~is_likely)):
        stands_for[random.permutation(others)[:OTHERS]] = max(len(others) / OTHERS, 1)
    return stands_for


def asked_by_parts(known: Known, labelled: Labelled, random: np.random.Generator) -> Asked | None:
    reading, terms, members, is_category = labelled
    if is_category:
        terms = np.intersect1d(candidates(known, reading, MEMBERS), terms, assume_unique=True)
    if not (is_member := np.isin(terms, members)).any() and is_category:
        return None
    subject = Subject(known, reading, MEMBERS, terms)
    parts = [evidence.Evidence(subject, part) for part in reading.parts]
    stands_for = sampled(is_member, np.all([part.has_any() for part in parts], axis=0), random)
    kept = np.flatnonzero(stands_for)
    places, tags = np.where(stands_for > 0, (stands_for > 0).cumsum() - 1, -1), []
    for part in parts:
        owners, codes, strengths = part.all_tags()
        is_kept = (places[owners] >= 0) & (strengths > 0)
        tags.append((part.keys, Tags(places[owners[is_kept]], codes[is_kept], strengths[is_kept])))
    values = [part.values[:, kept].T for part in parts]
    return Asked(is_category, is_member[kept], stands_for[kept], values, tags, np.zeros(len(kept)))


def asked_as_rows(known: Known, labelled: Labelled, random: np.random.Generator) -> Asked | None:
    reading, terms, members, is_category = labelled
    unsure = np.intersect1d(candidates(known, reading, MEMBERS), terms, assume_unique=True) if is_category else terms
    weighing = Weighing(known, reading, MEMBERS, unsure)
    rows = np.flatnonzero(np.isin(weighing.terms, terms) & weighing.subject.articles.exist)
    is_member, chances = np.isin(weighing.terms[rows], members), weighing.by_parts.chances[rows]
    if not len(rows) or (is_category and not is_member.any()):
        return None
    stands_for = sampled(is_member, chances > 0.3, random)
    kept = np.flatnonzero(stands_for)
    values = standing.Standing(weighing.subject, weighing.by_parts).values[:, rows[kept]].T
    return Asked(is_category, is_member[kept], stands_for[kept], [values], [], standing.log_odds(chances[kept]))


def asked(snapshot, ask, lists: list[Labelled]) -> list[Asked | None]:
    random = np.random.default_rng(0)
    return [ask(Known(snapshot), each, random) for each in lists]


def fit_parts(snapshot, by_parts: list[Asked | None], settings: Settings = FOR_PARTS) -> None:
    fit([*filter(None, by_parts)], settings, TagCodes(snapshot.words)).save(PART_WEIGHTS, FEATURES)


def unseen_rows(snapshot, lists: list[Labelled], by_parts: list[Asked | None]) -> list[Asked]:
    """The rows of each fold, as a model of parts that is fitted to the other folds judges them."""
    by_size = sorted(range(len(lists)), key=lambda at: (lists[at].is_category, -len(lists[at].members)))
    chosen, rows = by_size[: sum(not each.is_category for each in lists) + ROW_CATEGORIES], []
    for fold in range(FOLDS):
        fit_parts(
            snapshot, [each for at, each in enumerate(by_parts) if at % FOLDS != fold], FOR_PARTS._replace(starts=1)
        )
        rows += filter(None, asked(snapshot, asked_as_rows, [lists[at] for at in chosen if at % FOLDS == fold]))
    return rows


def refit(store: str, categories: Path, left_out: set[str]) -> None:
    snapshot = entailgraph.open(store).store.snapshot()
    lists = category_lists(Known(snapshot), categories, left_out) + judged_lists(Known(snapshot), JUDGED)
    by_parts = asked(snapshot, asked_by_parts, lists)
    rows = unseen_rows(snapshot, lists, by_parts)
    fit(rows, FOR_ROWS, TagCodes(snapshot.words)).save(ROW_WEIGHTS, standing.FEATURES)
    fit_parts(snapshot, by_parts)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("store")
    parser.add_argument("categories", type=Path)
    parser.add_argument("--leave-out", type=Path, help="JSON lines whose `query` is a category to be measured on")
    given = parser.parse_args()
    lines = given.leave_out.read_text(encoding="utf-8").splitlines() if given.leave_out else []
    refit(given.store, given.categories, {json.loads(line)["query"] for line in lines})
