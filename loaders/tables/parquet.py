"""Parquet and Arrow, whose cells become text like those of the other formats."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from functools import cached_property

import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

from entailgraph.graph.errors import InputError
from entailgraph.loaders import files
from entailgraph.loaders.tables.base import LIST_SEPARATOR, Table, strings

_BATCH_BYTES = 1 << 24


class ParquetTable(Table):
    unit = "row"

    def headers(self) -> list[list[str]]:
        return [self._names]

    @cached_property
    def _names(self) -> list[str]:
        with self._open() as file:
            return file.schema_arrow.names

    @contextmanager
    def _open(self) -> Iterator[pq.ParquetFile]:
        with files.unpacked(self.path) as file:
            try:
                yield pq.ParquetFile(file.content, buffer_size=1 << 20, pre_buffer=False)
            except pa.ArrowException as error:
                raise InputError(f"{self.path} cannot be read as a Parquet table ({error}).") from None

    def _batches(self, header: list[str], positions: Mapping[str, int | None]) -> Iterator[pa.RecordBatch]:
        with self._open() as file:
            rows, size, done = file.metadata.num_rows, self.path.stat().st_size, 0
            present = sorted({header[at] for at in positions.values() if at is not None})
            for batch in file.iter_batches(max(100, min(200_000, rows * _BATCH_BYTES // size)), columns=present):
                self.bytes_read = size * (done + len(batch)) // rows
                yield _cells(batch, header, positions, done)
                done += len(batch)


class ArrowTable(Table):
    """As Hugging Face's `save_to_disk` and pandas' `to_feather` write it."""

    unit = "row"

    def headers(self) -> list[list[str]]:
        return [self._table.schema.names]

    @cached_property
    def _table(self) -> pa.Table:
        opener = pa.ipc.open_file if files.head(self.path, 6) == b"ARROW1" else pa.ipc.open_stream
        try:
            return opener(pa.memory_map(str(self.path))).read_all()
        except (OSError, pa.ArrowException) as error:
            raise InputError(f"{self.path} cannot be read as an Arrow table ({error}).") from None

    def _batches(self, header: list[str], positions: Mapping[str, int | None]) -> Iterator[pa.RecordBatch]:
        done = 0
        for batch in self._table.to_batches(20_000):
            self.bytes_read = self.path.stat().st_size * (done + len(batch)) // max(len(self._table), 1)
            yield _cells(batch, header, positions, done)
            done += len(batch)


def _cells(batch: pa.RecordBatch, header: list[str], positions: Mapping[str, int | None], done: int) -> pa.RecordBatch:
    absent = pa.nulls(len(batch), pa.string())
    cells = {name: absent if at is None else _text(batch[header[at]]) for name, at in positions.items()}
    return pa.record_batch({**cells, "line": pa.arange(done + 1, done + len(batch) + 1)})


def _text(column: pa.Array) -> pa.Array:
    if pa.types.is_list(column.type) or pa.types.is_large_list(column.type):
        column = pc.binary_join(column.cast(pa.list_(pa.string())), strings([LIST_SEPARATOR])[0])
    elif pa.types.is_floating(column.type):
        column = pc.if_else(pc.is_nan(column), pa.nulls(len(column), column.type), column)
    return column.cast(pa.string())
