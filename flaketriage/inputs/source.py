"""One log or XML file, wherever it lies."""

import gzip
import hashlib
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager
from dataclasses import dataclass
from pathlib import PurePosixPath
from typing import IO

from flaketriage.errors import UnreadableError
from flaketriage.extract.lines.decoding import decode

CHUNK = 1 << 17
MOST_INFLATED = 2 << 30  # bytes from one archive
TOO_LARGE = f"it inflates to more than {MOST_INFLATED >> 30} GB. Unpack it, and give the log itself."
_GZIP = b"\x1f\x8b"
_XML_OPENINGS = ("<?xml", "<testsuite", "<testcase")


@dataclass(frozen=True, slots=True)
class Source:
    name: str  # as the person gave it; `archive.zip!member` inside one
    open: Callable[[], AbstractContextManager[IO[bytes]]]  # at its start, any number of times
    modified: int = 0

    def chunks(self) -> Iterator[bytes]:
        try:
            with self.open() as file:
                first = file.read(CHUNK)
                if first.startswith(_GZIP):
                    file.seek(0)
                    yield from _inflated(file)
                else:
                    yield first
                    yield from iter(lambda: file.read(CHUNK), b"")
        except (EOFError, zlib.error, gzip.BadGzipFile, zipfile.BadZipFile) as error:
            raise UnreadableError(f"the archive is cut short or damaged ({error}). Download it again.") from None
        except (RuntimeError, NotImplementedError) as error:  # zipfile's words for a password and an unknown method
            raise UnreadableError(f"it cannot be unpacked ({error}). Unpack it first.") from None
        except OSError as error:
            raise UnreadableError(f"{error.strerror or error}. Check the path and its permissions.") from None

    @property
    def stem(self) -> str:
        """Its name without the endings of its type, which a log and its XML share."""
        name = self.name.replace("\\", "/")
        while PurePosixPath(name).suffix.lower() in (".gz", ".log", ".txt", ".xml", ".out"):
            name = name.rpartition(".")[0]
        return name

    def is_xml(self) -> bool:
        if self.name.lower().removesuffix(".gz").endswith(".xml"):
            return True
        return next(decode(self.chunks()), "").lstrip().startswith(_XML_OPENINGS)

    def digest(self) -> str:
        hasher = hashlib.sha256()
        for chunk in self.chunks():
            hasher.update(chunk)
        return hasher.hexdigest()[:32]


def _inflated(file: IO[bytes]) -> Iterator[bytes]:
    size = 0
    with gzip.GzipFile(fileobj=file, mode="rb") as inflating:
        while chunk := inflating.read(CHUNK):
            size += len(chunk)
            if size > MOST_INFLATED:
                raise UnreadableError(TOO_LARGE)
            yield chunk
