"""The lines that a runner has yet to look back at."""

from flaketriage.extract.cursor import Cursor


class Backlog:
    """Hands out no line twice, so that looking back at each of many failures costs no more than reading the log."""

    def __init__(self, most: int) -> None:
        self._most = most
        self._taken_to = 0

    def take(self, cursor: Cursor, before: int) -> list[str]:
        """Return the lines between the last call's line and this one, or the last `most` of them."""
        lines = cursor.behind(before, min(before - self._taken_to, self._most))
        self._taken_to = before
        return lines
