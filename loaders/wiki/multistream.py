"""Multistream dumps, whose bz2 streams each hold whole pages and so can be read apart.

Streams are found by their first bytes, which takes a few short reads, so the dump's index is not needed.
"""

import bz2
import io
import re
from collections.abc import Iterator
from itertools import pairwise
from pathlib import Path
from typing import BinaryIO

from entailgraph.graph.errors import InputError
from entailgraph.loaders import files
from entailgraph.loaders.wiki.dump import CHUNK_BYTES

_STREAM_START = re.compile(rb"BZh[1-9]1AY&SY")
_WINDOW_BYTES = 1 << 18
_LEAST_BYTES = 1 << 19
_MOST_BYTES = 1 << 24


def ranges(path: Path) -> list[range] | None:
    """Runs of whole streams that cover the file, or None if it is no multistream dump."""
    size = path.stat().st_size
    with files.reading(path), path.open("rb") as file:
        if not _header_stands_alone(file):
            return None
        cuts = [0]
        while cuts[-1] < size:
            # Runs get shorter towards the end, so that the workers finish together.
            length = min(max((size - cuts[-1]) // 8, _LEAST_BYTES), _MOST_BYTES)
            cuts.append(_next_stream(file, cuts[-1] + length) or size)
        _check_end(path, file, cuts[-2])
    return [range(start, stop) for start, stop in pairwise(cuts)]


def _header_stands_alone(file: BinaryIO) -> bool:
    """Parallel compressors write many streams too, but cut them anywhere."""
    start = file.read(_WINDOW_BYTES)
    streams = _STREAM_START.finditer(start)
    first, second = next(streams, None), next(streams, None)
    if not first or not second or first.start() > 0:
        return False
    header = bz2.BZ2Decompressor().decompress(start[: second.start()], _WINDOW_BYTES)
    return header.rstrip().endswith(b"</siteinfo>")


def _next_stream(file: BinaryIO, offset: int) -> int | None:
    while True:
        file.seek(offset)
        window = file.read(_WINDOW_BYTES + 9)
        if found := _STREAM_START.search(window):
            return offset + found.start()
        if len(window) <= _WINDOW_BYTES:
            return None
        offset += _WINDOW_BYTES


def _check_end(path: Path, file: BinaryIO, last: int) -> None:
    """Refuse a download that broke off now, and not after hours."""
    while later := _next_stream(file, last + 1):
        last = later
    file.seek(last)
    stream = bz2.BZ2Decompressor()
    ending = stream.decompress(file.read(_WINDOW_BYTES), _WINDOW_BYTES)
    ran_out = stream.needs_input and not stream.eof and not file.read(1)
    if ran_out or (stream.eof and not ending.rstrip().endswith(b"</mediawiki>")):
        raise InputError(f"{path} is cut off in or after the stream at byte {last:,}, so fetch it again.")


def place(path: Path, run: range) -> str:
    return f"{path} from the stream at byte {run.start:,}"


def chunks(path: Path, run: range) -> Iterator[bytes]:
    """The XML of a run of streams, made a whole document."""
    with files.reading(place(path, run)), path.open("rb") as file:
        file.seek(run.start)
        packed = io.BytesIO(file.read(len(run)))
        if run.start > 0:
            yield b"<mediawiki>"
        with files.unpack(packed) as streams:
            while chunk := streams.content.read(CHUNK_BYTES):
                yield chunk
        if file.read(1):
            yield b"</mediawiki>"
