"""From what the user names to sources of known kinds."""

import hashlib
import re
from collections.abc import Mapping, Sequence
from itertools import chain, count
from pathlib import Path

from entailgraph.graph.errors import InputError
from entailgraph.graph.evidence import Source
from entailgraph.graph.progress import SILENT, Progress
from entailgraph.loaders import files
from entailgraph.loaders.recognition import Recogniser
from entailgraph.loaders.shards import Reader

_WORDNET = "wordnet"
_WIKI_NAME = re.compile(r"[a-z][a-z0-9_]+wi(?:ki(?:books|news|quote|source|versity|voyage)?|ktionary)")
_SLOW_BYTES = 1 << 30


def open_sources(
    named: Sequence[str | Path],
    columns: Mapping[str, str] | None,
    mirror: str | None,
    progress: Progress,
    patterns_only: bool = False,
    namespaces: Sequence[str] = (),
) -> dict[Source, Reader]:
    """In the order given. Those at hand are checked before any is downloaded or read through."""
    if not named:
        raise InputError("Name at least one source.")
    recogniser = Recogniser(columns or {}, namespaces, patterns_only)
    paths = {source: files.locate(source) for source in named if not _is_download(source)}
    opened = {source: recogniser.reader(path) for source, path in paths.items()}
    for source in named:
        if source not in opened:
            paths[source] = _downloaded(str(source), mirror, progress)
            opened[source] = recogniser.reader(paths[source])
    recogniser.check_options()
    readers: dict[Source, Reader] = {}
    for source in named:
        path, reader = paths[source], opened[source]
        digest = _digest(reader, progress)
        if twin := next((known for known in readers if known.digest == digest), None):
            progress.note(f"{path} is the same as {twin.name}, and is read once.")
            continue
        is_by_name = _is_download(source) and "://" not in str(source)
        name = str(source).lower() if is_by_name else path.name or path.resolve().name
        name = _unused(name, {known.name for known in readers})
        readers[Source(name, reader.kind, digest, reader.pages)] = reader
        if reader.remark:
            progress.note(f"{name} {reader.remark}.")
    return readers


def _is_download(source: str | Path) -> bool:
    if isinstance(source, Path):
        return False
    is_a_name = source.lower() == _WORDNET or _WIKI_NAME.fullmatch(source)
    return source.startswith(("http://", "https://")) or bool(is_a_name and not Path(source).exists())


def _downloaded(source: str, mirror: str | None, progress: Progress) -> Path:
    # Most builds can do without importing requests.
    from entailgraph.loaders.wiki.downloads import download
    from entailgraph.loaders.wordnet.download import download_wordnet

    return download_wordnet(progress) if source.lower() == _WORDNET else download(source, mirror, progress)


def _digest(reader: Reader, progress: Progress) -> str:
    digest = hashlib.sha256()
    with (progress if reader.size > _SLOW_BYTES else SILENT).task("Checking", reader.size, "bytes") as advance:
        for path in reader.paths:
            files.feed(path, digest.update, advance)
    return digest.hexdigest()


def _unused(name: str, taken: set[str]) -> str:
    return next(free for free in chain([name], (f"{name} ({number})" for number in count(2))) if free not in taken)
