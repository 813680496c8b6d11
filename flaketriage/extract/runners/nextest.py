"""cargo-nextest."""

from collections.abc import Iterator

from flaketriage.extract import stacks
from flaketriage.extract.cursor import Cursor, Line
from flaketriage.extract.failure import Failure, Standing, named
from flaketriage.extract.stacks import rust
from flaketriage.model import testids
from flaketriage.patterns import pattern

_OUTCOMES = ("FAIL", "TIMEOUT", "TMT", "ABORT", "SEGV", "ABRT", "SIGBUS", "SIGILL", "SIGKILL", "SIGFPE", "SIGTRAP")
TRIGGERS = (*(f"{outcome} [" for outcome in _OUTCOMES), "  FLAKY ", "  TRY ")

_STATUS = pattern(r"\s*+(TRY \d++ )?([A-Z][A-Z+-]++)(?: \d++/\d++)? \[[ >\d.s]*+\] (?:\([^)]*+\) )?(\S++) (\S.*)")
_ENDS = pattern(r"─{8}|-{12}\s*+$|\s*+(?:Summary \[|Cancell?ing due)|error: test run failed")


def parse(hit: Line, cursor: Cursor) -> Iterator[Failure]:
    status = _STATUS.match(hit.text)
    if not status:
        return
    outcome, test = status[2], f"{status[3]}::{status[4].strip()}"
    if outcome in ("PASS", "FLAKY"):
        cursor.step.recovered.add(testids.key(test))
    if not outcome.endswith(_OUTCOMES):
        return
    lines = cursor.section(lambda line: _STATUS.match(line) or _ENDS.match(line))
    if not any(line.strip() for line in lines):
        yield named(test, hit.number, hit.text)
    elif outcome == "FAIL":
        yield (rust.parse(lines) or _returned_error(lines)).placed(hit.number + 1, test)
    else:
        yield _stopped(hit, outcome, test, lines)


def _returned_error(lines: list[str]) -> Failure:
    at = max((i for i, line in enumerate(lines) if line.lstrip().startswith(("Error: ", "note: test did"))), default=0)
    return stacks.plain(lines[at : at + 1] if at else lines).placed(at)


def _stopped(hit: Line, outcome: str, test: str, lines: list[str]) -> Failure:
    shown = "\n".join(line.strip()[:300] for line in [hit.text, *lines[-6:]] if line.strip())
    failure = Failure(hit.text.strip(), shown, hit.number, test=test, standing=Standing.FAILED, identity="")
    if outcome in ("TIMEOUT", "TMT"):
        return failure._replace(category="timeout", identity="time limit")
    return failure._replace(error="SIG" + outcome.removeprefix("SIG") if outcome != "ABORT" else None, category="crash")
