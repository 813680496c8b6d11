"""Stack traces in running output, which may have ended the step or may only have been logged."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from flaketriage.extract.cursor import Cursor, Line
from flaketriage.extract.failure import Failure, Standing
from flaketriage.extract.stacks import javascript, jvm, python
from flaketriage.extract.stacks.python_frames import HEADER
from flaketriage.patterns import pattern

TRIGGERS = (HEADER, 'Exception in thread "main"', "Node.js v")

_CHILD = pattern(r"Process (\S+):$")


@dataclass
class Children:
    """Tracebacks that multiprocessing printed straight to the log, by the name of their process."""

    by_name: dict[str, Failure] = field(default_factory=dict)


def parse(hit: Line, cursor: Cursor) -> Iterator[Failure]:
    if HEADER in hit.text:
        yield from _python(hit, cursor)
    elif hit.text.startswith('Exception in thread "main"'):
        lines = [hit.text, *cursor.section(lambda line: not line.startswith(("\t", " ", "Caused by: ")), limit=1000)]
        if failure := jvm.parse(lines):
            yield failure.placed(hit.number, phase="step", standing=Standing.LOOSE)
    elif hit.text.startswith("Node.js v"):  # node signs off after an uncaught error
        lines = cursor.behind(hit.number, 80)
        if starts := [i for i, line in enumerate(lines) if line[:1].isalpha() and javascript.ERROR.match(line)]:
            first_line = hit.number - len(lines) + starts[-1]
            yield javascript.parse(lines[starts[-1] :]).placed(first_line, phase="step", standing=Standing.LOOSE)


def _python(hit: Line, cursor: Cursor) -> Iterator[Failure]:
    lines, length = _whole_traceback(hit, cursor)
    if length and (failure := python.parse(lines[:length])):
        cursor.claim(length - 1)
        failure = failure._replace(test_file="").placed(hit.number, phase="step", standing=Standing.LOOSE)
        if child := _CHILD.search(cursor.line(hit.number - 1)[-200:]):
            cursor.step.memory(Children).by_name[child[1]] = failure
        yield failure


def _whole_traceback(hit: Line, cursor: Cursor) -> tuple[list[str], int]:
    """Most are short, so look further only when the end is not yet in sight."""
    for reach in (60, 400, 4000):
        lines = [hit.text, *cursor.peek(reach)]
        length = python.extent(lines)
        has_frames = any('File "' in line for line in lines[1:4])
        if 0 < length < len(lines) - 10 or len(lines) <= reach or not has_frames:
            break
    return lines, length if has_frames else 0
