"""From sources to evidence on disk."""

import hashlib
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from concurrent.futures import FIRST_COMPLETED, Future, wait
from contextlib import AbstractContextManager, nullcontext
from functools import cache
from pathlib import Path
from typing import NamedTuple

from entailgraph.graph.errors import InputError
from entailgraph.graph.evidence import Loaded, Source
from entailgraph.graph.progress import SILENT, Progress
from entailgraph.loaders import files, methods
from entailgraph.loaders import workers as pools
from entailgraph.loaders.shards import Reader, Work, skipped_in, write_shard
from entailgraph.loaders.sources import recognise

_WORTH_WORKERS = 400_000  # bytes of input; less is done before a worker has started


class _Job(NamedTuple):
    work: Work
    source: str
    target: Path
    size: int


def load(
    sources: Sequence[str | Path],
    folder: Path,
    *,
    workers: int | None = None,
    columns: Mapping[str, str] | None = None,
    progress: Progress = SILENT,
) -> Loaded:
    """Read the sources into Parquet files of evidence in `folder`, and reuse those that an earlier call finished."""
    if not sources:
        raise InputError("Name at least one source.")
    if workers is not None and workers < 1:
        raise InputError("The number of workers must be 1 or more.")
    readers = _checked([files.locate(source) for source in sources], columns, progress)
    tables = {source: reader for source, reader in readers.items() if not reader.parses}
    texts = {source: reader for source, reader in readers.items() if reader.parses}
    folder.mkdir(parents=True, exist_ok=True)
    targets: dict[Source, list[Path]] = {source: [] for source in readers}

    def jobs(chosen: Mapping[Source, Reader]) -> Iterator[_Job]:
        for source, reader in chosen.items():
            recipe = repr((source, sorted((columns or {}).items()), _code_digest()))
            stem, done = hashlib.sha256(recipe.encode()).hexdigest()[:16], 0
            for number, shard in enumerate(reader.shards()):
                targets[source].append(folder / f"{stem}-{number:06}.parquet")
                yield _Job(shard.work, source.name, targets[source][-1], shard.end - done)
                done = shard.end

    total = sum(reader.size for reader in readers.values())
    if texts:
        methods.prepare()
    with progress.task("Reading", total, "bytes") as advance:
        # Rule tables come first, so that a bad row is found before hours of parsing.
        done = _run(jobs(tables), pools.IN_PROCESS, advance)
        with _workers(texts, workers) as pool:
            done += _run(jobs(texts), pool, advance)
        advance(total - done)
    written = [target for source in readers for target in targets[source]]
    skipped: Counter[str] = Counter()
    for target in written:
        skipped.update(skipped_in(target))
    return Loaded(written, list(readers), dict(sorted(skipped.items())))


def _checked(paths: Sequence[Path], columns: Mapping[str, str] | None, progress: Progress) -> dict[Source, Reader]:
    recognised = [recognise(path, columns) for path in paths]
    readers: dict[Source, Reader] = {}
    for path, reader in zip(paths, recognised, strict=True):
        digest = hashlib.sha256("".join(map(files.digest, reader.paths)).encode()).hexdigest()
        if twin := next((source for source in readers if source.digest == digest), None):
            progress.note(f"{path} is the same as {twin.name}, and is read once.")
            continue
        name = base = path.name or path.resolve().name
        for number in range(2, len(paths) + 2):
            if all(source.name != name for source in readers):
                break
            name = f"{base} ({number})"
        readers[Source(name, reader.kind, digest)] = reader
        if reader.remark:
            progress.note(f"{name} {reader.remark}.")
    return readers


def _workers(readers: Mapping[Source, Reader], count: int | None) -> AbstractContextManager[pools.Workers]:
    if sum(reader.size for reader in readers.values()) < _WORTH_WORKERS:
        return nullcontext(pools.IN_PROCESS)
    return pools.local(count)


def _run(jobs: Iterator[_Job], workers: pools.Workers, advance: Callable[[int], None]) -> int:
    """Keep every worker busy, with few enough shards waiting that memory stays bounded. Returns the bytes done."""
    running: dict[Future[None], int] = {}
    done = 0

    def wait_until(left: int) -> None:
        while len(running) > left:
            for future in wait(running, return_when=FIRST_COMPLETED).done:
                future.result()
                advance(running.pop(future))

    for job in jobs:
        done += job.size
        if skipped_in(job.target) is None:
            running[workers.executor.submit(write_shard, job.work, job.source, job.target)] = job.size
            wait_until(2 * workers.count)
        else:
            advance(job.size)
    wait_until(0)
    return done


@cache
def _code_digest() -> str:
    """Changes with the code that makes evidence, so that shards from before an upgrade are not reused."""
    package = Path(__file__).parent.parent
    code = (path for part in ("loaders", "graph") for path in sorted((package / part).rglob("*")))
    return hashlib.sha256(b"".join(path.read_bytes() for path in code if path.suffix in (".py", ".txt"))).hexdigest()
