"""pytest's reports of failures and errors, in every traceback style."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import islice, pairwise, takewhile
from typing import NamedTuple

from flaketriage.extract import search, stacks
from flaketriage.extract.cursor import Cursor, Line, progress
from flaketriage.extract.excerpt import LONGEST_MESSAGE, first_text
from flaketriage.extract.failure import Failure, Standing, of_one_test
from flaketriage.extract.stacks import python, python_child, python_doctest
from flaketriage.model.findings import Phase
from flaketriage.patterns import pattern

_EXIT = "! _pytest.outcomes.Exit: "
TRIGGERS = (
    _EXIT,
    "= FAILURES =",
    "= ERRORS =",
    "= XFAILURES =",
    "PASSES =",
    "= warnings summary =",
    "_ test",
    "_ Test",
    "_ ERROR ",
    "INTERNALERROR> ",
    "while loading conftest",
)
WORKER_DIED = "crashed while running"  # as pytest-xdist reports a test whose worker is gone

_BANNER = pattern(r"=++ (.*) =++\s*+$")
_OWN_BANNER = pattern(r"FAILURES|ERRORS|PASSES|summary|slowest|coverage|Statistics|starts|passed|failed")
# The longer a title, the fewer underscores are around it. Before version 4 there can be none.
_HEADER = pattern(
    r"(?:_++ (?!_ )(?=.* _++\s*+$)| (?=.{76})(?=ERROR (?:at|collecting) |[\w.]*[Tt]est[\w.]*+(?:\[|\s*+_?$)))"
    r"(\s*+\S++(?:\s++(?!_++\s*+$)\S++)*+)(?:\s++_++)?\s*+$"
)
_INTERNAL = "INTERNALERROR>"
_ERROR_HEADER = pattern(r"ERROR (?:at (?P<phase>setup|teardown|call) of|collecting) (?P<title>.*)")
_PARAMETERS = pattern(r"\[| \(")  # a test's, or a subtest's
_CAPTURED = pattern(r"-++ Captured (?P<stream>\w++)(?: (?P<phase>setup|call|teardown))?")
_FOOTER = pattern(r"-++ (?:generated (?:xml|html)|Generated html|coverage:|benchmark|snapshot report)|-- Docs: ")
_TEST_OF_DEAD_WORKER = pattern(rf"(?:worker|Worker|Slave) '\w++' {WORKER_DIED} ['\"](.*)['\"]")
_LOGGED_ERROR = pattern(r"(?:ERROR|CRITICAL)\b[:\s]++(?:\S+:\d++ )?(.*)")
_PHASES: dict[str | None, Phase] = {"setup": "setup", "call": "call", "teardown": "teardown", None: "collect"}
_NO_FIXTURE = pattern(r"fixture '\w++' not found$")
_NARROWEST_HEADER = 60  # characters; pytest fills the terminal's width, and a test's own rules seldom do
_MOST_RELATED = 3
_OPENS_AN_END = frozenset(" =_-!0123456789")


def parse(hit: Line, cursor: Cursor) -> Iterator[Failure]:
    """Read a section of reports, a report by itself, or an error outside the tests."""
    if _INTERNAL in hit.text:
        yield from _internal_error(hit, cursor)
    elif hit.text.startswith("!") and _EXIT in hit.text:  # a test or a fixture called `pytest.exit`
        reason = hit.text.partition(_EXIT)[2].rstrip("! ")
        yield Failure(reason[:LONGEST_MESSAGE], hit.text[:LONGEST_MESSAGE], hit.number, error="Exit", phase="step")
    elif banner := _BANNER.match(hit.text):
        if banner[1] in ("FAILURES", "ERRORS"):
            yield from _reports(cursor)
        else:  # tracebacks there were expected, or failed nothing
            cursor.section(_End(stop_at_header=False).is_at)
    elif header := _HEADER.match(hit.text):  # pasted without its banner, or cut off from it
        if header[1].startswith(("test", "Test", "ERROR ")) and _traceback_follows(cursor):
            yield from _report(header, cursor)
    elif "while loading conftest '" in hit.text:
        lines = cursor.section(_End().is_at, limit=200)
        if failure := python.parse(lines):
            yield failure.placed(hit.number + 1, phase="collect")


def _internal_error(hit: Line, cursor: Cursor) -> Iterator[Failure]:
    """A hook or a plugin raised. The first line may come after the progress so far."""
    marked = [hit.text, *cursor.section(lambda line: not line.startswith(_INTERNAL))]
    if failure := python.parse([line.partition(_INTERNAL)[2].removeprefix(" ") for line in marked]):
        yield failure._replace(test_file="").placed(hit.number, phase="step").under(_INTERNAL)


def _traceback_follows(cursor: Cursor) -> bool:
    opening = takewhile(lambda line: not _HEADER.match(line), islice(cursor.ahead(), 400))
    return python.parse(list(opening)) is not None


class _End:
    """Finds the end of a report, and is not fooled by a whole pytest run in its captured output."""

    def __init__(self, *, stop_at_header: bool = True) -> None:
        self.stop_at_header = stop_at_header
        self.captured = False
        self.nested = 0  # pytest runs that have begun in the captured output and not ended

    def is_at(self, line: str) -> bool:
        """Tell whether the report is over at this line. It must be shown each in turn."""
        if not line or (first := line[0]) not in _OPENS_AN_END:  # most lines, and this runs on each
            return False
        if first == " ":
            if len(line) <= _NARROWEST_HEADER or line[1] == " ":
                return False
            first = "_"  # perhaps a header with no room for underscores
        if self.captured and first == "=" and " test session starts " in line:
            self.nested += 1
        elif self.nested:
            if progress.is_tally(line) or " no tests ran " in line:
                self.nested -= 1
        elif first == "-":
            self.captured |= bool(_CAPTURED.match(line))
            return bool(_FOOTER.match(line))
        elif first == "!" and _EXIT in line:
            return True
        elif first == "_":
            return self.stop_at_header and self._is_header(line)
        else:
            return self._is_banner(line) or progress.is_tally(line)
        return False

    def _is_header(self, line: str) -> bool:
        return bool(_HEADER.match(line)) and (len(line) >= _NARROWEST_HEADER or not self.captured)

    def _is_banner(self, line: str) -> bool:
        """A test can print banners of its own."""
        if line == "===Flaky Test Report===":
            return True
        return bool(_BANNER.match(line) and (not self.captured or _OWN_BANNER.search(line)))


def _reports(cursor: Cursor) -> Iterator[Failure]:
    cursor.section(_End().is_at)  # `--tb=line` has no headers, and leaves it to the summary
    while header := _HEADER.match(cursor.next_line()):
        cursor.claim(1)
        yield from _report(header, cursor)


class _Captured(NamedTuple):
    stream: str
    error: Failure


def _report(header: re.Match[str], cursor: Cursor) -> Iterator[Failure]:
    """One test's failure, and the last few errors in its captured output."""
    first_line = cursor.position + 1
    lines = cursor.section(_End().is_at)
    headings = [index for index in search.all_holding("- Captured ", lines) if _CAPTURED.match(lines[index])]
    failures = _read_repeated_body(tuple(lines[: min(headings, default=len(lines))]))
    test, phase = _test_and_phase(header[1])
    if only_counts_subtests(failures[0].message):
        yield failures[0].placed(first_line, test, standing=Standing.PARENT)
        return
    if died := _TEST_OF_DEAD_WORKER.search(failures[0].message):
        test = died[1]
    captured = list(_captured(lines, headings, first_line, test))
    blamed = set()
    for each in of_one_test(failures):
        failure = _with_child_blamed(each.placed(first_line, test, phase), captured)
        blamed.add(failure.line)
        yield failure.under(header[0])
    yield from [each.error for each in captured if each.error.line not in blamed][-_MOST_RELATED:]


def _with_child_blamed(failure: Failure, captured: list[_Captured]) -> Failure:
    if not python_child.awaits_child(failure):
        return failure
    in_stderr = [each.error for each in captured if each.stream == "stderr"]
    if tracebacks := [each for each in in_stderr if each.error and each.phase == failure.phase]:
        return python_child.blame_child(failure, tracebacks)
    if process := python_child.awaited_process(failure):  # it may have printed straight to the log
        return failure._replace(process=process)
    return failure


def _captured(lines: Sequence[str], headings: list[int], first_line: int, test: str) -> Iterator[_Captured]:
    for start, stop in pairwise([*headings, len(lines)]):
        heading = _CAPTURED.match(lines[start])
        assert heading
        phase = _PHASES[heading["phase"] or "call"]
        for error in _errors(lines[start:stop]):
            yield _Captured(heading["stream"], error.placed(first_line + start, test, phase, Standing.RELATED))


def _errors(output: Sequence[str]) -> list[Failure]:
    """The tracebacks in captured output, or else the first error that was logged."""
    if tracebacks := python.all_in(output):
        return tracebacks
    for index, line in enumerate(output):
        logged = line.startswith(("ERROR", "CRITICAL")) and _LOGGED_ERROR.match(line)
        if logged and logged[1]:
            return [Failure(message=logged[1], excerpt=logged[0][:LONGEST_MESSAGE], line=index)]
    return []


@lru_cache(maxsize=8)
def _read_repeated_body(body: tuple[str, ...]) -> Sequence[Failure]:
    """A broken fixture gives the same report for each of its tests."""
    return read_body(body)


def read_body(body: Sequence[str]) -> list[Failure]:
    """Read one report without its header and captured output, as both the log and the XML hold it."""
    if example := python_doctest.parse(body):
        return [example]
    if raised := python.parse_all(body):
        return list(map(_with_missing_fixture_shared, raised))
    at = search.first(body, search.holding(WORKER_DIED), stop=5)
    if at is not None:
        died = Failure(message=body[at], excerpt=body[at], line=at, category="crash", lacks_report=True)
        return [died._replace(identity=WORKER_DIED, shared=True)]
    start = first_text(body)
    if start + 1 < len(body) and body[start].startswith("[gw"):  # pytest-xdist first describes the worker
        start += 1
    return [stacks.plain(body[start:]).shifted(start)]


def _with_missing_fixture_shared(failure: Failure) -> Failure:
    """A fixture that does not exist is one cause, whichever test asks for it."""
    if failure.error is None and _NO_FIXTURE.match(failure.message):
        return failure._replace(frame=None, shared=True)
    return failure


def only_counts_subtests(message: str) -> bool:
    """Tell whether a test failed with no more than its subtests, which have reports of their own."""
    return message.startswith("contains ") and "failed subtest" in message


def _test_and_phase(title: str) -> tuple[str, Phase]:
    phase: Phase = "call"
    if error := _ERROR_HEADER.match(title):
        title, phase = error["title"], _PHASES[error["phase"]]
    if title.startswith("[doctest] "):
        return title.removeprefix("[doctest] "), phase
    name = _PARAMETERS.split(title)[0]
    if phase == "collect" or "/" in name:
        return title, phase
    return name.replace(".", "::") + title[len(name) :], phase
