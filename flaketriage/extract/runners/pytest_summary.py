"""pytest's one-line mentions of a test: progress, the short summary, and pytest-rerunfailures."""

from collections.abc import Iterator

from flaketriage.extract.cursor import Cursor, Line
from flaketriage.extract.failure import Failure, Standing, named
from flaketriage.extract.stacks.python_frames import EXCEPTION
from flaketriage.model.findings import Phase
from flaketriage.patterns import pattern

TRIGGERS = ("FAILED", "RERUN", "ERROR", "Required test coverage")

_ID = r"[^\s:\[]++(?:::[^\s\[]++(?:\[.*?\])?)"
_OUTCOME = r"(?P<outcome>FAILED|ERROR|RERUN)"
_SUMMARY = pattern(
    rf"(?:\[gw\d++\] (?:\[[^\]]*+\] )?)?{_OUTCOME} (?:\[[\d.]++s\] )?(?P<test>{_ID}|\S+\.py)(?: - (?P<said>.*)|\s*+$)"
)
_PROGRESS = pattern(rf"(?P<test>{_ID})(?: <- \S++)? {_OUTCOME}(?: \[[\d.]++s\])?\s*+(?:\[[\d %/]++\])?\s*+$")
_COVERAGE = pattern(r"FAIL Required test coverage of .* not reached")


def parse(hit: Line, cursor: Cursor) -> Iterator[Failure]:
    if _COVERAGE.match(hit.text):
        yield Failure(hit.text.strip(), hit.text.strip(), hit.number, phase="step", identity="coverage too low")
    elif found := _SUMMARY.match(hit.text) or _PROGRESS.match(hit.text):
        said = found.groupdict().get("said") or ""
        if "failed subtest" in said:  # each has a report of its own
            failures = cursor.step.failures
            failures[-1000:] = [each for each in failures[-1000:] if each.test != found["test"]]
        else:
            yield _mention(hit, found["test"], found["outcome"], said.strip())


def _mention(hit: Line, test: str, outcome: str, said: str) -> Failure:
    phase: Phase = "call" if outcome != "ERROR" else "setup" if "::" in test else "collect"
    failure = named(test, hit.number, hit.text, Standing.RETRIED if outcome == "RERUN" else Standing.NAMED, phase)
    if not said or outcome == "RERUN":
        return failure
    if said.startswith("assert"):
        return failure._replace(error="AssertionError", message=said, assertion=True)
    raised = EXCEPTION.match(said)
    error, message = (raised[1], raised[2] or "") if raised else (None, said)
    return failure._replace(error=error, message=message or said, assertion=error == "AssertionError")
