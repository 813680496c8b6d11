"""RSpec."""

from collections.abc import Iterator

from flaketriage.extract import stacks
from flaketriage.extract.cursor import Cursor, Line
from flaketriage.extract.failure import Failure
from flaketriage.extract.stacks import ruby
from flaketriage.patterns import pattern

TRIGGERS = ("Failures:\n", "Failures:\r", "An error occurred ")

_NUMBERED = pattern(r" {1,4}\d++\) (.*\S)")
_OUTSIDE = pattern(r"An error occurred (?:while loading (\S+)\.|in an? )")


def parse(hit: Line, cursor: Cursor) -> Iterator[Failure]:
    if hit.text.rstrip() == "Failures:":
        cursor.section(str.strip, limit=2)
        while header := _NUMBERED.match(cursor.next_line()):
            cursor.claim(1)
            first_line = cursor.position + 1
            lines = cursor.section(lambda line: line[:1].strip() or _NUMBERED.match(line))
            yield (ruby.parse(lines) or stacks.diagnose(lines)).placed(first_line, header[1]).under(header[0])
    elif outside := _OUTSIDE.match(hit.text):
        lines = cursor.section(
            lambda line: line.startswith(("An error occurred", "Finished in", "No examples")), limit=200
        )
        if failure := ruby.parse(lines):
            yield failure.placed(hit.number + 1, outside[1], "collect" if outside[1] else "setup")
