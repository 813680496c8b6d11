"""CPython's own test runner. In verbose mode its reports are unittest's."""

from collections.abc import Iterator

from flaketriage.extract import search
from flaketriage.extract.cursor import Cursor, Line
from flaketriage.extract.failure import Failure, Standing
from flaketriage.extract.stacks import python
from flaketriage.patterns import pattern

TRIGGERS = (" -- Traceback", " in verbose mode")

_FAILED = pattern(r"test (\S++) (?:failed|crashed) -- Traceback")
_AGAIN = pattern(r"Re-running (?P<module>\S++) in verbose mode(?: \(matching: (?P<tests>.*)\))?\s*+$")


def parse(hit: Line, cursor: Cursor) -> Iterator[Failure]:
    """Read a module's traceback, or the notice that it is run again."""
    if failed := _FAILED.match(hit.text):
        yield from _traceback(hit, failed[1], cursor)
    elif again := _AGAIN.search(hit.text[-search.LONGEST_MATCHED :]):
        module = again["module"].rpartition(".")[2]
        for test in (again["tests"] or "").split(", "):
            yield Failure(message="", line=hit.number, test=test or None, test_file=module, standing=Standing.RUN_AGAIN)


def _traceback(hit: Line, module: str, cursor: Cursor) -> Iterator[Failure]:
    lines = [hit.text, *cursor.peek(400)]
    lines = lines[: python.extent(lines)]
    if failure := python.parse(lines):
        cursor.claim(len(lines) - 1)
        functions = [line.rpartition(" in ")[2] for line in lines if ", in test" in line]
        test = ".".join([module, *functions[:1]])
        yield failure._replace(test_file="").placed(hit.number, test)
