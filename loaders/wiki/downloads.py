"""Finding a wiki's newest complete dump, in either of Wikimedia's layouts, and keeping it in the cache."""

import hashlib
import json
import re
from collections.abc import Callable
from contextlib import closing, suppress
from pathlib import Path
from urllib.parse import unquote, urlsplit

from filelock import FileLock

from entailgraph.graph.cache import cache_folder
from entailgraph.graph.errors import InputError
from entailgraph.graph.progress import Progress
from entailgraph.loaders.transfer import Client, RemoteFile, UnavailableError
from entailgraph.loaders.wiki.reader import is_dump_name

WIKIMEDIA = "https://dumps.wikimedia.org"
_Lister = Callable[[Client, str], list[RemoteFile]]


def download(source: str, mirror: str | None, progress: Progress) -> Path:
    """`source` is a wiki's name, the address of a file, or that of a dump's folder."""
    with closing(Client(progress)) as client:
        if "://" not in source:
            return _newest(client, source, (mirror or WIKIMEDIA).rstrip("/"), progress)
        if not source.endswith("/"):
            return _single_file(client, source)
        if not (remotes := _articles(client, source) or _shards(client, source)):
            raise InputError(f"{source} has no dumpstatus.json or SHA256SUMS that names a complete dump.")
        return _fetch(client, f"dump-{_short_hash(remotes)}", remotes, progress)


def _fetch(client: Client, name: str, remotes: list[RemoteFile], progress: Progress) -> Path:
    folder = cache_folder() / "dumps" / name
    progress.note(f"The dump is kept in {folder}.")
    folder.mkdir(parents=True, exist_ok=True)
    with FileLock(folder / ".lock"):
        for number, remote in enumerate(remotes, 1):
            client.download(remote, folder / _file_name(remote.url), f"Downloading {number} of {len(remotes)}")
    return folder


def _single_file(client: Client, url: str) -> Path:
    edition = client.edition(url)
    target = cache_folder() / "dumps" / _short_hash((url, edition)) / _file_name(url)
    target.parent.mkdir(parents=True, exist_ok=True)
    with FileLock(target.parent / ".lock"):
        if edition is None:  # nothing shows that what was fetched before is still the same file
            target.unlink(missing_ok=True)
            target.with_name(f"{target.name}.part").unlink(missing_ok=True)
        client.download(RemoteFile(url), target, "Downloading")
    return target


def _newest(client: Client, wiki: str, server: str, progress: Progress) -> Path:
    """A mirror may call a dump done before it has all its files, and then an older one serves."""
    refusals: list[UnavailableError] = []
    for date, listed, folder in _dumps(client, wiki, server, refusals):
        try:
            if remotes := listed(client, folder):
                return _fetch(client, f"{wiki}-{date}", remotes, progress)
        except UnavailableError as refusal:
            refusals.append(refusal)
            progress.note(f"The dump of {date} is not whole on {server}, so an older one is tried.")
    if refusals:
        raise refusals[0]
    raise InputError(f"{wiki} is no file, and {server} has no complete dump of a wiki by that name.")


def _dumps(client: Client, wiki: str, server: str, refusals: list[UnavailableError]) -> list[tuple[str, _Lister, str]]:
    """The date, the reader of its list of files, and the folder of each, newest first."""
    legacy, current = f"{server}/{wiki}/", f"{server}/other/mediawiki_content_current/{wiki}/"
    dated: list[tuple[str, _Lister, str]] = []
    try:
        dated += [(date, _articles, f"{legacy}{date}/") for date in _dates(client, legacy)]
    except UnavailableError as refusal:
        refusals.append(refusal)
    with suppress(UnavailableError):  # some mirrors forbid all of /other/
        dated += [(date, _shards, f"{current}{date}/xml/bzip2/") for date in _dates(client, current)]
    # Of two on one day, the legacy dump comes first: it has only the articles, and splits by stream.
    return sorted(dated, key=lambda dump: dump[0].replace("-", ""), reverse=True)


def _dates(client: Client, folder: str) -> set[str]:
    return set(re.findall(r"""href=["'](?:[^"']*/)?(\d{8}|\d{4}-\d\d-\d\d)/?["']""", client.text(folder) or ""))


def _articles(client: Client, folder: str) -> list[RemoteFile]:
    status = client.text(f"{folder}dumpstatus.json")
    try:
        job = json.loads(status or "{}")["jobs"]["articlesmultistreamdump"]
        listed = job["files"].items() if job["status"] == "done" else ()
        return [RemoteFile(folder + name, "sha1", facts["sha1"]) for name, facts in listed if is_dump_name(name)]
    except (ValueError, LookupError, TypeError):  # the status of a dump that is under way lacks some of this
        return []


def _shards(client: Client, folder: str) -> list[RemoteFile]:
    listed = re.findall(r"^([0-9a-f]{64}) [ *]?(?:\./)?(\S+)", client.text(f"{folder}SHA256SUMS") or "", re.MULTILINE)
    return [RemoteFile(folder + name, "sha256", checksum) for checksum, name in listed if is_dump_name(name)]


def _file_name(url: str) -> str:
    """Never a path, whatever the server says."""
    return re.split(r"[/\\]", unquote(urlsplit(url).path))[-1].lstrip(".") or "download"


def _short_hash(value: object) -> str:
    return hashlib.sha256(repr(value).encode()).hexdigest()[:12]
