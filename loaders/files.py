"""Users' files: where they are, and their bytes whatever the compression."""

import io
import lzma
import shutil
import sys
import tempfile
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext, suppress
from functools import cache, partial
from itertools import islice
from pathlib import Path
from typing import Any, BinaryIO, NamedTuple, cast

import indexed_bzip2
from isal.igzip_lib import IsalError
from xopen import xopen

from entailgraph.graph.errors import InputError
from entailgraph.loaders import limits

if sys.version_info >= (3, 14):
    from compression.zstd import ZstdError
else:
    from backports.zstd import ZstdError

STANDARD_INPUT = "-"

_COMPRESSED = (".gz", ".bz2", ".xz", ".zst")


class Unpacked(NamedTuple):
    content: BinaryIO
    position: Callable[[], int]  # how much of the file on disk has been read


def locate(address: str | Path) -> Path:
    """A local path, or something that acts as one for an fsspec address such as s3://bucket/dump.xml.bz2.

    A pipe, or "-" for standard input, is copied first: telling a format takes a file that can be read twice.
    """
    if not isinstance(address, str) or "://" not in address:
        local = Path(address).expanduser()
        return (
            _copy_of_pipe(address)
            if address == STANDARD_INPUT or (len(str(local)) < 256 and local.is_fifo())
            else local
        )
    try:
        from upath import UPath

        path = UPath(address)
        path.fs  # noqa: B018 (imports the protocol's package, so that a missing one is named here)
    except (ImportError, ValueError) as error:
        raise InputError(
            f"{address} needs entailgraph[cluster] and the fsspec package for its protocol ({error})."
        ) from None
    return cast(Path, path)


@cache
def _scratch() -> tempfile.TemporaryDirectory[str]:
    return tempfile.TemporaryDirectory(prefix="entail-")


def scratch_file(name: str) -> Path:
    """A new path that lasts as long as the process."""
    return Path(tempfile.mkdtemp(dir=_scratch().name), name)


def _copy_of_pipe(address: str | Path) -> Path:
    copy = scratch_file("input")
    with (
        reading(address),
        copy.open("wb") as out,
        nullcontext(sys.stdin.buffer) if address == STANDARD_INPUT else Path(address).expanduser().open("rb") as pipe,
    ):
        shutil.copyfileobj(pipe, out)
    return copy


@contextmanager
def reading(path: Path | str) -> Iterator[None]:
    """Turn the faults of reading and unpacking a file into one sentence."""
    try:
        yield
    except FileNotFoundError:
        raise InputError(f"{path} does not exist.") from None
    except EOFError:
        raise InputError(f"{path} is cut off: its compressed data ends too early, so fetch it again.") from None
    except (OSError, lzma.LZMAError, zlib.error, IsalError, ZstdError) as error:  # type: ignore[misc]
        raise InputError(f"{path} cannot be read: {getattr(error, 'strerror', None) or error}.") from None


class _Bzip2(indexed_bzip2.IndexedBzip2FileRaw):  # type: ignore[misc]
    """Several times as quick as the standard library's, and made to raise the same errors."""

    def __init__(self, packed: BinaryIO) -> None:
        super().__init__(packed)
        self.readinto = partial(self._checked, self.readinto)  # type: ignore[has-type]

    def position(self) -> int:
        """It reads a file without moving it."""
        return self.bz2reader.tell_compressed() // 8

    @staticmethod
    def _checked(readinto: Callable[[Any], int], buffer: Any) -> int:
        try:
            return readinto(buffer)
        except (RuntimeError, ValueError) as error:
            raise (EOFError() if "End of file" in str(error) else OSError("its bz2 data is damaged")) from error


class _Bounded(io.RawIOBase):
    """Stops a compression bomb, whatever it is filled with."""

    def __init__(self, content: Any, position: Callable[[], int]) -> None:
        self._content, self._position = content, position
        self._given = 0

    def readinto(self, buffer: Any) -> int:
        size = self._content.readinto(buffer)
        self._given += size
        if self._given > 2 * limits.RECORD_BYTES + limits.COMPRESSION_RATIO * self._position():
            raise OSError(f"it unpacks to more than the limit of {limits.COMPRESSION_RATIO} times its size")
        return size

    def seek(self, offset: int, whence: int = io.SEEK_SET) -> int:
        return self._content.seek(offset, whence)

    def tell(self) -> int:
        return self._content.tell()

    def readable(self) -> bool:
        return True

    def seekable(self) -> bool:
        return True


@contextmanager
def unpack(packed: BinaryIO) -> Iterator[Unpacked]:
    is_bzip2 = packed.read(3) == b"BZh"
    packed.seek(0)
    with _Bzip2(packed) if is_bzip2 else xopen(packed, "rb", threads=0) as content:
        position = content.position if isinstance(content, _Bzip2) else packed.tell
        yield Unpacked(io.BufferedReader(_Bounded(content, position), 1 << 18), position)


@contextmanager
def unpacked(path: Path) -> Iterator[Unpacked]:
    with reading(path), path.open("rb") as packed, unpack(packed) as file:
        yield file


def refuse_a_bomb(path: Path) -> None:
    """Unpack the first block at full speed: a reader would take minutes over a gigabyte of empty lines."""
    with unpacked(path) as file:
        file.content.read(1)
        block_end = file.position()
        while file.position() == block_end and file.content.read(1 << 18):
            pass


def head(path: Path, size: int) -> bytes:
    with unpacked(path) as file:
        return file.content.read(size)


def document(path: Path) -> bytes:
    """All of a file, for a library that reads it whole."""
    with unpacked(path) as file:
        content = b"".join(islice(iter(partial(file.content.read, 1 << 20), b""), (limits.DOCUMENT_BYTES >> 20) + 1))
    if len(content) > limits.DOCUMENT_BYTES:
        raise InputError(f"{path} is larger than the limit of {limits.DOCUMENT_BYTES >> 20} MB.")
    return content


def packed_document(path: Path) -> bytes:
    """A workbook or a Word file. Most are zip archives, which their libraries would unpack to any size."""
    content = document(path)
    with suppress(zipfile.BadZipFile), zipfile.ZipFile(io.BytesIO(content)) as archive:
        if sum(member.file_size for member in archive.infolist()) > limits.DOCUMENT_BYTES:
            raise InputError(f"{path} unpacks to more than the limit of {limits.DOCUMENT_BYTES >> 20} MB.")
    return content


def shown_in(folder: Path) -> list[Path]:
    """The files in a folder and below it, but for hidden ones and the locks of open Office documents."""
    named = {path.relative_to(folder).as_posix(): path for path in folder.rglob("*") if path.is_file()}
    return [named[name] for name in sorted(named) if "/." not in f"/{name}" and "/~$" not in f"/{name}"]


def feed(path: Path, consume: Callable[[bytes], None], advance: Callable[[int], None]) -> None:
    """Pass on the file as it lies on disk, as for a checksum."""
    with reading(path), path.open("rb") as file:
        while block := file.read(1 << 20):
            consume(block)
            advance(len(block))


def extension(path: Path) -> str:
    """That of the content: ".tsv" for rules.tsv.gz."""
    name = Path(path.name.lower())
    return (name.with_suffix("") if name.suffix in _COMPRESSED else name).suffix
