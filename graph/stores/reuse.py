"""What a new snapshot can take over from the last one."""

import filecmp
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from entailgraph.graph.record import PASSAGES_FILE, Record


def same_passages(record: Record, folders: Iterable[Path]) -> Path | None:
    """The snapshot in one of these folders, if it was made from the very passages that the record has."""
    for folder in folders:
        with suppress(OSError):
            if record.passages and filecmp.cmp(record.passages, folder / PASSAGES_FILE, shallow=False):
                return folder / "snapshot"
    return None
