"""A wiki as a source: one XML file or a folder of them, cut into shards."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from itertools import islice
from pathlib import Path

from entailgraph.loaders import files
from entailgraph.loaders.entry import Entry
from entailgraph.loaders.shards import BATCH_ENTRIES, Reader, Shard, extraction
from entailgraph.loaders.wiki import multistream
from entailgraph.loaders.wiki.dump import CHUNK_BYTES, DumpParser, Page, content_namespaces
from entailgraph.loaders.wiki.pages import entries
from entailgraph.loaders.wiki.site import Site

_DUMP_NAME = re.compile(r"[^.].*\.xml(-p\d+p\d+)?(\.(gz|bz2|xz|zst))?", re.IGNORECASE)
_SHARD_CHARACTERS = 1 << 23
_MANY_FILES = 4


def is_dump_name(name: str) -> bool:
    return _DUMP_NAME.fullmatch(name) is not None and "multistream-index" not in name


class Wiki(Reader):
    kind = "wiki"

    def __init__(self, paths: list[Path], namespaces: Sequence[str] = ()) -> None:
        """`namespaces` are read as if their pages stood in the main one."""
        super().__init__(paths)
        self._files = [(path.absolute(), multistream.ranges(path), _site(path)) for path in paths]
        self.namespace_names = {name for _, _, site in self._files for name in content_namespaces(site).values()}
        self._namespaces = frozenset(name.lower() for name in namespaces)
        addresses = {site.pages for _, _, site in self._files}
        self.pages = addresses.pop() if len(addresses) == 1 else None
        if foreign := sorted({site.language for _, _, site in self._files if not site.english}):
            self.remark = (
                f"is not in English ({', '.join(foreign)}), "
                "so it gets only the structural methods (redirects, links, titles and bold names)"
            )

    def shards(self) -> Iterator[Shard]:
        start, wanted = 0, self._namespaces
        for path, runs, site in self._files:
            size = path.stat().st_size
            if runs:
                shards: Iterable[Shard] = (
                    Shard(extraction(partial(_run, path, run, site, wanted)), run.stop) for run in runs
                )
            elif len(self._files) >= _MANY_FILES:
                shards = [Shard(extraction(partial(_whole_file, path, site, wanted)), size)]
            else:
                shards = _dealt_out(path, site, wanted)
            yield from (Shard(shard.work, start + shard.end) for shard in shards)
            start += size


def _chunks(file: files.Unpacked) -> Iterator[bytes]:
    return iter(partial(file.content.read, CHUNK_BYTES), b"")


def _site(path: Path) -> Site:
    parser = DumpParser(str(path), Counter())
    with files.unpacked(path) as file:
        for chunk in islice(_chunks(file), 16):
            parser.feed(chunk)
            if parser.past_header:
                break
    return parser.site


def _run(path: Path, run: range, site: Site, namespaces: frozenset[str], skipped: Counter[str]) -> Iterator[Entry]:
    parser = DumpParser(multistream.place(path, run), skipped, site, namespaces)
    return entries(parser.pages(multistream.chunks(path, run)), site, skipped)


def _whole_file(path: Path, site: Site, namespaces: frozenset[str], skipped: Counter[str]) -> Iterator[Entry]:
    with files.unpacked(path) as file:
        yield from entries(DumpParser(str(path), skipped, None, namespaces).pages(_chunks(file)), site, skipped)


def _dealt_out(path: Path, site: Site, namespaces: frozenset[str]) -> Iterator[Shard]:
    """A file that can be read only from its start is read here, and its pages go to the workers."""
    skipped: Counter[str] = Counter()
    batch: list[Page] = []
    characters = 0
    with files.unpacked(path) as file:
        for page in DumpParser(str(path), skipped, None, namespaces).pages(_chunks(file)):
            batch.append(page)
            characters += len(page.text)
            if len(batch) == BATCH_ENTRIES or characters > _SHARD_CHARACTERS:
                yield Shard(extraction(partial(_given, batch, site, Counter())), file.position())
                batch, characters = [], 0
        yield Shard(extraction(partial(_given, batch, site, skipped)), file.position())


def _given(pages: list[Page], site: Site, skipped_before: Counter[str], skipped: Counter[str]) -> Iterator[Entry]:
    skipped.update(skipped_before)
    return entries(pages, site, skipped)
