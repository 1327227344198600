"""Files of evidence in the database, in pieces on `:EntailFile` nodes, so that any machine can link again."""

from __future__ import annotations

import math
from collections.abc import Collection, Mapping
from pathlib import Path
from typing import TYPE_CHECKING

from entailgraph.graph.errors import StoreError
from entailgraph.graph.parquet_files import digest_of
from entailgraph.graph.progress import Progress
from entailgraph.graph.stores.neo4j.batches import overlapped

if TYPE_CHECKING:
    from entailgraph.graph.stores.neo4j.connection import Connection

_PIECE_BYTES = 1 << 20
_PIECES = "MATCH (f:EntailFile {label: $label})"
_WHOLE_FILES = f"""
    {_PIECES} WITH f.name AS name, count(DISTINCT f.piece) AS found, max(f.pieces) AS pieces WHERE found = pieces
    RETURN collect(name)
"""
_WRITE = "MERGE (f:EntailFile {label: $label, name: $name, piece: $piece}) SET f.pieces = $pieces, f.bytes = $bytes"


def upload(connection: Connection, names: Collection[str], given: Mapping[str, Path], progress: Progress) -> None:
    """See that the database has these files. Those that it lacks are among the given ones."""
    missing = set(names) - set(connection.value(_WHOLE_FILES, label=connection.label))
    if lost := sorted(missing - given.keys()):
        raise _lacks(connection, lost[0])
    if not missing:
        return
    with progress.task("Writing the evidence", sum(given[name].stat().st_size for name in missing), "bytes") as advance:
        for name in sorted(missing):
            pieces = math.ceil(given[name].stat().st_size / _PIECE_BYTES)
            with given[name].open("rb") as file:
                for piece in range(pieces):
                    content = file.read(_PIECE_BYTES)
                    values = {"label": connection.label, "name": name, "piece": piece, "pieces": pieces}
                    connection.commit(_WRITE, values | {"bytes": content})
                    advance(len(content))


def download(connection: Connection, name: str, folder: Path, progress: Progress) -> Path:
    """The file of that name in a folder, fetched unless it is there and whole."""
    target = folder / name
    if target.is_file() and digest_of(target) in name:
        return target
    listing = f"{_PIECES} WHERE f.name = $name WITH f ORDER BY f.piece RETURN collect(elementId(f))"
    pieces = connection.value(listing, label=connection.label, name=name)
    content = "MATCH (f:EntailFile) WHERE elementId(f) = $id RETURN collect(f.bytes)"
    folder.mkdir(exist_ok=True)
    with progress.task("Reading the evidence", len(pieces), "MB") as advance, target.open("wb") as file:
        for found in overlapped(lambda piece: connection.value(content, id=piece), pieces):
            file.writelines(found)
            advance(1)
    if digest_of(target) not in name:
        raise _lacks(connection, name)
    return target


def remove_others(connection: Connection, names: Collection[str]) -> None:
    others = f"{_PIECES} WHERE NOT f.name IN $names CALL {{ WITH f DETACH DELETE f }} IN TRANSACTIONS OF 20 ROWS"
    connection.commit_in_steps(others, label=connection.label, names=list(names))


def _lacks(connection: Connection, name: str) -> StoreError:
    return StoreError(
        f"The :EntailFile nodes of {name} at {connection.address} are missing or damaged; "
        "add that source again, or build again with --replace."
    )
