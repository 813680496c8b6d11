"""One file, wherever it lies: on disk, in a pipe, or inside an archive."""

import bz2
import gzip
import hashlib
import io
import lzma
import time
import zlib
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass, field
from functools import cached_property, partial
from typing import IO, Any

from flaketriage.errors import UnreadableError
from flaketriage.extract.lines.decoding import decode
from flaketriage.extract.lines.text import BLOCK_SIZE
from flaketriage.inputs import names

CHUNK = BLOCK_SIZE  # which the reader then need not cut
_USUAL_LINE = 4096  # bytes, at most
MOST_INFLATED = 2 << 30  # bytes from one archive, with all that is inside it
_IN_MEMORY = 4 << 20  # bytes of a spool
_DECOMPRESSORS: dict[bytes, Callable[[IO[bytes]], Any]] = {
    b"\x1f\x8b": gzip.open,
    b"\xfd7zXZ\x00": lzma.open,
    b"BZh9": bz2.open,
}
ZIP = (b"PK\x03\x04", b"PK\x05\x06")
_TAR, _TAR_OFFSET = b"ustar", 257
_OTHER_ARCHIVES = {b"7z\xbc\xaf": "7-Zip", b"Rar!\x1a": "RAR", b"\x28\xb5\x2f\xfd": "zstd", b"\x04\x22\x4d\x18": "LZ4"}
_XML_OPENINGS = ("<?xml", "<testsuite", "<testcase")


class Inflated:
    """Counts the bytes that one archive inflates to. A file that is read twice counts once."""

    def __init__(self) -> None:
        self._sizes: dict[str, int] = {}
        self._total = 0

    def count(self, name: str, size: int) -> None:
        """Note that a file has at least this size, and refuse it if that is too much."""
        growth = size - self._sizes.get(name, 0)
        if growth <= 0:
            return
        self._sizes[name] = size
        self._total += growth
        if self._total > MOST_INFLATED:
            raise UnreadableError(f"it inflates to more than {MOST_INFLATED >> 30} GB. Unpack it, and give the log.")


@dataclass(frozen=True, eq=False)
class Source:
    """A file that can be read any number of times."""

    name: str  # as the person gave it; `archive.zip!member` inside one
    open: Callable[[], AbstractContextManager[IO[bytes]]]  # at its start
    modified: int = 0
    inflated: Inflated = field(default_factory=Inflated)  # shared by all that comes from one archive

    def chunks(self) -> Iterator[bytes]:
        """Yield its bytes, decompressed if it is compressed."""
        with _explaining_errors(), self.open() as file:
            first = file.read(CHUNK)
            for magic, decompressor in _DECOMPRESSORS.items():
                if first.startswith(magic):
                    file.seek(0)
                    yield from self._counted(decompressor(file))
                    return
            yield first
            if isinstance(getattr(file, "raw", None), io.FileIO):  # in an archive, going back is slow
                yield from _whole_lines(file)
            else:
                yield from chunks_of(file)

    def _counted(self, inflating: IO[bytes]) -> Iterator[bytes]:
        size = 0
        with inflating:
            for chunk in chunks_of(inflating):
                size += len(chunk)
                self.inflated.count(self.name, size)
                yield chunk

    @cached_property
    def opening(self) -> bytes:
        """Return its first bytes, which tell what kind of file it is."""
        return next(self.chunks(), b"")[:1024]

    def is_archive(self) -> bool:
        """Tell whether it is a zip or a tar. Raises for an archive of another kind."""
        for magic, kind in _OTHER_ARCHIVES.items():
            if self.opening.startswith(magic):
                raise UnreadableError(f"it is packed with {kind}, which is not supported. Unpack it first.")
        return self.opening.startswith(ZIP) or self.opening.startswith(_TAR, _TAR_OFFSET)

    def is_xml(self) -> bool:
        """Tell whether it is named as XML, or begins as that."""
        return names.suffix(self.name) == ".xml" or next(decode([self.opening]), "").lstrip().startswith(_XML_OPENINGS)

    def digest(self) -> str:
        """Return a hash of its content."""
        hasher = hashlib.sha256()
        for chunk in self.chunks():
            hasher.update(chunk)
        return hasher.hexdigest()[:32]


@contextmanager
def _explaining_errors() -> Iterator[None]:
    try:
        yield
    except (EOFError, OSError, zlib.error, lzma.LZMAError) as error:
        if isinstance(error, OSError) and error.strerror:
            raise UnreadableError(f"{error.strerror}. Check the path and its permissions.") from None
        raise damaged(error) from None


def damaged(error: Exception) -> UnreadableError:
    """Return the error for an archive that its library cannot make sense of."""
    return UnreadableError(f"the archive is cut short or damaged ({error}). Download it again.")


def new_spool() -> IO[bytes]:
    """Return a private temporary file, which stays in memory while it is small."""
    import tempfile  # a plain log needs none, and reading one should start quickly

    return tempfile.SpooledTemporaryFile(_IN_MEMORY)


def spooled(name: str, spool: IO[bytes]) -> Source:
    """Return the content of a spool as a source."""

    @contextmanager
    def rewound() -> Iterator[IO[bytes]]:
        spool.seek(0)
        yield spool

    return Source(name, rewound, int(time.time()))


def chunks_of(file: IO[bytes]) -> Iterator[bytes]:
    """Yield the rest of an open file."""
    return iter(partial(file.read, CHUNK), b"")


def _whole_lines(file: IO[bytes]) -> Iterator[bytes]:
    """Yield the rest of a file in chunks that end where a line does, so that the reader need not copy them."""
    while True:
        start = file.tell()
        file.seek(start + CHUNK - _USUAL_LINE)
        size = CHUNK - _USUAL_LINE + len(file.readline(_USUAL_LINE))
        file.seek(start)
        if not (chunk := file.read(size)):
            return
        yield chunk


def as_file(chunks: Iterator[bytes]) -> IO[bytes]:
    """Return chunks as a file that can be read once, from its start to its end."""
    return io.BufferedReader(_ChunkReader(chunks), CHUNK)


class _ChunkReader(io.RawIOBase):
    def __init__(self, chunks: Iterator[bytes]) -> None:
        self._chunks = filter(None, chunks)
        self._rest = memoryview(b"")

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        if not self._rest:
            self._rest = memoryview(next(self._chunks, b""))
        size = min(len(buffer), len(self._rest))
        buffer[:size], self._rest = self._rest[:size], self._rest[size:]
        return size
