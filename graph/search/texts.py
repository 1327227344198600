"""Many strings packed into arrays, with an index from a string to its places."""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Iterable, Mapping, Sequence
from zlib import crc32

import numpy as np
import pyarrow as pa

from entailgraph.graph.search.array_files import Array, ArrayWriter

_FEW = 500  # strings, below which a loop does as well as Arrow
_WORTH_KEEPING = 200  # a place for every string pays once one call wants this share of them
_RECENT = 1 << 16
_NEAR = 63
_LOW = (1 << 32) - 1


class _Recent(dict[int, str]):
    """Strings by their places. It forgets all at once, which makes a hit twice as quick as that of `lru_cache`."""

    def __init__(self, text: memoryview, offsets: memoryview) -> None:
        self._text, self._offsets = text, offsets

    def __missing__(self, place: int) -> str:
        if len(self) > _RECENT:
            self.clear()
        self[place] = string = str(self._text[self._offsets[place] : self._offsets[place + 1] - 1], "utf-8")
        return string


class Texts:
    """UTF-8 strings that each end in a zero byte, and the sorted numbers `checksum << 32 | place`."""

    def __init__(self, arrays: Mapping[str, Array], name: str) -> None:
        self._bytes, self._offsets, self._index = (arrays[f"{name}.{part}"] for part in ("bytes", "offsets", "index"))
        self._byte_view, self._offset_view, self._index_view = self._bytes.data, self._offsets.data, self._index.data
        self._recent = _Recent(self._byte_view, self._offset_view).__getitem__
        self._kept: tuple[Array, Array] | None = None

    def __len__(self) -> int:
        return len(self._index)

    def __getitem__(self, place: int) -> str:
        return self._recent(place)

    def sizes(self) -> Array:
        """The length of each string in bytes."""
        return np.diff(self._offsets) - 1

    def few(self, places: Iterable[int]) -> list[str]:
        return list(map(self._recent, places))

    def take(self, places: Array) -> list[str]:
        """Making a string costs more than finding an answer, so those that were made are kept."""
        if len(places) < _FEW:
            return self.few(places.tolist())
        if self._kept is None:
            if len(places) * _WORTH_KEEPING < len(self):
                return self.decode(places)
            self._kept = np.empty(len(self), object), np.zeros(len(self), bool)
        strings, is_made = self._kept
        if len(missing := places[~is_made[places]]):
            missing.sort()
            missing = missing[np.diff(missing, prepend=-1) > 0]
            strings[missing] = self.decode(missing)
            is_made[missing] = True
        return strings[places].tolist()

    def decode(self, places: Array) -> list[str]:
        """Make strings and keep none. One decoding and one split for all is several times as fast as one for each."""
        packed = self._arrow().take(arrow_integers(places)).buffers()[2]
        strings = str(memoryview(packed)[:-1], "utf-8").split("\0")
        return strings if len(strings) == len(places) else [self[place] for place in places.tolist()]

    def _arrow(self) -> pa.Array:
        buffers = [None, pa.py_buffer(self._offsets), pa.py_buffer(self._bytes)]
        return pa.Array.from_buffers(pa.large_binary(), len(self), buffers)

    def to_arrow(self) -> pa.Array:
        import pyarrow.compute as pc

        return pc.binary_slice(self._arrow(), 0, -1).view(pa.large_string())

    def find(self, text: str) -> list[int]:
        """The places of a string, in order."""
        encoded = text.encode(errors="replace")
        checksum, index, offsets = crc32(encoded), self._index_view, self._offset_view
        if not (size := len(index)):
            return []
        # Checksums are spread evenly, so a guess and its correction nearly always lead to within a few places.
        near = checksum * size >> 32
        near += (checksum - (index[near] >> 32)) * size >> 32
        low, high, places = near - _NEAR, near + _NEAR, []
        position = bisect_left(index, checksum << 32, low, high) if low >= 0 and high <= size else low
        if position in (low, high):
            position = bisect_left(index, checksum << 32)
        while position < size and (entry := index[position]) >> 32 == checksum:
            place = entry & _LOW
            if self._byte_view[offsets[place] : offsets[place + 1] - 1] == encoded:
                places.append(place)
            position += 1
        return places

    def find_many(self, texts: Sequence[str]) -> Array:
        """A place for each string. -1 where there is none, and for the few whose checksum another string shares."""
        if not len(self):
            return np.full(len(texts), -1)
        wanted = _checksums([text.encode(errors="replace") for text in texts]) << 32
        order = wanted.argsort()  # sorted look-ups share their cache lines
        places = np.empty(len(texts), np.int64)
        places[order] = self._index.take(self._index.searchsorted(wanted[order]), mode="clip") & _LOW
        return np.where(np.fromiter(map(str.__eq__, self.take(places), texts), bool, len(texts)), places, -1)


def arrow_integers(values: Array) -> pa.Array:
    """Like `pa.array`, which would import pandas."""
    return pa.Array.from_buffers(pa.int64(), len(values), [None, pa.py_buffer(np.ascontiguousarray(values, np.int64))])


def write_texts(writer: ArrayWriter, name: str, chunks: Iterable[pa.Array]) -> None:
    write_encoded(writer, name, (chunk.view(pa.binary()).to_pylist() for chunk in chunks))


def write_encoded(writer: ArrayWriter, name: str, chunks: Iterable[Sequence[bytes]]) -> None:
    writer.append(f"{name}.bytes", np.empty(0, np.uint8))
    writer.append(f"{name}.offsets", np.zeros(1, np.int64))
    size, checksums = 0, [np.empty(0, np.uint64)]
    for encoded in chunks:
        packed = b"\0".join([*encoded, b""])
        writer.append(f"{name}.bytes", np.frombuffer(packed, np.uint8))
        writer.append(f"{name}.offsets", size + (np.fromiter(map(len, encoded), np.int64) + 1).cumsum())
        checksums.append(_checksums(encoded))
        size += len(packed)
    index = np.concatenate(checksums) << 32
    index |= np.arange(len(index), dtype=np.uint64)
    index.sort()
    writer.append(f"{name}.index", index)


def _checksums(encoded: Sequence[bytes]) -> Array:
    return np.fromiter(map(crc32, encoded), np.uint64, len(encoded))
