"""The definitions of some terms, from either kind of store."""

from collections.abc import Sequence
from functools import lru_cache, partial
from pathlib import Path
from weakref import WeakKeyDictionary

import pyarrow as pa

from entailgraph.graph.search.snapshot import Snapshot
from entailgraph.graph.stores.base import Store
from entailgraph.graph.stores.labels import labelled

_QUERY = "MATCH (t:Term) WHERE t.name IN $names RETURN t.name AS name, toStringOrNull(t.definition) AS definition"
_KEPT_GROUPS = 512  # of about a quarter of a megabyte each
_TIMEOUT = 60


class _TermFile:
    """Reads only the row groups in which a name can stand, and keeps the latest."""

    def __init__(self, path: Path) -> None:
        import pyarrow.parquet as pq

        content = pa.memory_map(str(path)).read_buffer()  # outlives a rebuild of the store
        metadata = pq.read_metadata(pa.BufferReader(content))
        column = metadata.schema.names.index("name")
        statistics = [metadata.row_group(group).column(column).statistics for group in range(metadata.num_row_groups)]
        self._bounds = [(its.min, its.max) if its and its.has_min_max else None for its in statistics]
        self._group = lru_cache(maxsize=_KEPT_GROUPS)(partial(_read_group, content, metadata))

    def find(self, names: Sequence[str]) -> dict[str, str]:
        found = {}
        for group, bounds in enumerate(self._bounds):
            if wanted := [name for name in names if not bounds or bounds[0] <= name <= bounds[1]]:
                rows, definitions = self._group(group)
                found.update({name: definitions[rows[name]].as_py() for name in wanted if name in rows})
        return found


def _read_group(content: pa.Buffer, metadata: object, group: int) -> tuple[dict[str, int], pa.ChunkedArray]:
    import pyarrow.parquet as pq

    file = pq.ParquetFile(pa.BufferReader(content), metadata=metadata)
    table = file.read_row_group(group, ["name", "definition"], use_threads=False).drop_null()
    return {name: row for row, name in enumerate(table["name"].to_pylist())}, table["definition"]


_files: WeakKeyDictionary[Snapshot, _TermFile] = WeakKeyDictionary()


def definitions_of(store: Store, names: Sequence[str]) -> dict[str, str]:
    """By name, for those of the terms that have one."""
    if store.dialect == "neo4j":
        rows = store.cypher(labelled(_QUERY, store.label), {"names": list(names)}, write=False, timeout=_TIMEOUT)
        return {row["name"]: row["definition"] for row in rows if row["definition"]}
    snapshot = store.snapshot()
    if snapshot not in _files:
        _files[snapshot] = _TermFile(store.read(Path()).terms)  # a folder's record needs no scratch
    return _files[snapshot].find(names)
