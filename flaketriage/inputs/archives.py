"""The logs and XML files inside a zip. Nothing is ever extracted to disk."""

import zipfile
from contextlib import ExitStack
from functools import partial
from pathlib import PurePosixPath

from flaketriage.errors import UnreadableError
from flaketriage.inputs.source import MOST_INFLATED, TOO_LARGE, Source
from flaketriage.patterns import pattern

MOST_MEMBERS = 50_000
_WORTH_READING = ("", ".log", ".txt", ".out", ".xml", ".gz")
_JOB_FILE = pattern(r"-?\d+_(.*)\.txt")


def is_zip(source: Source) -> bool:
    return next(source.chunks(), b"").startswith((b"PK\x03\x04", b"PK\x05\x06"))


def is_worth_reading(name: str) -> bool:
    """For what was found in a folder or an archive, and not named by a person."""
    path = PurePosixPath(name)
    hidden = any(part.startswith((".", "__MACOSX")) for part in path.parts)
    return path.suffix.lower() in _WORTH_READING and not hidden


def members(source: Source, resources: ExitStack) -> list[Source]:
    """They can be read until `resources` closes."""
    try:
        archive = resources.enter_context(zipfile.ZipFile(resources.enter_context(source.open())))
    except (zipfile.BadZipFile, NotImplementedError, ValueError, OSError) as error:
        raise UnreadableError(f"the archive is cut short or damaged ({error}). Download it again.") from None
    entries = [entry for entry in archive.infolist() if not entry.is_dir() and is_worth_reading(entry.filename)]
    if len(entries) > MOST_MEMBERS:
        raise UnreadableError(f"it holds more than {MOST_MEMBERS:,} files. Unpack it, and give a part.")
    # zipfile never yields more than the size that an entry declares.
    if sum(entry.file_size for entry in entries) > MOST_INFLATED:
        raise UnreadableError(TOO_LARGE)
    # A run's zip holds each job whole, and again step by step in a folder.
    jobs = {found[1].strip() for entry in entries if (found := _JOB_FILE.fullmatch(entry.filename))}
    wanted = [each for each in entries if each.filename.rpartition("/")[0].strip() not in jobs]
    return [Source(f"{source.name}!{each.filename}", partial(archive.open, each), source.modified) for each in wanted]
