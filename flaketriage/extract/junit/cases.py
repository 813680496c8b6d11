"""The failures in one JUnit test case, stated as the log of the same run would state them."""

from collections.abc import Iterator
from typing import NamedTuple
from xml.etree.ElementTree import Element

from junitparser import Error, Skipped, xunit2

from flaketriage.extract import search, stacks
from flaketriage.extract.cursor import signals
from flaketriage.extract.excerpt import quoted
from flaketriage.extract.failure import Failure, Standing
from flaketriage.extract.junit.elements import UNSHOWN
from flaketriage.extract.lines.text import LONGEST_LINE
from flaketriage.extract.runners import (
    boost,
    catch2,
    ginkgo,
    gtest,
    ids,
    jest,
    js_reports,
    node,
    playwright,
    pytest,
    robot,
)
from flaketriage.extract.stacks import exits, javascript, jvm, others, python, python_child
from flaketriage.extract.stacks.python_frames import is_error_line
from flaketriage.model.findings import Phase
from flaketriage.patterns import pattern

_PYTEST_PHASES: dict[Phase, tuple[str, ...]] = {
    "collect": ("collection failure",),
    "setup": ('failed on setup with "', "test setup failure"),
    "teardown": ('failed on teardown with "', "test teardown failure"),
}
_TYPE_NAME = pattern(r"[\w.:$\\]*(?:Error|Exception|Failure)\w*$")
_BAZEL_EXIT = "exited with error code "
_KILLED = pattern(rf"\b(SIG(?:SEGV|ABRT|BUS|ILL|FPE|KILL))\b|^{_BAZEL_EXIT}(\d++)")
_NODE_FILE_FAILED = pattern(r"\[Error: test failed\].*?(?P<said>(?:signal|exitCode): '?(?P<how>SIG\w++|\d++)'?)")
_ONLY_COUNTS_STEPS = pattern(r"\d++ test steps? failed\.?$")
_SAYS_NOTHING = ("Failed", "failed", "failure", "Error", "error")


class _Result(NamedTuple):
    """One `<failure>`, `<error>` or failed try."""

    message: str  # empty if it says nothing
    kind: str
    lines: list[str]
    standing: Standing
    is_error: bool = False  # and no failed check, by its tag


class _Case(NamedTuple):
    scope: str
    name: str
    runner: str
    is_whole_suite: bool
    stdout: list[str]
    stderr: list[str]


def failures_of(element: Element) -> Iterator[Failure]:
    """Yield a case's failures; or, if it passed in the end, those of its earlier tries."""
    parsed = xunit2.TestCase.fromelem(element)  # type: ignore[no-untyped-call]
    case = _Case(
        scope=element.get("classname", "").strip(),
        name=element.get("name", "").strip(),
        runner=element.get("runner", ""),
        is_whole_suite="whole" in element.attrib,
        stdout=_lines(parsed.system_out),
        stderr=_lines(parsed.system_err),
    )
    for result in _results(parsed):
        if of_playwright := playwright.read_report(result.lines):  # with every try, and the project in its id
            yield from (each._replace(line=None) for each in of_playwright)
            return
        if not _says_nothing_new(case, result):
            yield from _failures(case, result)


def _results(case: xunit2.TestCase) -> list[_Result]:
    """Every try counts, since the first may have failed for another reason than the last."""
    final = [each for each in case.result if not isinstance(each, Skipped)]
    results = [
        _Result(_said(each.message), each.type or "", _lines(each.text), Standing.FAILED, isinstance(each, Error))
        for each in final
    ]
    standing = Standing.RETRIED
    if final:
        standing = Standing.FAILED
    for each in case.interim_result:
        results.append(_Result(_said(each.message), each.type or "", _lines(each.stack_trace or each.text), standing))
    return results


def _says_nothing_new(case: _Case, result: _Result) -> bool:
    """pytest and Deno fail a test along with its parts. jest-junit repeats a suite's error as JSON, mostly empty."""
    if case.scope == jest.SUITE_FAILED:
        return search.text_at(result.lines, 0).startswith("{")
    return pytest.only_counts_subtests(result.message) or bool(_ONLY_COUNTS_STEPS.match(result.message))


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


def _failures(case: _Case, result: _Result) -> Iterator[Failure]:
    if result.kind == UNSHOWN:
        yield Failure(message=result.message, excerpt=case.name, phase="step", category="unknown")
        return
    phase = _phase(case, result.message)
    test = _test(case, result, phase)
    for failure in _in_known_form(case, result, test or "") or _in_other_form(case, result, test or ""):
        if phase == "step":  # the case is no test, and its name no part of the cause
            failure = failure._replace(shared=True)
        if phase != "call":
            failure = failure._replace(phase=phase)
        yield failure._replace(line=None, test=failure.test or test, standing=result.standing)


def _phase(case: _Case, message: str) -> Phase:
    if pytest.WORKER_DIED in message:  # pytest-xdist files this under setup
        return "call"
    if (case.scope, case.name) == ("pytest", "internal"):
        return "step"
    for phase, openings in _PYTEST_PHASES.items():
        if message.startswith(openings):
            return phase
    if of_hook := javascript.hook_phase(case.name):
        return of_hook
    if case.is_whole_suite or (ids.SCRIPT_FILE.search(case.name) and case.scope != ids.NO_SCOPE):
        return "collect"
    return "call"


def _test(case: _Case, result: _Result, phase: Phase) -> str | None:
    if case.scope == jest.SUITE_FAILED:
        return case.name
    if case.runner != "pytest" and not any(map(is_error_line, result.lines)):
        return ids.of_case(case.scope, case.name, case.runner)
    if phase == "collect" and not case.scope:
        return ids.of_pytest_module(case.name)
    return ids.of_pytest_case(case.scope, case.name)


def _in_known_form(case: _Case, result: _Result, test: str) -> list[Failure]:
    if case.runner == "robot":
        return robot.read_messages(_lines(result.message))
    if of_catch2 := catch2.read_report(result.lines, is_error=result.is_error):
        return [of_catch2]
    failures = [each for each in _in_body(case, result.lines, test) if each.message or each.error]
    in_stderr = python.all_in(case.stderr)
    return [python_child.blame_child(each, in_stderr)._replace(test=None) for each in failures]


def _in_body(case: _Case, lines: list[str], test: str) -> list[Failure]:
    if case.runner == "pytest" and lines:
        return pytest.read_body(lines)
    if search.text_at(lines, 0) == f"● {jest.SUITE_FAILED}":
        return [jest.read_suite_error(lines[1:])]
    if report := ginkgo.read_report(lines) or boost.read_report(lines):
        return [report]
    if failures := stacks.recognise(lines, test):
        return [js_reports.interpreted(each) for each in failures]
    if others.has_frames(lines):
        return [others.parse(lines)]
    return []


def _in_other_form(case: _Case, result: _Result, test: str) -> list[Failure]:
    said = Failure(message=result.message, excerpt=quoted([result.message, *result.lines[:20]]))
    if (killed := _KILLED.search(result.message[:200])) and exits.of_exit(killed[1] or killed[2]):
        return [signals.death(said, "test", killed[1] or killed[2])]
    if of_node := _NODE_FILE_FAILED.match(search.text_at(result.lines, 0)[: search.LONGEST_MATCHED]):
        if exits.of_exit(of_node["how"]):
            return [signals.death(said._replace(message=of_node["said"]), "test", of_node["how"])]
        return [said._replace(message=node.FILE_FAILED, category="unknown")]  # its error is only in the log
    if "timeout" in (result.kind.removeprefix("test ").lower(), result.message.lower()):
        return [said._replace(message="Timeout").as_time_limit()]
    lines = [line for line in result.lines if not line.startswith(("=== ", "--- FAIL"))]  # Go's framing
    output = [*case.stdout, *case.stderr]
    is_mute = not result.message or result.message.startswith(_BAZEL_EXIT)
    if output and is_mute and len(lines) < 2:  # CTest and others put what happened in the output
        return list(gtest.all_in(output)) or [each._replace(test=None) for each in stacks.diagnose_all(output, test)]
    return [js_reports.interpreted(_as_stated(result._replace(lines=lines)))]


def _as_stated(result: _Result) -> Failure:
    """With no stack to go by, the attributes fill in what the text leaves out."""
    lines = result.lines
    if not any(result.message in line for line in lines):
        lines = [*_lines(result.message), *lines]
    failure = jvm.parse(result.lines[:1]) or stacks.plain(lines)
    if not failure.error and _TYPE_NAME.match(result.kind[:200]):
        failure = failure._replace(error=result.kind)
    if failure.error not in (None, result.kind) and not result.lines:  # the message names a truer type
        return failure._replace(message=failure.message or result.message)
    assertion = failure.assertion or "assert" in result.kind.lower() or "Expectation" in result.kind
    return failure._replace(message=failure.message or result.message, assertion=assertion)
