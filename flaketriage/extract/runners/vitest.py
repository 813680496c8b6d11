"""Vitest."""

from collections.abc import Iterator

from flaketriage.extract.cursor import Cursor, Line
from flaketriage.extract.failure import Failure, Standing, named
from flaketriage.extract.stacks import javascript
from flaketriage.model.findings import Phase
from flaketriage.patterns import pattern

TRIGGERS = (
    "FAIL  ",
    "⎯ Unhandled Rejection ⎯",
    "⎯ Uncaught Exception ⎯",
    "⎯ Unhandled Error ⎯",
    "⎯ Startup Error ⎯",
    "(retry x",
)

_HEADER = pattern(r"\s*+FAIL  ++(?:\|[^|]*+\| ++|[\w@/-]++  ++)?(\S+\.\w++)(?:( > .*\S)| \[ .* \])\s*+$")
_RETRIED = pattern(r"\s*+✓ (.*?) ++(?:\d++ms )?\(retry x\d++\)")


def parse(hit: Line, cursor: Cursor) -> Iterator[Failure]:
    if header := _HEADER.match(hit.text):
        headers = [header]  # tests that failed alike share one report
        while another := _HEADER.match(cursor.next_line()):
            headers.append(another)
            cursor.claim(1)
        first_line = cursor.position + 1
        failure = javascript.parse(_body(cursor))
        for each in headers:
            phase: Phase = "call" if each[2] else "collect"
            yield failure.placed(first_line, each[1] + (each[2] or ""), phase).under(each[0])
    elif hit.text.startswith("⎯"):
        yield javascript.parse(_body(cursor)).placed(hit.number + 1, phase="step")
    elif retried := _RETRIED.match(hit.text[:1000]):
        yield named(retried[1], hit.number, hit.text, Standing.RETRIED)


def _body(cursor: Cursor) -> list[str]:
    return cursor.section(lambda line: line.startswith(("⎯⎯", " Test Files")) or _HEADER.match(line))
