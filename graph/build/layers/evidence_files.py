"""The files of evidence that one change to a store can use."""

from collections.abc import Iterable, Mapping
from pathlib import Path

from entailgraph.graph.build.layers.keeping import Shelf
from entailgraph.graph.progress import Progress
from entailgraph.graph.stores.base import Store


class EvidenceFiles:
    """Those that are new on the shelf, those that came with another graph, and the store's, fetched when needed."""

    def __init__(self, store: Store, shelf: Shelf, progress: Progress) -> None:
        self._store, self._shelf, self._progress = store, shelf, progress
        self._others: dict[str, Path] = {}

    def add(self, files: Iterable[Path]) -> None:
        self._others |= {file.name: file for file in files}

    def at_hand(self) -> dict[str, Path]:
        return self._others | self._shelf.files

    def fetch(self, names: Iterable[str]) -> dict[str, Path]:
        """The files at hand, which then include these."""
        self.add(self._store.evidence(set(names) - self.at_hand().keys(), self._progress))
        return self.at_hand()

    def of_layers(self, layers: Mapping[str, str]) -> dict[str, Path]:
        """By table."""
        files = self.fetch(layers.values())
        return {table: files[name] for table, name in layers.items()}
