"""The lines of a text file, in the encodings that editors and spreadsheets write."""

import codecs
import io
import re
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from pathlib import Path

import chardet

from entailgraph.graph.errors import InputError
from entailgraph.loaders import files, limits

_UNICODE = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")
_WESTERN = "cp1252"
# A guess at one of these is too often wrong to be acted on, but tells the user what to try.
_OTHERS = ("cp1250", "cp1251", "cp1253", "cp1255", "cp1256", "mac_roman", "gb18030", "big5", "cp932", "cp949")
_MERE_GUESS = 0.015  # chardet's confidence where a text has too few letters beyond ASCII to tell
_SAMPLE_BYTES = 1 << 20
_UNDECODED = re.compile("[\udc80-\udcff]")
_UTF8_AS_WESTERN = re.compile("[ÂÃ][\x80-\xbf‚ƒ„†‡ˆ‰Š‹ŒŽ•˜š›œžŸ]|â€")
_REMEDY = "save the file as UTF-8, or give its --encoding"

_given_encoding: ContextVar[str | None] = ContextVar("encoding", default=None)


@contextmanager
def decoded_as(encoding: str | None) -> Iterator[None]:
    """Within this, the text files that are not Unicode are read in that encoding."""
    try:
        "a".encode(encoding or "ascii")
    except LookupError:
        raise InputError(f'"{encoding}" is no encoding; examples are cp1251, gbk and mac_roman.') from None
    token = _given_encoding.set(encoding)
    try:
        yield
    finally:
        _given_encoding.reset(token)


def _encoding(sample: bytes) -> str | None:
    """The encoding that the text seems to have, or None for a file that is not text."""
    found = chardet.detect(sample, max_bytes=_SAMPLE_BYTES, include_encodings=(*_UNICODE, _WESTERN, *_OTHERS))
    guess = found["encoding"] and codecs.lookup(found["encoding"]).name
    if sample.isascii() and b"\0" not in sample and guess:
        return _given_encoding.get() or "utf-8"
    if guess is None or guess in _UNICODE:
        return guess
    reads_alike = sample.decode(guess, errors="replace") == sample.decode(_WESTERN, errors="replace")
    return _given_encoding.get() or (_WESTERN if reads_alike or found["confidence"] < _MERE_GUESS else guess)


def opening(path: Path) -> str:
    """Enough of the text to tell its format; nothing for a file that is not text."""
    sample = files.head(path, 4096)
    encoding = _encoding(sample)
    return sample.decode(encoding, errors="replace") if encoding else ""


def whole_text(path: Path) -> str:
    lines, size = [], 0
    for line in Lines(path):
        lines.append(line)
        if (size := size + len(line)) > limits.RECORD_BYTES:
            raise InputError(f"{path} is longer than {limits.RECORD_BYTES >> 20} MB, the limit of a document.")
    return "".join(lines)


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
        if encoding not in (*_UNICODE, _WESTERN, _given_encoding.get()):
            raise InputError(f"{self.path} is not UTF-8, and looks like {encoding}; {_REMEDY}.")
        with files.unpacked(self.path) as file:
            text = io.TextIOWrapper(file.content, encoding, errors="surrogateescape")
            try:
                while line := text.readline(limits.RECORD_BYTES):
                    self.number += 1
                    if len(line) == limits.RECORD_BYTES:
                        raise self._fault(f"it is longer than the limit of {limits.RECORD_BYTES >> 20} MB")
                    if not line.isascii():
                        self._check(line, encoding)
                    if self.number % 256 == 0:
                        self.bytes_read = file.position()
                    yield line.removeprefix("\ufeff")
            except UnicodeDecodeError:
                raise self._fault(f"the text after it is not {encoding}; {_REMEDY}") from None

    def _check(self, line: str, encoding: str) -> None:
        if _UNDECODED.search(line):
            raise self._fault(f"it is not {encoding} like the lines before it; {_REMEDY}")
        if encoding == _WESTERN and not _given_encoding.get() and _UTF8_AS_WESTERN.search(line):
            raise self._fault("it is UTF-8 and other lines are not; save the whole file as UTF-8")

    def _fault(self, cause: str) -> InputError:
        return InputError(f"{self.path}, line {self.number}: {cause}.")
