"""One question after an edit in Cypher, against reading the whole graph back. It uses a new local server.

python benchmarks/neo4j_edits.py STORE [TERM] [TYPE]
"""

import statistics
import sys
from itertools import cycle
from time import perf_counter

from build_measuring import ENTAIL, hardware, measure
from neo4j_load import new_server

import entailgraph

EDIT = "MATCH (:Term {name: $term})-[r:ENTAILS]->() WITH r ORDER BY r.weight DESC LIMIT 1 SET r.weight = $weight"
ROUNDS = 3


def timed(job):
    start = perf_counter()
    outcome = job()
    return perf_counter() - start, outcome


def main(store, term="Albert Einstein", kind="rock band"):
    with new_server() as connection:
        entailgraph.open(store).copy(connection.address)
        kb, weights = entailgraph.open(connection.address), cycle((0.99, 0.98))
        questions = {"entails": (kb.entails, term), "members": (kb.members, kind)}

        def after_edit(job):
            connection.rows(EDIT, term=term, weight=next(weights))
            return timed(job)

        def median(job, run=after_edit):
            return statistics.median(run(job)[0] for _ in range(ROUNDS))

        print(f"{hardware()}\n\n| question | rows | after an edit | whole read | ratio | unchanged |\n{'|---' * 6}|")
        for name, (ask, text) in questions.items():

            def in_python(ask=ask, text=text):
                return [tuple(row) for row in ask(text)]

            def as_command(name=name, text=text):
                measure(ENTAIL, name, text, "--store", connection.address)

            edited = median(in_python), median(as_command)
            from_part = after_edit(in_python)[1]
            whole = timed(kb.store.snapshot)[0]
            assert in_python() == from_part
            for way, job, part in zip(("in Python", "as a command"), (in_python, as_command), edited, strict=True):
                figures = f"{part:.3f} s | {whole:.1f} s | 1/{whole / part:.0f} | {median(job, timed):.4f} s"
                print(f"| `{name} {text}` {way} | {len(from_part):,} | {figures} |", flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
