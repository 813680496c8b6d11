"""From the paths on a command line to the logs and XML files that they stand for."""

import os
import shutil
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import IO

from flaketriage.errors import UnreadableError
from flaketriage.inputs import archives
from flaketriage.inputs.source import Source

_IN_MEMORY = 4 << 20


class Finder:
    """A context manager. What cannot be opened is noted in `problems`, so that the rest can still be read."""

    def __init__(self) -> None:
        self.problems: list[str] = []
        self._resources = ExitStack()

    def __enter__(self) -> "Finder":
        return self

    def __exit__(self, *_: object) -> None:
        self._resources.close()

    @contextmanager
    def reading(self, name: str) -> Iterator[None]:
        try:
            yield
        except UnreadableError as error:
            self.problems.append(f"{name}: {error}")

    def sources(self, given: str) -> list[Source]:
        with self.reading(given):
            found = self.in_folder(given) if given != "-" and Path(given).is_dir() else self._in_file(given)
            if not found:
                raise UnreadableError("it holds no logs or XML (.log, .txt, .out, .xml, .gz, .zip).")
            return found
        return []

    def in_folder(self, given: str) -> list[Source]:
        found: list[Source] = []
        for folder, subfolders, names in os.walk(given):
            subfolders[:] = sorted(name for name in subfolders if not name.startswith(".") and name != "node_modules")
            for name in sorted(names):
                path = Path(folder, name)
                if (archives.is_worth_reading(name) or path.suffix.lower() == ".zip") and path.is_file():
                    with self.reading(str(path)):
                        found += self._in_file(str(path))
        return found

    def _in_file(self, given: str) -> list[Source]:
        try:
            source = self._source(given)
        except FileNotFoundError:
            raise UnreadableError("no such file or folder. Check the path.") from None
        except OSError as error:
            raise UnreadableError(f"{error.strerror}. Check the path and its permissions.") from None
        return archives.members(source, self._resources) if archives.is_zip(source) else [source]

    def _source(self, given: str) -> Source:
        path = Path(given)
        if given != "-" and path.is_file():
            return Source(given, lambda: path.open("rb"), int(path.stat().st_mtime))
        spool = self._resources.enter_context(new_spool())  # a pipe can be read only once
        shutil.copyfileobj(sys.stdin.buffer if given == "-" else self._resources.enter_context(path.open("rb")), spool)
        return spooled(given, spool)


def new_spool() -> IO[bytes]:
    return tempfile.SpooledTemporaryFile(_IN_MEMORY)


def spooled(name: str, spool: IO[bytes]) -> Source:
    @contextmanager
    def rewound() -> Iterator[IO[bytes]]:
        spool.seek(0)
        yield spool

    return Source(name, rewound, int(time.time()))
