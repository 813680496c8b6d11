"""cargo-nextest."""

from collections.abc import Iterator

from flaketriage.extract.cursor import Cursor, Line
from flaketriage.extract.excerpt import quoted
from flaketriage.extract.failure import Failure, named, recovered
from flaketriage.extract.runners import cargo
from flaketriage.patterns import pattern

_TIMED_OUT = ("TIMEOUT", "TMT")
_OUTCOMES = ("FAIL", *_TIMED_OUT, "ABORT", "SEGV", "ABRT", "SIGBUS", "SIGILL", "SIGKILL", "SIGFPE", "SIGTRAP")
TRIGGERS = (*(f"{outcome} [" for outcome in _OUTCOMES), "  FLAKY ", "  TRY ")

_STATUS = pattern(
    r"\s*+(?:TRY \d++ )?(?P<outcome>[A-Z][A-Z+-]++)(?: \d++/\d++)? \[[ >\d.s]*+\] (?:\([^)]*+\) )?"
    r"(?P<binary>\S++) (?P<name>\S.*)"
)
_ENDS = pattern(r"─{8}|-{12}\s*+$|\s*+(?:Summary \[|Cancell?ing due)|error: test run failed")


def parse(hit: Line, cursor: Cursor) -> Iterator[Failure]:
    """Read a test's status line, and the output under it."""
    status = _STATUS.match(hit.text)
    if not status:
        return
    outcome, test = status["outcome"], f"{status['binary']}::{status['name'].strip()}"
    if outcome in ("PASS", "FLAKY"):
        yield recovered(test, hit.number)
    if not outcome.endswith(_OUTCOMES):
        return
    lines = cursor.section(lambda line: _STATUS.match(line) or _ENDS.match(line))
    if not any(line.strip() for line in lines):
        yield named(test, hit.number, hit.text)
    elif outcome == "FAIL":
        yield from (each.placed(hit.number + 1, test) for each in cargo.read_output(lines, test))
    else:
        yield _stopped(hit, outcome, test, lines)


def _stopped(hit: Line, outcome: str, test: str, lines: list[str]) -> Failure:
    shown = quoted(line.strip() for line in [hit.text, *lines[-6:]] if line.strip())
    failure = Failure(message=hit.text.strip(), excerpt=shown, line=hit.number, test=test)
    if outcome in _TIMED_OUT:
        return failure.as_time_limit()
    failure = failure._replace(category="crash", identity="test")
    if outcome == "ABORT":  # on Windows, which has no signals
        return failure
    return failure._replace(error="SIG" + outcome.removeprefix("SIG"))
