"""Stack traces in running output, which may have ended the step or may only have been logged."""

from collections.abc import Iterator

from flaketriage.extract.cursor import Cursor, Line
from flaketriage.extract.failure import Failure, Standing
from flaketriage.extract.runners import django
from flaketriage.extract.stacks import jvm, python
from flaketriage.extract.stacks.python_frames import HEADER
from flaketriage.patterns import pattern

_JVM_MAIN = 'Exception in thread "main"'
TRIGGERS = (HEADER, _JVM_MAIN)

_CHILD = pattern(r"Process (\S+):$")  # multiprocessing puts this above a child's traceback


def parse(hit: Line, cursor: Cursor) -> Iterator[Failure]:
    """Read a stack trace of Python or the JVM."""
    failure = None
    if HEADER in hit.text:
        failure = _python(hit, cursor)
    elif hit.text.startswith(_JVM_MAIN):
        lines = cursor.section(lambda line: not line.startswith(("\t", " ", "Caused by: ")), limit=1000)
        failure = jvm.parse([hit.text, *lines])
    if failure and failure.test:
        yield failure.placed(hit.number, failure.test)
    elif failure:
        yield failure.placed(hit.number, phase="step", standing=Standing.LOOSE)


def _python(hit: Line, cursor: Cursor) -> Failure | None:
    lines = _whole_traceback(hit, cursor)
    failure = python.parse(lines)
    if not failure:
        return None
    cursor.claim(len(lines) - 1)
    failure = django.of_a_worker(lines, cursor) or failure
    if child := _CHILD.search(cursor.line(hit.number - 1)[-200:]):
        failure = failure._replace(process=child[1])
    return failure._replace(test_file="")


def _whole_traceback(hit: Line, cursor: Cursor) -> list[str]:
    """Most are short, so look further only when the end is not yet in sight."""
    if not any('File "' in line for line in cursor.peek(3)):
        return []
    for reach in (60, 400, 4000):
        lines = [hit.text, *cursor.peek(reach)]
        length = python.extent(lines)
        ends_in_sight = 0 < length < len(lines) - 10 and not python.is_link(lines[length - 2])
        if ends_in_sight or len(lines) <= reach:
            break
    return lines[:length]
