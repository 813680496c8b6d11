"""GoogleTest."""

from collections.abc import Iterator, Sequence

from flaketriage.extract import search, stacks
from flaketriage.extract.cursor import Cursor, Line
from flaketriage.extract.failure import Failure, named
from flaketriage.extract.stacks import native
from flaketriage.patterns import pattern

TRIGGERS = ("[  FAILED  ] ", ": Failure\n", ": Failure\r")

# `ctest -V` puts its test's number before each line.
_FAILED = pattern(r"(?P<prefix>(?:\d++: )?)\[  FAILED  \] (?P<test>[\w/]++\.[\w/]++)")
_BEGINS = search.holding("[ RUN      ]")
_USUAL_OUTPUT = 40  # lines of one test
_LONGEST_OUTPUT = 2000


def parse(hit: Line, cursor: Cursor) -> Iterator[Failure]:
    """Read a verdict with the output above it, an entry of the closing list, or an unmet expectation."""
    failed = _FAILED.match(hit.text)
    if not failed:
        yield from _unmet(hit, cursor)
        return
    if not _is_verdict(hit.text):
        yield named(failed["test"], hit.number, hit.text)
        return
    before = cursor.behind(hit.number, _USUAL_OUTPUT)
    if not any(map(_BEGINS, before)):
        before = cursor.behind(hit.number, _LONGEST_OUTPUT)
    lines = [line.removeprefix(failed["prefix"]) for line in before]
    for failure in _ended_at(lines, len(lines), failed["test"]):
        yield failure.shifted(hit.number - len(lines))


def _unmet(hit: Line, cursor: Cursor) -> Iterator[Failure]:
    """A test that goes on to crash gets no verdict, and its crash must not hide this."""
    before = cursor.behind(hit.number, _USUAL_OUTPUT)
    begun = search.last(before, search.starting("[ RUN      ] ", "[       OK ] ", "[  FAILED  ] "))
    if begun is None or not _BEGINS(before[begun]):
        return
    if failure := native.expectation([hit.text, *cursor.peek(_USUAL_OUTPUT)]):
        yield failure.placed(hit.number, before[begun].partition("] ")[2].strip())


def all_in(lines: Sequence[str]) -> Iterator[Failure]:
    """Yield the failed tests in the output of one program."""
    for index, failed in search.matches(_FAILED, lines):
        if _is_verdict(lines[index]):
            yield from _ended_at(lines, index, failed["test"])


def _is_verdict(line: str) -> bool:
    return line.rstrip().endswith("ms)")


def _ended_at(lines: Sequence[str], end: int, test: str) -> list[Failure]:
    start = max(0, end - 30)  # `--gtest_brief` does not say where a test begins
    begun = search.last(lines, _BEGINS, end - _LONGEST_OUTPUT, end)
    if begun is not None:
        start = begun + 1
    return [each.placed(start, test) for each in stacks.diagnose_all(lines[start:end])]
