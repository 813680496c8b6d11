"""Keeping account of what was not read, so that it can be said."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field

from flaketriage.errors import UnreadableError
from flaketriage.inputs import names
from flaketriage.words import counted, listed

FEWEST_NAMED, MOST_NAMED = 4, 12


@dataclass
class Unread:
    """The files that could not be read, and those that were passed over."""

    problems: list[str] = field(default_factory=list)  # each with its file's name
    skipped: list[str] = field(default_factory=list)  # names
    set_aside: list[str] = field(default_factory=list)  # names of files whose jobs were cancelled or skipped

    @contextmanager
    def noting(self, name: str) -> Iterator[None]:
        """Note that this file is unreadable if the block says so, and go on with the others."""
        try:
            yield
        except UnreadableError as error:
            self.problems.append(f"{name}: {error}")

    def notes(self) -> Iterator[str]:
        """Say what was passed over."""
        if self.skipped:
            yield (
                f"Skipped {counted(len(self.skipped), 'item')} that did not look like logs or XML: "
                f"{_some_of(self.skipped)}. A file that you name yourself is always read."
            )
        if self.set_aside:
            yield f"Not read, since the job was cancelled or skipped: {_some_of(self.set_aside)}."


def _some_of(files: list[str]) -> str:
    """Name a few, and one of each type: a hundred pictures must not hide the odd one."""
    first_of_type: dict[str, str] = {}
    for name in files:
        first_of_type.setdefault(names.suffix(name), name)
    in_order = list(dict.fromkeys([*first_of_type.values(), *files]))
    return listed(in_order, min(max(FEWEST_NAMED, len(first_of_type)), MOST_NAMED))
