"""Questions through the public API against networkx and SciPy, on the same edges and with equal answers.

uv run python benchmarks/query_speed.py STORE [TYPE]
"""

import gc
import json
import math
import subprocess
import sys
import time
from contextlib import suppress
from itertools import count
from pathlib import Path

import networkx as nx
import numpy as np
import psutil
import pyarrow.parquet as pq
from query_timing import CUT_OFF, HEADER, each, random_articles, read, report, seconds
from scipy.sparse import csr_array
from scipy.sparse.csgraph import dijkstra

import entailgraph
from entailgraph.graph.search.flags import IS_ALIAS

LIMIT = -math.log(CUT_OFF) + 1e-9
TERMS = 5_000
FIRST_ANSWER = """
import json, sys, time, psutil
start = time.perf_counter()
import entailgraph
entailgraph.open(sys.argv[1]).entails(sys.argv[2], any_chain=True).column("term")
print(json.dumps([time.perf_counter() - start, psutil.Process().memory_info().rss]))
"""


def load_networkx(rules):
    graph = nx.DiGraph()
    # Weakest first, so that the best of a pair's rules stays.
    table = pq.read_table(rules, columns=["lhs", "rhs", "weight"], filters=[("weight", ">", 0)]).sort_by("weight")
    for batch in table.to_batches():
        costs = -np.log(batch["weight"].to_numpy())
        graph.add_weighted_edges_from(
            zip(batch["lhs"].to_pylist(), batch["rhs"].to_pylist(), costs.tolist(), strict=True)
        )
    return graph


def reach(graph, term):
    return nx.single_source_dijkstra_path_length(graph, term, LIMIT)


def check_equal(costs, start, result, hidden=()):
    expected = {term: math.exp(-cost) for term, cost in costs.items() if term != start and term not in hidden}
    given = dict(zip(*read(result), strict=True))
    assert given.keys() == expected.keys(), start
    assert all(math.isclose(given[term], expected[term], abs_tol=1e-9) for term in given), start


def starting(store, term, load_time, load_memory):
    runs = [json.loads(subprocess.check_output([sys.executable, "-c", FIRST_ANSWER, store, term])) for _ in range(5)]
    first_time, memory = np.median(runs, axis=0)
    report("import, open and first answer", "networkx's load", load_time, first_time)
    report("memory of that process", "networkx's load", load_memory, memory, "MB")
    commands = (
        [sys.executable, "-c", "import numpy, pyarrow, typer"],
        [Path(sys.executable).with_name("entail"), "entails", term, "--store", store],
    )
    times = seconds(
        *(lambda command=command: subprocess.run(command, capture_output=True, check=True) for command in commands)
    )
    report("`entail entails X`, whole process", "importing NumPy, PyArrow and Typer", *times)


def forward(kb, graph, terms):
    snapshot = kb.store.snapshot()
    aliases = set(snapshot.names.take(np.flatnonzero(snapshot.flags & IS_ALIAS)))
    for term in terms[:500]:
        check_equal(reach(graph, term), term, kb.entails(term, any_chain=True), aliases)
    # Half of the pairs have a chain, and half are drawn at random.
    pairs = [(term, terms[at - 1] if at % 2 else list(reach(graph, term))[-1]) for at, term in enumerate(terms)]

    def their_score(lhs, rhs):
        try:
            return nx.single_source_dijkstra(graph, lhs, rhs, LIMIT)[0]
        except nx.NetworkXNoPath:
            return math.inf

    theirs, single, many, their_pairs, our_pairs = (
        total / len(terms)
        for total in seconds(
            lambda: each(reach(graph, term) for term in terms),
            lambda: each(read(kb.entails(term, any_chain=True)) for term in terms),
            lambda: read(kb.entails_many(terms, any_chain=True)),
            lambda: [their_score(*pair) for pair in pairs],
            lambda: kb.score(pairs, any_chain=True).column("confidence"),
        )
    )
    answers = len(kb.entails_many(terms, any_chain=True)) / len(terms)
    report(f"one `entails` call ({answers:.0f} answers)", "networkx", theirs, single, "µs")
    report("`entails_many`, per term", "networkx", theirs, many, "µs")
    report("`score`, per pair", "networkx", their_pairs, our_pairs, "µs")


def unknown(kb, terms):
    def ask(texts):
        for text in texts:
            with suppress(entailgraph.UnknownTermError):
                read(kb.entails(text))

    marks = (f"q{number}x" for number in count())  # so that no text is asked twice
    known, ours = seconds(lambda: ask(terms), lambda: ask(f"{term}{next(marks)}" for term in terms), rounds=3)
    report("an unknown term", "a known one", known / len(terms), ours / len(terms), "µs")


def backward(kb, graph, kind):
    reverse = graph.reverse(copy=False)
    names = np.array(list(graph), object)
    matrix = csr_array(nx.to_scipy_sparse_array(reverse, format="csr"))
    matrix.indices, matrix.indptr = matrix.indices.astype(np.int32), matrix.indptr.astype(np.int32)
    start = int(np.flatnonzero(names == kind)[0])

    def scipy_list():
        costs = dijkstra(matrix, indices=start, limit=LIMIT)
        found = np.flatnonzero(np.isfinite(costs))
        found = found[costs[found].argsort()]
        return names[found].tolist(), np.exp(-costs[found]).tolist()

    check_equal(reach(reverse, kind), kind, kb.entailed_by(kind, any_chain=True))
    networkx, scipy, members, entailed_by, fresh, objects = seconds(
        lambda: reach(reverse, kind),
        scipy_list,
        lambda: read(kb.members(kind, any_chain=True)),
        lambda: read(kb.entailed_by(kind, any_chain=True)),
        lambda: read(entailgraph.open(kb.store.address).members(kind, any_chain=True)),
        lambda: [(row.term, row.confidence) for row in kb.members(kind, any_chain=True)],
    )
    for call, ours in ((kb.members, members), (kb.entailed_by, entailed_by)):
        measure = f"`{call.__name__}` of *{kind}* ({len(call(kind, any_chain=True)):,} rows)"
        report(measure, "networkx", networkx, ours)
        report(measure, "SciPy", scipy, ours)
    report("`members`, as the first question after `open`", "networkx", networkx, fresh)
    report("`members`, read row by row", "networkx", networkx, objects)


def main(store, kind="Village"):
    kb = entailgraph.open(store)
    rules = kb.store.read(Path()).rules
    print(f"{pq.read_metadata(rules).num_rows:,} rules\n\n{HEADER}")
    memory, start = psutil.Process().memory_info().rss, time.perf_counter()
    graph = load_networkx(rules)
    load_time, load_memory = time.perf_counter() - start, psutil.Process().memory_info().rss - memory
    gc.freeze()  # or the peer's millions of objects would slow every collection
    terms = [term for term in random_articles(kb, TERMS) if term in graph]
    forward(kb, graph, terms)
    backward(kb, graph, kind)
    unknown(kb, terms[:500])
    starting(store, terms[0], load_time, load_memory)


if __name__ == "__main__":
    main(*sys.argv[1:])
