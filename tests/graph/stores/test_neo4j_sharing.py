"""A database that others use too: their data, several graphs, and a server behind a load balancer."""

import select
import socket
import socketserver
import struct
import threading
import time
from unittest import mock
from urllib.parse import urlsplit

import pytest
from graphs import record_of
from neo4j import Driver, Result
from neo4j.exceptions import Neo4jError
from notes import Notes

import entailgraph
from entailgraph import InputError, StoreError
from entailgraph.graph.stores.neo4j import Neo4jStore
from entailgraph.graph.stores.neo4j.connection import Connection

RULES = [("Vasa", "is-a", "galleon"), ("galleon", "is-a", "ship"), ("Vespa", "is-a", "scooter")]
EDGE = "MATCH (:Term {name: $lhs})-[r:ENTAILS]->(:Term {name: $rhs})"


@pytest.fixture
def kb(graph_of, neo4j_address):
    graph_of(RULES, neo4j_address)
    with entailgraph.open(neo4j_address, progress=Notes()) as opened:
        yield opened


def test_only_what_we_marked_is_deleted(kb, neo4j_user, graph_of):
    neo4j_user("""
        MATCH (a:Term {name: 'Vasa'}), (b:Term {name: 'ship'})
        CREATE (a)-[:MEMBER_OF {confidence: 0.1}]->(b), (a)-[:DERIVED {confidence: 0.1}]->(b),
            (:Term {name: 'Late fee', key: 'late fee', kind: 'article', definition: 'mine'})
    """)
    neo4j_user(f"{EDGE} SET r.checked_by = 'Ann'", lhs="Vespa", rhs="scooter")
    neo4j_user("MATCH (t:Term) WHERE t.name IN ['Vasa', 'Vespa'] SET t.definition = 'edited'")
    kb.derive()
    kb.derive()
    notes = Notes()
    entailgraph.open(graph_of(RULES).store.address, progress=notes).copy(kb.store.address, replace=True, type="ship")
    assert neo4j_user("MATCH ()-[r {confidence: 0.1}]->() RETURN count(r)") == [(2,)]
    assert neo4j_user(f"{EDGE} RETURN r.checked_by", lhs="Vespa", rhs="scooter") == [("Ann",)]
    defined = neo4j_user("MATCH (t:Term) WHERE t.definition IS NOT NULL RETURN t.name, t.definition ORDER BY t.name")
    assert defined == [("Late fee", "mine"), ("Vasa", "edited"), ("Vespa", "edited")]
    assert "you gave them: Vespa ⇒ scooter." in notes.said
    assert 'stay as they are: "Vasa", "Vespa".' in notes.said


def test_a_later_file_overrules_an_edit_until_it_is_removed(kb, neo4j_user, tmp_path):
    neo4j_user("MATCH (a:Term {name: 'Vespa'}), (b:Term {name: 'ship'}) CREATE (a)-[:ENTAILS]->(b)")
    neo4j_user(f"{EDGE} SET r.weight = 0", lhs="Vasa", rhs="galleon")
    (no := tmp_path / "no.csv").write_text("lhs,rhs,weight\nVespa,ship,0\n")
    kb.copy(tmp_path / "backup")
    for store in (entailgraph.open(tmp_path / "backup", progress=Notes()), kb):
        store.add(no)
        assert "Vespa ⇒ ship (no.csv over cypher)" in store._progress.said
        assert store.members("ship").column("term") == ["galleon"]
        store.remove("no.csv")
        assert store.members("ship").column("term") == ["Vespa"]
    kb.remove("cypher")
    assert not kb.why("Vespa", "ship")


def test_graphs_with_other_labels_share_a_database(entail, neo4j_address, neo4j_user, graph_of):
    neo4j_user("CREATE (:Term {name: 'Autumn'})")
    whole = graph_of(RULES)
    whole.copy(neo4j_address, label="Sea", type="ship")
    assert entail("copy", neo4j_address, "--store", whole.store.address, "--label", "Road").status == 0
    sea, road = (entailgraph.open(neo4j_address, label=label) for label in ("Sea", "Road"))
    road.derive(type="scooter")
    sea.derive()
    assert (sea.resolve(["Vespa"])[0].term, road.resolve(["Vespa"])[0].term) == (None, "Vespa")
    assert road.cypher("derived-members", {"type": "scooters"}).column("term") == ["Vespa"]
    whole.copy(neo4j_address, label="Sea", type="scooter")
    states = neo4j_user("MATCH (s:EntailStore) RETURN s.label, s.derived ORDER BY s.label")
    assert states == [("Road", "current"), ("Sea", "stale")]
    assert neo4j_user("MATCH (t:Term) RETURN properties(t)") == [({"name": "Autumn"},)]
    with pytest.raises(InputError, match="cannot be a label"):
        entailgraph.open(neo4j_address, label="X`) DETACH DELETE t //")


class IdleResetter(socketserver.BaseRequestHandler):
    """Passes bytes on to the test's Neo4j, and resets a connection that is silent for too long."""

    def handle(self):
        with socket.create_connection(self.server.behind) as server:
            other = {self.request: server, server: self.request}
            while ready := select.select(other, [], [], self.server.idle_seconds)[0]:
                if not (data := ready[0].recv(1 << 16)):
                    return
                other[ready[0]].sendall(data)
            self.server.resets += 1
            self.request.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0))
            self.request.close()


def test_the_lock_and_the_load_outlast_idle_resets(neo4j_server, neo4j_address, tmp_path, monkeypatch):
    with socketserver.ThreadingTCPServer(("127.0.0.1", 0), IdleResetter) as proxy:
        proxy.behind, proxy.idle_seconds, proxy.resets = ("127.0.0.1", neo4j_server.port), 2, 0
        proxy.daemon_threads = True
        threading.Thread(target=proxy.serve_forever, args=(0.05,), daemon=True).start()
        monkeypatch.setenv("NEO4J_PASSWORD", neo4j_server.password)
        store, record = Neo4jStore(f"bolt://127.0.0.1:{proxy.server_address[1]}"), record_of(tmp_path, RULES)
        with store.writing():
            assert store.info() is None  # leaves an idle connection beside the lock's
            with pytest.raises(StoreError, match="Another command is writing"):
                Neo4jStore(neo4j_address).write(record)
            while not proxy.resets:
                time.sleep(0.1)
            store.write(record)
        assert store.info() == record.info
        store.close()
        proxy.shutdown()


def test_on_anothers_server_the_home_database_is_used_and_no_transactions_are_listed(
    graph_of, neo4j_server, neo4j_address, tmp_path, monkeypatch
):
    """A hosted server's home database has any name, and there a user sees only their own transactions."""
    monkeypatch.setenv("NEO4J_PASSWORD", neo4j_server.password)
    monkeypatch.setenv("ENTAIL_HOME", str(tmp_path / "elsewhere"))
    with (
        mock.patch.object(Driver, "session", autospec=True, side_effect=Driver.session) as sessions,
        mock.patch.object(Result, "_run", autospec=True, side_effect=Result._run) as queries,
    ):
        assert graph_of(RULES, neo4j_address).entails("Vasa").column("term") == ["galleon", "ship"]
    assert {call.kwargs["database"] for call in sessions.call_args_list} == {None}
    asked = " ".join(str(call.args[1]) for call in queries.call_args_list)
    assert ":EntailLock" in asked
    assert "SHOW TRANSACTIONS" not in asked


def refusing(patch, statement, code, message, times):
    """Makes the server seem to refuse a statement."""
    retrying, commit, left = Connection.retrying, Connection.commit, [times]

    def failing(self, query, parameters):
        def refuse(_):
            if statement in query and left[0]:
                left[0] -= 1
                raise Neo4jError._hydrate_neo4j(code=code, message=message)

        retrying(self, refuse)
        return commit(self, query, parameters)

    patch.setattr(Connection, "commit", failing)


def test_a_transient_error_is_tried_again(graph_of, neo4j_address, monkeypatch):
    refusing(monkeypatch, "CREATE (a)", "Neo.TransientError.General.MemoryPoolOutOfMemoryError", "No memory", 3)
    assert graph_of(RULES, neo4j_address).entails("Vasa").column("term") == ["galleon", "ship"]


def test_a_load_that_meets_a_quota_is_undone(graph_of, neo4j_address, neo4j_user, monkeypatch):
    def load_too_much(outcome):
        full = "You have exceeded the logical size limit of 400000 relationships in your database."
        with monkeypatch.context() as patch, pytest.raises(StoreError, match=f"its quota.*{outcome}.*--type"):
            refusing(patch, "CREATE (a)", "Neo.ClientError.Transaction.TransactionHookFailed", full, 1)
            graph_of([("Vasa", "is-a", "wreck")], neo4j_address)

    load_too_much("taken out again")
    assert neo4j_user("MATCH (n) RETURN n") == []
    kb = graph_of(RULES, neo4j_address)
    load_too_much("as it was")
    assert kb.entails("Vasa").column("term") == ["galleon", "ship"]


@pytest.mark.parametrize("scheme", ["neo4j+s", "bolt+s"])
def test_tls_to_a_plain_server_is_called_that(neo4j_address, scheme):
    with pytest.raises(StoreError, match=r"TLS.*leave \+s out"):
        entailgraph.open(f"{scheme}://{urlsplit(neo4j_address).netloc}")
