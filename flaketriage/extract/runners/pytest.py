"""pytest's reports of failures and errors, in every traceback style."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice, pairwise, takewhile

from flaketriage.extract import stacks
from flaketriage.extract.cursor import Cursor, Line, progress
from flaketriage.extract.excerpt import first_text
from flaketriage.extract.failure import DIED, Failure, Standing
from flaketriage.extract.runners.tracebacks import Children
from flaketriage.extract.stacks import python, python_child, python_doctest
from flaketriage.model.findings import Phase
from flaketriage.patterns import pattern

TRIGGERS = (
    "= FAILURES =",
    "= ERRORS =",
    "= XFAILURES =",
    "PASSES =",
    "= warnings summary =",
    "____ ",
    "while loading conftest",
)

_BANNER = pattern(r"=++ (.*) =++\s*+$")
_OWN_BANNER = pattern(r"FAILURES|ERRORS|PASSES|summary|slowest|coverage|Statistics|starts|passed|failed")
_HEADER = pattern(r"_++ (?!_ )(.*\S) _++\s*+$")
_ERROR_HEADER = pattern(r"ERROR (?:at (setup|teardown|call) of|collecting) (.*)")
_CAPTURED = pattern(r"-++ Captured (\w++)(?: (setup|call|teardown))?")
_FOOTER = pattern(r"-++ (?:generated (?:xml|html)|Generated html|coverage:|benchmark|snapshot report)|-- Docs: ")
_DIED = pattern(rf"(?:worker|Worker|Slave) '\w++' {DIED} ['\"](.*)['\"]")
_LOGGED_ERROR = pattern(r"(?:ERROR|CRITICAL)\b[:\s]++(?:\S+:\d++ )?(.*)")
_PROCESS = pattern(r"Process name='([^']++)'")
_PHASES: dict[str | None, Phase] = {"setup": "setup", "call": "call", "teardown": "teardown", None: "collect"}
_MOST_RELATED = 3


def parse(hit: Line, cursor: Cursor) -> Iterator[Failure]:
    if banner := _BANNER.match(hit.text):
        if banner[1] in ("FAILURES", "ERRORS"):
            yield from _reports(cursor)
        else:  # tracebacks there were expected, or failed nothing
            cursor.section(_End(stop_at_header=False))
    elif header := _HEADER.match(hit.text):  # pasted without its banner, or cut off from it
        opening = list(takewhile(lambda line: not _HEADER.match(line), islice(cursor.ahead(), 400)))
        if header[1].startswith(("test", "Test", "ERROR ")) and python.parse(opening):
            yield from _report(header, cursor)
    elif "while loading conftest '" in hit.text:
        lines = cursor.section(_End(), limit=200)
        if failure := python.parse(lines):
            yield failure.placed(hit.number + 1, phase="collect")


@dataclass
class _End:
    """Finds the end of a report, and is not fooled by a whole pytest run in its captured output."""

    stop_at_header: bool = True
    captured: bool = False
    nested: int = 0  # pytest runs that have begun in the captured output and not ended

    def __call__(self, line: str) -> bool:
        first = line[:1]
        if first not in "=_-!" and not first.isdigit():
            return False
        if self.captured and first == "=" and " test session starts " in line:
            self.nested += 1
        elif self.nested:
            if progress.TALLY.match(line[:500]) or " no tests ran " in line:
                self.nested -= 1
        elif first == "-":
            self.captured |= bool(_CAPTURED.match(line))
            return bool(_FOOTER.match(line))
        elif first == "_":
            return self.stop_at_header and _is_header(line, self.captured)
        else:
            return _is_banner(line, self.captured) or bool(progress.TALLY.match(line[:500]))
        return False


def _is_header(line: str, captured: bool) -> bool:
    return bool(_HEADER.match(line)) and (len(line) >= 60 or not captured)


def _is_banner(line: str, captured: bool) -> bool:
    """A test can print banners of its own."""
    return bool(_BANNER.match(line) and (not captured or _OWN_BANNER.search(line)))


def _reports(cursor: Cursor) -> Iterator[Failure]:
    cursor.section(_End())  # `--tb=line` has no headers, and leaves it to the summary
    while header := _HEADER.match(cursor.next_line()):
        cursor.claim(1)
        yield from _report(header, cursor)


def _report(header: re.Match[str], cursor: Cursor) -> Iterator[Failure]:
    first_line, lines = cursor.position + 1, cursor.section(_End())
    test, phase = _test_and_phase(header[1])
    parts = [index for index, line in enumerate(lines) if line[:1] == "-" and _CAPTURED.match(line)]
    failure = read_body(lines[: parts[0]] if parts else lines)
    if failure.message.startswith("contains ") and "failed subtest" in failure.message:
        return
    test = died[1] if (died := _DIED.search(failure.message)) else test
    captured = list(_captured(lines, parts, first_line, test))
    uncaptured = map(cursor.step.memory(Children).by_name.get, _PROCESS.findall(failure.excerpt))
    in_stderr = (each for stream, each in captured if stream == "stderr" and each.phase == phase and each.error)
    failure = python_child.blame_child(failure.placed(first_line, test, phase), [*filter(None, uncaptured), *in_stderr])
    yield failure.under(header[0])
    yield from [each for _, each in captured if each.line != failure.line][-_MOST_RELATED:]


def _captured(lines: Sequence[str], parts: list[int], first_line: int, test: str) -> Iterator[tuple[str, Failure]]:
    """The errors in each part of the captured output, with the name of its stream."""
    for start, stop in pairwise([*parts, len(lines)]):
        heading = _CAPTURED.match(lines[start])
        assert heading
        for error in _errors(lines[start:stop]):
            yield heading[1], error.placed(first_line + start, test, _PHASES[heading[2] or "call"], Standing.RELATED)


def read_body(body: Sequence[str]) -> Failure:
    """One report without its header and captured output, as both the log and the XML hold it."""
    if failure := python_doctest.parse(body) or python.parse(body):
        return failure
    at = next((index for index, line in enumerate(body[:5]) if DIED in line), None)
    if at is not None:
        return Failure(body[at], body[at], at, category="crash", identity=DIED, personal=True)
    start = first_text(body) + (first_text(body) < len(body) - 1 and body[first_text(body)].startswith("[gw"))
    failure = stacks.plain(body[start:])
    return failure._replace(line=start + (failure.line or 0))


def _test_and_phase(title: str) -> tuple[str, Phase]:
    phase: Phase = "call"
    if error := _ERROR_HEADER.match(title):
        title, phase = error[2], _PHASES[error[1]]
    if title.startswith("[doctest] "):
        return title.removeprefix("[doctest] "), phase
    if phase == "collect" or "/" in title.partition("[")[0]:
        return title, phase
    name, bracket, parameters = title.partition("[")
    return name.replace(".", "::") + bracket + parameters, phase


def _errors(output: Sequence[str]) -> list[Failure]:
    if tracebacks := list(python.all_in(output, python_child.MOST_TRACEBACKS)):
        return tracebacks
    logged = ((i, _LOGGED_ERROR.match(line)) for i, line in enumerate(output) if line.startswith(("ERROR", "CRITICAL")))
    return [Failure(found[1], found[0][:1000], index) for index, found in logged if found and found[1]][:1]
