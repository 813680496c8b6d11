"""`bun test`, which prints a test's error above its verdict."""

from collections.abc import Iterator

from flaketriage.extract import search
from flaketriage.extract.cursor import Cursor, Line
from flaketriage.extract.failure import Failure, named
from flaketriage.extract.stacks import javascript
from flaketriage.patterns import pattern

TRIGGERS = ("(fail) ",)

_FAILED = pattern(r"\(fail\) (.*?)(?: \[[\d.]++m?s\])?$")
_EARLIER_VERDICT = search.starting("(pass) ", "(fail) ", "(skip) ", "(todo) ")
_LONGEST_REPORT = 300  # lines


def parse(hit: Line, cursor: Cursor) -> Iterator[Failure]:
    """Read a verdict, with the error above it or the time-out under it. The closing list has neither."""
    failed = _FAILED.match(hit.text[: search.LONGEST_MATCHED].rstrip())
    if not failed:
        return
    verdict = named(failed[1], hit.number, hit.text)
    under = cursor.next_line().strip()
    before = cursor.behind(hit.number, _LONGEST_REPORT)
    start = search.last(before, _EARLIER_VERDICT) or 0
    report = [_as_v8_has_it(line) for line in before[start:]]
    if under.startswith("^ this test timed out"):
        yield verdict._replace(message=under.removeprefix("^ ")).as_time_limit()
    elif failure := javascript.thrown(report):
        yield failure.placed(hit.number - len(report), failed[1]).under(hit.text)
    else:
        yield verdict


def _as_v8_has_it(line: str) -> str:
    if line.startswith("error: "):
        return line.replace("error", "Error", 1)
    return line
