"""From the paths on a command line to the files that they stand for."""

import os
import sys
from collections.abc import Iterable, Iterator
from contextlib import ExitStack
from pathlib import Path

from flaketriage.errors import UnreadableError
from flaketriage.inputs import names, runlogs
from flaketriage.inputs.source import Source, chunks_of, new_spool, spooled
from flaketriage.inputs.unread import Unread

STDIN = "-"


class Finder:
    """Finds files, and notes in `unread` what it cannot open or passes over. A context manager."""

    def __init__(self) -> None:
        self.unread = Unread()
        self._pipes = ExitStack()

    def __enter__(self) -> "Finder":
        return self

    def __exit__(self, *_: object) -> None:
        self._pipes.close()

    def files(self, given: str) -> list[Source]:
        """Return the file that a path names, or those worth reading in its folder. Archives stay packed."""
        if given == STDIN or not os.path.isdir(given):  # noqa: PTH112, since `Path` raises on an overlong name
            return self._file(given)
        found = [each for path in self._walk(given) for each in self._file(path)]
        if not found and not Path(given, names.MANIFEST).is_file():
            self.unread.problems.append(f"{given}: {names.HOLDS_NOTHING}")
        return runlogs.one_for_each_job(found)

    def contents(self, files: Iterable[Source]) -> Iterator[Source]:
        """Yield the logs and XML that these files are or hold. Each can be read until the next is asked for."""
        for each in files:
            with self.unread.noting(each.name):
                if not each.is_archive():
                    yield each
                    continue
                from flaketriage.inputs import archives  # a plain log needs none of its libraries

                yield from archives.unpacked(each, self.unread)

    def _walk(self, given: str) -> Iterator[str]:
        for folder, subfolders, files in os.walk(given, onerror=self._note_closed_folder):
            passed_over = [name for name in subfolders if names.is_hidden(name) or Path(folder, name).is_symlink()]
            self.unread.skipped += [f"{Path(folder, name)}{os.sep}" for name in sorted(passed_over)]
            subfolders[:] = sorted(set(subfolders) - set(passed_over))
            for name in sorted(files):
                path = Path(folder, name)
                # A pipe that nobody writes to would block for ever. A dangling link is named as missing.
                if names.is_worth_reading(name) and (path.is_file() or not path.exists()):
                    yield str(path)
                else:
                    self.unread.skipped.append(str(path))

    def _note_closed_folder(self, error: OSError) -> None:
        self.unread.problems.append(f"{error.filename}: {error.strerror}. Check the folder's permissions.")

    def _file(self, given: str) -> list[Source]:
        with self.unread.noting(given):
            try:
                return [self._source(given)]
            except (FileNotFoundError, ValueError):
                raise UnreadableError("no such file or folder. Check the path.") from None
            except OSError as error:
                raise UnreadableError(f"{error.strerror}. Check the path and its permissions.") from None
        return []

    def _source(self, given: str) -> Source:
        path = Path(given)
        if given != STDIN and path.is_file():
            return Source(given, lambda: path.open("rb"), int(path.stat().st_mtime))
        spool = self._pipes.enter_context(new_spool())  # a pipe can be read only once
        if given == STDIN:
            spool.writelines(chunks_of(sys.stdin.buffer))
        else:
            with path.open("rb") as pipe:
                spool.writelines(chunks_of(pipe))
        return spooled(given, spool)


def distinct(files: Iterable[Source], besides: Iterable[Source] = ()) -> list[Source]:
    """Return each file once, by however many paths it was reached, leaving out those of `besides`."""
    seen = {os.path.realpath(each.name) for each in besides}
    kept = []
    for each in files:
        place = os.path.realpath(each.name)
        if place not in seen:
            seen.add(place)
            kept.append(each)
    return kept
