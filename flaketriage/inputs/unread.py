"""Keeping account of what was not read, so that it can be said."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field

from flaketriage.errors import UnreadableError
from flaketriage.inputs import names
from flaketriage.words import counted, listed

MOST_NAMED = 10


@dataclass
class Unread:
    """The files that could not be read, and those that were passed over."""

    problems: list[str] = field(default_factory=list)  # each with its file's name
    skipped: list[str] = field(default_factory=list)  # names

    @contextmanager
    def noting(self, name: str) -> Iterator[None]:
        """Note that this file is unreadable if the block says so, and go on with the others."""
        try:
            yield
        except UnreadableError as error:
            self.problems.append(f"{name}: {error}")

    def notes(self) -> list[str]:
        """Say what was passed over. One of each type comes first, or a hundred pictures would hide the odd one."""
        if not self.skipped:
            return []
        first_of_type = {names.suffix(name): name for name in reversed(self.skipped)}
        in_order = list(dict.fromkeys([*reversed(first_of_type.values()), *self.skipped]))
        return [
            f"Skipped {counted(len(in_order), 'item')} that did not look like logs or XML: "
            f"{listed(in_order, MOST_NAMED)}. A file that you name yourself is always read."
        ]
