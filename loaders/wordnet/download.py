"""Fetches Open English WordNet from its makers, once."""

import os
from contextlib import closing
from pathlib import Path

from filelock import FileLock

from entailgraph.graph.cache import cache_folder
from entailgraph.graph.errors import InputError
from entailgraph.graph.progress import Progress
from entailgraph.loaders.tables.text import opening
from entailgraph.loaders.transfer import Client, RemoteFile

_MAKERS = "https://en-word.net/static"
# An edition never changes, so a copy in the cache needs no request.
_FILE = "english-wordnet-2024.xml.gz"


def download_wordnet(progress: Progress) -> Path:
    """ENTAIL_WORDNET_MIRROR names another folder on the web that holds the same file."""
    url = f"{os.environ.get('ENTAIL_WORDNET_MIRROR', _MAKERS).rstrip('/')}/{_FILE}"
    target = cache_folder() / "wordnet" / _FILE
    target.parent.mkdir(parents=True, exist_ok=True)
    with FileLock(target.parent / ".lock"), closing(Client(progress)) as client:
        client.download(RemoteFile(url), target, "Downloading WordNet")
        if not _is_lexicon(target):
            target.unlink()  # or every later build would fail on it too
            raise InputError(f"{url} gave something other than WordNet; try again, or name a file that you have.")
    progress.note(f"Open English WordNet (CC BY 4.0, derived from Princeton WordNet) is kept in {target.parent}.")
    return target


def _is_lexicon(path: Path) -> bool:
    try:
        return "<LexicalResource" in opening(path)
    except InputError:
        return False
