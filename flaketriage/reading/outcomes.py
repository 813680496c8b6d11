"""What each job of a run says about the code. Pure."""

from collections.abc import Sequence
from typing import NamedTuple

from flaketriage.model.findings import Category, Phase
from flaketriage.model.runs import RED, Job, Outcome
from flaketriage.patterns import pattern

LONGEST_SUMMARY = 120  # seconds; a job that only looks at the others' results does no work

_ABOUT_OTHERS = pattern(r"(?i)\b(?:jobs?|checks?|tests?|builds?|workflows?|needs|results?|status|dependenc\w+|ci)\b")


class Cause(NamedTuple):
    phase: Phase
    category: Category
    message: str


class Evidence(NamedTuple):
    job: Job
    looked: bool  # its log or annotations were asked for
    has_log: bool
    causes: Sequence[Cause]


def outcome(evidence: Evidence, run: Sequence[Job]) -> Outcome:
    job = evidence.job
    if not job.executed or job.conclusion not in ("success", "cancelled", *RED):
        return "neutral"
    if job.conclusion == "success":
        return "passed"
    if not evidence.looked:
        return "unread"
    if job.conclusion == "cancelled" and not evidence.causes:
        return "neutral"
    if evidence.has_log and may_be_summary(job, run) and all(map(_says_nothing_of_its_own, evidence.causes)):
        return "neutral"
    return "failed" if any(cause.category != "unknown" for cause in evidence.causes) else "unexplained"


def may_be_summary(job: Job, run: Sequence[Job]) -> bool:
    """Whether it is brief, began after another job had failed, and is not just a leg that waited for a runner."""
    if job.ended - job.started > LONGEST_SUMMARY or job.ended == job.started == 0:
        return False
    red = (other for other in run if other.attempt == job.attempt and other.conclusion in ("cancelled", *RED))
    base = job.name.partition(" (")[0]
    return any(other.started < other.ended <= job.started and other.name.partition(" (")[0] != base for other in red)


def _says_nothing_of_its_own(cause: Cause) -> bool:
    if cause.category == "unknown":
        return True
    return cause.phase == "step" and cause.category == "error" and bool(_ABOUT_OTHERS.search(cause.message))
