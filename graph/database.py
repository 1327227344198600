"""DuckDB, set up for columnar work that spills to disk."""

import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import duckdb


@contextmanager
def scratch_database(near: Path | None = None, memory: str = "1500MB") -> Iterator[duckdb.DuckDBPyConnection]:
    """An empty database, which spills into a folder of its own under `near` and leaves nothing behind."""
    with tempfile.TemporaryDirectory(prefix="entail-", dir=near) as spill:
        config: dict[str, str | bool | int | float | list[str]] = {
            "temp_directory": spill,
            "memory_limit": memory,
            "autoinstall_known_extensions": False,
        }
        with duckdb.connect(config=config) as database:
            database.execute("SET enable_progress_bar = false")
            yield database
