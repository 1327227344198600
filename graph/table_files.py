"""Writes rows as CSV, TSV, JSON, JSON Lines or Parquet, and any file whole or not at all."""

import csv
import hashlib
import json
import os
import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from itertools import islice
from pathlib import Path
from typing import IO, Any

import pyarrow as pa

from entailgraph.graph.cache import cache_folder
from entailgraph.graph.errors import InputError

FORMATS = ("csv", "tsv", "json", "jsonl", "parquet")
_CHUNK = 256  # rows; more would outlive a young garbage collection
_COMPRESSIONS = (".gz", ".bz2", ".xz", ".zst")
# A spreadsheet would run such a cell. The reader of tables takes the guarding quote off again.
FORMULA = re.compile(r"'*[=+\-@\t\r\n＝＋－＠]")


def write_rows(out: IO[str], format: str, fields: Sequence[str], rows: Iterable[Sequence[Any]]) -> None:
    if format in ("csv", "tsv"):
        writer = csv.writer(out, "excel" if format == "csv" else "excel-tab")
        writer.writerow(map(_cell, fields))
        remaining = iter(rows)
        while chunk := list(islice(remaining, _CHUNK)):
            writer.writerows(zip(*map(_cells, zip(*chunk, strict=True)), strict=True))
        return
    lines = map(_json, (dict(zip(fields, row, strict=True)) for row in rows))
    if format == "jsonl":
        out.writelines(f"{line}\n" for line in lines)
        return
    out.write("[")
    out.writelines(f"{',' if place else ''}\n{line}" for place, line in enumerate(lines))
    out.write("\n]\n")


def extension_of(path: Path) -> str:
    plain = path.with_suffix("") if path.suffix.lower() in _COMPRESSIONS else path
    return plain.suffix.lower().removeprefix(".")


def format_of(path: Path, given: str | None = None) -> str:
    format = given or extension_of(path)
    if format not in FORMATS:
        asked = f'There is no format "{given}"' if given else f"The name {path} does not tell its format"
        raise InputError(f"{asked}; use one of {', '.join(FORMATS)}.")
    return format


def check_target(path: Path, replace: bool) -> None:
    """Refuse to overwrite a file unasked, unless we wrote it and nobody has changed it since."""
    if str(path) == "-":
        raise InputError("This is written whole to a file, not to standard output; give a file's name in place of -.")
    if not path.parent.is_dir() or path.is_dir():
        raise InputError(f"{path} cannot be written: it has to be a file in a folder that exists.")
    if not replace and path.is_file() and path.stat().st_size and not _receipt(path).exists():
        raise InputError(f"{path} exists and is not as entail wrote it; choose another name, or give --replace.")


def write_table(path: Path, format: str, batches: pa.RecordBatchReader) -> int:
    """Write a file whole or not at all, and give its number of rows."""
    import pyarrow.parquet as pq
    from xopen import xopen

    count = 0

    def counted() -> Iterator[pa.RecordBatch]:
        nonlocal count
        for batch in batches:
            count += len(batch)
            yield batch

    with _draft_of(path) as draft:
        if format == "parquet":
            with pq.ParquetWriter(draft, batches.schema, compression="zstd") as writer:
                for batch in counted():
                    writer.write_batch(batch)
        else:
            rows = (row for batch in counted() for row in zip(*batch.to_pydict().values(), strict=True))
            with xopen(draft, "wt", encoding="utf-8", newline="", threads=0) as out:
                write_rows(out, format, batches.schema.names, rows)
    return count


def write_text(path: Path, pieces: Iterable[str]) -> None:
    from xopen import xopen

    with _draft_of(path) as draft, xopen(draft, "wt", encoding="utf-8", newline="", threads=0) as out:
        out.writelines(pieces)


@contextmanager
def _draft_of(path: Path) -> Iterator[Path]:
    if path.exists() and not path.is_file():  # a pipe or a device, which must not be replaced
        yield path
        return
    draft = path.resolve().with_name(f".{os.urandom(8).hex()}-{path.name}")
    try:
        yield draft
        draft.replace(path.resolve())
    except OSError as error:
        raise InputError(f"{path} cannot be written: {error.strerror or error}.") from error
    finally:
        draft.unlink(missing_ok=True)
    with suppress(OSError):  # without a receipt, the next write merely needs --replace
        receipt = _receipt(path)
        receipt.parent.mkdir(parents=True, exist_ok=True)
        receipt.touch()


def _receipt(path: Path) -> Path:
    """An empty file in the cache, whose name stands for this file in its present state."""
    status = path.stat()
    state = repr((path.resolve(), status.st_ino, status.st_size, status.st_mtime_ns))
    return cache_folder() / "outputs" / hashlib.sha256(state.encode()).hexdigest()[:32]


_json = json.JSONEncoder(ensure_ascii=False, default=str).encode


def _cells(column: Sequence[Any]) -> Iterable[Any]:
    """Most columns need no change, which is quicker to see than to find out cell by cell."""
    kinds = set(map(type, column))
    is_plain = kinds <= {int, float} or (kinds == {str} and not any(map(FORMULA.match, column)))
    return column if is_plain else map(_cell, column)


def _cell(value: Any) -> Any:
    if isinstance(value, list):
        value = "|".join(map(str, value))
    elif isinstance(value, dict):
        value = _json(value)
    return f"'{value}" if isinstance(value, str) and FORMULA.match(value) else value
