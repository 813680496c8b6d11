"""What is said of a failing test."""

from flaketriage.render.wording import overview
from flaketriage.render.wording.causes import runs_out_of
from flaketriage.triage.by_test import FailingTest
from flaketriage.triage.report import Report
from flaketriage.words import counted

HEADS = ("flaked in", "failed otherwise")


def counts(test: FailingTest) -> tuple[str, str]:
    """Say in how many runs a flake failed the test, and in how many something else did."""
    otherwise = "–"
    if test.other:
        otherwise = counted(len(test.other), "run")
    return runs_out_of(len(test.flaky), test.opportunities), otherwise


def why_no_tests(report: Report) -> str:
    """Say why no test has a row."""
    if any(cause.record.failed_anything for cause in report.causes):
        return "No failure names a test. The report by cause lists them."
    return overview.why_no_rows(report)
