"""`explain`: the findings in some inputs, with nothing stored."""

import os
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace

from flaketriage.errors import FlaketriageError
from flaketriage.flows import local_files
from flaketriage.flows.local_files import LocalFile
from flaketriage.inputs.files import Finder, distinct
from flaketriage.model.findings import Finding
from flaketriage.model.inputs import UNDECIDED
from flaketriage.reading import join, outcomes


@dataclass
class Explained:
    """What some inputs say, and what could not be told from them."""

    findings: list[Finding] = field(default_factory=list)
    read: list[str] = field(default_factory=list)
    undecided: list[str] = field(default_factory=list)  # those that show neither a failure nor that their job passed
    problems: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)  # worth saying, but no error


def explain(*paths: str | os.PathLike[str]) -> list[Finding]:
    """Return the findings in logs and JUnit XML: files, folders, `.gz`, `.zip` and `.tar.gz`.

    Raises FlaketriageError if any of them cannot be read in full.
    """
    result = files(os.fspath(path) for path in paths)
    if result.problems:
        raise FlaketriageError("\n".join(result.problems))
    return result.findings


def files(paths: Iterable[str]) -> Explained:
    """Read local files. Each log is a job of its own, and XML joins only the log with the same stem."""
    read = []
    with Finder() as finder:
        found = distinct(each for path in dict.fromkeys(paths) for each in finder.files(path))
        for source in finder.contents(found):
            if of_job := local_files.read(source, finder.unread):
                read.append(LocalFile(source.name, source.modified, of_job))
    result = Explained(read=[each.name for each in read], problems=finder.unread.problems)
    result.notes += finder.unread.notes()
    for job in local_files.by_job(read):
        _add_job(job, result)
    return result


def _add_job(job: Sequence[LocalFile], result: Explained) -> None:
    inputs = [each.input for each in job]
    account = join.account(inputs)
    for file, repeats in zip(job, account.repeats, strict=True):
        kept = (each for place, each in enumerate(file.input.findings) if place not in repeats)
        result.findings += [replace(each, source=file.name) for each in kept]
    if outcomes.inferred_conclusion(inputs) == UNDECIDED:
        result.undecided.append(job[0].name)
