"""RSpec, and Hspec, which lays out its failures alike."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from flaketriage.extract import search, stacks
from flaketriage.extract.cursor import Cursor, Line
from flaketriage.extract.failure import Failure, Standing, named, of_one_test
from flaketriage.extract.stacks import ruby
from flaketriage.patterns import pattern

TRIGGERS = ("Failures:\n", "Failures:\r", "An error occurred ", "Failed examples:", "RSpec::Retry: 2nd", ", 0 failures")

_NUMBERED = pattern(r" {1,4}\d++\) (.*\S)")
_OUTSIDE = pattern(r"An error occurred (?:while loading (?P<file>\S+)\.|in an? )")
_AFTER_AN_ERROR = ("An error occurred", "Failures:", "Pending:", "RSpec::Retry", "Finished in", "No examples")
_RETRY = pattern(r"RSpec::Retry: 2nd try (\S++)")
_HSPEC_PLACE = pattern(r"  \S+\.hs:\d")
_ALL_PASSED = pattern(r"\d++ examples?, 0 failures")


@dataclass
class _Memory:
    """rspec-retry names an example by its place, as only the closing list of failed ones does."""

    retried: list[Failure] = field(default_factory=list)


def parse(hit: Line, cursor: Cursor) -> Iterator[Failure]:
    """Read the list of failures, an error outside the examples, or rspec-retry's notice."""
    if hit.text.rstrip() == "Failures:":
        yield from _reports(cursor)
    elif retry := _RETRY.search(hit.text[-search.LONGEST_MATCHED :]):
        cursor.step.memory(_Memory).retried.append(named(retry[1], hit.number, retry[0], Standing.RETRIED))
    elif hit.text.rstrip() == "Failed examples:":
        listed = cursor.section(lambda line: line and not line.startswith("rspec "))
        yield from _passed_in_the_end(cursor, {line.removeprefix("rspec ").partition(" #")[0] for line in listed})
    elif _ALL_PASSED.match(hit.text):
        yield from _passed_in_the_end(cursor, set())
    elif outside := _OUTSIDE.match(hit.text):
        lines = cursor.section(search.starting(*_AFTER_AN_ERROR), limit=200)
        failure = ruby.parse(lines)
        if failure and outside["file"]:
            yield failure.placed(hit.number + 1, outside["file"], "collect")
        elif failure:  # in a hook of the whole suite
            yield failure.placed(hit.number + 1, phase="setup")


def _passed_in_the_end(cursor: Cursor, failed: set[str]) -> list[Failure]:
    memory = cursor.step.memory(_Memory)
    retried, memory.retried = memory.retried, []
    return [each for each in retried if each.test not in failed]


def _reports(cursor: Cursor) -> Iterator[Failure]:
    cursor.section(lambda line: line.strip() and not _HSPEC_PLACE.match(line), limit=2)
    while header := _NUMBERED.match(cursor.next_line()):
        cursor.claim(1)
        first_line = cursor.position + 1
        lines = cursor.section(lambda line: search.is_unindented(line) or _NUMBERED.match(line))
        lines = lines[: search.end(lines, search.starting("  To rerun use: "))]
        for failure in of_one_test(ruby.parse_all(lines) or stacks.diagnose_all(lines)):
            yield failure.placed(first_line, header[1]).under(header[0])
