"""Jest and Vitest, which select tests by a pattern over their titles."""

from functools import partial
from pathlib import Path

import msgspec

from flaketriage.local.retry.narrowing.retry import Retry, Wanted
from flaketriage.local.retry.results import Ending
from flaketriage.patterns import escaped, pattern

TESTS_FAILED = 1

_FILTERS = ("--", "-t", "--testNamePattern", "--test-name-pattern", "--shard")
_JEST_FAILED_FILE = pattern(r"\s?FAIL \s*+(?:\S++ )?(?:\./)?([^\s-]\S*\.[cm]?[jt]sx?)(?: \(.*\))?$")
_JEST_STOPPED = pattern(r"Test Suites: .* \d++ of \d++ total")
_VITEST_COUNT = pattern(r"\s*+(?:Test Files|Tests)\s++(.*) \((\d++)\)$")
_NUMBER = pattern(r"\d++")


class _JestTest(msgspec.Struct, rename="camel"):
    ancestor_titles: list[str]
    title: str
    status: str


class _JestFile(msgspec.Struct, rename="camel"):
    assertion_results: list[_JestTest]


class _JestRun(msgspec.Struct, rename="camel"):
    test_results: list[_JestFile]


def narrowed_jest(wanted: Wanted) -> Retry | None:
    """Select the failed titles in the failed files. Jest's output does not name a pass in full, but its JSON does."""
    in_the_way = (*_FILTERS, "-b", "--bail", "--json", "--outputFile", "--runTestsByPath", "--findRelatedTests")
    if not _has_finished(wanted) or wanted.has_option(*in_the_way):
        return None
    if any(map(_JEST_STOPPED.match, wanted.first.lines())):
        return None
    files = {found[1] for found in map(_JEST_FAILED_FILE.match, wanted.first.lines()) if found}
    titles = [test.replace(" › ", " ") for test in wanted.tests]
    report = wanted.scratch / "jest.json"
    # A gate that the first attempt has passed would fail a part of the tests.
    options = ["--coverage=false", "--json", f"--outputFile={report}", f"--testNamePattern=^(?:{_any_of(titles)})$"]
    command = [*wanted.command, *options, *map(escaped, sorted(files))]
    return Retry(command, read_endings=partial(_jest_endings, report))


def _jest_endings(report: Path) -> list[Ending]:
    if not report.exists():
        return []
    endings = []
    for file in msgspec.json.decode(report.read_bytes(), type=_JestRun).test_results:
        for test in file.assertion_results:
            endings.append(Ending(" › ".join([*test.ancestor_titles, test.title]), test.status == "passed"))
    return endings


def narrowed_vitest(wanted: Wanted) -> Retry | None:
    """Select the failed titles in the failed files. An id is `file > suite > title`."""
    if not _has_finished(wanted) or wanted.has_option(*_FILTERS, "--bail") or _vitest_stopped(wanted):
        return None
    files, titles = set(), []
    for test in wanted.tests:
        file, *names = test.split(" > ")
        if not names or file.startswith("-"):
            return None
        files.add(file)
        titles.append(" ".join(names))
    # Versions differ in what stands before a title, and between its parts.
    selected = _any_of(titles).replace(" ", "(?: >)? ")
    options = ["--reporter=verbose", f"--testNamePattern=(?:^| )(?:{selected})$"]
    return Retry([*wanted.command, *options, *sorted(files)])


def _vitest_stopped(wanted: Wanted) -> bool:
    """With `bail` in its config, fewer files and tests end than it counts in brackets."""
    for found in map(_VITEST_COUNT.match, wanted.first.lines()):
        if found and sum(map(int, _NUMBER.findall(found[1]))) < int(found[2]):
            return True
    return False


def _has_finished(wanted: Wanted) -> bool:
    return wanted.first.status == TESTS_FAILED and "Jest and Vitest" in wanted.first.results.tallies


def _any_of(titles: list[str]) -> str:
    return "|".join(map(escaped, titles))
