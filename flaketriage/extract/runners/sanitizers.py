"""AddressSanitizer, LeakSanitizer, MemorySanitizer, ThreadSanitizer and UndefinedBehaviorSanitizer."""

from collections.abc import Iterator

from flaketriage.extract import search
from flaketriage.extract.cursor import Cursor, Line, progress
from flaketriage.extract.failure import Failure, Standing
from flaketriage.extract.stacks import native

TRIGGERS = ("Sanitizer: ", ": runtime error: ")

_LONGEST_REPORT = 600  # lines
_WITHOUT_SUMMARY = 60  # lines that are read of a report whose end is not in sight


def parse(hit: Line, cursor: Cursor) -> Iterator[Failure]:
    """Read a report, and name the test that was running."""
    if native.report_heading(hit.text):
        lines, standing = _up_to_summary(cursor.peek(_LONGEST_REPORT)), Standing.CRASH
    else:  # by default, a program runs on after undefined behaviour
        lines, standing = cursor.peek(6), Standing.LOOSE
        lines = lines[: search.end(lines, lambda line: not line.startswith(" "))]
    if failure := native.sanitizer([hit.text, *lines]):
        cursor.claim(len(lines))
        state = progress.at_end_of(cursor.behind(hit.number, progress.LOOK_BACK))
        yield failure.placed(hit.number, state.test, state.phase, standing)


def _up_to_summary(lines: list[str]) -> list[str]:
    summary = search.first(lines, search.starting("SUMMARY: "))
    if summary is None:
        return lines[:_WITHOUT_SUMMARY]
    return lines[: summary + 1]
