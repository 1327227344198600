"""Loads into Neo4j: over Bolt and offline, whole or visibly unfinished."""

import dataclasses
import shlex
import subprocess
import sys

import pyarrow.parquet as pq
import pytest
from graphs import record_of
from neo4j_fixtures import forget_graph

from entailgraph.graph.errors import InputError, StoreError
from entailgraph.graph.profiles import load_profile
from entailgraph.graph.stores.neo4j import Neo4jStore, reading, server, sync, writing
from entailgraph.graph.stores.neo4j.connection import Connection
from entailgraph.graph.stores.neo4j.importer import write_import_files
from entailgraph.graph.stores.neo4j.local import LocalServer

AWKWARD = [
    '"Weird Al"',
    "O'Brien, `x`",
    "two\nlines",
    "cr\r\nlf",
    " padded ",
    "back\\",
    'a\\"b',
    "null",
    "007",
    "東京 😀",
]
RULES = [(name, "is-a", "thing; other") for name in AWKWARD]


def contents(record):
    return [sorted(pq.read_table(file).to_pylist(), key=repr) for file in (record.terms, record.rules)]


def read_back(address, folder):
    forget_graph(address)
    return contents(Neo4jStore(address).read(folder))


def fail_at_commit(patch, statement):
    commit = Connection.commit

    def failing(self, query, parameters):
        rows = commit(self, query, parameters)
        if statement in query:
            raise KeyboardInterrupt
        return rows

    patch.setattr(Connection, "commit", failing)


@pytest.fixture(autouse=True)
def small_batches(monkeypatch):
    for module in (sync, reading):
        monkeypatch.setattr(module, "BATCH_ROWS", 3)


def test_awkward_names_come_back_exactly(neo4j_address, neo4j_user, tmp_path):
    record = record_of(tmp_path / "record", RULES)
    Neo4jStore(neo4j_address).write(record)
    assert read_back(neo4j_address, tmp_path) == contents(record)
    with pytest.raises(StoreError, match="already exists"):
        neo4j_user("CREATE (:Term {name: '007'})")


def test_the_empty_local_server_is_loaded_offline_even_if_its_restart_is_cut_short(
    neo4j_address, tmp_path, monkeypatch
):
    record, before = record_of(tmp_path / "record", RULES), LocalServer.find()
    monkeypatch.setattr(writing, "IMPORT_FROM_ROWS", 0)
    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(server, "_take_in_import", lambda: (_ for _ in ()).throw(KeyboardInterrupt))
        Neo4jStore(neo4j_address).write(record)
    assert before.process() is None

    store = Neo4jStore(neo4j_address)
    assert store.info() is None
    assert store.cypher("MATCH (t:Term) RETURN count(t) AS n", {}, write=True, timeout=30) == [{"n": len(RULES) + 1}]
    fail_at_commit(monkeypatch, "CREATE")  # the importer has left nothing to mend
    store.write(record)
    assert read_back(neo4j_address, tmp_path) == contents(record)


def test_a_server_with_any_data_is_never_loaded_offline(neo4j_address, neo4j_user, tmp_path, monkeypatch):
    monkeypatch.setattr(writing, "IMPORT_FROM_ROWS", 0)
    neo4j_user("CREATE (:Product)")
    before = LocalServer.find()
    Neo4jStore(neo4j_address).write(record_of(tmp_path, RULES))
    assert LocalServer.find() == before
    assert neo4j_user("MATCH (p:Product) RETURN count(p)") == [(1,)]


@pytest.mark.parametrize("statement", ["CREATE (t:Term", "CREATE (a)-"])
def test_an_interrupted_load_answers_nothing_until_it_is_repeated(neo4j_address, tmp_path, monkeypatch, statement):
    record, store = record_of(tmp_path / "record", RULES), Neo4jStore(neo4j_address)
    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        fail_at_commit(patch, statement)
        store.write(record)
    with store.writing():
        assert store.info() is None
    for ask in (store.snapshot, lambda: store.cypher("RETURN 1", {}, write=False, timeout=30)):
        with pytest.raises(StoreError, match="incomplete"):
            ask()
    store.write(record)
    assert read_back(neo4j_address, tmp_path) == contents(record)


def test_an_interrupted_reweighing_is_finished_by_the_next_writer(neo4j_address, tmp_path, monkeypatch):
    store = Neo4jStore(neo4j_address)
    store.write(record_of(tmp_path / "old", RULES))
    new = record_of(tmp_path / "new", RULES)
    rules = pq.read_table(new.rules)
    pq.write_table(
        rules.set_column(3, "weight", [[round(0.8 * each, 4) for each in rules["certainty"].to_pylist()]]), new.rules
    )
    new = dataclasses.replace(new, info=dataclasses.replace(new.info, profile=load_profile("thesis")))
    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        fail_at_commit(patch, "SET r +=")
        store.write(new)
    assert store.info() is None
    with store.writing():
        assert store.info() == new.info
    assert read_back(neo4j_address, tmp_path) == contents(new)


def test_an_interrupted_add_is_completed_by_the_same_command(entail, neo4j_address, tmp_path, monkeypatch):
    monkeypatch.setenv("ENTAIL_STORE", neo4j_address)
    (old := tmp_path / "old.csv").write_text("lhs,rhs\ncruiser,ship\n")
    (new := tmp_path / "new.csv").write_text("lhs,rhs\nship,vessel\n")
    entail("build", old)
    with monkeypatch.context() as patch:
        fail_at_commit(patch, "CREATE (a)")
        assert entail("add", new).status != 0
    assert "incomplete" in entail("entails", "cruiser").err
    assert entail("add", new).status == 0
    assert "vessel" in entail("entails", "cruiser").out


def test_a_load_that_does_not_add_up_is_not_finished(neo4j_address, neo4j_user, tmp_path, monkeypatch):
    run = sync.Sync.run

    def run_and_lose_an_edge(self):
        expected = run(self)
        neo4j_user("MATCH ()-[r:ENTAILS]->() WITH r LIMIT 1 DELETE r")
        return expected

    monkeypatch.setattr(sync.Sync, "run", run_and_lose_an_edge)
    store = Neo4jStore(neo4j_address)
    with pytest.raises(StoreError, match="11 terms and 10 rules"):
        store.write(record_of(tmp_path, RULES))
    assert store.info() is None


def test_a_second_writer_is_refused_until_the_first_is_killed(neo4j_address, tmp_path):
    holding = (
        "import sys; from entailgraph.graph.stores.neo4j import Neo4jStore\n"
        "with Neo4jStore(sys.argv[1]).writing(): print('writing', flush=True); input()"
    )
    record, store = record_of(tmp_path, RULES), Neo4jStore(neo4j_address)
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True, "cwd": tmp_path}
    with subprocess.Popen([sys.executable, "-c", holding, neo4j_address], **pipes) as first:
        assert first.stdout.readline() == "writing\n"
        with pytest.raises(StoreError, match="Another command is writing"):
            store.write(record)
        first.kill()
    store.write(record)
    assert store.info() == record.info


def test_a_name_too_long_to_index_is_refused_before_any_write(neo4j_address, neo4j_user, tmp_path):
    with pytest.raises(InputError, match="longer than"):
        Neo4jStore(neo4j_address).write(record_of(tmp_path, [("x" * 9000, "is-a", "thing")]))
    assert neo4j_user("MATCH (n) RETURN n") == []


def test_exported_import_files_load_with_their_command(neo4j_address, neo4j_server, tmp_path):
    record = record_of(tmp_path / "record", RULES)
    program, *arguments = shlex.split(write_import_files(record, tmp_path / "the files").splitlines()[0])
    assert program == "neo4j-admin"
    (tmp_path / "elsewhere").mkdir()
    server.run_admin(neo4j_server.version, arguments, tmp_path / "elsewhere")
    server.restart_with(tmp_path / "elsewhere")
    store = Neo4jStore(neo4j_address)
    for statement in (tmp_path / "the files" / "indexes.cypher").read_text().splitlines()[1:]:
        store.cypher(statement, {}, write=True, timeout=60)
    assert read_back(neo4j_address, tmp_path) == contents(record)


def test_import_files_overwrite_nobody_elses(tmp_path):
    (tmp_path / "rules.csv").write_text("mine")
    with pytest.raises(InputError, match=r"rules\.csv exists"):
        write_import_files(record_of(tmp_path / "record", RULES), tmp_path)
    assert (tmp_path / "rules.csv").read_text() == "mine"
