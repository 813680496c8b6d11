"""Django's `--parallel`, whose workers cannot hand a failure over without tblib, and print it themselves."""

from collections.abc import Iterator

from flaketriage.extract import search
from flaketriage.extract.cursor import Cursor, Line
from flaketriage.extract.excerpt import quoted
from flaketriage.extract.failure import Failure, Standing
from flaketriage.patterns import pattern

TRIGGERS = ("Unfortunately, tracebacks cannot be pickled", "Unfortunately, the exception it raised cannot be pickled")

_FAILED = pattern(r"[.EFsxu]*?(?P<name>test\w*+|\w++) \((?P<scope>[\w.]++)\) failed:$")
_REPR = pattern(r"(?P<error>\w++)\((?P<quote>['\"]?)(?P<message>.*)(?P=quote)\)$")
_LONGEST_NOTICE = 40  # lines


class Notices:
    """The tests that workers have given notice of in a step."""

    def __init__(self) -> None:
        self.ids: dict[str, str] = {}  # by the name of the method


def parse(hit: Line, cursor: Cursor) -> Iterator[Failure]:
    """Read the test and the exception above a worker's notice. Only one worker's traceback follows."""
    before = cursor.behind(hit.number, _LONGEST_NOTICE)
    for at, failed in search.matches(_FAILED, before)[-1:]:
        test = f"{failed['scope'].removesuffix('.' + failed['name'])}.{failed['name']}"
        cursor.step.memory(Notices).ids[failed["name"]] = test
        said = " ".join(line.strip() for line in before[at + 1 :] if line.strip())
        failure = Failure(said, quoted(before[at:]), at)
        if raised := _REPR.match(said[: search.LONGEST_MATCHED]):
            error = raised["error"]
            failure = failure._replace(message=raised["message"], error=error, assertion=error == "AssertionError")
        yield failure.placed(hit.number - len(before), test, standing=Standing.NAMED)
