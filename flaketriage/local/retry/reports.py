"""The JUnit files that the attempts write."""

import glob
import shutil
from collections import Counter
from collections.abc import Iterable, Sequence
from pathlib import Path
from xml.etree.ElementTree import Element, ParseError, iterparse

from flaketriage.errors import UnreadableError
from flaketriage.local.output import lines_of
from flaketriage.local.retry.results import Ending, Results, Tally
from flaketriage.model import testids
from flaketriage.patterns import pattern

USUAL_REPORT = "junit.xml"  # jest-junit writes this without being asked on the command line
RETRY_ENDING = pattern(r"\.retry-\d++\.xml$")

_ANNOUNCED = pattern(r"-++ generated xml file: (.+\.xml) -++$|JUNIT report written to (.+\.xml)$")
_OPENING = 4096  # bytes, within which a JUnit file names its root


def written_since(globs: Iterable[str], moment: float) -> list[Path]:
    """Return the files that fit these globs and that an attempt which began then has written."""
    fitting = {Path(name).resolve() for each in globs for name in glob.glob(each, recursive=True)}  # noqa: PTH207
    return sorted(path for path in fitting if _is_fresh(path, moment))


def _is_fresh(path: Path, moment: float) -> bool:
    return path.is_file() and path.stat().st_mtime >= moment and not RETRY_ENDING.search(path.name)


def unasked_for(command: Sequence[str], output: Path, moment: float) -> list[Path]:
    """Return the reports that `--junit` need not name: the command or its output does, or they have the usual name."""
    names = {USUAL_REPORT, *(word.rpartition("=")[2] for word in command if word.endswith(".xml"))}
    for line in lines_of(output):
        if announced := _ANNOUNCED.match(line):
            names.add(announced[1] or announced[2])
    return [path for path in written_since(map(glob.escape, names), moment) if _is_junit(path)]


def _is_junit(path: Path) -> bool:
    with path.open("rb") as file:
        return b"<testsuite" in file.read(_OPENING)


class FirstReports:
    """The first attempt's reports, which a retry would overwrite with those of a few tests, or of no failure."""

    def __init__(self, paths: Iterable[Path], scratch: Path) -> None:
        self._copies = {path: scratch / f"report-{number}.xml" for number, path in enumerate(set(paths))}
        for path, copy in self._copies.items():
            shutil.copy2(path, copy)

    def restore(self, retry: int, moment: float) -> None:
        """Put them back, and keep beside each what the retry that began then wrote in its place."""
        for path, copy in self._copies.items():
            if _is_fresh(path, moment):
                path.replace(path.with_name(f"{path.stem}.retry-{retry}.xml"))
            path.parent.mkdir(parents=True, exist_ok=True)
            shutil.copy2(copy, path)


def add_results(paths: Sequence[Path], watched: Iterable[str], results: Results) -> None:
    """Add the tally of these reports, and their endings on the watched tests."""
    keys = set(map(testids.key, watched))
    counts: Counter[str] = Counter()
    for path in paths:
        for case in _cases(path):
            test, result = _test_of(case), _result(case)
            counts[result] += 1
            if testids.key(test) in keys:
                results.endings.append(Ending(test, result == "passed"))
    if paths:
        results.tallies["JUnit"] = Tally(counts["passed"], counts["failed"], counts["skipped"])


def _cases(path: Path) -> Iterable[Element]:
    try:
        for _, element in iterparse(path):
            if element.tag == "testcase":
                yield element
                element.clear()
    except ParseError as error:
        raise UnreadableError(f"{path} is not well-formed XML ({error})") from None


def _test_of(case: Element) -> str:
    scope, name = case.get("classname", ""), case.get("name", "")
    if scope in name:
        return name
    return f"{scope}.{name}"


def _result(case: Element) -> str:
    parts = {part.tag for part in case}
    if parts & {"failure", "error"}:
        return "failed"
    if "skipped" in parts:
        return "skipped"
    return "passed"
