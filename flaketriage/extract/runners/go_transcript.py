"""What each Go test has printed. `go test` prints it as it comes, long before the verdict and mixed with others'."""

from abc import ABC, abstractmethod
from collections import defaultdict

from flaketriage.extract.cursor import Cursor, Line
from flaketriage.extract.cursor.backlog import Backlog
from flaketriage.extract.failure import Failure

_FURTHEST_BACK = 20_000  # lines


class Transcript(ABC):
    """The output of the tests that have no verdict yet. Lines are only sorted into it when a test fails."""

    def __init__(self) -> None:
        self.said: dict[str, list[Line]] = defaultdict(list)  # by who said it
        self._backlog = Backlog(_FURTHEST_BACK)
        self._parents: set[str] = set()

    @abstractmethod
    def note(self, line: Line) -> None:
        """File one line under the test that printed it, or forget a test that has passed."""

    def catch_up(self, cursor: Cursor, before: int) -> None:
        """Note the lines since the last call."""
        lines = self._backlog.take(cursor, before)
        for number, text in enumerate(lines, before - len(lines)):
            self.note(Line(number, text))

    def note_failed(self, test: str | None) -> None:
        """Remember the parents of a failed subtest, which fail along with it."""
        parent = test or ""
        while (parent := parent.rpartition("/")[0]) and parent not in self._parents:
            self._parents.add(parent)

    def has_failed_subtest(self, test: str) -> bool:
        """Tell whether a subtest of this test has been reported."""
        return test in self._parents


def among(said: list[Line], failure: Failure) -> Failure:
    """Return a stack parser's result with its line's number in the log, where the lines were not neighbours."""
    return failure._replace(line=said[failure.line or 0].number)
