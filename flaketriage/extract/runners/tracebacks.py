"""Stack traces in running output, which may have ended the step or may only have been logged."""

from collections.abc import Iterator

from flaketriage.extract import search
from flaketriage.extract.cursor import Cursor, Line
from flaketriage.extract.failure import Failure, Frame, Standing
from flaketriage.extract.runners import django
from flaketriage.extract.stacks import jvm, python
from flaketriage.extract.stacks.frames import relative
from flaketriage.extract.stacks.python_frames import FILE_LINE, HEADER
from flaketriage.patterns import pattern

_JVM_MAIN = 'Exception in thread "main"'
TRIGGERS = (HEADER, _JVM_MAIN)

_CHILD = pattern(r"Process (\S+):$")  # multiprocessing puts this above a child's traceback
_PICKLING = ", in check_picklable"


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
    failure = _of_a_django_worker(lines, cursor) or failure
    if child := _CHILD.search(cursor.line(hit.number - 1)[-200:]):
        failure = failure._replace(process=child[1])
    return failure._replace(test_file="")


def _of_a_django_worker(lines: list[str], cursor: Cursor) -> Failure | None:
    """With `--parallel`, a worker dies of trying to pickle a test's traceback, which stands earlier in the chain."""
    pickling = search.first(lines, lambda line: line.endswith(_PICKLING))
    if pickling is None:
        return None
    own = lines[: search.last(lines[:pickling], python.is_link) or 0]
    frames = [Frame(found["file"], found["function"] or "") for _, found in search.matches(FILE_LINE, own)]
    failure, test = python.parse(own), next(filter(python.is_test, frames), None)
    if not failure or not test:
        return failure
    return failure._replace(test=django.id_of(test.function, cursor) or f"{relative(test.file)}::{test.function}")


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
