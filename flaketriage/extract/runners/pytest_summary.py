"""pytest's one-line mentions of a test: progress, the short summary, and pytest-rerunfailures."""

from collections.abc import Iterator

from flaketriage.extract import search
from flaketriage.extract.cursor import Cursor, Line
from flaketriage.extract.failure import LOW_COVERAGE, Failure, Standing, named
from flaketriage.extract.runners import pytest
from flaketriage.extract.stacks.python_frames import EXCEPTION
from flaketriage.model.findings import Phase
from flaketriage.patterns import pattern

TRIGGERS = ("FAILED", "SUBFAIL", "RERUN", "ERROR", "Required test coverage")

# Parameters can hold anything, so they end where their brackets balance, if they do.
_PARAMETERS = r"\[(?:[^\[\]]|\[[^\[\]]*+\])*+\]|\[.*?\]"
_ID = rf"[^\s:\[]++(?:::[^\s\[]++(?:{_PARAMETERS})?)"
_FOLDERS_WITH_SPACES = r"(?:[\w./-]++ ){1,4}(?=[^\s:]*+(?<=\.py)::)"
_OUTCOME = r"(?P<outcome>FAILED|ERROR|RERUN)"
_WORKER = r"(?:\[gw\d++\] (?:\[[\d %/]++\] )?)?+"  # of pytest-xdist, and how far the run is
_SUMMARY = pattern(
    rf"{_WORKER}{_OUTCOME} (?:\[[\d.]++s\] )?"
    rf"(?P<test>(?:{_FOLDERS_WITH_SPACES})?{_ID}|\S+\.py)(?: - (?P<said>.*)|\s*+$)"
)
_PROGRESS = pattern(rf"(?P<test>{_ID})(?: <- \S++)? {_OUTCOME}(?: \[[\d.]++s\])?\s*+(?:\[[\d %/]++\])?\s*+$")
# pytest 9 has a subtest's label after the word, and pytest-subtests had it before.
_LABEL = r"(?:[\[(].*?[\])])?"
_SUBTEST = pattern(
    rf"{_WORKER}(?P<before>{_LABEL}) ?SUBFAIL(?:ED)?(?P<after>{_LABEL}) (?P<test>{_ID})(?: - (?P<said>.*)|\s*+$)"
)
_COVERAGE = pattern(r"FAIL Required test coverage of .* not reached")


def parse(hit: Line, cursor: Cursor) -> Iterator[Failure]:
    """Read a test's outcome, or pytest-cov's verdict."""
    if "::" not in hit.text and ".py" not in hit.text and "coverage" not in hit.text:  # as most logged errors
        return
    if _COVERAGE.match(hit.text):
        text = hit.text.strip()
        yield Failure(message=text, excerpt=text, line=hit.number, phase="step", identity=LOW_COVERAGE)
    elif summary := _SUMMARY.match(hit.text):
        yield _mention(hit, summary["test"], summary["outcome"], said=(summary["said"] or "").strip())
    elif "SUBFAIL" in hit.text and (subtest := _SUBTEST.match(hit.text[: search.LONGEST_MATCHED])):
        test = f"{subtest['test']} {subtest['before']}{subtest['after']}".rstrip()
        yield _mention(hit, test, "FAILED", said=(subtest["said"] or "").strip())
    elif progress := _PROGRESS.match(hit.text):
        yield _mention(hit, progress["test"], progress["outcome"], said="")


def _mention(hit: Line, test: str, outcome: str, said: str) -> Failure:
    if pytest.only_counts_subtests(said):
        return named(test, hit.number, hit.text, Standing.PARENT)
    if outcome == "RERUN":
        return named(test, hit.number, hit.text, Standing.RETRIED)
    failure = named(test, hit.number, hit.text, phase=_phase(test, outcome))
    if not said:
        return failure
    if said.startswith("assert"):
        return failure._replace(error="AssertionError", message=said, assertion=True)
    if raised := EXCEPTION.match(said):
        error = raised["error"]
        return failure._replace(error=error, message=raised["message"] or said, assertion=error == "AssertionError")
    return failure._replace(message=said)


def _phase(test: str, outcome: str) -> Phase:
    """The line does not tell a teardown from a setup. The report does."""
    if outcome == "FAILED":
        return "call"
    if "::" in test:
        return "setup"
    return "collect"
