"""Django's `--parallel`, whose workers cannot hand a failure over without tblib, and print it themselves."""

import re
from collections.abc import Iterator

from flaketriage.extract import search
from flaketriage.extract.cursor import Cursor, Line
from flaketriage.extract.excerpt import quoted
from flaketriage.extract.failure import Failure, Standing
from flaketriage.extract.runners import ids
from flaketriage.patterns import pattern

TRIGGERS = ("Unfortunately, tracebacks cannot be pickled", "Unfortunately, the exception it raised cannot be pickled")

_FAILED = pattern(r"\.*+(?P<name>\w++) \((?P<scope>[\w.]++)\) failed:$")
_REPR = pattern(r"(?P<error>\w++)\((?P<quote>['\"]?)(?P<message>.*)(?P=quote)\)$")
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


def id_of(method: str, cursor: Cursor) -> str | None:
    """Return a test's id from its notice. Notices go to stdout, so they can come before or after the traceback."""
    nearby = [*cursor.behind(cursor.position, _REACH), *cursor.peek(_REACH)]
    found = {_id(failed) for _, failed in search.matches(_FAILED, nearby) if failed["name"] == method}
    if len(found) == 1:
        return found.pop()
    return None


def _id(failed: re.Match[str]) -> str:
    return ids.of_unittest_case(failed["scope"], failed["name"])
