"""Reading local logs and XML, and sorting them into jobs, for `explain` and `ingest`."""

from collections.abc import Sequence
from typing import NamedTuple

from flaketriage import reading
from flaketriage.errors import UnreadableError
from flaketriage.inputs import names
from flaketriage.inputs.source import Source
from flaketriage.inputs.unread import Unread
from flaketriage.model.inputs import Input


class LocalFile(NamedTuple):
    """A file as an input of some job."""

    name: str
    modified: int
    input: Input
    folder: str = ""  # that tells it from an identical file of another job; empty if there can be none

    @property
    def stem(self) -> str:
        """Return the name that it shares with the other files of its job."""
        return names.stem(self.name)


def read(source: Source, unread: Unread, conclusion: str = "", *, keep: bool = False) -> Input | None:
    """Read a log or a JUnit file. What cannot be read, or only in part, is noted in `unread`."""
    with unread.noting(source.name):
        if not source.opening:
            raise UnreadableError("it is empty.")
        if not source.is_xml():
            return Input("log", "", "read", reading.read_log(source.chunks, conclusion, keep=keep))
        report = reading.read_junit([source.chunks()], keep=keep)
        if report.damage:
            unread.problems.append(f"{source.name}: {report.damage}")
        return Input("junit", "", "read", report)
    return None


def by_job(files: Sequence[LocalFile]) -> list[list[LocalFile]]:
    """Sort files into jobs, in the order given. Each log is one, and XML goes with the log of its stem."""
    jobs: list[list[LocalFile]] = []
    by_stem: dict[str, list[LocalFile]] = {}
    for file in files:
        job = by_stem.get(file.stem)
        if job is None or (file.input.kind == "log" and any(each.input.kind == "log" for each in job)):
            job = by_stem[file.stem] = []
            jobs.append(job)
        job.append(file)
    return jobs
