"""The logs and XML files inside zip and tar archives. Nothing is ever unpacked into a folder."""

import shutil
import tarfile
import zipfile
from collections.abc import Iterator
from contextlib import ExitStack
from dataclasses import dataclass, replace
from functools import partial

from flaketriage.errors import UnreadableError
from flaketriage.inputs import names, runlogs
from flaketriage.inputs.source import CHUNK, Source, as_file, damaged, new_spool
from flaketriage.inputs.unread import Unread

MOST_MEMBERS = 50_000  # of one archive, with those of the archives inside it
DEEPEST = 4  # archives inside one another; a zip can hold itself
HOLDS_NOTHING = "it holds no logs or XML (.log, .txt, .out, .xml, .gz, .zip, .tar.gz)."
_ZIP = (b"PK\x03\x04", b"PK\x05\x06")
_TAR, _TAR_OFFSET = b"ustar", 257
_OTHER_ARCHIVES = {b"7z\xbc\xaf": "7-Zip", b"Rar!\x1a": "RAR", b"\x28\xb5\x2f\xfd": "zstd", b"\x04\x22\x4d\x18": "LZ4"}

Members = dict[zipfile.ZipInfo, str]  # each with its name in the archive that was given


def unpacked(source: Source, unread: Unread) -> Iterator[Source]:
    """Yield the files worth reading in an archive, or the source itself if it is none.

    Each can be read until the next is asked for, so only the archives around it are open.
    """
    return _Unpacker(unread).files(source, depth=0)


def is_zip(source: Source) -> bool:
    """Tell whether a source is a zip."""
    return source.opening.startswith(_ZIP)


def members(source: Source, resources: ExitStack) -> list[Source]:
    """Return the files in a zip, for callers that have yet to use `unpacked`."""
    return _Unpacker(Unread())._members(source, resources, 0)


@dataclass
class _Unpacker:
    unread: Unread
    count: int = 0  # of members so far

    def files(self, source: Source, depth: int) -> Iterator[Source]:
        with self.unread.noting(source.name), ExitStack() as resources:
            if not _is_archive(source):
                yield source
                return
            if depth == DEEPEST:
                raise UnreadableError(f"it lies inside {DEEPEST} other archives. Unpack those, and give it by itself.")
            found = self._members(source, resources, depth)
            if not found and not depth:
                raise UnreadableError(HOLDS_NOTHING)
            for member in found:
                yield from self.files(member, depth + 1)

    def _members(self, source: Source, resources: ExitStack, depth: int) -> list[Source]:
        try:
            if source.opening.startswith(_ZIP):
                archive, wanted = self._open_zip(source, resources, depth)
            else:
                archive, wanted = self._repack_tar(source, resources)
        except (zipfile.BadZipFile, tarfile.TarError, NotImplementedError, ValueError) as error:
            raise damaged(error) from None
        inside = f"{source.name}!"
        found = [replace(source, name=inside + name, open=partial(archive.open, each)) for each, name in wanted.items()]
        return runlogs.one_for_each_job(found, inside)

    def _open_zip(self, source: Source, resources: ExitStack, depth: int) -> tuple[zipfile.ZipFile, Members]:
        file = resources.enter_context(source.open())
        if depth or not file.read(4).startswith(_ZIP):
            # Going back in a compressed file means inflating it from its start, and a zip is read to and fro.
            file = resources.enter_context(new_spool())
            file.writelines(source.chunks())
        archive = resources.enter_context(zipfile.ZipFile(file))
        # zipfile never yields more than the size that an entry declares.
        files = [each for each in archive.infolist() if not each.is_dir()]
        return archive, {each: each.filename for each in files if self._wants(source, each.filename, each.file_size)}

    def _repack_tar(self, source: Source, resources: ExitStack) -> tuple[zipfile.ZipFile, Members]:
        """A compressed tar can only be read from its start, so what is wanted of it goes into a temporary zip."""
        spool = resources.enter_context(new_spool())
        archive = resources.enter_context(zipfile.ZipFile(spool, "w", zipfile.ZIP_DEFLATED, compresslevel=1))
        wanted: Members = {}
        with as_file(source.chunks()) as stream, tarfile.open(fileobj=stream, mode="r|") as tar:
            for entry in tar:
                name = entry.name.removeprefix("./")
                if not entry.isfile() and not entry.isdir():
                    self.unread.skipped.append(f"{source.name}!{name}")
                elif entry.isfile() and self._wants(source, name, entry.size):
                    content = tar.extractfile(entry)
                    assert content
                    with archive.open(str(len(wanted)), "w", force_zip64=True) as packed:
                        shutil.copyfileobj(content, packed, CHUNK)
                    wanted[archive.filelist[-1]] = name
        return archive, wanted

    def _wants(self, archive: Source, name: str, size: int) -> bool:
        """Tell whether to read a member, and hold the archive to its limits."""
        if not names.is_worth_reading(name):
            self.unread.skipped.append(f"{archive.name}!{name}")
            return False
        self.count += 1
        if self.count > MOST_MEMBERS:
            raise UnreadableError(f"it holds more than {MOST_MEMBERS:,} files. Unpack it, and give a part.")
        archive.inflated.count(f"{archive.name}!{name}", size)
        return True


def _is_archive(source: Source) -> bool:
    for magic, kind in _OTHER_ARCHIVES.items():
        if source.opening.startswith(magic):
            raise UnreadableError(f"it is packed with {kind}, which is not supported. Unpack it first.")
    return source.opening.startswith(_ZIP) or source.opening.startswith(_TAR, _TAR_OFFSET)
