"""CPython's own test runner. In verbose mode its reports are unittest's."""

from collections.abc import Iterator

from flaketriage.extract.cursor import Cursor, Line
from flaketriage.extract.failure import Failure, Standing
from flaketriage.extract.stacks import python
from flaketriage.model import testids
from flaketriage.patterns import pattern

TRIGGERS = (" -- Traceback", " in verbose mode")

_FAILED = pattern(r"test (\S++) (?:failed|crashed) -- Traceback")
_AGAIN = pattern(r"Re-running (\S++) in verbose mode(?: \(matching: (.*)\))?\s*+$")


def parse(hit: Line, cursor: Cursor) -> Iterator[Failure]:
    if failed := _FAILED.match(hit.text):
        lines = [hit.text, *cursor.peek(400)]
        length = python.extent(lines)
        if failure := python.parse(lines[:length]):
            cursor.claim(length - 1)
            names = (line.rpartition(" in ")[2] for line in lines[:length] if ", in test" in line)
            test = ".".join(filter(None, [failed[1], next(names, None)]))
            yield failure._replace(test_file="").placed(hit.number, test)
    elif again := _AGAIN.search(hit.text[-1000:]):
        _forgive(cursor.step.failures, again[1].rpartition(".")[2], again[2])


def _forgive(failures: list[Failure], module: str, matching: str | None) -> None:
    """What is run again counts as retried, and is reported anew if it fails again."""
    names = matching.split(", ") if matching else None
    for index in range(max(0, len(failures) - 2000), len(failures)):
        failure = failures[index]
        test = failure.test or ""
        again = module in test.split(".") and (names is None or testids.function(test) in names)
        if again and failure.standing is Standing.FAILED:
            failures[index] = failure._replace(standing=Standing.RETRIED)
