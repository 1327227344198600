"""Times lists in the asker's words beside listing every person, and beside keyword search over the same articles.

    python benchmarks/query_phrases.py STORE

STORE is a folder with a large wiki. Each phrase is asked once, so none is answered from what was kept of itself.
"""

import argparse
import csv
import time
from pathlib import Path

import bm25s
import numpy as np
import Stemmer
from query_timing import HEADER, read, report, seconds

import entailgraph

JUDGED = Path(__file__).with_name("judged")
WARM_UP = 100  # other phrases, which load the compiled search and the index's pages
FIRST = 1_000  # results of keyword search


def keyword_search(kb):
    snapshot, stemmer, index = kb.store.snapshot(), Stemmer.Stemmer("english"), bm25s.BM25()
    terms = snapshot.words.terms
    titles = np.array(snapshot.names.decode(terms), object)
    texts = [f"{title} {opening}" for title, opening in zip(titles, snapshot.openings(terms.tolist()), strict=True)]
    index.index(bm25s.tokenize(texts, stemmer=stemmer, show_progress=False), show_progress=False)

    def search(phrase):
        words = bm25s.tokenize(phrase, stemmer=stemmer, return_ids=False, show_progress=False)
        places, scores = index.retrieve(words, k=FIRST, show_progress=False)
        return titles[places[0]].tolist(), scores[0].tolist()

    return search


def time_each(phrases, *jobs):
    """A row of seconds for each job. They take turns, so that a busy moment slows them all."""
    times = np.zeros((len(jobs), len(phrases)))
    for column, phrase in enumerate(phrases):
        for row, job in enumerate(jobs):
            start = time.perf_counter()
            job(phrase)
            times[row, column] = time.perf_counter() - start
    return times


def main(store):
    kb = entailgraph.open(store)
    with (JUDGED / "fit-lists.csv").open(encoding="utf-8", newline="") as file:
        others = list(dict.fromkeys(row["phrase"] for row in csv.DictReader(file)))

    def members(phrase):
        try:
            return read(kb.members(phrase))
        except entailgraph.UnknownTermError:
            return None

    search = keyword_search(kb)
    time_each(others[:WARM_UP], search, members)
    phrases = [*(JUDGED / "list-phrases.txt").read_text(encoding="utf-8").splitlines(), *others[WARM_UP:][:150]]
    theirs, ours = time_each(phrases, search, members)
    (people,) = seconds(lambda: members("person"))
    print(HEADER)
    report(f"90% of {len(phrases)} phrases", "listing every person", people, np.quantile(ours, 0.9))
    report("the median phrase", f"bm25s, first {FIRST:,}", np.median(theirs), np.median(ours))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("store")
    main(parser.parse_args().store)
