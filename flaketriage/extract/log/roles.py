"""Each failure's role, decided when the job has ended."""

from collections.abc import Iterator, Sequence

from flaketriage.extract.ci import summaries
from flaketriage.extract.cursor.step import LoggedStep
from flaketriage.extract.failure import TIME_LIMIT, Failure, Standing
from flaketriage.model.findings import Role
from flaketriage.model.runs import RED
from flaketriage.patterns import pattern

_LONGEST_SCRIPT = 2000
_SAME_ENDING = 5  # lines between two ways in which CI reports one ending
_ABOUT_TESTS = pattern(r"(?i)\btests?\b.{0,20}\bfail|\bfail(?:ed|ing) tests?\b")


def assign(steps: Sequence[LoggedStep], conclusion: str) -> Iterator[tuple[Failure, Role]]:
    """Yield each failure with its role. `conclusion` is how CI says that the job ended, which outranks its log."""
    if conclusion in ("cancelled", "timed_out"):
        _call_cancellation_a_hang(steps)
    counted: set[LoggedStep] = set()
    echoes: set[LoggedStep] = set()
    if conclusion != "success":
        counted, echoes = _steps_that_count(steps, conclusion in RED)
    for step in steps:
        for failure in step.failures:
            is_its_own = failure.standing is Standing.FAILED and not failure.test
            is_empty = is_its_own and (step in echoes or (failure.category == "unknown" and step not in counted))
            if not is_empty:
                yield _placed(failure, step), _role(failure, step, step in counted)


def _steps_that_count(steps: Sequence[LoggedStep], job_failed: bool) -> tuple[set[LoggedStep], set[LoggedStep]]:
    """Return the steps whose failures failed the job, and those that only pass on another's.

    No later text can remove a failed step's cause. Only its own output, printed later, can explain a silent one.
    """
    counted: set[LoggedStep] = set()
    echoes: set[LoggedStep] = set()
    tolerated: list[LoggedStep] = []  # they passed, though something failed in them
    is_explained = any(step.is_red and not _is_silent(step) for step in steps)
    for step in steps:
        if step.result == "passed":
            if not step.failures:
                continue
            if _shows_reports_of(step, counted):
                echoes.update(each for each in counted if _is_explained_by(step, each))
                counted.add(step)
            elif step.failed and not step.tried_again:
                tolerated.append(step)
        elif step.failed:
            judged = _judged_by(step, tolerated)
            counted.update(judged, [step])
            tolerated = [each for each in tolerated if each not in counted]
            if (judged and _only_looks(step)) or _only_follows(step, is_explained):
                echoes.add(step)
        else:
            counted.add(step)
    if job_failed and not any(step.failed for step in counted):
        counted.update(filter(_has_failed_tests, tolerated))
    return counted, echoes | _stopped_by_shutdown(steps)


def _shows_reports_of(step: LoggedStep, counted: set[LoggedStep]) -> bool:
    """Some runners name failed tests only in files, which a step after the failed one prints."""
    if not (_has_failed_tests(step) and step.header and summaries.only_prints_files(step.header)):
        return False
    red = [each for each in counted if each.result == "failed"]
    return bool(red) and not any(map(_has_failed_tests, red))


def _is_explained_by(printer: LoggedStep, step: LoggedStep) -> bool:
    """Whether a step was silent only because its output went to the file that a later one prints."""
    if not (step.result == "failed" and _is_silent(step) and step.header and printer.header):
        return False
    return summaries.prints_output_of(printer.header, step.header)


def _judged_by(step: LoggedStep, tolerated: list[LoggedStep]) -> list[LoggedStep]:
    """Some jobs let a step pass, and fail a later one on its result."""
    if not tolerated or step.result != "failed" or _has_failed_tests(step):
        return []
    if _only_looks(step):
        return tolerated
    if _is_silent(step) or any(_ABOUT_TESTS.search(each.message[:500]) for each in step.failed):
        return list(filter(_has_failed_tests, tolerated))
    return []


def _only_follows(step: LoggedStep, is_explained: bool) -> bool:
    """Any other step that fails without a word is kept: a known flake must not hide it."""
    if not _is_silent(step):
        return False
    if step.result == "cancelled":
        return is_explained
    return step.follows_a_failure


def _stopped_by_shutdown(steps: Sequence[LoggedStep]) -> set[LoggedStep]:
    """A runner that shuts down ends its step with a signal, which is logged just before or after."""
    ended_by_ci = [step for step in steps if step.failures and any(each.by_ci for each in step.failed)]
    shutdowns = [step for step in ended_by_ci if not step.is_set_up][:1]
    near = (step for step in steps for each in shutdowns if 0 < abs(step.end - each.end) <= _SAME_ENDING)
    return {step for step in near if all(each.error in ("SIGTERM", "SIGKILL") for each in step.failed)}


def _only_looks(step: LoggedStep) -> bool:
    return step.header is not None and summaries.only_looks(step.header)


def _is_silent(step: LoggedStep) -> bool:
    return all(each.category == "unknown" for each in step.failed)


def _has_failed_tests(step: LoggedStep) -> bool:
    return any(each.test for each in step.failed)


def _call_cancellation_a_hang(steps: Sequence[LoggedStep]) -> None:
    for step in steps:
        if step.result == "cancelled":
            step.failures = list(map(_as_hang, step.failures))


def _as_hang(failure: Failure) -> Failure:
    if failure.category != "unknown" or failure.failed_tests:
        return failure
    return failure._replace(message="The job reached its time limit", category="timeout", identity=TIME_LIMIT)


def _placed(failure: Failure, step: LoggedStep) -> Failure:
    command = step.command
    if step.header and not (step.inner and command):
        command = step.header.script[:_LONGEST_SCRIPT]
    return failure._replace(command=command, step=step.name)


def _role(failure: Failure, step: LoggedStep, counts: bool) -> Role:
    if failure.standing is Standing.RETRIED and step.result != "cancelled":
        return "retried"
    if failure.standing is Standing.FAILED and step.tried_again and step.result == "passed":
        return "retried"
    if counts and failure.standing is Standing.FAILED:
        return "cause"
    if counts and failure.standing is Standing.RELATED:
        return "related"
    return "noise"
