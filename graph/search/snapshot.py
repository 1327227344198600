"""A graph as arrays: its edges in both directions, and its terms by name and by key."""

from __future__ import annotations

import tempfile
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, Self

import numpy as np
import pyarrow as pa

from entailgraph.graph import names
from entailgraph.graph.profiles import load_profile
from entailgraph.graph.record import Info, Record
from entailgraph.graph.search import packing
from entailgraph.graph.search.array_files import Array, DamagedCacheError, map_arrays
from entailgraph.graph.search.edges import Edges
from entailgraph.graph.search.flags import IS_ALIAS
from entailgraph.graph.search.snapshot_writer import write_snapshot
from entailgraph.graph.search.texts import Texts

__all__ = ["DamagedCacheError", "Snapshot", "write_snapshot"]

_SUGGESTIONS = 5
_NEAR = 75  # percent of two keys that must agree
_CHUNK = 1 << 18


class Snapshot:
    """Terms are numbered in the order of their names, so a part of a graph breaks ties as the whole does."""

    def __init__(self, arrays: Mapping[str, Array], rules: pa.NativeFile, qualifiers: Sequence[str]) -> None:
        self.names = Texts(arrays, "name")
        self.keys = Texts(arrays, "key")
        self.flags = arrays["flags"]
        self.forward = Edges(*(arrays[f"forward.{part}"] for part in Edges._fields))
        self.backward = Edges(*(arrays[f"backward.{part}"] for part in Edges._fields))
        self.qualifiers = tuple(qualifiers)
        self.workspaces: list[tuple[Array, Array, Array]] = []  # of searches, kept for the next one
        self._rules = rules

    @classmethod
    def open(cls, folder: Path) -> Self:
        """Map what `write_snapshot` wrote. Raises DamagedCacheError where it has to be written again."""
        arrays, facts = map_arrays(folder)
        if facts.get("layout") != packing.LAYOUT:
            raise DamagedCacheError(f"The snapshot in {folder} was made by another version.")
        return cls(arrays, pa.OSFile(str(folder / facts["rules"])), facts["qualifiers"])

    @classmethod
    def build(cls, terms: pa.Table, rules: pa.Table, qualifiers: Sequence[str] = ()) -> Self:
        """The snapshot of two tables with the schemas TERMS and RULES, in memory."""
        import pyarrow.parquet as pq

        with tempfile.TemporaryDirectory(prefix="entail-") as scratch:
            record = Record.in_folder(Path(scratch), Info(load_profile()))
            pq.write_table(terms, record.terms)
            pq.write_table(rules, record.rules)
            write_snapshot(record, Path(scratch), standalone=False)
            arrays = {name: array.copy() for name, array in map_arrays(Path(scratch))[0].items()}
            return cls(arrays, pa.BufferReader(record.rules.read_bytes()), qualifiers)

    def terms_with(self, direction: Edges) -> Array:
        """The terms that have edges in a direction, without aliases."""
        return np.flatnonzero((np.diff(direction.offsets) > 0) & (self.flags & IS_ALIAS == 0))

    def rules(self, rows: Sequence[int]) -> list[dict[str, Any]]:
        """These rows of the record's rules, with all their columns."""
        import pyarrow.parquet as pq

        file = pq.ParquetFile(self._rules)
        sizes = [file.metadata.row_group(group).num_rows for group in range(file.num_row_groups)]
        starts = np.cumsum([0, *sizes])
        groups = starts.searchsorted(rows, side="right") - 1
        found = {}
        for group in np.unique(groups).tolist():
            table = file.read_row_group(group, use_threads=False)
            for row in np.asarray(rows)[groups == group].tolist():
                found[row] = table.slice(row - starts[group], 1).to_pylist()[0]
        return [found[row] for row in rows]

    def suggest(self, text: str) -> list[str]:
        """A few names near one that is unknown, nearest first."""
        from rapidfuzz import fuzz, process

        wanted = names.key(text)
        size = len(wanted.encode(errors="replace"))
        similar_size = np.flatnonzero(abs(self.keys.sizes() - size) <= 1 + size // 4)
        ranked = []
        for first in range(0, len(similar_size), _CHUNK):
            terms = similar_size[first : first + _CHUNK]
            near = process.extract(wanted, self.keys.decode(terms), scorer=fuzz.ratio, score_cutoff=_NEAR, limit=50)
            ranked += [(-score, self.flags[terms[at]] & IS_ALIAS, int(terms[at])) for _, score, at in near]
        return [self.names[term] for *_, term in sorted(ranked)[:_SUGGESTIONS]]
