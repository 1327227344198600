"""Downloads over HTTP: one connection, patient with a busy server, resumed where they broke off."""

import hashlib
import os
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from http import HTTPStatus
from importlib.metadata import version
from pathlib import Path
from typing import NamedTuple
from urllib.parse import quote

import requests
from requests.adapters import HTTPAdapter
from urllib3.util import Retry

from entailgraph.graph.errors import InputError, StoreError
from entailgraph.graph.progress import Progress
from entailgraph.loaders import files

_TIMEOUT_SECONDS = 60
_FRUITLESS_ATTEMPTS = 4
_FIT_FOR_A_HEADER = " @:/+,;<>=?&#"


class UnavailableError(InputError):
    """The server has no such file, or does not give it out."""


class RemoteFile(NamedTuple):
    url: str
    algorithm: str | None = None  # as hashlib names it
    checksum: str | None = None


class Client:
    def __init__(self, progress: Progress) -> None:
        self._progress = progress
        self._session = requests.Session()
        # Retry waits as long as the server's Retry-After asks, and otherwise twice as long each time.
        retry = Retry(total=8, connect=2, backoff_factor=1, status_forcelist=(429, 500, 502, 503, 504))
        for scheme in ("http://", "https://"):
            self._session.mount(scheme, HTTPAdapter(max_retries=retry))
        contact = quote(
            os.environ.get("ENTAIL_CONTACT") or "no contact given", safe=_FIT_FOR_A_HEADER, errors="replace"
        )
        self._session.headers["User-Agent"] = f"entailgraph/{version('entailgraph')} ({contact})"

    def close(self) -> None:
        self._session.close()

    def text(self, url: str) -> str | None:
        """None where the server has no such page. Raises UnavailableError where it is forbidden."""
        with self._request(url) as response:
            return response.text if response.ok else None

    def edition(self, url: str) -> str | None:
        """What changes when the file at that address does, if the server says."""
        with self._request(url) as response:
            return response.headers.get("ETag") or response.headers.get("Last-Modified")

    def download(self, remote: RemoteFile, target: Path, description: str) -> None:
        """`target` appears only when it is whole and has the right checksum."""
        if target.exists():
            return
        part = target.with_name(f"{target.name}.part")
        try:
            part.touch()
            self._complete(remote.url, part, description)
            if remote.algorithm and self._checksum(part, remote.algorithm) != remote.checksum:
                part.unlink()
                raise InputError(f"{remote.url} arrived with the wrong checksum; try again, or try another --mirror.")
            part.rename(target)
        except OSError as error:
            raise StoreError(f"{remote.url} cannot be saved in {target.parent}: {error.strerror or error}.") from None

    def _complete(self, url: str, part: Path, description: str) -> None:
        fruitless = 0
        while fruitless < _FRUITLESS_ATTEMPTS:
            have = part.stat().st_size
            with self._request(url, {"Range": f"bytes={have}-", "Accept-Encoding": "identity"}) as response:
                if response.status_code == HTTPStatus.REQUESTED_RANGE_NOT_SATISFIABLE:
                    return
                if not response.ok:
                    raise UnavailableError(f"{url} does not exist.")
                length = response.headers.get("Content-Length")
                with self._progress.task(description, int(length) if length else None, "bytes") as advance:
                    if _save(response, part, advance):
                        return
            fruitless = 0 if part.stat().st_size > have else fruitless + 1
            time.sleep(fruitless)
        raise InputError(f"The download of {url} keeps breaking off; the same command goes on from where it stopped.")

    def _checksum(self, path: Path, algorithm: str) -> str:
        digest = hashlib.new(algorithm)
        with self._progress.task("Checking", path.stat().st_size, "bytes") as advance:
            files.feed(path, digest.update, advance)
        return digest.hexdigest()

    @contextmanager
    def _request(self, url: str, headers: dict[str, str] | None = None) -> Iterator[requests.Response]:
        try:
            with self._session.get(url, headers=headers, stream=True, timeout=_TIMEOUT_SECONDS) as response:
                if response.status_code == HTTPStatus.FORBIDDEN:
                    raise UnavailableError(
                        f"{url} is forbidden; Wikimedia wants your e-mail address in ENTAIL_CONTACT."
                    )
                if response.status_code not in (HTTPStatus.NOT_FOUND, HTTPStatus.REQUESTED_RANGE_NOT_SATISFIABLE):
                    response.raise_for_status()
                yield response
        except requests.HTTPError as error:
            raise InputError(f"A download was refused: {error}.") from None
        except requests.exceptions.RetryError:
            raise InputError(f"The server of {url} stays busy; try again later, or try a --mirror.") from None
        except requests.RequestException as error:
            raise InputError(
                f"{url} cannot be reached ({type(error).__name__}); check the network, or name a file that you have."
            ) from None


def _save(response: requests.Response, part: Path, advance: Callable[[int], None]) -> bool:
    """Whether the body arrived to its end. A server that ignores the range sends it from the start."""
    with part.open("ab" if response.status_code == HTTPStatus.PARTIAL_CONTENT else "wb") as file:
        try:
            for block in response.iter_content(1 << 16):
                advance(file.write(block))
        except requests.RequestException:
            return False
    return True
