"""The table of rules: all that is known about the words in a log, as named rows in the TOML files beside this one.

A row has `patterns`, lines that it `matches`, and lines that it `spares`. A test holds each row to its lines, and
asks for a line for every alternative. A row with a `category` is a symptom; any other says what `kind` of line it
finds. Patterns see a line in lower case, unless the row asks for `exact_case`.
"""

import re
import tomllib
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path
from typing import Literal

from flaketriage.extract.symptoms import names
from flaketriage.model.findings import Category, CiFault

# Of two symptoms in one line, the earlier wins.
FILES = ("ci", "machine", "network", "builds", "endings", "wording", "asides", "wrappers")

Kind = Literal[
    "symptom",
    "wording",  # it tells of a failure, but of no symptom
    "harmless",  # it names an error without having one
    "warning",
    "wrapper",  # a tool says that something inside it failed
    "boilerplate",
    "application log",
    "only a file",
    "assertion",
    "comparison",
    "other jobs",
    "checking tool",
    "this machine",
    "private name",
    "no host",
    "link to a manual",
    "shown value",
    "mistake in code",
    "host",
]


@dataclass(frozen=True)
class LineRule:
    """One row of the table."""

    name: str
    patterns: Sequence[str]
    matches: Sequence[str]
    spares: Sequence[str]
    kind: Kind = "symptom"
    category: Category | None = None
    ci_fault: CiFault | None = None
    weight: float = 0
    exact_case: bool = False

    @property
    def source(self) -> str:
        """Return the row's patterns as one."""
        return "|".join(self.patterns)

    @cached_property
    def _compiled(self) -> re.Pattern[str]:
        return re.compile(self.source)

    def search(self, line: str) -> re.Match[str] | None:
        """Find the first place in a line at which this row matches."""
        if not self.exact_case:
            line = line.lower()
        if self.kind != "symptom":
            return self._compiled.search(line)
        line += "\n"  # these also run over whole blocks, where only a newline marks the end of a line
        for found in self._compiled.finditer(line):
            if not names.hold(found):
                return found
        return None

    def find_all(self, line: str) -> list[str]:
        """Return every text in a line that this row matches, or that its one group does."""
        return self._compiled.findall(line.lower())


@cache
def table() -> dict[str, LineRule]:
    """Read every row, by name and in order. It is read on first use, since a green log needs few or none."""
    rows = {}
    for file in FILES:
        text = Path(__file__).with_name(f"{file}.toml").read_text(encoding="utf-8")
        for name, fields in tomllib.loads(text).items():
            rows[name] = LineRule(name, **fields)
    return rows


@cache
def of_kind(kind: Kind) -> list[LineRule]:
    """Return the rows of one kind, in order."""
    return [rule for rule in table().values() if rule.kind == kind]


def first(kind: Kind, line: str) -> LineRule | None:
    """Return the first row of one kind that matches a line."""
    for rule in of_kind(kind):
        if rule.search(line):
            return rule
    return None


def has(kind: Kind, line: str) -> bool:
    """Tell whether any row of one kind matches a line."""
    return first(kind, line) is not None
