"""`node --test` with the spec reporter, whose TAP `tap.py` reads; and the error that ends any Node.js process."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from flaketriage.extract import search
from flaketriage.extract.cursor import Cursor, Line
from flaketriage.extract.failure import Failure, Standing
from flaketriage.extract.runners import js_reports
from flaketriage.extract.stacks import javascript
from flaketriage.extract.stacks.frames import relative
from flaketriage.patterns import pattern

_LIST = "✖ failing tests:"
_SIGNS_OFF = "Node.js v"  # after an uncaught error
TRIGGERS = (_LIST, _SIGNS_OFF)

FILE_FAILED = "test failed"  # all that it says of a file whose process ended badly
LONGEST_LAST_WORDS = 80  # lines

_TITLE = pattern(r"✖ (.*?)(?: \([\d.]++m?s\))?$")


@dataclass
class _Memory:
    uncaught: dict[str, Failure] = field(default_factory=dict)  # by the test file whose process it ended


def parse(hit: Line, cursor: Cursor) -> Iterator[Failure]:
    """Read the closing list of failures, or an uncaught error."""
    memory = cursor.step.memory(_Memory)
    if hit.text.startswith(_LIST):
        while test := _next_title(cursor):
            for failure in _report(cursor):
                if failure.message == FILE_FAILED:
                    failure = memory.uncaught.get(test, failure)
                yield failure._replace(test=relative(test))  # a file is named by its whole path
    elif uncaught := last_words([*cursor.behind(hit.number, LONGEST_LAST_WORDS), hit.text], stop=hit.number + 1):
        if verdict := _TITLE.match(cursor.next_line()[: search.LONGEST_MATCHED]):
            memory.uncaught[verdict[1]] = uncaught
        yield uncaught._replace(phase="step", standing=Standing.LOOSE)


def last_words(lines: list[str], stop: int) -> Failure | None:
    """Return the error that ended a process, if that is what these lines end with. `stop` is the next one's number."""
    if not any(line.startswith(_SIGNS_OFF) for line in lines[-2:]):
        return None
    if failure := javascript.thrown(lines):
        return failure.shifted(stop - len(lines))
    return None


def _next_title(cursor: Cursor) -> str | None:
    """Claim the lines up to the next report's body."""
    cursor.section(lambda line: line.strip() and not line.startswith("test at "), limit=5)
    if title := _TITLE.match(cursor.next_line()[: search.LONGEST_MATCHED]):
        cursor.claim(1)
        return title[1]
    return None


def _report(cursor: Cursor) -> Iterator[Failure]:
    first_line = cursor.position + 1
    for failure in javascript.parse_all(cursor.section(search.is_unindented)):
        yield js_reports.interpreted(failure._replace(message=failure.message.strip("'"))).shifted(first_line)
