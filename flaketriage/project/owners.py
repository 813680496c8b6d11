"""Who owns a cause, by the checkout's CODEOWNERS."""

import re
from pathlib import Path

from codeowners import CodeOwners

from flaketriage.extract.lines.decoding import decode
from flaketriage.model.owners import Owned
from flaketriage.patterns import pattern
from flaketriage.project.files import Files
from flaketriage.words import listed

PLACES = (".github/CODEOWNERS", "CODEOWNERS", "docs/CODEOWNERS")  # GitHub uses the first that exists
MISSING = "There is no CODEOWNERS here."
LARGEST = 3 << 20  # bytes; GitHub ignores a larger file

_COMMENT = pattern(r"(?:^|\s)#.*")  # the library would take a name in a comment for an owner
_OWNER = pattern(r"@[\w-]++(?:/[\w.-]++)?|[^\s@]++@[\w.-]++")
_WORD_BREAK = pattern(r"(?<!\\)\s++")


class Owners:
    """The rules of one CODEOWNERS file. `problem` says why there are none, or which were left out."""

    def __init__(self, top: Path, text: str = "", problem: str = "") -> None:
        self.problem = problem
        self._files = Files(top)
        self._rules = CodeOwners(text)

    @property
    def is_broken(self) -> bool:
        """Tell whether there is a file, and something is wrong with it."""
        return self.problem not in ("", MISSING)

    def of(self, path: str | None, test: str | None) -> Owned:
        """Return the owners of a cause's location, else those of its test."""
        if not self._rules.paths:
            return Owned()
        if path and (names := self._of_file(self._files.meant_by_path(path))):
            return Owned(names)
        if test and (test_file := self._files.meant_by_test(test)):
            return Owned(self._of_file(test_file), through_test=True)
        return Owned()

    def _of_file(self, path: str) -> list[str]:
        return [name for _, name in self._rules.of(path)]


def load(top: Path) -> Owners:
    """Read the CODEOWNERS of the checkout with this top. A missing or broken one costs only the owners."""
    place = next((each for each in PLACES if (top / each).is_file()), None)
    if place is None:
        return Owners(top, problem=MISSING)
    try:
        if (top / place).stat().st_size > LARGEST:
            return Owners(top, problem=f"{place} is larger than {LARGEST >> 20} MB, so GitHub ignores it too.")
        lines = "".join(decode([(top / place).read_bytes()])).splitlines()
    except OSError as error:
        return Owners(top, problem=f"{place} cannot be read: {error.strerror}.")
    return _without_broken_lines(top, place, lines)


def _without_broken_lines(top: Path, place: str, lines: list[str]) -> Owners:
    """GitHub skips a line that it cannot read, and uses the others."""
    rules, broken = [], []
    for number, line in enumerate(lines, 1):
        rule = _COMMENT.sub("", line).strip()
        if _is_valid(rule):
            rules.append(rule)
        else:
            broken.append(str(number))
    problem = ""
    if broken:
        problem = f"{place} has lines that cannot be read, and they are left out: {listed(broken)}."
    return Owners(top, "\n".join(rules), problem)


def _is_valid(rule: str) -> bool:
    _, *owners = _WORD_BREAK.split(rule)
    try:
        CodeOwners(rule)
    except (ValueError, re.error):
        return False
    return all(_OWNER.fullmatch(each) for each in owners)
