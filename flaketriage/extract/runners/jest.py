"""Jest."""

from collections.abc import Iterator, Sequence

from flaketriage.extract import search
from flaketriage.extract.cursor import Cursor, Line
from flaketriage.extract.excerpt import first_text, quoted
from flaketriage.extract.failure import LOW_COVERAGE, Failure, Standing
from flaketriage.extract.runners import js_reports, node
from flaketriage.extract.stacks import javascript
from flaketriage.patterns import pattern

_SUMMARY = "Summary of all failing tests"
TRIGGERS = ("● ", "\nFAIL ", " FAIL ", "LOGGING RETRY ERRORS", "Jest: ", "No tests found, exiting", _SUMMARY)

_OPENINGS = tuple(trigger.strip() for trigger in TRIGGERS)

SUITE_FAILED = "Test suite failed to run"

_FILE = pattern(r"\s?FAIL \s*+(?:\S++ )?(\S+\.[cm]?[jt]sx?)(?: \(.*\))?\s*+$")
_HEADER = pattern(r"\s*+● (.*\S)")
_COVERAGE = pattern(r"Jest: .*(?:not met|does not meet|Coverage data for .* was not found)")
_RETRY = pattern(r"\s*+LOGGING RETRY ERRORS\s++(.*\S)")
_ONLY_ADVICE = "Jest encountered an unexpected token"  # the error follows, a page further down
_WORKER_GAVE_UP = pattern(r"Jest worker encountered \d++ child process exceptions|Call retries were exceeded")
_NOT_TESTS = ("Console", "Deprecation Warning", "Validation Warning", "Cannot log after", "process.exit called")
_ENDS = pattern(
    r"\s*+● |\s?(?:PASS|FAIL) |Test Suites:|Summary of all|Snapshot Summary|\s?› \d|\s*+LOGGING RETRY|-{10,}\|"
)


class _Memory:
    def __init__(self) -> None:
        self.file = ""  # the latest that failed
        self.reported: set[tuple[str, str]] = set()  # titles and excerpts
        self.to_be_repeated: set[tuple[str, str]] = set()


def parse(hit: Line, cursor: Cursor) -> Iterator[Failure]:
    """Read a failed file's heading, a report, a retry, or another reason for which the run fails."""
    if not hit.text.lstrip().startswith(_OPENINGS):
        return
    memory = cursor.step.memory(_Memory)
    if file := _FILE.match(hit.text):
        memory.file = file[1]
        yield from _light_reports(cursor)
    elif hit.text.startswith(_SUMMARY):
        memory.to_be_repeated, memory.reported = memory.reported, set()
    elif retry := _RETRY.match(hit.text):
        if "RETRY" in cursor.next_line():
            cursor.claim(1)
        yield from (each._replace(standing=Standing.RETRIED) for each in _errors(retry[1], cursor))
    elif _COVERAGE.match(hit.text):
        yield Failure(message=hit.text, excerpt=hit.text, line=hit.number, phase="step", identity=LOW_COVERAGE)
    elif hit.text.startswith("No tests found, exiting with code 1"):
        yield Failure(message=hit.text, excerpt=quoted([hit.text, *cursor.peek(8)]), line=hit.number, phase="step")
    elif header := _HEADER.match(hit.text):
        yield from _report(hit, header[1], memory.file, cursor)


def _body(cursor: Cursor) -> list[str]:
    """Jest indents a report, so output that is not indented belongs to something else."""
    return cursor.section(lambda line: search.is_unindented(line) or _ENDS.match(line))


def _errors(test: str, cursor: Cursor) -> list[Failure]:
    """Claim and read the body of the report that comes next."""
    first_line, memory = cursor.position + 1, cursor.step.memory(_Memory)
    return [_counted_once(each._replace(test=test), memory) for each in js_reports.read(_body(cursor), first_line)]


def _light_reports(cursor: Cursor) -> Iterator[Failure]:
    """jest-light-runner puts a bare title above each indented error."""
    while len(opening := cursor.peek(2)) == 2:
        title, error = opening
        if not search.is_unindented(title) or _ENDS.match(title):
            return
        if not error.startswith("    ") or not javascript.ERROR.match(error):
            return
        cursor.claim(1)
        yield from _errors(title.strip(), cursor)


def _report(hit: Line, title: str, file: str, cursor: Cursor) -> Iterator[Failure]:
    if title.lstrip().startswith(_NOT_TESTS):
        _body(cursor)
    elif title == SUITE_FAILED:
        yield from _failed_suite(hit, file, cursor)
    elif _is_report(hit, file, cursor):
        yield from (each.under(hit.text) for each in _errors(title, cursor))


def _counted_once(failure: Failure, memory: _Memory) -> Failure:
    """Mark a report that the summary of a long run prints again, so that it does not count for another test."""
    report = failure.test or "", failure.excerpt
    if report in memory.to_be_repeated:
        memory.to_be_repeated.remove(report)
        return failure._replace(is_further=True)
    memory.reported.add(report)
    return failure


def _is_report(hit: Line, file: str, cursor: Cursor) -> bool:
    """Other tools print bullets too. jest-electron prints whole reports further in, with no blank line."""
    if hit.text.startswith("  ●") and cursor.peek(1) == [""]:
        return bool(file) or javascript.has_frames(cursor.peek(60))
    return bool(file) and hit.text.startswith("    ") and javascript.has_frames(cursor.peek(60))


def _failed_suite(hit: Line, file: str, cursor: Cursor) -> Iterator[Failure]:
    body = _body(cursor)
    if not any(body) and _HEADER.match(cursor.next_line()):
        return  # the reports of its tests follow
    failure = read_suite_error(body).shifted(hit.number + 1)
    if _WORKER_GAVE_UP.match(failure.message):  # the worker printed why, before the file's heading
        before = cursor.behind(hit.number - 1, node.LONGEST_LAST_WORDS)
        if uncaught := node.last_words(before, stop=hit.number - 1):
            failure = uncaught.under(failure.message)
    yield failure._replace(test=file or None, phase="collect")


def read_suite_error(body: Sequence[str]) -> Failure:
    """Read why a test file could not run, as both the log and the XML tell it."""
    if search.text_at(body, first_text(body)) == _ONLY_ADVICE and (failure := javascript.thrown(body)):
        return failure
    return js_reports.interpreted(javascript.parse(body))
