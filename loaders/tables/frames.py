"""Data frames as sources."""

import hashlib
from typing import Any

import pyarrow as pa
import pyarrow.parquet as pq

from entailgraph.graph.errors import InputError
from entailgraph.loaders import files


def is_frame(source: Any) -> bool:
    """One of pandas, Polars or PyArrow."""
    return hasattr(source, "columns") and hasattr(source, "__arrow_c_stream__")


def frame_file(frame: Any) -> str:
    """A Parquet file of its rows that lasts as long as the process, named after its content."""
    if hasattr(frame, "reset_index"):  # pandas, whose columns may mix numbers with text
        frame = frame.reset_index(drop=frame.index.name is None or frame.index.name in frame.columns)
        table = pa.table({str(name): pa.array(map(_text, frame[name]), pa.string()) for name in frame.columns.unique()})
    else:
        table = pa.table(frame)
    if not table.num_columns:
        raise InputError("The data frame has no columns.")
    pq.write_table(table, buffer := pa.BufferOutputStream())
    content = buffer.getvalue()
    path = files.scratch_file(f"data-frame-{hashlib.sha256(content).hexdigest()[:8]}")
    path.write_bytes(content)
    return str(path)


def _text(cell: Any) -> str | None:
    import pandas

    if pandas.api.types.is_list_like(cell):
        return "|".join(filter(None, map(_text, cell)))
    return None if pandas.isna(cell) else str(cell)
