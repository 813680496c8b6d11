"""Django's `--parallel`, whose workers cannot hand a failure over without tblib, and print it themselves."""

import re
from collections.abc import Iterator

from flaketriage.extract import search
from flaketriage.extract.cursor import Cursor, Line
from flaketriage.extract.excerpt import quoted
from flaketriage.extract.failure import Failure, Frame, Standing
from flaketriage.extract.runners import ids
from flaketriage.extract.stacks import python
from flaketriage.extract.stacks.frames import relative
from flaketriage.extract.stacks.python_frames import FILE_LINE
from flaketriage.patterns import pattern

TRIGGERS = ("Unfortunately, tracebacks cannot be pickled", "Unfortunately, the exception it raised cannot be pickled")

_FAILED = pattern(r"\.*+(?P<name>\w++) \((?P<scope>[\w.]++)\) failed:$")
_REPR = pattern(r"(?P<error>\w++)\((?P<quote>['\"]?)(?P<message>.*)(?P=quote)\)$")
_PICKLING = ", in check_picklable"
_LONGEST_NOTICE = 40  # lines
_REACH = 500


def parse(hit: Line, cursor: Cursor) -> Iterator[Failure]:
    """Read the test and the exception above a worker's notice. Only one worker's traceback follows."""
    before = cursor.behind(hit.number, _LONGEST_NOTICE)
    for at, failed in search.matches(_FAILED, before)[-1:]:
        said = " ".join(line.strip() for line in before[at + 1 :] if line.strip())
        failure = Failure(said, quoted(before[at:]), at)
        if raised := _REPR.match(said[: search.LONGEST_MATCHED]):
            error = raised["error"]
            failure = failure._replace(message=raised["message"], error=error, assertion=error == "AssertionError")
        yield failure.placed(hit.number - len(before), _id(failed), standing=Standing.NAMED)


def of_a_worker(traceback: list[str], cursor: Cursor) -> Failure | None:
    """Return a test's failure, if this is a worker that died of trying to pickle it: it stands earlier in the chain."""
    pickling = search.first(traceback, lambda line: line.endswith(_PICKLING))
    if pickling is None:
        return None
    own = traceback[: search.last(traceback[:pickling], python.is_link) or 0]
    frames = [Frame(found["file"], found["function"] or "") for _, found in search.matches(FILE_LINE, own)]
    failure, test = python.parse(own), next(filter(python.is_test, frames), None)
    if not failure or not test:
        return failure
    return failure._replace(test=_id_nearby(test.function, cursor) or f"{relative(test.file)}::{test.function}")


def _id_nearby(method: str, cursor: Cursor) -> str | None:
    """Return a test's id from its notice. Notices go to stdout, so they can come before or after the traceback."""
    nearby = [*cursor.behind(cursor.position, _REACH), *cursor.peek(_REACH)]
    found = {_id(failed) for _, failed in search.matches(_FAILED, nearby) if failed["name"] == method}
    if len(found) == 1:
        return found.pop()
    return None


def _id(failed: re.Match[str]) -> str:
    return ids.of_unittest_case(failed["scope"], failed["name"])
