"""Tests that had failed before a crash or a hang. Their runner would have said why only at its end."""

from flaketriage.extract import search
from flaketriage.extract.cursor import Cursor, progress
from flaketriage.extract.excerpt import quoted
from flaketriage.extract.failure import TIME_LIMIT, Failure
from flaketriage.patterns import pattern
from flaketriage.words import counted

LOOK_BACK = 2000  # lines
_MOST_SHOWN = 10  # lines

# pytest's and unittest's row of dots. One letter alone could be anything.
_DOTS = pattern(r"(?:\S+\.py (?=\S)|(?=[FE]*+\.|[FE]+(?:\s++\[|Fatal|\+)))([.sxXRFE]+)(?:\s*+$|\s++\[|Fatal|\+{3}|/)")
_VERDICT_OF_UNITTEST = pattern(r"\s*+\w++ \([\w.]++\).* \.\.\. (?:FAIL|ERROR)\s*+$")
_VERDICT_OF_MOCHA = pattern(r"(?:  )++\d++\) \S")
_SIGN_OF_MOCHA = pattern(r"\s++✔ |.*\bmocha\b")


def earlier_failures(cursor: Cursor) -> list[Failure]:
    """Return a failure that stands for the tests that the step's last run marked as failed, and never reported."""
    step = cursor.step
    if not step.was_interrupted and not any(map(_stops_a_run, step.failed)):
        return []
    lines = cursor.behind(step.end, LOOK_BACK)
    lines = lines[search.last(lines, progress.ends_a_run) or 0 :]
    first = step.end - len(lines)
    if any(each.test and not _stops_a_run(each) and (each.line or 0) >= first for each in step.failed):
        return []  # this runner reports as it goes
    marks = _marks(lines)
    if not marks:
        return []
    count = sum(marks.values())
    message = f"The log does not show {counted(count, 'test')} that failed before the run was cut short"
    shown = quoted(lines[index] for index in list(marks)[:_MOST_SHOWN])
    return [Failure(message, shown, first + min(marks), phase="step", category="unknown", failed_tests=count)]


def _stops_a_run(failure: Failure) -> bool:
    return failure.category in ("crash", "timeout") or failure.identity == TIME_LIMIT


def _marks(lines: list[str]) -> dict[int, int]:
    """Return the lines that mark tests as failed, each with how many."""
    marks = {index: found[1].count("F") + found[1].count("E") for index, found in search.matches(_DOTS, lines)}
    verdicts = search.matches(_VERDICT_OF_UNITTEST, lines)
    if search.matches(_SIGN_OF_MOCHA, lines):
        verdicts += search.matches(_VERDICT_OF_MOCHA, lines)
    marks |= {index: 1 for index, _ in verdicts}
    return {index: count for index, count in sorted(marks.items()) if count}
