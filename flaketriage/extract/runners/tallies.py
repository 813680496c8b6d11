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
    "minitest": pattern(rf"\d++ runs, \d++ assertions, {_N} failures, {_N} errors"),
    "PHPUnit": pattern(rf"Tests: \d++, Assertions: \d++(?:, Errors: {_N})?(?:, Failures: {_N})?"),
    "Mocha": pattern(rf"\s*+{_N} failing$"),  # which `mocha.py` passes on, since its reports follow
    "dotnet": pattern(rf"Failed!  - Failed: ++{_N}"),
}
_LONGEST_TALLY = 300  # characters


def parse(hit: Line, cursor: Cursor) -> Iterator[Failure]:
    """Read a closing count."""
    text = hit.text[:_LONGEST_TALLY].rstrip()
    for tally in _TALLIES.values():
        found = tally.match(text)
        if found and (count := sum(map(int, found.groups("0")))):
            yield Failure(message=text, excerpt=text, line=hit.number, standing=Standing.TALLY, failed_tests=count)
            return
