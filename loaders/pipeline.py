"""From sources to evidence on disk."""

import hashlib
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from concurrent.futures import FIRST_COMPLETED, Future, wait
from contextlib import AbstractContextManager, nullcontext
from pathlib import Path
from typing import NamedTuple

from entailgraph.graph.errors import InputError, StoreError
from entailgraph.graph.evidence import Loaded, Source
from entailgraph.graph.progress import SILENT, Progress
from entailgraph.loaders import files
from entailgraph.loaders import workers as pools
from entailgraph.loaders.english.model import find_model
from entailgraph.loaders.outcomes import Outcome, report
from entailgraph.loaders.shards import Reader, Work, code_digest, fetch_shard, finished, write_shard
from entailgraph.loaders.sources import open_sources
from entailgraph.loaders.tables.text import decoded_as

_WORTH_WORKERS = 400_000  # bytes of input; less is done before a worker has started


def load(
    sources: Sequence[str | Path],
    folder: Path,
    *,
    workers: int | None = None,
    columns: Mapping[str, str] | None = None,
    mirror: str | None = None,
    scheduler: str | None = None,
    scratch: str | None = None,
    patterns_only: bool = False,
    encoding: str | None = None,
    namespaces: str | Sequence[str] | None = None,
    is_wanted: Callable[[Source], bool] | None = None,
    progress: Progress = SILENT,
) -> Loaded:
    """Read the sources into Parquet files of evidence in `folder`, and reuse those that an earlier call finished.

    `mirror` stands in for dumps.wikimedia.org. With `scheduler`, a Dask cluster does the parsing; its workers write
    to `scratch`, a folder or an fsspec address, or else straight to `folder`. With `patterns_only`, the sentences of
    a corpus that no pattern can match are not parsed. `encoding` is that of the text files that are not Unicode, and
    `namespaces` are those of a wiki that hold articles besides the main one. A source is opened, but not read, if
    `is_wanted` says no.
    """
    if workers is not None and workers < 1:
        raise InputError("The number of workers must be 1 or more.")
    if scratch and not scheduler:
        raise InputError("--scratch is where a cluster writes, so it needs --scheduler.")
    listed = [namespaces] if isinstance(namespaces, str) else namespaces or ()
    spaces = sorted({name.strip(" :") for each in listed for name in each.split(",")})
    with decoded_as(encoding):
        readers = open_sources(sources, columns, mirror, progress, patterns_only, spaces)
        readers = {source: reader for source, reader in readers.items() if not is_wanted or is_wanted(source)}
        tables = {source: reader for source, reader in readers.items() if not reader.parses}
        texts = {source: reader for source, reader in readers.items() if reader.parses}
        folder = _made(folder)
        outbox = _made(files.locate(scratch)) if scratch else folder
        if texts and not scheduler:
            find_model()  # fetches it, if need be, before any worker starts
        with progress.task("Reading", sum(reader.size for reader in readers.values()), "bytes") as advance:
            run = _Run(folder, repr((sorted((columns or {}).items()), patterns_only, encoding, spaces)), advance)
            # Rule tables come first, so that a bad row is found before hours of parsing.
            run.complete(tables, pools.IN_PROCESS, folder)
            with _workers(texts, workers, scheduler) as pool:
                run.complete(texts, pool, outbox)
    if run.reused:
        progress.note(f"Resumed: {run.reused:,} shards were already finished.")
    outcomes = [Outcome(source, reader, run.targets[source]) for source, reader in readers.items()]
    report(outcomes, progress)
    written = {file: each.source.name for each in outcomes for file in each.files}
    skipped_by = {each.source.name: dict(sorted(each.skipped.items())) for each in outcomes}
    skipped = sum((each.skipped for each in outcomes), Counter[str]())
    return Loaded(
        list(written), list(readers), dict(sorted(skipped.items())), list(written.values()), skipped_by=skipped_by
    )


def _made(folder: Path) -> Path:
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise StoreError(f"The folder {folder} cannot be made: {error.strerror or error}.") from None
    return folder.absolute()


def _workers(
    readers: Mapping[Source, Reader], count: int | None, scheduler: str | None
) -> AbstractContextManager[pools.Workers]:
    if scheduler and readers:
        return pools.cluster(scheduler)
    if sum(reader.size for reader in readers.values()) < _WORTH_WORKERS:
        return nullcontext(pools.IN_PROCESS)
    return pools.local(count)


class _Job(NamedTuple):
    work: Work
    source: str
    file_name: str
    size: int


class _Run:
    """Works through shards, and remembers their files."""

    def __init__(self, folder: Path, options: str, advance: Callable[[int], None]) -> None:
        self.targets: dict[Source, list[Path]] = {}
        self.reused = 0
        self._folder = folder
        self._options = options
        self._advance = advance

    def complete(self, readers: Mapping[Source, Reader], workers: pools.Workers, outbox: Path) -> None:
        """Keep every worker busy, with few enough shards waiting that memory stays bounded."""
        running: dict[Future[None], tuple[str, int]] = {}

        def wait_until(left: int) -> None:
            while len(running) > left:
                for future in wait(running, return_when=FIRST_COMPLETED).done:
                    future.result()
                    file_name, size = running.pop(future)
                    if outbox != self._folder:
                        fetch_shard(outbox / file_name, self._folder)
                    self._advance(size)

        for job in self._unfinished(readers):
            future = workers.executor.submit(write_shard, job.work, job.source, outbox / job.file_name)
            running[future] = job.file_name, job.size
            wait_until(2 * workers.size)
        wait_until(0)

    def _unfinished(self, readers: Mapping[Source, Reader]) -> Iterator[_Job]:
        for source, reader in readers.items():
            # A file's name covers all that decides its content, so one that is there already is right.
            stem = hashlib.sha256(repr((source, self._options, code_digest())).encode()).hexdigest()[:16]
            targets = self.targets[source] = []
            done = 0
            for number, shard in enumerate(reader.shards()):
                targets.append(self._folder / f"{stem}-{number:06}.json")
                if finished(targets[-1]) is None:
                    yield _Job(shard.work, source.name, targets[-1].name, shard.end - done)
                else:
                    self.reused += 1
                    self._advance(shard.end - done)
                done = shard.end
            self._advance(reader.size - done)
