"""Interrupts each writing command at random moments, and checks that nothing is lost.

uv run python benchmarks/interruptions.py [--trials 20] [--small-disk FOLDER]

FOLDER is on a file system of some 100 MB that holds nothing else; it gets filled.
"""

import argparse
import multiprocessing
import os
import random
import shutil
import sys
import tempfile
import time
from collections import Counter
from contextlib import contextmanager
from pathlib import Path

from neo4j_load import new_server

import entailgraph
from entailgraph.cli import main as entail
from entailgraph.graph.stores.neo4j import server

# Commands start with their imports done, so that the interruptions fall into their work.
FORK = multiprocessing.get_context("forkserver")
OURS = ("cli", "building", "graph.stores.neo4j", "graph.build.assembly", "queries.cypher.derivation")
OURS += ("queries.record_views", "queries.export.taxonomy", "queries.ask.lists")
FORK.set_forkserver_preload([*(f"entailgraph.{name}" for name in OURS), "__main__", "pandas"])
TERMS = 200
DERIVED = "MATCH ()-[d:DERIVED|MEMBER_OF|SUBTYPE_OF]->() RETURN count(d) AS edges"


def write_inputs(folder):
    for name, things in (("old", range(TERMS)), ("new", range(TERMS // 2, TERMS * 3 // 2))):
        rules = [f"Thing {number},{name} kind {number % 10},be-complement," for number in things]
        rules += [f"{name} kind {number},artefact,be-complement," for number in range(10)]
        rules += [f"Thing {number},Peru,opening,located-in" for number in things[::3]]
        (folder / f"{name}.csv").write_text("\n".join(["lhs,rhs,method,relation", *rules]))
        entailgraph.build(folder / f"{name}.csv", folder / name)
    (folder / "spare.csv").write_text("lhs,rhs,method\nSpare,artefact,be-complement\n")
    (folder / "mine.csv").write_text("lhs,rhs,weight\nThing 7,artefact,0\nMine,artefact,1\n")
    (folder / "corrections.csv").write_text("lhs,rhs,weight\nold kind 3,artefact,0\n")
    with entailgraph.open(folder / "old") as old:
        old.add([folder / "spare.csv", folder / "mine.csv"])
    judged = [f"a{number},is-a,b,be-complement,{'yes' if number % 5 else 'no'}" for number in range(20)]
    (folder / "judged.csv").write_text("\n".join(["lhs,relation,rhs,method,correct", *judged]))


def commands(folder, store):
    return {
        "build --replace": ["build", folder / "new.csv", "--replace", "--store", store],
        "add": ["add", folder / "new.csv", "--store", store],
        "add corrections": ["add", folder / "corrections.csv", "--store", store],
        "remove": ["remove", "spare.csv", "--store", store],
        "calibrate": ["calibrate", folder / "judged.csv", "--store", store],
        "derive": ["derive", "--store", store],
        "derive --type": ["derive", "--type", "artefacts in Peru", "--store", store],
        "derive --taxonomy": ["derive", "--taxonomy", "artefact", "--store", store],
        "copy --type": ["copy", store, "--type", "new kind 3", "--store", folder / "new"],
        "copy": ["copy", store, "--replace", "--store", folder / "new"],
    }


def run(arguments, environment, log):
    os.environ.update(environment)
    with Path(log).open("w") as sys.stderr, Path(os.devnull).open("w") as sys.stdout:
        entail(list(map(str, arguments)))


def answers(store):
    """All that the store says, or None if it says that it is incomplete."""
    try:
        with entailgraph.open(store) as kb:
            derived = kb.store.derived_state()
            edges = kb.cypher(DERIVED)[0].edges if derived == "current" else None
            sources = kb.sources().column("name")
            return [tuple(row) for row in kb.entailed_by("artefact", min_confidence=0)], edges, sources
    except entailgraph.StoreError as error:
        assert "incomplete" in str(error) and "://" in str(store), error
        return None


class Trials:
    def __init__(self, folder, store, empty, names):
        self.names = names
        self.folder, self.store, self.empty = folder, store, empty
        self.log = folder / "errors.txt"
        self.chance = random.Random(0)

    def start(self, arguments):
        process = FORK.Process(target=run, args=(arguments, dict(os.environ), self.log))
        process.start()
        return process

    def complete(self, arguments):
        began, process = time.perf_counter(), self.start(arguments)
        process.join()
        said = self.log.read_text()
        # A removal that is repeated first completes the last one, and then finds its source gone.
        assert process.exitcode == 0 or "has no source" in said, said
        return time.perf_counter() - began

    def restore(self):
        self.empty()
        if isinstance(self.store, Path):
            shutil.copytree(self.folder / "old", self.store)
            return
        with entailgraph.open(self.folder / "old") as old:
            old.copy(self.store)

    def report(self, kind, interrupt, trials):
        for name, arguments in commands(self.folder, self.store).items():
            if not trials or (self.names and name not in self.names):
                continue
            seconds = []
            for _ in range(2):  # the first run warms the server and the caches
                self.restore()
                before = answers(self.store)
                seconds.append(self.complete(arguments))
            after, outcomes = answers(self.store), Counter()
            assert before != after
            found, lasts = after, min(seconds)
            for _ in range(trials):
                if found != before:
                    self.restore()
                interrupt(self, arguments, lasts)
                found = answers(self.store)
                assert found in (before, after, None), f"{name} left something else"
                outcomes["incomplete" if found is None else "as after" if found == after else "as before"] += 1
                lasts *= 1.1 if found == before else 0.8 if found == after else 1  # keeps close to the writing
                if found is None or self.chance.random() < 0.25:
                    self.complete(arguments)
                    found = answers(self.store)
                    assert found == after, f"{name} did not complete its work"
            print(f"| {kind} | {interrupt.__name__} | `{name}` | {dict(outcomes)} |", flush=True)

    def check_message(self, process):
        process.join()
        said = self.log.read_text()
        assert process.exitcode in (0, 2) and "Traceback" not in said and "ENTAIL_DEBUG" not in said, said


def kill(trials, arguments, seconds):
    process = trials.start(arguments)
    process.join(trials.chance.triangular(0, 1.1 * seconds, seconds))  # most writing comes late
    process.kill()
    process.join()


def stop_neo4j(trials, arguments, seconds):
    process = trials.start(arguments)
    process.join(trials.chance.uniform(0.4, 0.9) * seconds)
    running = server.LocalServer.find()
    running.process().kill()
    trials.check_message(process)
    server.start(running.port, running.http_port)


def fill_disk(trials, arguments, seconds):
    with only_free(Path(trials.store).parent, int(2 ** trials.chance.uniform(10, 20.5))):
        trials.check_message(trials.start(arguments))


@contextmanager
def only_free(folder, free):
    with tempfile.TemporaryFile(dir=folder) as ballast:
        os.posix_fallocate(ballast.fileno(), 0, shutil.disk_usage(folder).free - free)
        yield


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--trials", type=int, default=20, help="for each command and store")
    parser.add_argument("--server-stops", type=int, default=1, help="for each command")
    parser.add_argument("--small-disk", type=Path)
    parser.add_argument("--only", choices=["embedded", "neo4j"])
    parser.add_argument("--command", action="append", help="only this one, as the table names it")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        write_inputs(folder)
        places = {kill: folder, fill_disk: options.small_disk} if options.only != "neo4j" else {}
        for interrupt, place in places.items():
            if place:
                with tempfile.TemporaryDirectory(dir=place) as own:
                    store = Path(own, "store")
                    trials = Trials(
                        folder, store, lambda store=store: shutil.rmtree(store, ignore_errors=True), options.command
                    )
                    trials.report("embedded", interrupt, options.trials)
        if options.only != "embedded":
            with new_server() as connection:
                trials = Trials(
                    folder, connection.address, lambda: connection.rows("MATCH (n) DETACH DELETE n"), options.command
                )
                trials.report("Neo4j", kill, options.trials)
                trials.report("Neo4j", stop_neo4j, options.server_stops)


if __name__ == "__main__":
    main()
