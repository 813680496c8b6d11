"""Jest."""

from collections.abc import Iterator
from dataclasses import dataclass

from flaketriage.extract import search
from flaketriage.extract.cursor import Cursor, Line
from flaketriage.extract.failure import LOW_COVERAGE, Failure, Standing
from flaketriage.extract.stacks import javascript
from flaketriage.patterns import pattern

TRIGGERS = ("● ", "FAIL ", "LOGGING RETRY ERRORS", "coverage threshold for")

_FILE = pattern(r"\s?FAIL \s*+(?:\S++ )?(\S+\.[cm]?[jt]sx?)(?: \(.*\))?\s*+$")
_HEADER = pattern(r"\s*+● (.*\S)")
_RETRY = pattern(r"\s*+LOGGING RETRY ERRORS\s++(.*\S)")
_NOT_TESTS = ("Console", "Deprecation Warning", "Validation Warning", "Cannot log after", "process.exit called")
_ENDS = pattern(
    r"\s*+● |\s?(?:PASS|FAIL) |Test Suites:|Summary of all|Snapshot Summary|\s?› \d|\s*+LOGGING RETRY|-{10,}\|"
)


@dataclass
class _Memory:
    file: str = ""  # the latest that failed


def parse(hit: Line, cursor: Cursor) -> Iterator[Failure]:
    """Read a failed file's heading, a report, a retry, or a coverage threshold that was not met."""
    memory = cursor.step.memory(_Memory)
    if file := _FILE.match(hit.text):
        memory.file = file[1]
        yield from _light_reports(cursor)
    elif retry := _RETRY.match(hit.text):
        if "RETRY" in cursor.next_line():
            cursor.claim(1)
        yield _error(cursor)._replace(test=retry[1], standing=Standing.RETRIED)
    elif hit.text.startswith("Jest: ") and "not met" in hit.text:
        yield Failure(message=hit.text, excerpt=hit.text, line=hit.number, phase="step", identity=LOW_COVERAGE)
    elif header := _HEADER.match(hit.text):
        yield from _report(hit, header[1], memory.file, cursor)


def _body(cursor: Cursor) -> list[str]:
    """Jest indents a report, so output that is not indented belongs to something else."""
    return cursor.section(lambda line: search.is_unindented(line) or _ENDS.match(line))


def _error(cursor: Cursor) -> Failure:
    """Claim and read the body of the report that comes next."""
    first_line = cursor.position + 1
    return javascript.parse(_body(cursor)).shifted(first_line)


def _light_reports(cursor: Cursor) -> Iterator[Failure]:
    """jest-light-runner puts a bare title above each indented error."""
    while len(opening := cursor.peek(2)) == 2:
        title, error = opening
        if not search.is_unindented(title) or _ENDS.match(title):
            return
        if not error.startswith("    ") or not javascript.ERROR.match(error):
            return
        cursor.claim(1)
        yield _error(cursor)._replace(test=title.strip())


def _report(hit: Line, title: str, file: str, cursor: Cursor) -> Iterator[Failure]:
    if title.startswith(_NOT_TESTS):
        _body(cursor)
    elif title == "Test suite failed to run":
        yield _error(cursor)._replace(test=file or None, phase="collect")
    elif hit.text.startswith("  ●") and cursor.peek(1) == [""] and (file or javascript.has_frames(cursor.peek(60))):
        yield _error(cursor)._replace(test=title).under(hit.text)
