"""What speaks against excusing a run, though it is no failure of a red job."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from flaketriage.model.findings import Finding
from flaketriage.model.runs import Job
from flaketriage.triage.blame import Blamed, Checked, placeholder


def with_cancelled_leg(checked: Checked, job: Job, findings: Iterable[Finding]) -> Checked:
    """Add the tests that a job had already failed when it was cancelled."""
    failed = [each for each in findings if each.role == "cause" and each.test and each.category != "timeout"]
    return _with(checked, job, failed, "This job had already failed it when it was cancelled.")


def with_reporter(checked: Checked, job: Job, excerpt: str) -> Checked:
    """Add a red test reporter that names a failure which is not among the run's own."""
    finding = replace(placeholder("A test reporter names another failure", excerpt), category="error")
    return _with(checked, job, [finding], "No job's log shows it, so its step may be allowed to fail.")


def _with(checked: Checked, job: Job, findings: Sequence[Finding], reason: str) -> Checked:
    added = [Blamed(job, each, "unclear", "unknown", [reason]) for each in findings]
    return replace(checked, failures=[*checked.failures, *added])
