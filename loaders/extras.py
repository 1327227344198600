"""The libraries of the extra `formats`, which read the heavier kinds of file."""

import importlib
from pathlib import Path
from types import ModuleType

from entailgraph.graph.errors import InputError


class MissingExtraError(InputError):
    """A file needs a library that is not installed."""


def library_for(path: Path, module: str) -> ModuleType:
    try:
        return importlib.import_module(module)
    except ImportError:
        raise MissingExtraError(f'To read {path}, install the extra: pip install "entailgraph[formats]".') from None
