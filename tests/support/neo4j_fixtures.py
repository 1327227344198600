"""A real Neo4j for the whole test run, with a home of its own."""

import socket

import pytest

from entailgraph.graph.stores.neo4j import server
from entailgraph.graph.stores.neo4j.cached import GraphCache
from entailgraph.graph.stores.neo4j.connection import Connection


def free_ports(count):
    probes = [socket.create_server(("127.0.0.1", 0)) for _ in range(count)]
    ports = [probe.getsockname()[1] for probe in probes]
    for probe in probes:
        probe.close()
    return ports


def forget_graph(address):
    """As on a machine that has never seen it."""
    GraphCache(address.partition("://")[2], "neo4j").clear()


@pytest.fixture(scope="session")
def neo4j_home(tmp_path_factory):
    return tmp_path_factory.mktemp("entail-home")


@pytest.fixture(scope="session")
def neo4j_server(neo4j_home):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("ENTAIL_HOME", str(neo4j_home))
        for name in ("NEO4J_USERNAME", "NEO4J_PASSWORD", "NEO4J_DATABASE"):
            patch.delenv(name, raising=False)
        started = server.start(*free_ports(2))
        yield started
        patch.setenv("ENTAIL_HOME", str(neo4j_home))
        server.stop()
        forget_graph(started.address)


@pytest.fixture
def neo4j_user(neo4j_server, neo4j_home, monkeypatch):
    """Runs Cypher as another client of an emptied database would, and gives the rows as tuples."""
    monkeypatch.setenv("ENTAIL_HOME", str(neo4j_home))
    connection = Connection(neo4j_server.address)
    connection.rows("MATCH (n) DETACH DELETE n")
    yield lambda query, **parameters: [tuple(row) for row in connection.rows(query, **parameters)]
    connection.close()


@pytest.fixture
def neo4j_address(neo4j_server, neo4j_user):
    """The address of an emptied database. Commands find its password by themselves, in subprocesses too."""
    return neo4j_server.address
