"""DuckDB, set up for columnar work that spills to disk."""

import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import duckdb

_MEGABYTES_PER_THREAD = 250  # with less, a machine of many cores runs out of memory where one of two does not


@contextmanager
def scratch_database(
    near: Path | None = None, megabytes: int = 1500, workers: int | None = None
) -> Iterator[duckdb.DuckDBPyConnection]:
    """An empty database, which spills into a folder of its own under `near` and leaves nothing behind."""
    with tempfile.TemporaryDirectory(prefix="entail-", dir=near) as spill:
        config: dict[str, str | bool | int | float | list[str]] = {
            "temp_directory": spill,
            "memory_limit": f"{megabytes}MB",
            "autoinstall_known_extensions": False,
        }
        with duckdb.connect(config=config) as database:
            database.execute("SET enable_progress_bar = false")
            ((cores,),) = database.execute("SELECT current_setting('threads')").fetchall()
            database.execute(f"SET threads = {min(workers or cores, megabytes // _MEGABYTES_PER_THREAD)}")
            yield database
