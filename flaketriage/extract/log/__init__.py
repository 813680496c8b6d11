"""One job's log from start to end: its steps, their failures, and each one's role.

Other packages use `read`, `evidence` and `annotations`. It may use every other part of `extract` but `junit`.
"""

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from flaketriage.extract.ci import summaries
from flaketriage.extract.cursor.step import LoggedStep
from flaketriage.extract.failure import Failure
from flaketriage.extract.log import conclusions, roles, scan, seeds
from flaketriage.extract.log.course import Course, Known
from flaketriage.model import runs
from flaketriage.model.findings import Role

Chunks = Callable[[], Iterable[bytes]]  # can be read more than once


class JobLog(NamedTuple):
    """All that one job's log says. What it shares with a `Reading` is described there."""

    failures: list[tuple[Failure, Role]]
    noise: list[tuple[Failure, int]]  # error and warning lines, and how often each came
    regions: list[tuple[int, int]]  # the first and last line of each part that evidence must keep
    lines: int
    artifacts: dict[str, tuple[int | None, int]]
    complete: bool
    shows_pass: bool
    only_summarises: bool
    tests_finished: bool
    seeds: dict[str, str]


def read(chunks: Chunks, conclusion: str = "", listed: Sequence[runs.Step] = ()) -> JobLog:
    """Read a job's log. `conclusion` and `listed` are what CI says of the job and its steps, if known.

    The log of a cancelled job is only read when it ran out of time.
    """
    scanned = _scan(chunks, conclusion, listed)
    course = scanned.course
    conclusions.apply(course.steps, listed)
    failures = list(roles.assign(course.steps, conclusion))
    if conclusion != "success":
        failures += [(each, "cause") for each in conclusions.not_shown(course.steps, listed)]
    has_cause = any(role == "cause" for _, role in failures)
    return JobLog(
        failures=failures,
        noise=scanned.noise,
        regions=scanned.regions,
        lines=scanned.lines,
        artifacts=course.artifacts,
        complete=not course.stops_short,
        shows_pass=not has_cause and _shows_pass(course),
        only_summarises=_only_summarises(course.steps),
        tests_finished=_tests_finished(course.steps),
        seeds=_seeds(scanned, failures),
    )


def _scan(chunks: Chunks, conclusion: str, listed: Sequence[runs.Step]) -> scan.Scan:
    """Two rare things are only known once the log has been read, and then it is read again."""
    known = Known(failed=conclusion in runs.RED, lists_steps=bool(listed))
    scanned = scan.scan(chunks(), known)
    course = scanned.course
    if course.steps_overlap and course.is_red:
        return scan.scan(chunks(), known._replace(steps_overlap=True))
    if unmarked := conclusions.failed_unmarked(course.steps, listed):
        return scan.scan(chunks(), known._replace(failed_steps=unmarked))
    return scanned


def _shows_pass(course: Course) -> bool:
    """Without CI's word, only a bare output that ends with a runner's clean tally shows one."""
    open_steps = [step for step in course.steps if step.result != "passed"]
    if course.has_steps or not open_steps:
        return course.reached_end and not open_steps
    return not course.is_red and open_steps[-1].tests_passed


def _only_summarises(steps: Sequence[LoggedStep]) -> bool:
    """Whether each step that failed only looked at results, and none before it did any work."""
    red = [index for index, step in enumerate(steps) if step.is_red]
    if not red or any(step.names_a_failed_test for step in steps):
        return False
    within_a_judge = False
    for step in steps[: red[-1] + 1]:
        if step.header is None:
            return False
        within_a_judge |= summaries.is_judging_action(step.header)
        if within_a_judge and (step.header.is_action or step is steps[red[0]] or not step.is_red):
            continue
        if not summaries.does_no_work(step.header) or (step.is_red and not summaries.only_looks(step.header)):
            return False
    return True


def _tests_finished(steps: Sequence[LoggedStep]) -> bool:
    with_failures = [step for step in steps if step.result != "passed" and step.failed]
    own = [step for step in with_failures if step.tests_finished or not step.follows_a_failure]
    return bool(own) and all(step.tests_finished for step in own)


def _seeds(scanned: scan.Scan, failures: list[tuple[Failure, Role]]) -> dict[str, str]:
    """Return the seeds of the step with the first cause, or else with the first retry."""
    for wanted in ("cause", "retried"):
        lines = [failure.line for failure, role in failures if role == wanted and failure.line]
        for step in scanned.course.steps:
            if lines and step.start <= lines[0] <= step.end:
                return seeds.in_force(scanned.seeds, step, lines[0])
    return {}
