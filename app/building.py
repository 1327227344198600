"""Joins the loaders to a store."""

import dataclasses
import hashlib
import os
import shutil
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, cast

from filelock import FileLock

from entailgraph.arguments import Location, SourceOptions
from entailgraph.graph import table_files
from entailgraph.graph.build.assembly import extracted_rules, link
from entailgraph.graph.cache import cache_folder
from entailgraph.graph.errors import InputError
from entailgraph.graph.evidence import CORPUS, Loaded
from entailgraph.graph.profiles import load_profile
from entailgraph.graph.progress import Progress
from entailgraph.graph.stores import as_only_writer, check_replaceable
from entailgraph.graph.stores.base import Store
from entailgraph.graph.stores.embedded.store import writer_lock
from entailgraph.loaders.corpus.seeds import read_seeds
from entailgraph.loaders.pipeline import load
from entailgraph.loaders.sources import open_sources

Sources = Location | Iterable[Location]


def build(
    store: Store,
    sources: Sources,
    replace: bool,
    profile: str,
    qualifier: str | None,
    options: SourceOptions,
    progress: Progress,
) -> None:
    weights, given = load_profile(profile), _listed(sources)
    with as_only_writer(store):
        check_replaceable(store, replace)
        with _work_folders(store) as (evidence, scratch):
            loaded = _load(given, evidence, options, progress)
            workers = options.get("workers")
            record = link(loaded, scratch, weights, qualifier=qualifier, workers=workers, progress=progress)
            store.write(record, progress)


def add(store: Store, sources: Sources, qualifier: str | None, options: SourceOptions, progress: Progress) -> bool:
    """Add the sources that the store does not have yet, and say whether there were any."""
    with as_only_writer(store):
        info = store.info()
        known = {source.digest for source in info.sources} if info else set()
        new = []
        for given in _listed(sources):
            found = open_sources([given], options.get("columns"), options.get("mirror"), progress)
            if all(source.digest in known for source in found):
                progress.note(f"The store already has {given}.")
            else:
                new.append(given)
        if not new:
            return False
        with _work_folders(store) as (evidence, scratch):
            loaded = _load(new, evidence, options, progress)
            (before := scratch / "before").mkdir()
            (after := scratch / "after").mkdir()
            base = store.read(before, progress)
            profile, workers = base.info.profile, options.get("workers")
            record = link(loaded, after, profile, base=base, qualifier=qualifier, workers=workers, progress=progress)
            store.write(record, progress)
    return True


def extract(
    sources: Sources, output: Path, format: str | None, replace: bool, options: SourceOptions, progress: Progress
) -> int:
    format, given = table_files.format_of(output, format), _listed(sources)
    if output.resolve() in (Path(source).resolve() for source in given):
        raise InputError(f"{output} is one of the sources; choose another name for the output.")
    table_files.check_target(output, replace)
    with tempfile.TemporaryDirectory(prefix="entail-") as scratch:
        loaded = _load(given, Path(scratch), options, progress)
        with extracted_rules(loaded) as rules:
            return table_files.write_table(output, format, rules)


def _load(sources: list[str], folder: Path, options: SourceOptions, progress: Progress) -> Loaded:
    reading = options.copy()
    seeds = reading.pop("seeds", None)
    pairs = read_seeds(os.fspath(seeds)) if seeds else []
    loaded = load(sources, folder, progress=progress, **cast(Any, reading))
    if pairs and (options.get("patterns_only") or all(source.kind != CORPUS for source in loaded.sources)):
        progress.note("The seeds are not used: patterns are learned from a corpus, and not with --patterns-only.")
    return dataclasses.replace(loaded, seeds=pairs)


def _listed(sources: Sources) -> list[str]:
    given = [os.fspath(source) for source in ([sources] if isinstance(sources, str | os.PathLike) else sources)]
    if not given:
        raise InputError("Name at least one source.")
    return given


@contextmanager
def _work_folders(store: Store) -> Iterator[tuple[Path, Path]]:
    """A folder for evidence, which outlasts a failure so that the next try resumes, and one that does not.

    Neither is in the system's temporary folder, which is often held in memory.
    """
    address = store.address if "://" in store.address else str(Path(store.address).resolve())
    folder = cache_folder() / "builds" / hashlib.sha256(address.encode(errors="replace")).hexdigest()[:16]
    evidence, scratch = folder / "evidence", folder / "scratch"
    with writer_lock(FileLock(folder / "lock"), store.address):
        shutil.rmtree(scratch, ignore_errors=True)
        scratch.mkdir(parents=True)
        try:
            yield evidence, scratch
            shutil.rmtree(evidence, ignore_errors=True)
        finally:
            shutil.rmtree(scratch if any(evidence.glob("*")) else folder, ignore_errors=True)
