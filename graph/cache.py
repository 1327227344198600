"""Where entailgraph keeps things outside a store."""

import os
from pathlib import Path

import platformdirs


def cache_folder() -> Path:
    """For what can be fetched or computed again. `ENTAIL_CACHE` overrides it."""
    return _folder("ENTAIL_CACHE", platformdirs.user_cache_path("entailgraph", appauthor=False))


def home_folder() -> Path:
    """For the local Neo4j's data and password. `ENTAIL_HOME` overrides it."""
    return _folder("ENTAIL_HOME", platformdirs.user_data_path("entailgraph", appauthor=False))


def _folder(variable: str, default: Path) -> Path:
    return Path(os.environ.get(variable) or default).expanduser().absolute()
