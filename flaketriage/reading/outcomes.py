"""What each job of a run says about the code."""

from collections.abc import Iterable, Sequence

from flaketriage.model.findings import Finding, InputKind, Reading
from flaketriage.model.inputs import Input
from flaketriage.model.runs import RED, Job, Outcome

LONGEST_SUMMARY = 120  # seconds; a job that only looks at the others' results does no work


def outcome(job: Job, inputs: Sequence[Input], findings: Sequence[Finding], run: Iterable[Job]) -> Outcome:
    """Return what a job amounts to, given its inputs, their joined findings, and all the jobs of its run."""
    if not job.executed or job.conclusion not in ("success", "cancelled", *RED):
        return "neutral"
    if job.conclusion == "success":
        return "passed"
    if all(each.state == "pending" for each in inputs):
        return "unread"
    causes = [each for each in findings if each.role == "cause"]
    if job.conclusion == "cancelled" and not causes:
        return "neutral"
    if _says_nothing_of_its_own(inputs, causes) and may_be_summary(job, run):
        return "neutral"
    if any(cause.category != "unknown" for cause in causes):
        return "failed"
    return "unexplained"


def tests_finished(inputs: Sequence[Input]) -> bool:
    """Return whether a job's tests ran to their end. Its log knows best, since a crash can follow the last report."""
    witnesses = _readings(inputs, "log") or _readings(inputs, "junit")
    return bool(witnesses) and all(each.tests_finished for each in witnesses)


def _readings(inputs: Sequence[Input], kind: InputKind) -> list[Reading]:
    return [each.reading for each in inputs if each.kind == kind and each.reading]


def may_be_summary(job: Job, run: Iterable[Job]) -> bool:
    """Return whether a job is brief, began after another had failed, and is not a leg that waited for a runner."""
    if job.ended - job.started > LONGEST_SUMMARY or job.ended == job.started == 0:
        return False
    red = (other for other in run if other.attempt == job.attempt and other.conclusion in ("cancelled", *RED))
    base = job.name.partition(" (")[0]
    return any(other.started < other.ended <= job.started and other.name.partition(" (")[0] != base for other in red)


def _says_nothing_of_its_own(inputs: Sequence[Input], causes: Sequence[Finding]) -> bool:
    has_log = any(each.kind == "log" and each.state == "read" for each in inputs)
    return has_log and all(cause.category == "unknown" or cause.about_other_jobs for cause in causes)
