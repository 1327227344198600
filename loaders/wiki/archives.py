"""The 7z archives in which Fandom and the Internet Archive hand out wikis."""

import hashlib
import tempfile
from pathlib import Path

from filelock import FileLock

from entailgraph.graph.cache import cache_folder
from entailgraph.graph.errors import InputError
from entailgraph.loaders import files, limits
from entailgraph.loaders.extras import library_for

SEVEN_ZIP = b"7z\xbc\xaf\x27\x1c"


def unpacked_folder(archive: Path) -> Path:
    """Its XML files, unpacked once into the cache, since the format cannot be read as a stream."""
    py7zr, digest = library_for(archive, "py7zr"), hashlib.sha256()
    files.feed(archive, digest.update, lambda _: None)
    folder = cache_folder() / "dumps" / f"{archive.stem}-{digest.hexdigest()[:12]}"
    folder.parent.mkdir(parents=True, exist_ok=True)
    with FileLock(f"{folder}.lock"), files.reading(archive):
        if not folder.exists():
            with tempfile.TemporaryDirectory(dir=folder.parent) as scratch, archive.open("rb") as file:
                try:
                    with py7zr.SevenZipFile(file) as content:
                        members = [each for each in content.list() if each.filename.lower().endswith(".xml")]
                        _check(archive, [each.uncompressed for each in members])
                        content.extract(Path(scratch, "files"), [each.filename for each in members])
                except py7zr.exceptions.PasswordRequired:
                    raise InputError(f"{archive} has a password; unpack it, and name what it holds.") from None
                except py7zr.exceptions.ArchiveError as error:
                    raise InputError(f"{archive} cannot be unpacked ({error}); fetch it again.") from None
                Path(scratch, "files").rename(folder)
    return folder


def _check(archive: Path, sizes: list[int]) -> None:
    if not sizes:
        raise InputError(f"{archive} holds no XML file of a wiki; unpack it, and name what it holds.")
    if sum(sizes) > 2 * limits.RECORD_BYTES + limits.COMPRESSION_RATIO * archive.stat().st_size:
        raise InputError(
            f"{archive} unpacks to more than the limit of {limits.COMPRESSION_RATIO} times its size; unpack it first."
        )
