"""`bun test`, which prints a test's error above its verdict."""

from collections.abc import Iterator

from flaketriage.extract import search, stacks
from flaketriage.extract.cursor import Cursor, Line
from flaketriage.extract.failure import Failure, Standing, named, of_one_test
from flaketriage.extract.stacks import javascript
from flaketriage.patterns import pattern

_UNHANDLED = "# Unhandled error between tests"
TRIGGERS = ("(fail) ", " (attempt ", _UNHANDLED)

_FAILED = pattern(r"\(fail\) (.*?)(?: \(attempt \d++\))?(?: \[[\d.]++m?s\])?$")
_PASSED_AGAIN = pattern(r"\(pass\) (.*?) \(attempt \d++\)(?: \[[\d.]++m?s\])?$")
_OPENS_LIST = pattern(r"\d++ tests? failed:$")
_FILE = pattern(r"\(fail\) \S+\.[cm]?[jt]sx?$")
_RULE = "-" * 31  # above and below an unhandled error
_EARLIER_END = pattern(rf"\((?:pass|fail|skip|todo)\) |{_RULE}$")
_REMARK = "^ this test "
_LONGEST_REPORT = 300  # lines


def parse(hit: Line, cursor: Cursor) -> Iterator[Failure]:
    """Read a verdict, the closing list, or an error outside the tests, such as that of a file which does not load."""
    text = hit.text[: search.LONGEST_MATCHED].rstrip()
    if text == _UNHANDLED and cursor.next_line() == _RULE:
        cursor.claim(1)
        report = [_as_v8_has_it(line) for line in cursor.section(_EARLIER_END.match, limit=_LONGEST_REPORT)]
        failure = javascript.thrown(report) or stacks.plain(report)
        yield failure.placed(hit.number + 2, phase="step").under(text)
    elif failed := _FAILED.match(text):
        if _OPENS_LIST.match(cursor.line(hit.number - 1)):
            yield from _listed(hit, cursor)
        else:
            verdict = named(failed[1], hit.number, text, Standing.FAILED)
            yield from _with_remark(verdict, cursor) or _errors_above(hit, failed[1], cursor) or [verdict]
    elif passed := _PASSED_AGAIN.match(text):  # with no error above it, these words may be part of a test's name
        yield from (each._replace(standing=Standing.RETRIED) for each in _errors_above(hit, passed[1], cursor))


def _listed(hit: Line, cursor: Cursor) -> Iterator[Failure]:
    """Yield the tests of the closing list. A file is there for an unhandled error, which has its own report."""
    lines = [hit.text, *cursor.section(lambda line: not line.startswith("(fail) "))]
    for at, failed in search.matches(_FAILED, lines):
        if not _FILE.match(failed[0]):
            yield named(failed[1], hit.number + at, failed[0])


def _with_remark(verdict: Failure, cursor: Cursor) -> list[Failure]:
    """Return the verdict with the reason that Bun gives under it, for a test that threw nothing."""
    under = cursor.next_line().strip()
    if not under.startswith(_REMARK):
        return []
    failure = verdict._replace(message=under.removeprefix("^ "))
    if "timed out" in under:
        return [failure.as_time_limit()]
    return [failure._replace(personal=True)]


def _errors_above(hit: Line, test: str, cursor: Cursor) -> list[Failure]:
    """Return the last error, and the one before it if the last may be a hook's. A logged error looks the same."""
    before = cursor.behind(hit.number, _LONGEST_REPORT)
    start = search.last(before, _EARLIER_END.match) or 0
    report = [_as_v8_has_it(line) for line in before[start:]]
    last = javascript.thrown(report)
    if last is None:
        return []
    errors = [last]
    if not last.assertion and (earlier := javascript.thrown(report[: last.line])):
        errors = [earlier, last]
    return [each.placed(hit.number - len(report), test).under(hit.text) for each in of_one_test(errors)]


def _as_v8_has_it(line: str) -> str:
    if line.startswith("error: "):
        return line.replace("error", "Error", 1)
    return line
