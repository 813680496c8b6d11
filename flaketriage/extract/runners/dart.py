"""`dart test` and `flutter test`."""

from collections.abc import Iterator

from flaketriage.extract import search, stacks
from flaketriage.extract.cursor import Cursor, Line
from flaketriage.extract.failure import Failure, Standing
from flaketriage.patterns import pattern

TRIGGERS = (" [E]",)

_COUNTS = r"[\d:]++ \+\d++(?: ~\d++)?(?: -\d++)?: "
_FAILED = pattern(rf"{_COUNTS}(.*\S) ++\[E\]\s*+$")
_RETRY = pattern(rf"{_COUNTS}Retry: ")


def parse(hit: Line, cursor: Cursor) -> Iterator[Failure]:
    """Read a failed try, which the next line may say is not the last."""
    if failed := _FAILED.match(hit.text[: search.LONGEST_MATCHED]):
        lines = cursor.section(search.is_unindented, limit=500)
        failure = stacks.plain(lines).placed(min(hit.number + 1, cursor.position), failed[1]).under(hit.text)
        if _RETRY.match(cursor.next_line()):
            failure = failure._replace(standing=Standing.RETRIED)
        yield failure
