"""Single rows of a Parquet file, by their numbers."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cached_property, lru_cache, partial
from typing import TYPE_CHECKING, Any

import numpy as np
import pyarrow as pa

from entailgraph.graph.search.array_files import Array

if TYPE_CHECKING:
    from pyarrow.parquet import FileMetaData

_KEPT_GROUPS = 64  # the rules of common types are in most chains


class Rows:
    def __init__(self, file: pa.NativeFile) -> None:
        self._file = file

    def take(self, rows: Sequence[int]) -> list[dict[str, Any]]:
        starts, read_group = self._groups
        groups = (starts.searchsorted(rows, side="right") - 1).tolist()
        found = {}
        for group, row in sorted(zip(groups, rows, strict=True)):
            found[row] = read_group(group).slice(row - starts[group], 1).to_pylist()[0]
        return [found[row] for row in rows]

    @cached_property
    def _groups(self) -> tuple[Array, Any]:
        """The first row of each group, and a function that reads one."""
        import pyarrow.parquet as pq

        metadata = pq.ParquetFile(self._file).metadata
        sizes = [metadata.row_group(group).num_rows for group in range(metadata.num_row_groups)]
        return np.cumsum([0, *sizes]), lru_cache(_KEPT_GROUPS)(partial(_read_group, self._file, metadata))


def _read_group(file: pa.NativeFile, metadata: FileMetaData, group: int) -> pa.Table:
    import pyarrow.parquet as pq

    return pq.ParquetFile(file, metadata=metadata).read_row_group(group, use_threads=False)
