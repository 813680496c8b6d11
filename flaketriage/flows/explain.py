"""`explain`: the findings in some inputs, with nothing stored."""

import os
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field, replace

from flaketriage import reading
from flaketriage.errors import FlaketriageError, UnreadableError
from flaketriage.inputs.files import Finder
from flaketriage.inputs.source import Source
from flaketriage.model.findings import Finding, InputKind, Reading
from flaketriage.model.inputs import Input
from flaketriage.reading import join


@dataclass
class Explained:
    findings: list[Finding] = field(default_factory=list)
    read: list[str] = field(default_factory=list)
    problems: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)  # worth saying, but no error


def explain(*paths: str | os.PathLike[str]) -> list[Finding]:
    """The findings in logs and JUnit XML: files, folders, `.gz` and `.zip`.

    Raises FlaketriageError if any of them cannot be read in full.
    """
    result = files(os.fspath(path) for path in paths)
    if result.problems:
        raise FlaketriageError("\n".join(result.problems))
    return result.findings


def files(paths: Iterable[str]) -> Explained:
    """Each log is a job of its own, and XML joins only the log with the same stem."""
    result = Explained()
    by_stem: dict[str, list[Input]] = defaultdict(list)
    with Finder() as finder:
        for source in [source for path in dict.fromkeys(paths) for source in finder.sources(path)]:
            with finder.reading(source.name):
                kind, found = read_source(source)
                by_stem[source.stem].append(_named(kind, found, source.name))
                result.read.append(source.name)
                if found.damage:
                    raise UnreadableError(found.damage)
    for inputs in by_stem.values():
        result.findings += join.account(inputs).findings
    result.problems = finder.problems
    return result


def read_source(source: Source, conclusion: str = "", *, keep: bool = False) -> tuple[InputKind, Reading]:
    if not next(source.chunks(), b""):
        raise UnreadableError("it is empty.")
    if source.is_xml():
        return "junit", reading.read_junit([source.chunks()], keep=keep)
    return "log", reading.read_log(source.chunks, conclusion, keep=keep)


def _named(kind: InputKind, found: Reading, name: str) -> Input:
    findings = tuple(replace(each, source=name) for each in found.findings)
    return Input(kind, name, "read", replace(found, findings=findings))
