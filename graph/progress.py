"""How long work tells its caller what is going on, without knowing about terminals."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager


class Progress:
    """Says nothing. The command line overrides both methods."""

    @contextmanager
    def task(self, description: str, total: int | None = None, unit: str = "") -> Iterator[Callable[[int], None]]:
        """Give a function to call with each amount of work done."""
        yield lambda amount: None

    def note(self, message: str) -> None:
        """Pass on one line that the user should see."""


SILENT = Progress()
