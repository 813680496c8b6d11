"""`node --test`, but for its TAP, which `tap.py` reads; and the error that ends any Node.js process."""

import re
from collections.abc import Iterator, Sequence

from flaketriage.extract import search
from flaketriage.extract.cursor import Cursor, Line
from flaketriage.extract.cursor.backlog import Backlog
from flaketriage.extract.excerpt import LONGEST_MESSAGE
from flaketriage.extract.failure import Failure, Frame, Standing, line_number, of_one_test
from flaketriage.extract.runners import js_reports, tallies
from flaketriage.extract.stacks import javascript
from flaketriage.extract.stacks.frames import relative
from flaketriage.patterns import pattern

_LIST = "✖ failing tests:"
_SIGNS_OFF = "Node.js v"  # after an uncaught error
_LIST_AFTER_DOTS = "Failed tests:"
_TOO_LATE = "generated asynchronous activity after the test ended"
TRIGGERS = (_LIST, _LIST_AFTER_DOTS, _SIGNS_OFF, _TOO_LATE)

FILE_FAILED = "test failed"  # all that it says of a file whose process ended badly
LONGEST_LAST_WORDS = 80  # lines
_LOOK_BACK = 5000  # lines above the list, among which verdicts are counted

_TITLE = pattern(r"(?P<mark>[✖⚠﹣]) (?P<test>.*?)(?: \([\d.]++m?s\)(?P<remark> # (?!.*\dm?s\)$).*)?)?$")
_LATE_ERROR = pattern(rf'.*{_TOO_LATE}\. This activity created the error "(.*?)(?:" and would have caused|$)')
_VERDICT_OF_A_FILE = pattern(r"(?:✖|not ok \d++ -) .*\.[cm]?[jt]sx?(?: \(|$)")
_CANCELLED = "test did not finish before its parent and was cancelled"
_FRAME_OF_A_HOOK = "TestHook.run"
_PLACE = pattern(r"(?:file://)?(?P<file>(?:/|[A-Z]:).*\.[cm]?[jt]sx?):(?P<line>\d++)$")
_QUOTED_SOURCE = 4  # lines, with that place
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
    elif hit.text == _LIST_AFTER_DOTS and "".join(cursor.peek(2)).startswith("✖ "):
        yield from _listed(cursor, memory)
    elif uncaught := last_words([*cursor.behind(hit.number, LONGEST_LAST_WORDS), hit.text], stop=hit.number + 1):
        if verdict := _TITLE.match(cursor.next_line()[: search.LONGEST_MATCHED]):
            memory.uncaught[verdict["test"]] = uncaught
        standing = Standing.LOOSE
        if _TOO_LATE in hit.text and not search.matches(_VERDICT_OF_A_FILE, cursor.peek(2)):
            standing = Standing.FAILED  # a file gets no verdict for it if one of its tests has failed
        yield uncaught._replace(phase="step", standing=standing, is_further=True)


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
                failure = memory.uncaught.get(title["test"], failure._replace(category="unknown"))
            yield failure._replace(test=test, standing=standing).under(title[0])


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
    for at, late in search.matches(_LATE_ERROR, lines, start=len(lines) - 1):
        return javascript.parse([late[1]])._replace(excerpt=late.string[:LONGEST_MESSAGE], line=stop - len(lines) + at)
    if not any(line.startswith(_SIGNS_OFF) for line in lines[-2:]):
        return None
    if failure := javascript.thrown(lines):
        return _with_place_of_syntax(failure, lines).shifted(stop - len(lines))
    return None


def _with_place_of_syntax(failure: Failure, lines: list[str]) -> Failure:
    """A syntax error's stack is that of whichever file loaded the faulty one, whose name stands above it."""
    if failure.error != "SyntaxError":
        return failure
    at = failure.line or 0
    for _, place in search.matches(_PLACE, lines, at - _QUOTED_SOURCE, at):
        return failure._replace(frame=Frame(place["file"], line=line_number(place["line"])), shared=True)
    return failure


def _next_title(cursor: Cursor) -> re.Match[str] | None:
    """Claim the lines up to the next report's body."""
    cursor.section(lambda line: line.strip() and not line.startswith("test at "), limit=5)
    if title := _TITLE.match(cursor.next_line()[: search.LONGEST_MATCHED]):
        cursor.claim(1)
        return title
    return None


def _report(cursor: Cursor) -> Iterator[Failure]:
    first_line = cursor.position + 1
    lines = cursor.section(search.is_unindented)
    for failure in javascript.parse_all(lines):
        yield interpreted(failure._replace(message=failure.message.strip("'")), lines).shifted(first_line)


def interpreted(failure: Failure, stack: Sequence[str]) -> Failure:
    """Return a test's error for what it is. That of a hook is one cause for all the tests that it hits."""
    if failure.message == _CANCELLED:
        return failure._replace(was_cancelled=True)
    if search.all_holding(_FRAME_OF_A_HOOK, stack):
        failure = failure._replace(shared=True)
    return js_reports.interpreted(failure)
