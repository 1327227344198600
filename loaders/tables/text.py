"""The lines of a text file, in the encodings that editors and spreadsheets write."""

import io
import re
from collections.abc import Iterator
from pathlib import Path

import chardet

from entailgraph.graph.errors import InputError
from entailgraph.loaders import files, limits

_ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252")
_SAMPLE_BYTES = 1 << 20
_UNDECODED = re.compile("[\udc80-\udcff]")


def _encoding(sample: bytes) -> str | None:
    return chardet.detect(sample, max_bytes=_SAMPLE_BYTES, include_encodings=_ENCODINGS)["encoding"]


def opening(path: Path) -> str:
    """Enough of the text to tell its format; nothing for a file that is not text."""
    sample = files.head(path, 4096)
    encoding = _encoding(sample)
    return sample.decode(encoding, errors="replace") if encoding else ""


class Lines:
    """Iterates over lines with their ends, and knows where it is."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.number = 0
        self.bytes_read = 0

    def __iter__(self) -> Iterator[str]:
        encoding = _encoding(files.head(self.path, _SAMPLE_BYTES))
        if encoding is None:
            raise InputError(f"{self.path} is neither text nor Parquet.")
        with files.unpacked(self.path) as file:
            text = io.TextIOWrapper(file.content, encoding, errors="surrogateescape")
            try:
                while line := text.readline(limits.RECORD_BYTES):
                    self.number += 1
                    if len(line) == limits.RECORD_BYTES:
                        raise self._fault(f"it is longer than the limit of {limits.RECORD_BYTES >> 20} MB")
                    if not line.isascii() and _UNDECODED.search(line):
                        raise self._fault(f"it is not {encoding} like the lines before it; save the file as UTF-8")
                    if self.number % 256 == 0:
                        self.bytes_read = file.position()
                    yield line.removeprefix("\ufeff")
            except UnicodeDecodeError:
                raise self._fault(f"the text after it is not {encoding}; save the file as UTF-8") from None

    def _fault(self, cause: str) -> InputError:
        return InputError(f"{self.path}, line {self.number}: {cause}.")
