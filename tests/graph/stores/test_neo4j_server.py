"""The local Neo4j, and what is said when a server cannot be used."""

import json
import os
import socket
import stat
from urllib.request import ProxyHandler, build_opener

import pytest
from graphs import record_of
from neo4j_fixtures import free_ports

from entailgraph.graph.errors import InputError, StoreError
from entailgraph.graph.progress import SILENT
from entailgraph.graph.stores.neo4j import Neo4jStore, runtime, server
from entailgraph.graph.stores.neo4j.local import LocalServer, password_file, server_folder


def test_the_graph_survives_a_restart(entail, neo4j_address, tmp_path):
    record = record_of(tmp_path, [("cruiser", "is-a", "ship")])
    Neo4jStore(neo4j_address).write(record)
    entail("neo4j", "stop")
    assert "stopped" in entail("neo4j", "status").out
    with pytest.raises(StoreError, match="cannot be reached; `entail neo4j start`"):
        Neo4jStore(neo4j_address).info()
    with socket.create_server(("127.0.0.1", 0)) as taken, pytest.raises(InputError, match="cannot be used"):
        server.start(port=taken.getsockname()[1])
    assert entail("neo4j", "start").out == entail("neo4j", "start").out == f"{neo4j_address}\n"
    assert Neo4jStore(neo4j_address).info() == record.info


def test_it_listens_on_loopback_and_reports_to_nobody(neo4j_user):
    listening = {link.laddr.ip for link in LocalServer.find().process().net_connections() if not link.raddr}
    assert {address.removeprefix("::ffff:") for address in listening} == {"127.0.0.1"}
    switches = "dbms[.]usage_report[.]enabled|client[.]allow_telemetry|.*fleet_(manager|discovery)[.]enabled"
    values = neo4j_user("SHOW SETTINGS YIELD name, value WHERE name =~ $switches RETURN value", switches=switches)
    assert len(values) >= 2
    assert set(values) == {("false",)}


def test_status_says_where_browser_is_and_keeps_the_password_until_asked(entail, neo4j_address):
    password = LocalServer.find().password
    (status,) = json.loads(entail("neo4j", "status", "--format", "json").out)
    assert status["address"] == neo4j_address
    with build_opener(ProxyHandler({})).open(status["browser"]) as page:
        assert b"Neo4j Browser" in page.read()
    assert password not in str([entail("neo4j", "status"), entail("neo4j", "start")])
    assert password in entail("neo4j", "status", "--show-password").out
    assert stat.S_IMODE(password_file().stat().st_mode) == 0o600


def test_a_wrong_password_is_one_sentence_without_it(neo4j_address, monkeypatch):
    right = LocalServer.find().password
    monkeypatch.setenv("NEO4J_PASSWORD", "not-this-one")
    with pytest.raises(StoreError, match="refused the user name or password") as refusal:
        Neo4jStore(neo4j_address).info()
    assert "not-this-one" not in str(refusal.value)
    store = Neo4jStore(neo4j_address.replace("://", f"://neo4j:{right}@"))
    assert (store.address, store.info()) == (neo4j_address, None)


def test_a_missing_database_is_named(neo4j_address, monkeypatch):
    monkeypatch.setenv("NEO4J_DATABASE", "elsewhere")
    with pytest.raises(StoreError, match='no database "elsewhere"'):
        Neo4jStore(neo4j_address).info()


@pytest.mark.parametrize("address", ["bolt://127.0.0.1:port", "bolt://127.0.0.1:1?x=y"])
def test_a_malformed_address_is_refused(address):
    with pytest.raises(InputError, match="is no Neo4j address"):
        Neo4jStore(address)


def test_another_program_with_the_servers_old_process_id_is_left_alone(tmp_path, monkeypatch):
    monkeypatch.setenv("ENTAIL_HOME", str(tmp_path))
    server_folder().mkdir()
    LocalServer(runtime.DEFAULT_VERSION, *free_ports(2), pid=os.getpid()).save()
    assert server.stop() is False


def test_a_failed_fetch_says_how_to_supply_the_jars_and_leaves_no_half(tmp_path, monkeypatch):
    def cut_off(version, work):
        (work / "half.jar").touch()
        raise ConnectionError

    monkeypatch.setenv("ENTAIL_CACHE", str(tmp_path))
    monkeypatch.setattr(runtime, "_fetch_jars", cut_off)
    with pytest.raises(StoreError, match="copy the lib folder"):
        runtime.jars(runtime.DEFAULT_VERSION, SILENT)
    assert not [path for path in tmp_path.iterdir() if path.is_dir()]
