"""A folder of flat arrays that is written in pieces, mapped into memory, and knows when it is damaged."""

import json
import mmap
import os
import tempfile
import zlib
from collections.abc import Callable, Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from entailgraph.graph.errors import StoreError

Array = NDArray[Any]
_MANIFEST = "arrays.json"


class DamagedCacheError(StoreError):
    """A cache is missing, incomplete, changed or of another version, and has to be made again."""


class ArrayWriter:
    def __init__(self, folder: Path) -> None:
        folder.mkdir(parents=True, exist_ok=True)
        (folder / _MANIFEST).unlink(missing_ok=True)
        self._folder = folder
        self._types: dict[str, str] = {}

    def append(self, name: str, values: Array) -> None:
        path = self._folder / name
        if name not in self._types:
            path.unlink(missing_ok=True)  # a reader may still have the old file mapped
            self._types[name] = values.dtype.str
        with path.open("ab") as file:
            file.write(np.ascontiguousarray(values).reshape(-1).data)

    def finish(self, facts: Mapping[str, Any], companions: list[Path]) -> None:
        """Make the folder readable. It counts as damaged too once one of the `companions` changes."""
        files = [*(self._folder / name for name in self._types), *companions]
        stamps = {os.path.relpath(path, self._folder): _stamp(path) for path in files}
        manifest = {"facts": facts, "types": self._types, "stamps": stamps}
        (self._folder / _MANIFEST).write_text(json.dumps(manifest), encoding="utf-8")


def map_arrays(folder: Path) -> tuple[dict[str, Array], dict[str, Any]]:
    """The arrays of a folder, and the facts that were stored with them."""
    try:
        manifest = json.loads((folder / _MANIFEST).read_bytes())
        for name, stamp in manifest["stamps"].items():
            _verify(folder / name, *stamp)
        return {name: _map(folder / name, dtype) for name, dtype in manifest["types"].items()}, manifest["facts"]
    except (OSError, ValueError, KeyError, TypeError) as error:
        raise DamagedCacheError(f"The snapshot in {folder} cannot be used ({error}).") from error


def kept_arrays(folder: Path, facts: dict[str, Any], make: Callable[[ArrayWriter], None]) -> dict[str, Array]:
    """The arrays that the folder has with these facts. If it has none, they are made, and kept there if possible."""

    def found() -> dict[str, Array] | None:
        with suppress(DamagedCacheError):
            arrays, its_facts = map_arrays(folder)
            return arrays if its_facts == facts else None
        return None

    def made_in(place: Path) -> dict[str, Array]:
        make(writer := ArrayWriter(place))
        writer.finish(facts, [])
        return map_arrays(place)[0]

    if (arrays := found()) is not None:
        return arrays
    if not os.access(folder.parent, os.W_OK):
        with tempfile.TemporaryDirectory(prefix="entail-", ignore_cleanup_errors=True) as scratch:
            return made_in(Path(scratch))
    from filelock import FileLock

    with FileLock(f"{folder}.lock"):
        return found() or made_in(folder)  # another reader may have been quicker


def identity_of(folder: Path) -> int:
    """Changes whenever the folder is written again."""
    with suppress(OSError):
        return _checksum(folder / _MANIFEST)
    return 0


def _stamp(path: Path) -> tuple[int, int, int]:
    status = path.stat()
    return status.st_size, status.st_mtime_ns, _checksum(path)


def _checksum(path: Path) -> int:
    checksum = 0
    with path.open("rb") as file:
        while block := file.read(1 << 20):
            checksum = zlib.crc32(block, checksum)
    return checksum


def _verify(path: Path, size: int, modified: int, checksum: int) -> None:
    status = path.stat()
    if (status.st_size, status.st_mtime_ns) == (size, modified):
        return
    if status.st_size != size or _checksum(path) != checksum:
        raise ValueError(f"{path.name} has changed")
    with suppress(OSError):  # only copied: spare the next reader the checksum
        os.utime(path, ns=(status.st_atime_ns, modified))


def _map(path: Path, dtype: str) -> Array:
    if not path.stat().st_size:
        return np.empty(0, dtype)
    with path.open("rb") as file:
        # Never written to, but Numba takes a writable array several times as fast as a read-only one.
        return np.frombuffer(mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_COPY), dtype)
