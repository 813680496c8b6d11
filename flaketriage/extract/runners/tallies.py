"""How many tests a runner says have failed, so that those whose reports are missing do not go unnoticed."""

from collections.abc import Iterator

from flaketriage.extract.cursor import Cursor, Line
from flaketriage.extract.failure import Failure, Standing
from flaketriage.patterns import pattern

TRIGGERS = (
    *(f"{digit} failed, " for digit in range(10)),  # the words alone are common in logs
    *(" failed in ", " error in ", " errors in ", " failed | ", " failed ("),
    *("FAILED (", "test result: FAILED", " tests completed, ", "[ERROR] Tests run: ", " examples, ", "Failed!  - "),
    *(" assertions, ", ", Assertions: "),
    *("test cases: ", "Totals: ", " detected in the test ", " specs, ", " tests passed, "),
    *("# FAIL:  ", "# XPASS: ", "# ERROR: ", "Some tests did not pass: ", "[ FAIL ", ": Some tests failed."),
    *(" scenario (", " scenarios (", " tests, ", " failures, ", "Tests: succeeded "),
)

_N = r"(\d{1,9})"
# The groups of each are counts of failed tests.
_TALLIES = {
    "pytest": pattern(rf"=*+ ?(?=\d.* in [\d.]++ ?s)(?:{_N} failed\b)?(?:.*?\b{_N} errors?\b)?"),
    "unittest": pattern(rf"FAILED \((?:failures={_N}(?:, )?)?(?:errors={_N})?"),
    "Jest, Vitest": pattern(rf"\s*+Tests:?\s++{_N} failed"),
    "cargo": pattern(rf"test result: FAILED\. \d++ passed; {_N} failed"),
    "Gradle": pattern(rf"\d++ tests completed, {_N} failed"),
    "Surefire": pattern(rf"\[ERROR\] Tests run: \d++, Failures: {_N}, Errors: {_N}, Skipped: \d++(?:, Flakes: \d++)?$"),
    "RSpec": pattern(rf"\d++ examples, {_N} failures?"),
    "minitest, test-unit": pattern(rf"\d++ (?:runs|tests), \d++ assertions, {_N} failures, {_N} errors"),
    "PHPUnit": pattern(rf"Tests: \d++, Assertions: \d++(?:, Errors: {_N})?(?:, Failures: {_N})?"),
    "Mocha": pattern(rf"\s*+{_N} failing$"),  # which `mocha.py` passes on, since its reports follow
    "dotnet": pattern(rf"Failed!  - Failed: ++{_N}"),
    "Catch2, doctest": pattern(rf"(?:\[doctest\] )?test cases: ++\d++ \|(?: ++\d++ passed \|)? ++{_N} failed(?! as)"),
    "Qt Test": pattern(rf"Totals: \d++ passed, {_N} failed"),
    "Boost.Test": pattern(rf"\*\*\* {_N} failures? (?:is|are) detected in "),
    "Jasmine": pattern(rf"\d++ specs, {_N} failures?"),
    "Dart on Actions": pattern(rf"(?:##\[error\])?\d++ tests passed, {_N} failed(?:, \d++ skipped)?\.$"),
    "Automake": pattern(rf"# (?:FAIL|XPASS|ERROR): ++{_N}$"),
    "Julia": pattern(rf"ERROR: (?:LoadError: )*+Some tests did not pass: \d++ passed, {_N} failed, {_N} errored"),
    "testthat": pattern(rf"\s*+\[ FAIL {_N} \| WARN "),
    "Dart": pattern(rf"[\d:]++ \+\d++(?: ~\d++)? -{_N}: Some tests failed"),
    "Cucumber": pattern(rf"\d++ scenarios? \((?:\d++ (?!failed)\w++, )*+{_N} failed"),
    "behave": pattern(rf"\d++ scenarios? passed, {_N} failed(?:, {_N} error)?"),
    "ExUnit": pattern(rf"(?:\d++ (?:doctests?|propert\w++), )*+\d++ tests, {_N} failures?(?:$|, \d++ (?!err))"),
    "clojure.test": pattern(rf"{_N} failures, {_N} errors\.$"),
    "ScalaTest": pattern(rf"(?:\[info\] )?Tests: succeeded \d++, failed {_N}"),
    "AVA": pattern(rf"\s*+{_N} (?:test|hook)s? failed$"),  # which `ava.py` passes on
}
_LONGEST_TALLY = 300  # characters


def parse(hit: Line, cursor: Cursor) -> Iterator[Failure]:
    """Read a closing count."""
    text = hit.text[:_LONGEST_TALLY].rstrip()
    for tally in _TALLIES.values():
        found = tally.match(text)
        if found and (count := sum(map(int, found.groups("0")))):
            yield of(count, hit.number, text)
            return


def of(count: int, line: int, text: str) -> Failure:
    """Return a runner's remark that this many tests have failed."""
    return Failure(message=text.strip(), excerpt=text, line=line, standing=Standing.TALLY, failed_tests=count)
