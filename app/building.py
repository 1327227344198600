"""Joins the loaders to a store."""

import dataclasses
import hashlib
import os
import shutil
import tempfile
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any, cast

from filelock import FileLock

from entailgraph.arguments import Location, SourceOptions
from entailgraph.graph import table_files
from entailgraph.graph.build.layers.keeping import RULE_TABLE
from entailgraph.graph.build.layers.revision import Revision, revising
from entailgraph.graph.cache import cache_folder
from entailgraph.graph.errors import InputError
from entailgraph.graph.evidence import CORPUS, LEXICON, Loaded, Source
from entailgraph.graph.profiles import load_profile
from entailgraph.graph.progress import Progress
from entailgraph.graph.record import OWN_RULES, Kept, Record
from entailgraph.graph.stores import check_replaceable
from entailgraph.graph.stores.base import Store
from entailgraph.graph.stores.locks import writer_lock
from entailgraph.loaders.corpus.seeds import read_seeds
from entailgraph.loaders.pipeline import load
from entailgraph.loaders.shards import code_digest
from entailgraph.loaders.tables.frames import frame_file, is_frame

Sources = Location | Iterable[Location]


def build(
    store: Store,
    sources: Sources,
    replace: bool,
    profile: str | None,
    qualifier: str | None,
    options: SourceOptions,
    progress: Progress,
) -> None:
    weights, given = load_profile(profile) if profile else None, _listed(sources)
    with store.writing():
        check_replaceable(store, replace)
        with _work_folders(store) as (evidence, scratch):
            loaded = _load(given, evidence, options, progress)
            qualified = _defining(loaded, qualifier)[-1:]
            with revising(store, scratch, progress, anew=True) as revision:
                revision.choose_profile(weights)
                for source in loaded.sources:
                    kept = _kept(revision, loaded, source, qualifier if source in qualified else None, options)
                    revision.put(kept, is_added=False)
                revision.write(options.get("workers"))


def add(store: Store, sources: Sources, qualifier: str | None, options: SourceOptions, progress: Progress) -> bool:
    """Add sources, each in place of any of its name, and say whether that changed anything."""
    with store.writing():
        info = store.info()
        known = {kept.name: kept for kept in (info.kept if info else None) or ()}

        def is_wanted(source: Source) -> bool:
            if is_known := _is_known(source, known, qualifier, options):
                progress.note(f"The store already has {source.name}.")
            return not is_known

        with _work_folders(store) as (evidence, scratch):
            if not (loaded := _load(_listed(sources), evidence, options, progress, is_wanted)).sources:
                return False
            defining = _defining(loaded, qualifier)
            with revising(store, scratch, progress) as revision:
                for source in loaded.sources:
                    earlier = known[source.name].qualifier if source.name in known else None
                    its_qualifier = (qualifier or earlier) if source in defining else None
                    revision.put(_kept(revision, loaded, source, its_qualifier, options), is_added=True)
                if not (is_changed := revision.write(options.get("workers"))):
                    progress.note(f"The store already has {', '.join(source.name for source in loaded.sources)}.")
    return is_changed


def remove(store: Store, names: Sequence[str], workers: int | None, progress: Progress) -> None:
    if not names:
        raise InputError("Name at least one source; `entail sources` lists them.")
    with store.writing(), _work_folders(store) as (_, scratch), revising(store, scratch, progress) as revision:
        for name in dict.fromkeys(names):
            revision.remove(name)
        revision.write(workers)


def copy_graph(store: Store, target: Store, progress: Progress) -> None:
    """Replace the target's graph by the store's, under the target's own rules. The caller is its only writer."""
    with _work_folders(target) as (_, scratch):
        record = store.read(scratch / "copied", progress)
        record = dataclasses.replace(record, evidence=tuple(store.evidence(record.info.files, progress)))
        with revising(target, scratch, progress, anew=True) as revision:
            revision.write_graph(record)


def copy_part(part: Record, name: str, target: Store, replace: bool, progress: Progress) -> None:
    """Add a part of a graph to the target, as a source. The caller is its only writer."""
    anew = replace or not target.info()
    with _work_folders(target) as (_, scratch), revising(target, scratch, progress, anew=anew) as revision:
        revision.put_part(part, name)
        if not revision.write():
            progress.note(f"The store already has {name}.")


def extract(
    sources: Sources, output: Path, format: str | None, replace: bool, options: SourceOptions, progress: Progress
) -> int:
    from entailgraph.graph.build.assembly import extracted_rules

    format, given = table_files.format_of(output, format), _listed(sources)
    if output.resolve() in (Path(source).resolve() for source in given):
        raise InputError(f"{output} is one of the sources; choose another name for the output.")
    table_files.check_target(output, replace)
    with tempfile.TemporaryDirectory(prefix="entail-") as scratch:
        loaded = _load(given, Path(scratch), options, progress)
        with extracted_rules(loaded) as rules:
            return table_files.write_table(output, format, rules)


def _load(
    sources: list[str],
    folder: Path,
    options: SourceOptions,
    progress: Progress,
    is_wanted: Callable[[Source], bool] | None = None,
) -> Loaded:
    reading = options.copy()
    seeds = reading.pop("seeds", None)
    pairs = read_seeds(os.fspath(seeds)) if seeds else []
    loaded = load(sources, folder, progress=progress, **cast(Any, reading))
    if is_wanted:
        loaded = dataclasses.replace(loaded.only(list(filter(is_wanted, loaded.sources))), skipped_by=loaded.skipped_by)
    if pairs and (options.get("patterns_only") or all(source.kind != CORPUS for source in loaded.sources)):
        progress.note("The seeds are not used: patterns are learned from a corpus, and not with --patterns-only.")
    return dataclasses.replace(loaded, seeds=pairs)


def _defining(loaded: Loaded, qualifier: str | None) -> list[Source]:
    """The sources that a qualifier can be for."""
    defining = [source for source in loaded.sources if source.kind not in (LEXICON, CORPUS)]
    if qualifier and not defining:
        raise InputError("--qualifier sets the titles of a wiki or glossary apart; a corpus and WordNet have none.")
    return defining


def _kept(revision: Revision, loaded: Loaded, source: Source, qualifier: str | None, options: SourceOptions) -> Kept:
    seeds = tuple(loaded.seeds) if source.kind == CORPUS else ()
    kept = revision.shelf.loaded(loaded, source)
    return dataclasses.replace(kept, qualifier=qualifier, seeds=seeds, reading=_reading(options))


def _reading(options: SourceOptions) -> str:
    """A digest of all that decides a source's evidence, beside its content."""
    columns = sorted((options.get("columns") or {}).items())
    others = bool(options.get("patterns_only")), options.get("encoding"), options.get("namespaces") or None
    return hashlib.sha256(repr((columns, others, code_digest())).encode()).hexdigest()[:16]


def _is_known(source: Source, known: Mapping[str, Kept], qualifier: str | None, options: SourceOptions) -> bool:
    """Whether the store has this content, read in this way. Manual rules that are given again are the latest word."""
    alike = [known[source.name]] if source.name in known else known.values()
    return not options.get("seeds") and any(
        (kept.source.digest, kept.reading) == (source.digest, _reading(options))
        and qualifier in (None, kept.qualifier)
        and not (OWN_RULES in kept.files and source.kind == RULE_TABLE)
        for kept in alike
    )


def _listed(sources: Sources) -> list[str]:
    several: Any = [sources] if isinstance(sources, str | os.PathLike) or is_frame(sources) else sources
    given = [os.fspath(frame_file(source) if is_frame(source) else source) for source in several]
    if not given:
        raise InputError("Name at least one source.")
    return given


@contextmanager
def _work_folders(store: Store) -> Iterator[tuple[Path, Path]]:
    """A folder for evidence, which outlasts a failure so that the next try resumes, and one that does not.

    Neither is in the system's temporary folder, which is often held in memory.
    """
    address = f"{store.address} {store.label}" if "://" in store.address else str(Path(store.address).resolve())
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
