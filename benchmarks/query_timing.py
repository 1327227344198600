"""What the query benchmarks share: the terms that they ask about, the clock, and the table."""

import statistics
import time

import numpy as np

from entailgraph.graph.search.flags import IS_ARTICLE

CUT_OFF = 0.5
HEADER = "| measure | peer | peer's | ours | ratio |\n|---|---|---|---|---|"


def random_articles(kb, count):
    snapshot = kb.store.snapshot()
    articles = np.flatnonzero(snapshot.flags & IS_ARTICLE)
    return snapshot.names.take(np.random.default_rng(0).choice(articles, count))


def seconds(*jobs, rounds=7):
    """The median time of each job. They take turns, so that a busy moment slows them all."""
    times = [[] for _ in jobs]
    for _ in range(rounds + 1):
        for job, taken in zip(jobs, times, strict=True):
            start = time.perf_counter()
            job()
            taken.append(time.perf_counter() - start)
    return [statistics.median(taken[1:]) for taken in times]


def each(answers):
    """Take the answers and keep none, so that the garbage collector is not measured."""
    for _ in answers:
        pass


def read(result):
    """Results are lazy, so take out what the peers give: each answer's name and confidence."""
    return result.column("term"), result.column("confidence")


def report(measure, peer, theirs, ours, unit="ms"):
    scale = {"s": 1, "ms": 1e3, "µs": 1e6, "MB": 1e-6}[unit]
    figures = f"{theirs * scale:,.1f} {unit} | {ours * scale:,.1f} {unit} | {theirs / ours:,.2f}"
    print(f"| {measure} | {peer} | {figures} |", flush=True)
