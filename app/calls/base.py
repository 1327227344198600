"""What all calls of the API work on."""

from entailgraph.graph.progress import SILENT, Progress
from entailgraph.graph.stores.base import Store


class Base:
    def __init__(self, store: Store, progress: Progress = SILENT) -> None:
        self.store = store
        self._progress = progress
