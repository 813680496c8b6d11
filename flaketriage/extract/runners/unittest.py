"""unittest and what prints like it: nose, Django, xmlrunner."""

from collections.abc import Iterator

from flaketriage.extract import search, stacks
from flaketriage.extract.cursor import Cursor, Line
from flaketriage.extract.failure import Failure, named, of_one_test
from flaketriage.extract.runners import ids
from flaketriage.extract.stacks import python
from flaketriage.model.findings import Phase
from flaketriage.patterns import pattern

TRIGGERS = ("FAIL: ", "ERROR: ", "FAIL [", "ERROR [", "UNEXPECTED SUCCESS: ")

_HEADER = pattern(r"(FAIL|ERROR|UNEXPECTED SUCCESS)(?: \[[\d.]++s\])?: (.*\S)")
_ID = pattern(r"(\S++) \(([\w.<>]++)\)(.*)")
_HEAVY_RULE, _RULE = "=" * 70, "-" * 70
_FIXTURES: dict[str, Phase] = {
    "setUpClass": "setup",
    "setUpModule": "setup",
    "tearDownClass": "teardown",
    "tearDownModule": "teardown",
}


def parse(hit: Line, cursor: Cursor) -> Iterator[Failure]:
    """Read a report, whose heading lies between two rules."""
    header = _HEADER.match(hit.text)
    if not header or not cursor.line(hit.number - 1).endswith(_HEAVY_RULE):
        return
    test, phase = _test_and_phase(header[2])
    if header[1] == "UNEXPECTED SUCCESS":
        yield named(test, hit.number, hit.text)._replace(message="Unexpected success")
        return
    opening = cursor.peek(4)  # a docstring can come before the rule
    if _RULE in opening:
        cursor.claim(opening.index(_RULE) + 1)
        for failure in _report(test, phase, cursor):
            yield failure.under(hit.text)


def _report(test: str, phase: Phase, cursor: Cursor) -> Iterator[Failure]:
    first_line = cursor.position + 1
    lines = cursor.section(lambda line: line in (_HEAVY_RULE, _RULE))
    lines = lines[: search.end(lines, _begins_captured_output)]
    for failure in of_one_test(python.parse_all(lines) or [stacks.plain(lines)]):
        yield failure._replace(test_file="").placed(first_line, test, _fixture_phase(lines) or phase)


def _begins_captured_output(line: str) -> bool:
    return line in ("Stdout:", "Stderr:") or ">> begin" in line


def _test_and_phase(title: str) -> tuple[str, Phase]:
    found = _ID.match(title)
    if not found:
        return title, "call"
    name, scope, parameters = found.groups()
    if scope.startswith("unittest.loader."):
        return name, "collect"
    return f"{ids.of_unittest_case(scope, name)}{parameters}", _FIXTURES.get(name, "call")


def _fixture_phase(lines: list[str]) -> Phase | None:
    for line in lines[:12]:
        if line.endswith(("in setUp", "in asyncSetUp")):
            return "setup"
        if line.endswith(("in tearDown", "in asyncTearDown")):
            return "teardown"
    return None
