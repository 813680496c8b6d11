"""What each job of a run says about the code. That it passed, or only sums up others, needs evidence."""

from collections.abc import Callable, Iterable, Sequence

from flaketriage.model.findings import Finding, InputKind, Reading
from flaketriage.model.inputs import UNDECIDED, Input
from flaketriage.model.runs import RED, Job, Outcome
from flaketriage.reading import join

LONGEST_SUMMARY = 120  # seconds; a job that only looks at the others' results does no work
_WORST_FIRST = ("failure", UNDECIDED, "cancelled", "success", "skipped")


def outcome(
    job: Job, inputs: Sequence[Input], findings: Sequence[Finding], run: Callable[[], Iterable[Job]]
) -> Outcome:
    """Return what a job amounts to, given its inputs and their joined findings.

    `run` gives all the jobs of its run. Few jobs need those, and a run can have a thousand.
    """
    if not job.executed or job.conclusion not in ("success", "cancelled", *RED):
        return "neutral"
    if job.is_reporter and (job.conclusion not in RED or _has_red_job(run(), job.attempt)):
        return "neutral"
    if job.conclusion == "success":
        return "passed"
    causes = [each for each in findings if each.role == "cause"]
    if job.conclusion == "cancelled" and not causes:
        return _cancelled(inputs)
    if all(each.state == "pending" for each in inputs):
        return "unread"
    if _only_summarises(inputs, causes) and may_be_summary(job, run()):
        return "neutral"
    if any(cause.category != "unknown" for cause in causes):
        return "failed"
    return "unexplained"


def _has_red_job(run: Iterable[Job], attempt: int) -> bool:
    return any(job.attempt == attempt and job.conclusion in RED and not job.is_reporter for job in run)


def _cancelled(inputs: Sequence[Input]) -> Outcome:
    """Only its annotations tell a job that hung from one that was stopped by fail-fast, a newer push or a person."""
    if _readings(inputs, "annotations") or _readings(inputs, "log"):
        return "neutral"
    return "unread"


def _only_summarises(inputs: Sequence[Input], causes: Sequence[Finding]) -> bool:
    logs = _readings(inputs, "log")
    return bool(logs) and all(log.only_summarises for log in logs) and not any(cause.test for cause in causes)


def may_be_summary(job: Job, run: Iterable[Job]) -> bool:
    """Return whether a job is brief, began after another had failed, and is not a leg that waited for a runner."""
    if job.ended - job.started > LONGEST_SUMMARY:
        return False
    for other in run:
        is_red = other.attempt == job.attempt and other.conclusion in ("cancelled", *RED) and not other.is_reporter
        if is_red and other.started < other.ended <= job.started and _matrix(other) != _matrix(job):
            return True
    return False


def _matrix(job: Job) -> str:
    return job.name.partition(" (")[0]


def tests_finished(inputs: Sequence[Input]) -> bool:
    """Return whether a job's tests ran to their end. Its log knows best, since a crash can follow the last report."""
    witnesses = _readings(inputs, "log") or _readings(inputs, "junit")
    return bool(witnesses) and all(each.tests_finished for each in witnesses)


def inferred_conclusion(inputs: Sequence[Input]) -> str:
    """Return how a job ended, going by its inputs alone. XML without a failure speaks only for a job with no log."""
    if any(each.role == "cause" for each in join.account(inputs).findings):
        return "failure"
    witnesses = [each for each in inputs if each.kind == "log"] or inputs
    if witnesses and all(each.reading and each.reading.shows_pass for each in witnesses):
        return "success"
    return UNDECIDED


def run_conclusion(jobs: Iterable[Job]) -> str:
    """Return how a run ended: as the worst of its jobs, each in the last attempt in which it ran."""
    jobs = list(jobs)
    last_attempts = {job.name: job.attempt for job in sorted(jobs, key=lambda job: job.attempt)}
    endings = {job.conclusion for job in jobs if job.attempt == last_attempts[job.name]}
    if endings.intersection(RED):
        return "failure"
    return next((each for each in _WORST_FIRST if each in endings), UNDECIDED)


def _readings(inputs: Sequence[Input], kind: InputKind) -> list[Reading]:
    return [each.reading for each in inputs if each.kind == kind and each.reading]
