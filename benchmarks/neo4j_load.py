"""`entail copy` into Neo4j against the usual UNWIND ... MERGE, each on a new local server of its own.

python benchmarks/neo4j_load.py STORE [merge] [bolt] [offline]
"""

import os
import socket
import sys
import tempfile
from contextlib import closing, contextmanager
from pathlib import Path
from time import perf_counter, process_time
from unittest import mock

import pyarrow.parquet as pq
from build_measuring import ENTAIL, children_cpu, hardware, measure

import entailgraph
from entailgraph.graph.cache import cache_folder
from entailgraph.graph.stores.neo4j import server
from entailgraph.graph.stores.neo4j.cached import GraphCache
from entailgraph.graph.stores.neo4j.connection import Connection
from entailgraph.graph.stores.neo4j.local import LocalServer
from entailgraph.graph.stores.neo4j.schema import indexes

MERGE_TERMS = """
    UNWIND $rows AS row MERGE (t:Term {name: row.name})
    SET t.key = row.key, t.kind = row.kind, t.named = row.named, t.definition = row.definition
"""
MERGE_RULES = """
    UNWIND $rows AS row MATCH (a:Term {name: row.lhs}) MATCH (b:Term {name: row.rhs})
    MERGE (a)-[r:ENTAILS {relation: row.relation}]->(b)
    SET r.weight = row.weight, r.methods = row.methods, r.certainty = row.certainty,
        r.sentence = row.sentence, r.source = row.source
"""


def free_ports():
    with socket.create_server(("127.0.0.1", 0)) as bolt, socket.create_server(("127.0.0.1", 0)) as http:
        return bolt.getsockname()[1], http.getsockname()[1]


@contextmanager
def new_server():
    cache_folder().mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=cache_folder()) as home, mock.patch.dict(os.environ, ENTAIL_HOME=home):
        try:
            with closing(Connection(server.start(*free_ports()).address)) as connection:
                yield connection
                GraphCache(connection.identity, connection.database).clear()
        finally:
            server.stop()


def merge(store, connection):
    """With the same indexes as ours, in batches of 1,000."""
    with tempfile.TemporaryDirectory() as scratch, connection.session() as session:
        record = entailgraph.open(store).store.read(Path(scratch))
        start = perf_counter()
        for statement in indexes(connection.label).values():
            session.run(statement).consume()
        for file, statement in ((record.terms, MERGE_TERMS), (record.rules, MERGE_RULES)):
            for batch in pq.ParquetFile(file).iter_batches(1_000):
                session.run(statement, rows=batch.to_pylist()).consume()
        return perf_counter() - start, ""


def bolt(store, connection):
    connection.rows("CREATE (:Product)")  # a server that holds anything is not loaded offline
    cost = measure(ENTAIL, "copy", connection.address, "--store", store)
    return cost.wall, f"{cost.peak_gb:.2f} GB"


def offline(store, connection):
    return measure(ENTAIL, "copy", connection.address, "--store", store).wall, ""


def cpu_so_far():
    """Of the server, of this process and of its finished commands."""
    times = LocalServer.find().process().cpu_times()
    return times.user + times.system + process_time() + children_cpu()


def main(store, *chosen):
    print(f"{hardware()}\n")
    print("| load | seconds | times as fast as merge | CPU seconds | our peak memory |\n|---|---|---|---|---|")
    usual = None
    for load in (merge, bolt, offline):
        if load.__name__ in chosen or not chosen:
            with new_server() as connection:
                cpu = cpu_so_far()
                seconds, memory = load(store, connection)
                cpu = "" if load is offline else f"{cpu_so_far() - cpu:.0f}"  # that one restarts the server
            usual = seconds if load is merge else usual
            print(
                f"| {load.__name__} | {seconds:.1f} | {f'{usual / seconds:.2f}' if usual else ''} | {cpu} | {memory} |",
                flush=True,
            )


if __name__ == "__main__":
    main(*sys.argv[1:])
