"""A step that was stopped, or whose process exited while a test was running."""

from flaketriage.extract.ci.markers import Marker
from flaketriage.extract.ci.systems import Event
from flaketriage.extract.cursor import Cursor, progress
from flaketriage.extract.excerpt import ending
from flaketriage.extract.failure import TIME_LIMIT, Failure, phase_of
from flaketriage.extract.log import other_tools

_OF_TIMEOUT = 124  # the exit code of `timeout`, once it has stopped its command
_ENDED_IN_A_TEST = "The process ended in the middle of this test"


def interrupted(cursor: Cursor, end: int, marker: Marker) -> Failure:
    """Return the failure of a step that was stopped from outside, with the test that it was in."""
    tail = cursor.behind(end, progress.LOOK_BACK)
    failure = Failure(marker.text, ending([*tail[-10:], marker.text]), end, phase="step")
    if marker.event is Event.SHUT_DOWN:
        return failure._replace(by_ci=True)
    if marker.event is Event.CANCELLED:
        failure = failure._replace(category="unknown")
    if test := progress.at_end_of(tail).test:
        return failure._replace(test=test, phase="call", identity=TIME_LIMIT)
    return failure


def was_stopped_by_timeout(cursor: Cursor, exit_code: int | None) -> bool:
    """Tell whether the step ended with the exit code of `timeout`, or with make's word of that for its one target."""
    by_make = (cursor.line(number).rstrip().endswith(f"] Error {_OF_TIMEOUT}") for number in cursor.step.tool_exits)
    return exit_code == _OF_TIMEOUT or (any(by_make) and len(other_tools.failed_targets(cursor)) <= 1)


def with_the_time_limit(cursor: Cursor, causes: list[Failure], tail: list[str]) -> list[Failure]:
    """Add that `timeout` stopped the step. That explains a silence, or an end in the middle of a test."""
    step = cursor.step
    if any(each.category == "timeout" or each.identity == TIME_LIMIT for each in causes):
        return causes
    told = [each for each in causes if not _may_be_the_stop(each)]
    if told and not step.failed:  # such as the error of a wait that never ended
        return told
    message = f"Exit code {_OF_TIMEOUT}: stopped by `timeout`"
    test = progress.at_end_of(tail).test
    stopped = Failure(message, ending([*tail[-10:], message]), step.end, test=test, phase=phase_of(test))
    return [*told, stopped.as_time_limit()]


def _may_be_the_stop(cause: Failure) -> bool:
    if cause.category == "unknown" or "KeyboardInterrupt" in (cause.error or cause.message):
        return True
    return cause.message.startswith(_ENDED_IN_A_TEST)


def death_in_a_later_test(cursor: Cursor, tail: list[str], exit_code: int | None) -> list[Failure]:
    """Return the failure of a test that began after the last failure, and made the process exit."""
    step = cursor.step
    if step.tests_finished or not exit_code or any(each.category in ("crash", "timeout") for each in step.failed):
        return []
    state = progress.at_end_of(tail)
    if not state.test or any((each.line or 0) >= step.end - state.lines_since for each in step.failed):
        return []
    return [ended_in(state.test, Failure("", ending(tail[-10:]), step.end - 1), exit_code)]


def ended_in(test: str, cause: Failure, exit_code: int | None) -> Failure:
    """Return a cause as the end of the process in the middle of a test."""
    message = _ENDED_IN_A_TEST
    if exit_code:
        message += f", with exit code {exit_code}"
    return cause._replace(message=message, test=test, phase="call", category="crash", identity=None)
