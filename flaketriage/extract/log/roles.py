"""Each failure's role, decided when the job has ended."""

from collections.abc import Iterator

from flaketriage.extract.cursor.step import Step
from flaketriage.extract.failure import Failure, Standing
from flaketriage.extract.log.scan import Scan
from flaketriage.model.findings import Role


def assign(log: Scan, passed: bool | None, *, hung: bool = False) -> Iterator[tuple[Failure, Role]]:
    """`passed` is how the job is known to have ended, which outweighs what its log suggests."""
    if hung:
        _call_cancellation_a_hang(log)
    ended_well = bool(log.passed if passed is None else passed)
    causes = [each for step in log.steps if step.result != "passed" for each in _failed(step)]
    explained = any(each.category != "unknown" for each in causes)
    # Some jobs let the tests' step pass, and fail a later one on their results.
    deferred = not ended_well and not explained and (bool(causes) or passed is False)
    deferred &= any(
        each.test for step in log.steps if step.result == "passed" and not step.tried_again for each in _failed(step)
    )
    for step in log.steps:
        counts = not ended_well and (step.result != "passed" or deferred)
        for failure in step.failures:
            is_silent = failure.category == "unknown" and failure.standing is Standing.FAILED
            if not (is_silent and (ended_well or deferred or _only_follows(step, explained))):
                yield failure, _role(failure, step, counts)


def _call_cancellation_a_hang(log: Scan) -> None:
    for step in log.steps:
        if step.result == "cancelled":
            step.failures = [_as_hang(each) if each.category == "unknown" else each for each in step.failures]


def _as_hang(cancellation: Failure) -> Failure:
    return cancellation._replace(message="The job reached its time limit", category="timeout", identity="time limit")


def _failed(step: Step) -> list[Failure]:
    return [each for each in step.failures if each.standing is Standing.FAILED]


def _only_follows(silent: Step, explained: bool) -> bool:
    """Any other step that fails without a word is kept: a known flake must not hide it."""
    return (silent.result == "cancelled" and explained) or any(each.result == "failed" for each in silent.inner)


def _role(failure: Failure, step: Step, counts: bool) -> Role:
    if failure.standing is Standing.RETRIED:
        return "retried" if step.result != "cancelled" else "noise"
    if failure.standing is Standing.FAILED and step.tried_again and step.result == "passed":
        return "retried"
    if counts and failure.standing is Standing.FAILED:
        return "cause"
    return "related" if counts and failure.standing is Standing.RELATED else "noise"
