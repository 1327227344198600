"""The errors that users meet. Each message is one sentence with the cause and, where there is one, the way out.

EntailError
├── UnknownTermError   no term has that name
├── InputError         a file or an option cannot be used
└── StoreError         a store cannot be reached, read or written
"""

from collections.abc import Sequence
from typing import Any


class EntailError(Exception):
    """The base of every error that entailgraph raises on purpose."""


class UnknownTermError(EntailError, LookupError):
    def __init__(self, text: str, suggestions: Sequence[str] = ()) -> None:
        super().__init__(text)
        self.text = text
        self._near = suggestions  # may be worked out only when it is read

    @property
    def suggestions(self) -> tuple[str, ...]:
        return tuple(self._near)

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self.text, self.suggestions)

    def __str__(self) -> str:
        near = ", ".join(f'"{name}"' for name in self.suggestions)
        return f'No term is named "{self.text}"' + (f"; did you mean {near}?" if near else ".")


class InputError(EntailError, ValueError):
    """A file or an option cannot be used."""


class StoreError(EntailError):
    """A store cannot be reached, read or written."""


class IncompleteError(StoreError):
    """A load is under way, or was interrupted."""
