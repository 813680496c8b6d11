"""`node --test` with the spec reporter, whose TAP `tap.py` reads; and the error that ends any Node.js process."""

import re
from collections.abc import Iterator

from flaketriage.extract import search
from flaketriage.extract.cursor import Cursor, Line
from flaketriage.extract.cursor.backlog import Backlog
from flaketriage.extract.failure import Failure, Standing, of_one_test
from flaketriage.extract.runners import js_reports, tallies
from flaketriage.extract.stacks import javascript
from flaketriage.extract.stacks.frames import relative
from flaketriage.patterns import pattern

_LIST = "✖ failing tests:"
_SIGNS_OFF = "Node.js v"  # after an uncaught error
TRIGGERS = (_LIST, _SIGNS_OFF)

FILE_FAILED = "test failed"  # all that it says of a file whose process ended badly
LONGEST_LAST_WORDS = 80  # lines
_LOOK_BACK = 5000  # lines above the list, among which verdicts are counted

_TITLE = pattern(r"(?P<mark>[✖⚠﹣]) (?P<test>.*?)(?: \([\d.]++m?s\)(?P<remark> # (?!.*\dm?s\)$).*)?)?$")
_SKIPPED = "﹣"  # a test that throws after it has skipped itself fails the run in some versions
_COUNT = pattern(r"[ℹ#] (?:fail|cancelled) (\d{1,9})$")
_COUNTS = 10  # lines from the first of them to the list


class _Memory:
    def __init__(self) -> None:
        self.uncaught: dict[str, Failure] = {}  # by the test file whose process it ended
        self.backlog = Backlog(_LOOK_BACK)


def parse(hit: Line, cursor: Cursor) -> Iterator[Failure]:
    """Read the closing list of failures, or an uncaught error."""
    memory = cursor.step.memory(_Memory)
    if hit.text.startswith(_LIST):
        run = memory.backlog.take(cursor, hit.number)
        yield from _listed(cursor, memory)
        if tally := read_tally(run[-_COUNTS:], hit.number):
            yield tally._replace(failed_tests=min(tally.failed_tests, _count_own_failures(run)))
    elif uncaught := last_words([*cursor.behind(hit.number, LONGEST_LAST_WORDS), hit.text], stop=hit.number + 1):
        if verdict := _TITLE.match(cursor.next_line()[: search.LONGEST_MATCHED]):
            memory.uncaught[verdict["test"]] = uncaught
        yield uncaught._replace(phase="step", standing=Standing.LOOSE)


def read_tally(lines: list[str], line: int) -> Failure | None:
    """Return how many tests failed or were cancelled, along with each test that they are subtests of."""
    counts = [found for _, found in search.matches(_COUNT, lines)]
    if count := sum(int(found[1]) for found in counts):
        return tallies.of(count, line, "\n".join(found[0] for found in counts))
    return None


def _listed(cursor: Cursor, memory: _Memory) -> Iterator[Failure]:
    while title := _next_title(cursor):
        test = relative(title["test"])  # a file is named by its whole path
        standing = Standing.ALLOWED if _is_todo(title) else Standing.FAILED
        for failure in of_one_test(_report(cursor)):
            if failure.message == FILE_FAILED:
                failure = memory.uncaught.get(title["test"], failure)
            yield failure._replace(test=test, standing=standing)


def _is_todo(title: re.Match[str]) -> bool:
    """Tell whether a test is listed though it fails nothing. Its remark is `TODO`, or the reason that it gave."""
    return bool(title["remark"]) and title["mark"] != _SKIPPED


def _count_own_failures(run: list[str]) -> int:
    """Count the verdicts of failed tests that have no subtests, since only those are sure to be listed."""
    lines = [line.lstrip() for line in run]
    parents = {line.removeprefix("▶ ") for line in lines if line.startswith("▶ ")}
    failed = [found["test"] for _, found in search.matches(_TITLE, lines) if not found["remark"]]
    return sum(test not in parents for test in failed)


def last_words(lines: list[str], stop: int) -> Failure | None:
    """Return the error that ended a process, if that is what these lines end with. `stop` is the next one's number."""
    if not any(line.startswith(_SIGNS_OFF) for line in lines[-2:]):
        return None
    if failure := javascript.thrown(lines):
        return failure.shifted(stop - len(lines))
    return None


def _next_title(cursor: Cursor) -> re.Match[str] | None:
    """Claim the lines up to the next report's body."""
    cursor.section(lambda line: line.strip() and not line.startswith("test at "), limit=5)
    if title := _TITLE.match(cursor.next_line()[: search.LONGEST_MATCHED]):
        cursor.claim(1)
        return title
    return None


def _report(cursor: Cursor) -> Iterator[Failure]:
    first_line = cursor.position + 1
    for failure in javascript.parse_all(cursor.section(search.is_unindented)):
        yield js_reports.interpreted(failure._replace(message=failure.message.strip("'"))).shifted(first_line)
