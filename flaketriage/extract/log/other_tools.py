"""What else failed in a step. A test runner's failures explain only that runner, and a flake must hide nothing."""

from collections.abc import Sequence

from flaketriage.extract.cursor import Cursor, progress, unannotated
from flaketriage.extract.excerpt import ending
from flaketriage.extract.failure import Failure, Standing
from flaketriage.extract.log import fallback
from flaketriage.patterns import pattern

_ONE_RUNNER = pattern(
    r"(?:[\w./=-]++ ){0,6}?[\w./-]*\b(?:pytest|unittest|go test|cargo (?:test|nextest)|jest|vitest|mocha|rspec|ctest)"
    r"(?: [^;&|\n]*+)?$"
)


def failures(cursor: Cursor, mentions: Sequence[Failure], tail: Sequence[str]) -> list[Failure]:
    """Return the failures of other tools, before and after all that runners said in the step that has ended."""
    lines = [each.line for each in mentions if each.line and each.standing is not Standing.LOOSE]
    if not lines:
        return []
    found = [_before(cursor, min(lines)), _after(cursor, max(*lines, cursor.step.last_claimed) + 1, tail)]
    return [each for each in found if each]


def tallies(tail: Sequence[str], end: int) -> list[int]:
    """Return the numbers of the lines with which a runner ended a run, among those that come just before `end`."""
    return [number for number, line in enumerate(tail, end - len(tail)) if progress.ends_a_run(line)]


def firm_error(cursor: Cursor, start: int, stop: int) -> Failure | None:
    """Return the error that some lines of the step end with, if they state one of their own."""
    found = fallback.explain(cursor, stop, sure_it_failed=False)
    if found and found.category in ("build", None) and (found.line or 0) >= start and (found.category or found.frame):
        return found
    return None


def _before(cursor: Cursor, first_failure: int) -> Failure | None:
    """Tests print errors as they run, so only a build error counts here, unless make says that something failed."""
    step = cursor.step
    if exits := [line for line in step.tool_exits if line < first_failure]:
        return firm_error(cursor, step.output_start, exits[-1]) or _silent(cursor, exits[-1])
    if step.header and _ONE_RUNNER.match(step.header.script[:1000]):
        return None
    return _build_error(cursor, step.output_start, first_failure)


def _after(cursor: Cursor, start: int, tail: Sequence[str]) -> Failure | None:
    """Between two tallies, tests were running."""
    step = cursor.step
    since = tail[max(0, len(tail) - (step.end - start)) :]
    last_word = max(tallies(since, step.end), default=start - 1)
    found = None
    if any(line.strip() for line in cursor.lines(last_word + 1, min(step.end, last_word + 50))):
        found = firm_error(cursor, last_word + 1, step.end)
    if found is None and last_word > start + 1:
        found = _build_error(cursor, start, last_word)
    exits = [line for line in step.tool_exits if line >= start]
    if found is None and len(exits) > 1:  # the first is the runner's own
        return _silent(cursor, exits[-1])
    return found


def _build_error(cursor: Cursor, start: int, stop: int) -> Failure | None:
    found = firm_error(cursor, start, stop)
    if found and found.category == "build":
        return found
    return None


def _silent(cursor: Cursor, line: int) -> Failure:
    message = unannotated(cursor.line(line)).strip()
    return Failure(message, ending(cursor.behind(line + 1, 10)), line, phase="step", category="unknown")
