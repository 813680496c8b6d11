"""Plugins that run a failed test again, and say so in one line."""

from collections.abc import Iterator

from flaketriage.extract import search
from flaketriage.extract.cursor import Cursor, Line
from flaketriage.extract.failure import Failure, Standing, named
from flaketriage.patterns import pattern

# Each has a trigger, and a pattern whose group is the test. One that then fails for good is reported by its runner.
NOTICES = {
    "flaky": (" runs remaining out of ", pattern(r"(\S.*) failed \([1-9]\d*+ runs remaining out of \d++\)\.")),
    "pytest-retry": (" failed on attempt ", pattern(r"\s*+(\S.*) failed on attempt \d++! Retrying!")),
    "minitest-retry": ("[MinitestRetry] retry", pattern(r".*?\[MinitestRetry\] retry '([^']++)'")),
}
TRIGGERS = (*(trigger for trigger, _ in NOTICES.values()), "(Attempt 1 of ")

_CYPRESS = pattern(r"\s++\(Attempt 1 of \d++\) (.*\S)")
_CYPRESS_REACH = 20  # lines


def parse(hit: Line, cursor: Cursor) -> Iterator[Failure]:
    """Read one of the `NOTICES`, or Cypress's. Any script could print that, so the test's pass must follow it."""
    if attempt := _CYPRESS.match(hit.text[: search.LONGEST_MATCHED]):
        passed = (f"✓ {attempt[1]}", f"√ {attempt[1]}")
        if any(line.lstrip().startswith(passed) for line in cursor.peek(_CYPRESS_REACH)):
            yield named(attempt[1], hit.number, hit.text, Standing.RETRIED)
    for _, notice in NOTICES.values():
        if retried := notice.match(hit.text[: search.LONGEST_MATCHED]):
            yield named(retried[1], hit.number, hit.text, Standing.RETRIED)
