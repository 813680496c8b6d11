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
    "Cypress": ("(Attempt 1 of ", pattern(r"\s++\(Attempt 1 of \d++\) (.*\S)")),
    "minitest-retry": ("[MinitestRetry] retry", pattern(r".*?\[MinitestRetry\] retry '([^']++)'")),
}
TRIGGERS = tuple(trigger for trigger, _ in NOTICES.values())


def parse(hit: Line, cursor: Cursor) -> Iterator[Failure]:
    """Read one of the `NOTICES`."""
    for _, notice in NOTICES.values():
        if retried := notice.match(hit.text[: search.LONGEST_MATCHED]):
            yield named(retried[1], hit.number, hit.text, Standing.RETRIED)
