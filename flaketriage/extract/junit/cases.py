"""The failures in one JUnit test case, stated as the log of the same run would state them."""

from collections.abc import Iterator
from typing import NamedTuple
from xml.etree.ElementTree import Element

from junitparser import Skipped, xunit2

from flaketriage.extract import stacks
from flaketriage.extract.failure import TIME_LIMIT, Failure, Standing
from flaketriage.extract.junit import ids
from flaketriage.extract.lines.text import LONGEST_LINE
from flaketriage.extract.runners import ginkgo, gtest, pytest
from flaketriage.extract.stacks import javascript, jvm, python, python_child
from flaketriage.extract.stacks.python_frames import is_error_line
from flaketriage.model.findings import Phase
from flaketriage.patterns import pattern

_PYTEST_PHASES: dict[Phase, tuple[str, ...]] = {
    "collect": ("collection failure",),
    "setup": ('failed on setup with "', "test setup failure"),
    "teardown": ('failed on teardown with "', "test teardown failure"),
}
_TYPE_NAME = pattern(r"[\w.:$\\]*(?:Error|Exception|Failure)\w*$")
_SIGNAL = pattern(r"\bSIG(?:SEGV|ABRT|BUS|ILL|FPE|KILL)\b")
_SAYS_NOTHING = ("Failed", "failed", "failure", "Error", "error")


class _Result(NamedTuple):
    """One `<failure>`, `<error>` or failed try."""

    message: str  # empty if it says nothing
    kind: str
    lines: list[str]
    standing: Standing


class _Case(NamedTuple):
    scope: str
    name: str
    runner: str
    is_whole_suite: bool
    stdout: list[str]
    stderr: list[str]


def failures_of(element: Element) -> Iterator[Failure]:
    """Yield a case's failures; or, if it passed in the end, its first failed try."""
    parsed = xunit2.TestCase.fromelem(element)  # type: ignore[no-untyped-call]
    case = _Case(
        scope=element.get("classname", "").strip(),
        name=element.get("name", "").strip(),
        runner=element.get("runner", ""),
        is_whole_suite="whole" in element.attrib,
        stdout=_lines(parsed.system_out),
        stderr=_lines(parsed.system_err),
    )
    by_phase: dict[Phase, Failure] = {}
    for result in _results(parsed):
        failure = _failure(case, result)
        by_phase.setdefault(failure.phase, failure)
    yield from by_phase.values()


def _results(case: xunit2.TestCase) -> list[_Result]:
    final = [each for each in case.result if not isinstance(each, Skipped)]
    if final:
        return [_Result(_said(each.message), each.type or "", _lines(each.text), Standing.FAILED) for each in final]
    for each in case.interim_result:
        if isinstance(each, xunit2.FlakyFailure | xunit2.FlakyError):
            lines = _lines(each.stack_trace or each.text)
            return [_Result(_said(each.message), each.type or "", lines, Standing.RETRIED)]
    return []


def _said(message: str | None) -> str:
    message = (message or "").strip()
    if message in _SAYS_NOTHING:
        return ""
    return message


def _lines(content: str | None) -> list[str]:
    content = (content or "").lstrip("\n").rstrip()
    if not content:
        return []
    return [line[:LONGEST_LINE].rstrip() for line in content.split("\n")]


def _failure(case: _Case, result: _Result) -> Failure:
    phase = _phase(case, result.message)
    test = _test(case, result, phase)
    failure = _in_known_form(case, result, test or "") or _in_other_form(case, result, test or "")
    if failure.test and not result.lines:  # one of CTest's tests can be a whole GoogleTest program
        test = failure.test
    return failure._replace(line=None, test=test, phase=phase, standing=result.standing)


def _phase(case: _Case, message: str) -> Phase:
    if pytest.WORKER_DIED in message:  # pytest-xdist files this under setup
        return "call"
    for phase, openings in _PYTEST_PHASES.items():
        if message.startswith(openings):
            return phase
    if of_hook := javascript.hook_phase(case.name):
        return of_hook
    if case.is_whole_suite or ids.SCRIPT_FILE.search(case.name):
        return "collect"
    return "call"


def _test(case: _Case, result: _Result, phase: Phase) -> str | None:
    if case.runner != "pytest" and not any(map(is_error_line, result.lines)):
        return ids.of_case(case.scope, case.name, case.runner)
    if phase == "collect" and not case.scope:
        return ids.of_pytest_module(case.name)
    return ids.of_pytest_case(case.scope, case.name)


def _in_known_form(case: _Case, result: _Result, test: str) -> Failure | None:
    failure: Failure | None
    if case.runner == "pytest" and result.lines:
        failure = pytest.read_body(result.lines)
    else:
        failure = ginkgo.read_report(result.lines) or stacks.recognise(result.lines, test)
    if failure and (failure.message or failure.error):
        return python_child.blame_child(failure, python.all_in(case.stderr))
    return None


def _in_other_form(case: _Case, result: _Result, test: str) -> Failure:
    if killed := _SIGNAL.search(result.message[:200]):
        return Failure(message=result.message, excerpt=result.message, error=killed[0], category="crash", identity="")
    if "timeout" in (result.kind.removeprefix("test ").lower(), result.message.lower()):
        return Failure(message="Timeout", excerpt="\n".join(result.lines[:20]), category="timeout", identity=TIME_LIMIT)
    lines = [line for line in result.lines if not line.startswith(("=== ", "--- FAIL"))]  # Go's framing
    output = [*case.stdout, *case.stderr]
    if output and not result.message and len(lines) < 2:  # CTest and others put what happened in the output
        return next(gtest.all_in(output), None) or stacks.diagnose(output, test)
    return _as_stated(result._replace(lines=lines))


def _as_stated(result: _Result) -> Failure:
    """With no stack to go by, the attributes fill in what the text leaves out."""
    lines = result.lines
    if not any(result.message in line for line in lines):
        lines = [*_lines(result.message), *lines]
    failure = jvm.parse(result.lines[:1]) or stacks.plain(lines)
    if not failure.error and _TYPE_NAME.match(result.kind[:200]):
        failure = failure._replace(error=result.kind)
    assertion = failure.assertion or "assert" in result.kind.lower() or "Expectation" in result.kind
    return failure._replace(message=failure.message or result.message, assertion=assertion)
