"""Vitest."""

import re
from collections.abc import Iterator
from itertools import product

from flaketriage.extract import search
from flaketriage.extract.cursor import Cursor, Line
from flaketriage.extract.excerpt import quoted
from flaketriage.extract.failure import Failure, Standing, named
from flaketriage.extract.runners import js_reports
from flaketriage.patterns import pattern

TRIGGERS = (
    "FAIL  ",
    "⎯ Unhandled Rejection ⎯",
    "⎯ Uncaught Exception ⎯",
    "⎯ Unhandled Error ⎯",
    "⎯ Startup Error ⎯",
    "(retry x",
    "No test files found, exiting",
)

_HEADER = pattern(
    r"\s*+FAIL  ++(?:\|[^|]*+\| ++|[\w@/-]++  ++)?(?P<file>\S+\.\w++)(?:(?P<titles> > .*\S)| \[ .* \])\s*+$"
)
_RETRIED = pattern(r"\s*+✓ (.*?) ++(?:\d++ms )?\(retry x\d++\)")


def parse(hit: Line, cursor: Cursor) -> Iterator[Failure]:
    """Read a report, an error outside the tests, or a test that passed on a retry."""
    if header := _HEADER.match(hit.text):
        yield from _report(header, cursor)
    elif hit.text.startswith("⎯"):
        yield from (each._replace(phase="step") for each in _errors(cursor))
    elif hit.text.startswith("No test files found, exiting with code 1"):
        yield Failure(message=hit.text, excerpt=quoted([hit.text, *cursor.peek(4)]), line=hit.number, phase="step")
    elif retried := _RETRIED.match(hit.text[: search.LONGEST_MATCHED]):
        yield named(retried[1], hit.number, hit.text, Standing.RETRIED)


def _report(first: re.Match[str], cursor: Cursor) -> Iterator[Failure]:
    headers = [first]  # tests that failed alike share one report
    while another := _HEADER.match(cursor.next_line()):
        headers.append(another)
        cursor.claim(1)
    for header, failure in product(headers, _errors(cursor)):
        if header["titles"]:
            yield failure._replace(test=header["file"] + header["titles"]).under(header[0])
        else:
            yield failure._replace(test=header["file"], phase="collect").under(header[0])


def _errors(cursor: Cursor) -> list[Failure]:
    """Claim and read the body of the report that comes next."""
    first_line = cursor.position + 1
    lines = cursor.section(lambda line: line.startswith(("⎯⎯", " Test Files")) or _HEADER.match(line))
    return js_reports.read(lines, first_line)
