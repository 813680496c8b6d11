"""RSpec."""

from collections.abc import Iterator

from flaketriage.extract import search, stacks
from flaketriage.extract.cursor import Cursor, Line
from flaketriage.extract.failure import Failure
from flaketriage.extract.stacks import ruby
from flaketriage.patterns import pattern

TRIGGERS = ("Failures:\n", "Failures:\r", "An error occurred ", "Failed examples:")

_NUMBERED = pattern(r" {1,4}\d++\) (.*\S)")
_OUTSIDE = pattern(r"An error occurred (?:while loading (?P<file>\S+)\.|in an? )")


def parse(hit: Line, cursor: Cursor) -> Iterator[Failure]:
    """Read the list of failures, or an error outside the examples."""
    if hit.text.rstrip() == "Failures:":
        yield from _reports(cursor)
    elif hit.text.rstrip() == "Failed examples:":  # this only repeats them
        cursor.section(lambda line: line and not line.startswith("rspec "))
    elif outside := _OUTSIDE.match(hit.text):
        lines = cursor.section(search.starting("An error occurred", "Finished in", "No examples"), limit=200)
        failure = ruby.parse(lines)
        if failure and outside["file"]:
            yield failure.placed(hit.number + 1, outside["file"], "collect")
        elif failure:  # in a hook of the whole suite
            yield failure.placed(hit.number + 1, phase="setup")


def _reports(cursor: Cursor) -> Iterator[Failure]:
    cursor.section(str.strip, limit=2)
    while header := _NUMBERED.match(cursor.next_line()):
        cursor.claim(1)
        first_line = cursor.position + 1
        lines = cursor.section(lambda line: search.is_unindented(line) or _NUMBERED.match(line))
        for failure in ruby.parse_all(lines) or stacks.diagnose_all(lines):
            yield failure.placed(first_line, header[1]).under(header[0])
