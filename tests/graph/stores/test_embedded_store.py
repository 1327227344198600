"""The embedded store loses nothing and mends its caches."""

import json
import shutil
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from unittest.mock import Mock

import numpy as np
import pyarrow.parquet as pq
import pytest
from graphs import record_of

import entailgraph
from entailgraph import InputError, StoreError
from entailgraph.graph.progress import Progress
from entailgraph.graph.stores import open_store

RULES = [("Nautilus", "is-a", "submarine"), ("submarine", "is-a", "ship")]
OTHER = [("Nautilus", "is-a", "mollusc")]


@pytest.fixture
def folder(graph_of):
    return Path(graph_of(RULES).store.address)


def kinds(folder):
    return entailgraph.open(folder).entails("Nautilus").column("term")


def scramble(path):
    content = path.read_bytes()
    path.write_bytes(content[:8] + bytes(byte ^ 0x55 for byte in content[8:200]) + content[200:])


@pytest.mark.parametrize("damage", [scramble, Path.unlink, lambda path: path.write_bytes(b"")])
@pytest.mark.parametrize("name", ["forward.edges", "arrays.json"])
def test_a_damaged_cache_is_made_again(folder, damage, name):
    damage(*folder.glob(f"*/snapshot/{name}"))
    assert kinds(folder) == ["submarine", "ship"]


@pytest.mark.parametrize("damage", [scramble, Path.unlink])
@pytest.mark.parametrize("name", ["rules.parquet", "entail-store.json"])
def test_a_damaged_record_is_named(folder, damage, name):
    damage(*folder.rglob(name))
    with pytest.raises(StoreError, match=f"{name}|no store"):
        kinds(folder)


def test_what_follows_from_a_snapshot_is_made_once_for_each_version(folder):
    def kept(version, value):
        return open_store(folder).snapshot().kept("sizes", version, lambda: {"one": np.array([value])})["one"].tolist()

    assert [kept("1", 5), kept("1", 6), kept("2", 7)] == [[5], [5], [7]]
    next(folder.glob("*/snapshot/forward.edges")).unlink()
    assert kept("2", 8) == [8]


def test_a_store_can_be_moved(folder, tmp_path):
    moved = shutil.copytree(folder, tmp_path / "it's [moved]*", copy_function=shutil.copyfile)
    shutil.rmtree(folder)
    assert entailgraph.open(moved).why("Nautilus", "ship").column("lhs") == ["Nautilus", "submarine"]
    shutil.rmtree(*moved.glob("*/snapshot"))
    assert kinds(moved) == ["submarine", "ship"]


def test_a_newer_format_is_refused(folder, tmp_path):
    manifest = folder / "entail-store.json"
    manifest.write_text(json.dumps({**json.loads(manifest.read_text()), "format": 99}))
    with pytest.raises(StoreError, match="format 99"):
        open_store(folder).write(record_of(tmp_path / "other", OTHER))
    assert len(list(folder.glob("graph-*"))) == 1


def test_a_write_removes_only_its_own_files(folder, tmp_path):
    (folder / "graph-notes").mkdir()
    (folder / "rules.parquet").write_text("mine")
    open_store(folder).write(record_of(tmp_path / "other", OTHER))
    assert (folder / "rules.parquet").read_text() == "mine"
    assert len(list(folder.glob("graph-*"))) == 2


def test_a_failed_write_leaves_all_as_it_was(folder, tmp_path):
    record, before = record_of(tmp_path / "other", OTHER), sorted(folder.rglob("*"))
    record.rules.write_text("cut off")
    for target in (folder, tmp_path / "new"):
        with pytest.raises(StoreError):
            open_store(target).write(record)
    assert sorted(folder.rglob("*")) == before
    assert not (tmp_path / "new").exists()


@pytest.mark.parametrize(("rows", "said"), [([0], '"Nautilus" is-a "mollusc"'), ([0, 1, 1], "twice")])
def test_a_record_that_contradicts_itself_is_refused(folder, tmp_path, rows, said):
    record = record_of(tmp_path / "other", OTHER)
    pq.write_table(pq.read_table(record.terms).take(rows), record.terms)
    with pytest.raises(StoreError, match=said):
        open_store(folder).write(record)


def test_readers_keep_answering_during_writes(folder, tmp_path):
    records = [record_of(tmp_path / "other", OTHER), record_of(tmp_path / "same", RULES)]
    with ThreadPoolExecutor(1) as pool:
        writes = pool.submit(lambda: [open_store(folder).write(record) for record in records * 2])
        seen = set()
        while not writes.done():
            seen.add(tuple(kinds(folder)))
    writes.result()
    assert seen
    assert seen <= {("submarine", "ship"), ("mollusc",)}


def test_addresses_that_are_no_stores(folder):
    with pytest.raises(InputError, match="not http://") as refusal:
        open_store("http://neo4j:secret@localhost:7474")
    assert "secret" not in str(refusal.value)
    with pytest.raises(StoreError, match="is a file"):
        open_store(folder / "entail-store.json")


def test_a_folder_that_may_only_be_read_is_indexed_once_in_the_cache(folder, tmp_path, monkeypatch):
    shutil.rmtree(*folder.glob("*/snapshot"))
    monkeypatch.setenv("ENTAIL_CACHE", str(tmp_path / "cache"))
    monkeypatch.setattr(
        "os.access", lambda path, mode: not Path(path).is_relative_to(folder)
    )  # root may write anywhere
    before = sorted(folder.rglob("*"))
    progress = Mock(wraps=Progress())
    for _ in range(2):
        assert entailgraph.open(folder, progress=progress).why("Nautilus", "ship")[1].sentence == "submarine is-a ship."
    progress.task.assert_called_once_with("Indexing the store, once")
    assert entailgraph.open(folder).cypher("count-by-relation") == [("is-a", 2)]
    assert sorted(folder.rglob("*")) == before


def test_cypher_without_ladybug_says_where_to_ask(folder, monkeypatch):
    monkeypatch.setitem(sys.modules, "ladybug", None)
    with pytest.raises(StoreError, match="no build for this Python or system; copy the store to Neo4j"):
        entailgraph.open(folder).cypher("count-by-relation")


def test_a_copy_takes_the_snapshot_along_unless_that_is_damaged(folder, tmp_path, monkeypatch):
    original = entailgraph.open(folder)
    with monkeypatch.context() as patch:
        patch.setattr("entailgraph.graph.stores.embedded.store.write_snapshot", None)
        original.copy(tmp_path / "taken")
        assert kinds(tmp_path / "taken") == ["submarine", "ship"]
    next(folder.glob("*/snapshot/forward.rules")).unlink()
    original.copy(tmp_path / "made")
    assert kinds(tmp_path / "made") == ["submarine", "ship"]
