"""Jest."""

from collections.abc import Iterator
from dataclasses import dataclass

from flaketriage.extract.cursor import Cursor, Line
from flaketriage.extract.failure import Failure, Standing
from flaketriage.extract.stacks import javascript
from flaketriage.patterns import pattern

TRIGGERS = ("● ", "FAIL ", "LOGGING RETRY ERRORS", "coverage threshold for")

_FILE = pattern(r"\s?FAIL \s*+(?:\S++ )?(\S+\.[cm]?[jt]sx?)(?: \(.*\))?\s*+$")
_HEADER = pattern(r"(\s*+)● (.*\S)")
_RETRY = pattern(r"\s*+LOGGING RETRY ERRORS\s++(.*\S)")
_NOT_TESTS = ("Console", "Deprecation Warning", "Validation Warning", "Cannot log after", "process.exit called")
_ENDS = pattern(
    r"\s*+● |\s?(?:PASS|FAIL) |Test Suites:|Summary of all|Snapshot Summary|\s?› \d|\s*+LOGGING RETRY|-{10,}\|"
)


@dataclass
class _Memory:
    file: str = ""


def parse(hit: Line, cursor: Cursor) -> Iterator[Failure]:
    memory = cursor.step.memory(_Memory)
    if file := _FILE.match(hit.text):
        memory.file = file[1]
        yield from _light_reports(cursor)
    elif retry := _RETRY.match(hit.text):
        cursor.claim("RETRY" in cursor.next_line())
        first_line = cursor.position + 1
        yield javascript.parse(_body(cursor)).placed(first_line, retry[1], standing=Standing.RETRIED)
    elif hit.text.startswith("Jest: ") and "not met" in hit.text:
        yield Failure(hit.text, hit.text, hit.number, phase="step", identity="coverage too low")
    elif header := _HEADER.match(hit.text):
        yield from _report(hit, header[2], memory.file, cursor)


def _body(cursor: Cursor) -> list[str]:
    """Jest indents a report, so output that is not indented belongs to something else."""
    return cursor.section(lambda line: line[:1].strip() or _ENDS.match(line))


def _light_reports(cursor: Cursor) -> Iterator[Failure]:
    """jest-light-runner puts a bare title above each indented error."""
    while len(opening := cursor.peek(2)) == 2 and opening[0][:1].strip() and not _ENDS.match(opening[0]):
        if not opening[1].startswith("    ") or not javascript.ERROR.match(opening[1]):
            return
        cursor.claim(1)
        first_line = cursor.position + 1
        yield javascript.parse(_body(cursor)).placed(first_line, opening[0].strip())


def _report(hit: Line, title: str, file: str, cursor: Cursor) -> Iterator[Failure]:
    if title.startswith(_NOT_TESTS):
        _body(cursor)
    elif title == "Test suite failed to run":
        yield javascript.parse(_body(cursor)).placed(hit.number + 1, file or None, "collect")
    elif hit.text.startswith("  ●") and cursor.peek(1) == [""] and (file or javascript.has_frames(cursor.peek(60))):
        yield javascript.parse(_body(cursor)).placed(hit.number + 1, title).under(hit.text)
