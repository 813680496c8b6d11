"""The failures in one JUnit test case, stated as the log of the same run would state them."""

from collections.abc import Iterator
from xml.etree.ElementTree import Element

from junitparser.xunit2 import FlakyError, FlakyFailure, TestCase

from flaketriage.extract import stacks
from flaketriage.extract.failure import DIED, Failure, Standing
from flaketriage.extract.lines.text import LONGEST_LINE
from flaketriage.extract.runners import ginkgo, gtest, pytest
from flaketriage.extract.stacks import javascript, jvm, python, python_child
from flaketriage.extract.stacks.python_frames import is_error_line
from flaketriage.model import testids
from flaketriage.model.findings import Phase
from flaketriage.patterns import pattern

_PYTEST_PHASE = pattern(r'failed on (setup|teardown) with "|(collection failure)|test (setup|teardown) failure')
_SCRIPT = pattern(r"\.[cm]?[jt]sx?$")
_TYPE_NAME = pattern(r"[\w.:$\\]*(?:Error|Exception|Failure)\w*$")
_SIGNAL = pattern(r"\bSIG(?:SEGV|ABRT|BUS|ILL|FPE|KILL)\b")
_SAYS_NOTHING = ("", "Failed", "failed", "failure", "Error", "error")


def failures_of(element: Element) -> Iterator[Failure]:
    case = TestCase.fromelem(element)  # type: ignore[no-untyped-call]
    final = [result for result in case.result if result._tag != "skipped"]
    flaky = [each for each in case.interim_result if isinstance(each, FlakyFailure | FlakyError)]
    output = _lines(case.system_out), _lines(case.system_err)
    by_phase: dict[Phase, Failure] = {}
    for result in final or flaky[:1]:
        trace = result.stack_trace or result.text if isinstance(result, FlakyFailure | FlakyError) else result.text
        message, lines = (result.message or "").strip(), _lines(trace)
        phase = _phase(element, message)
        test = _test(element, phase, any(map(is_error_line, lines)))
        failure = _diagnose(element, lines, message, result.type or "", test, output)
        test = failure.test if failure.test and not lines else test  # a CTest test can be a whole gtest program
        standing = Standing.FAILED if final else Standing.RETRIED
        by_phase.setdefault(phase, failure._replace(line=None, test=test, phase=phase, standing=standing))
    yield from by_phase.values()


def _lines(content: str | None) -> list[str]:
    content = (content or "").lstrip("\n").rstrip()
    return [line[:LONGEST_LINE].rstrip() for line in content.split("\n")] if content else []


def _phase(case: Element, message: str) -> Phase:
    if DIED in message:  # pytest-xdist files this under setup
        return "call"
    if stated := _PYTEST_PHASE.match(message):
        return "collect" if stated[2] else "setup" if "setup" in stated.groups() else "teardown"
    if of_hook := javascript.hook_phase(case.get("name", "")):
        return of_hook
    return "collect" if "whole" in case.attrib or _SCRIPT.search(case.get("name", "")) else "call"


def _test(case: Element, phase: Phase, looks_like_pytest: bool) -> str | None:
    scope, name = case.get("classname", "").strip(), case.get("name", "").strip()
    if case.get("runner") == "pytest" or looks_like_pytest:
        return _pytest_id(scope, name, phase)
    if not name or not scope:
        return name or scope or None
    if scope in name or case.get("runner") == "go" or ("/" in scope and name.startswith("Test")):
        return name
    if _SCRIPT.search(scope):
        return f"{scope} > {name}"
    if " " in testids.name(name) or name.startswith("["):
        is_title = scope != "test" and (" " in scope or not set(scope) & set("./")) and not name.startswith("[")
        return scope if name in scope else f"{scope} {name}" if is_title else name
    return f"{scope}{'::' if '::' in scope + name else '.'}{name}"


def _pytest_id(scope: str, name: str, phase: Phase) -> str:
    if phase == "collect" and not scope:
        return name if name.endswith(".py") else name.replace(".", "/") + ".py"
    parts = scope.split(".") if scope else []
    classes = next((index for index, part in enumerate(parts) if index and part[:1].isupper()), len(parts))
    return "::".join(filter(None, ["/".join(parts[:classes]) + ".py" * bool(parts), *parts[classes:], name]))


def _diagnose(
    case: Element, lines: list[str], message: str, kind: str, test: str | None, output: tuple[list[str], list[str]]
) -> Failure:
    if case.get("runner") == "pytest" and lines:
        failure: Failure | None = pytest.read_body(lines)
    else:
        failure = ginkgo.read_report(lines) or stacks.recognise(lines, test or "")
    if failure and (failure.message or failure.error):
        return python_child.blame_child(failure, list(python.all_in(output[1], python_child.MOST_TRACEBACKS)))
    if killed := _SIGNAL.search(message[:200]):
        return Failure(message, message, error=killed[0], category="crash", identity="")
    if "timeout" in (kind.removeprefix("test ").lower(), message.lower()):
        return Failure("Timeout", "\n".join(lines[:20]), category="timeout", identity="time limit")
    lines = [line for line in lines if not line.startswith(("=== ", "--- FAIL"))]
    if len(lines) < 2 and (in_output := _in_output(output, test, says_nothing=message in _SAYS_NOTHING)):
        return in_output
    return _as_stated(lines, message, kind)


def _in_output(output: tuple[list[str], list[str]], test: str | None, says_nothing: bool) -> Failure | None:
    """CTest and others leave the result empty, and put what happened in the output."""
    lines = [*output[0], *output[1]]
    if not says_nothing or not lines:
        return None
    return next(gtest.all_in(lines), None) or stacks.diagnose(lines, test or "")


def _as_stated(lines: list[str], message: str, kind: str) -> Failure:
    said = [] if message in _SAYS_NOTHING or any(message in line for line in lines) else _lines(message)
    failure = jvm.parse(lines[:1]) or stacks.plain([*said, *lines])
    error = failure.error or (kind if _TYPE_NAME.match(kind[:200]) else None)
    assertion = failure.assertion or "assert" in kind.lower() or "Expectation" in kind
    return failure._replace(
        message=failure.message or ("" if message in _SAYS_NOTHING else message), error=error, assertion=assertion
    )
