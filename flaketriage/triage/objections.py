"""What speaks against excusing a run, though it is no failure of a red job."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from flaketriage.model import testids
from flaketriage.model.findings import Finding
from flaketriage.model.ids import ID_LENGTH
from flaketriage.model.runs import Job
from flaketriage.patterns import pattern
from flaketriage.triage.blame import Blamed, Checked

# A test's name or an error's type, as against "2 tests failed".
_NAMES_A_FAILURE = pattern(r"::\w|\b[tT]est_?[A-Z_]|\btest_\w|\w(?:Test|Error|Exception)\b")


def with_cancelled_leg(checked: Checked, job: Job, findings: Iterable[Finding]) -> Checked:
    """Add the tests that a job had already failed when it was cancelled."""
    failed = [each for each in findings if each.role == "cause" and each.test and each.category != "timeout"]
    return _with(checked, job, failed, "This job had already failed it when it was cancelled.")


def with_reporter(checked: Checked, job: Job, messages: Iterable[str], excerpt: str) -> Checked:
    """Add a red test reporter, if it names a failure that is not among the run's own."""
    known = [words for each in checked.failures for words in _what_names(each.finding)]
    for message in messages:
        if _NAMES_A_FAILURE.search(message) and not any(words in message for words in known):
            title = "A test reporter names another failure"
            finding = Finding("0" * ID_LENGTH, "cause", None, None, title, excerpt, "step", "error", title=title)
            return _with(checked, job, [finding], "No job's log shows it, so its step may be allowed to fail.")
    return checked


def _what_names(finding: Finding) -> list[str]:
    names = [finding.message.partition("\n")[0], testids.name(finding.test or "").rpartition(".")[2]]
    return [each for each in names if each]


def _with(checked: Checked, job: Job, findings: Sequence[Finding], reason: str) -> Checked:
    added = [Blamed(job, each, "unclear", "unknown", [reason]) for each in findings]
    return replace(checked, failures=[*checked.failures, *added])
