"""The logs and XML files inside zip and tar archives. Nothing is ever unpacked into a folder."""

import shutil
import tarfile
import zipfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, replace
from functools import partial
from typing import IO, Self

from flaketriage.errors import UnreadableError
from flaketriage.inputs import names, runlogs
from flaketriage.inputs.source import CHUNK, ZIP, Source, as_file, damaged, new_spool
from flaketriage.inputs.unread import Unread

MOST_MEMBERS = 50_000  # of one archive, with those of the archives inside it
SMALLEST_ENTRY = 4096  # bytes that an entry of a tar counts as, since even an empty one takes memory
DEEPEST = 4  # archives inside one another; a zip can hold itself

Members = dict[zipfile.ZipInfo, str]  # each with its name in the archive that was given


def unpacked(source: Source, unread: Unread) -> Iterator[Source]:
    """Yield the files worth reading in an archive.

    Each can be read until the next is asked for, so only the archives around it are open. A source that is no archive
    is yielded as it is.
    """
    return _Unpacker(unread).files(source, depth=0)


@dataclass
class _Unpacker:
    unread: Unread
    count: int = 0  # of members so far

    def files(self, source: Source, depth: int) -> Iterator[Source]:
        """Yield a source, or what it holds. `depth` counts the archives around it."""
        with self.unread.noting(source.name), ExitStack() as resources:
            if not source.is_archive():
                yield source
                return
            if depth == DEEPEST:
                raise UnreadableError(f"it lies inside {DEEPEST} other archives. Unpack those, and give it by itself.")
            found = self._members(source, resources, depth)
            if not found and not depth:
                raise UnreadableError(names.HOLDS_NOTHING)
            for member in found:
                yield from self.files(member, depth + 1)

    def _members(self, source: Source, resources: ExitStack, depth: int) -> list[Source]:
        try:
            if source.opening.startswith(ZIP):
                archive, wanted = self._open_zip(source, resources, depth)
            else:
                archive, wanted = self._repack_tar(source, resources)
        except (zipfile.BadZipFile, tarfile.TarError, NotImplementedError, ValueError) as error:
            raise damaged(error) from None
        inside = f"{source.name}!"
        found = [
            replace(source, name=inside + name, open=partial(_open_member, archive, member))
            for member, name in wanted.items()
        ]
        return runlogs.one_for_each_job(found, inside)

    def _open_zip(self, source: Source, resources: ExitStack, depth: int) -> tuple[zipfile.ZipFile, Members]:
        file = resources.enter_context(source.open())
        if depth or not file.read(4).startswith(ZIP):
            # Going back in a compressed file means inflating it from its start, and a zip is read to and fro.
            file = resources.enter_context(new_spool())
            file.writelines(source.chunks())
        archive = resources.enter_context(zipfile.ZipFile(file))
        wanted = {each: each.filename for each in archive.infolist() if not each.is_dir()}
        wanted = {each: name for each, name in wanted.items() if self._wants(source, name)}
        for each, name in wanted.items():  # zipfile never yields more than the size that an entry declares
            source.inflated.count(f"{source.name}!{name}", each.file_size)
        return archive, wanted

    def _repack_tar(self, source: Source, resources: ExitStack) -> tuple[zipfile.ZipFile, Members]:
        """A compressed tar can only be read from its start, so what is wanted of it goes into a temporary zip."""
        spool = resources.enter_context(new_spool())
        archive = resources.enter_context(zipfile.ZipFile(spool, "w", zipfile.ZIP_DEFLATED, compresslevel=1))
        wanted: Members = {}
        for name, content in self._tar_members(source):
            with archive.open(str(len(wanted)), "w", force_zip64=True) as packed:
                shutil.copyfileobj(content, packed, CHUNK)
            wanted[archive.filelist[-1]] = name
        return archive, wanted

    def _tar_members(self, source: Source) -> Iterator[tuple[str, IO[bytes]]]:
        size = 0
        with as_file(source.chunks()) as stream, tarfile.open(fileobj=stream, mode="r|", tarinfo=_StrictEntry) as tar:
            for entry in tar:
                size += max(entry.size, SMALLEST_ENTRY)
                source.inflated.count(source.name, size)
                name = entry.name.removeprefix("./")
                if not entry.isfile() and not entry.isdir():
                    self.unread.skipped.append(f"{source.name}!{name}")
                elif entry.isfile() and self._wants(source, name):
                    content = tar.extractfile(entry)
                    assert content
                    yield name, content

    def _wants(self, archive: Source, name: str) -> bool:
        """Tell whether to read a member, and refuse an archive with too many."""
        if not names.is_worth_reading(name):
            self.unread.skipped.append(f"{archive.name}!{name}")
            return False
        self.count += 1
        if self.count > MOST_MEMBERS:
            raise UnreadableError(f"it holds more than {MOST_MEMBERS:,} files. Unpack it, and give a part.")
        return True


class _StrictEntry(tarfile.TarInfo):
    """tarfile takes a header that is cut, absent or damaged for the end of the archive, and says nothing."""

    @classmethod
    def fromtarfile(cls, tar: tarfile.TarFile) -> Self:
        try:
            return super().fromtarfile(tar)
        except tarfile.EOFHeaderError:  # type: ignore[attr-defined]
            raise
        except tarfile.HeaderError as error:
            raise tarfile.ReadError(str(error)) from None


@contextmanager
def _open_member(archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> Iterator[IO[bytes]]:
    try:
        with archive.open(member) as file:
            yield file
    except zipfile.BadZipFile as error:
        raise damaged(error) from None
    except (RuntimeError, NotImplementedError) as error:  # zipfile's words for a password and an unknown method
        raise UnreadableError(f"it cannot be unpacked ({error}). Unpack it first.") from None
