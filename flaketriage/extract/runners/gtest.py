"""GoogleTest."""

from collections.abc import Iterator, Sequence

from flaketriage.extract import stacks
from flaketriage.extract.cursor import Cursor, Line
from flaketriage.extract.failure import Failure, named
from flaketriage.patterns import pattern

TRIGGERS = ("[  FAILED  ] ",)

_FAILED = pattern(r"(\d++: )?\[  FAILED  \] ([\w/]++\.[\w/]++)")
_REACH = 2000


def parse(hit: Line, cursor: Cursor) -> Iterator[Failure]:
    if not (failed := _FAILED.match(hit.text)):
        return
    if not hit.text.rstrip().endswith("ms)"):
        yield named(failed[2], hit.number, hit.text)
        return
    for reach in (40, _REACH):
        lines = [line.removeprefix(failed[1] or "") for line in (*cursor.behind(hit.number, reach), hit.text)]
        if any("[ RUN      ]" in line for line in lines):
            break
    yield _ended_at(lines, len(lines) - 1, failed[2]).placed(hit.number + 1 - len(lines), failed[2])


def all_in(lines: Sequence[str]) -> Iterator[Failure]:
    """The failed tests in the output of one program."""
    for index, line in enumerate(lines):
        if line.rstrip().endswith("ms)") and (failed := _FAILED.match(line)):
            yield _ended_at(lines, index, failed[2])


def _ended_at(lines: Sequence[str], end: int, test: str) -> Failure:
    earlier = range(end - 1, max(-1, end - _REACH), -1)
    start = next((index + 1 for index in earlier if "[ RUN      ]" in lines[index]), max(0, end - 30))
    failure = stacks.diagnose(lines[start:end])
    return failure._replace(line=start + (failure.line or 0), test=test)
