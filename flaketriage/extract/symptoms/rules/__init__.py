"""The table of rules: all that is known about the words of tools, as named rows in the TOML files beside this one.

A row has `patterns`, lines that it `matches`, and lines that it `spares`. A test holds each row to its lines, and
asks for a line for every alternative. A row with a `category` is a symptom; any other says what `kind` of line it
finds. Patterns see a line in lower case, unless the row asks for `exact_case`.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from itertools import compress, repeat
from pathlib import Path
from typing import Literal

import rtoml
import stringzilla

from flaketriage.extract.symptoms import names, needles
from flaketriage.model.findings import Category, CiFault
from flaketriage.patterns import pattern

# Of two symptoms in one line, the earlier wins.
FILES = ("ci", "machine", "network", "builds", "endings", "wording", "asides", "wrappers")

Kind = Literal[
    # What a line tells.
    "symptom", "wording", "assertion", "comparison", "shown value", "heading", "sequel", "only a file",
    "something missing", "hunk", "no reason",
    # Why its words may not count.
    "harmless", "warning", "wrapper", "boilerplate", "application log", "mistake in code", "pointer",
    "quotation", "remark", "chatter", "account", "guesses",
    # Whether network trouble was the end of a step.
    "retry", "last try", "nothing found", "refusal", "failed command", "own exit", "exit code", "goes on",
    "got by", "gave up", "last word", "aftermath", "never came",
    # Which machine it was with.
    "host", "no host", "this machine", "private name", "made-up name", "through a proxy", "link to a manual",
    # What a step's command is.
    "checking tool", "branching script",
]  # fmt: skip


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
    cites_source: bool = False  # its line and those under it can quote code, whose words are no symptom
    races_in_teardown: bool = False  # once a test is over, it shows that the other end was closed first
    exact_case: bool = False
    whole_words: bool = False  # a word inside a name or a path is no match; always so for a symptom

    @property
    def source(self) -> str:
        """Return the row's patterns as one."""
        return "|".join(self.patterns)

    @cached_property
    def minds_names(self) -> bool:
        """Whether a match of its patterns must also stand apart from any name."""
        return self.whole_words or self.kind == "symptom"

    def holds(self, line: str) -> bool:
        """Tell whether this row matches a line."""
        return self._searches.first(line) is not None

    def search(self, compiled: re.Pattern[str], text: str) -> re.Match[str] | None:
        """Find a match of one of its patterns in a text that is in the right case."""
        if not self.minds_names:
            return compiled.search(text)
        # These also run over whole blocks, where only a newline marks the end of a line.
        for found in compiled.finditer(f"{text}\n"):
            if not names.hold(found):
                return found
        return None

    @cached_property
    def _searches(self) -> "_Searches":
        return _Searches([self])


class _Searches:
    """The patterns of some rows, in order. Only those whose needle is in a line are tried on it."""

    def __init__(self, rows: Sequence[LineRule]) -> None:
        self._patterns = [(rule, pattern(source)) for rule in rows for source in rule.patterns]
        self._needles = [needles.of(source).lower().encode() for rule in rows for source in rule.patterns]

    def worth_trying(self, lowered: str) -> Iterator[tuple[LineRule, re.Pattern[str]]]:
        """Yield the patterns that could match a line, given in lower case, each with its row."""
        line = lowered.encode(errors="replace")
        return compress(self._patterns, map(stringzilla.contains, repeat(line), self._needles))

    def first(self, line: str) -> LineRule | None:
        """Return the first row that matches a line."""
        lowered = line.lower()
        for rule, compiled in self.worth_trying(lowered):
            if rule.search(compiled, line if rule.exact_case else lowered):
                return rule
        return None


@cache
def table() -> dict[str, LineRule]:
    """Read every row, by name and in order. It is read on first use, since a green log needs few or none."""
    rows = {}
    for file in FILES:
        text = Path(__file__).with_name(f"{file}.toml").read_text(encoding="utf-8")
        for name, fields in rtoml.loads(text).items():  # `tomllib` takes ten times as long
            rows[name] = LineRule(name, **fields)
    return rows


@cache
def of_kind(kind: Kind) -> list[LineRule]:
    """Return the rows of one kind, in order."""
    return [rule for rule in table().values() if rule.kind == kind]


@cache
def _searches(kind: Kind) -> _Searches:
    return _Searches(of_kind(kind))


def first(kind: Kind, line: str) -> LineRule | None:
    """Return the first row of one kind that matches a line."""
    return _searches(kind).first(line)


def find_all(kind: Kind, line: str) -> list[str]:
    """Return, in lower case, all that the rows of one kind match in a line; or that their one group does."""
    lowered = line.lower()
    return [found for _, compiled in _searches(kind).worth_trying(lowered) for found in compiled.findall(lowered)]


def has(kind: Kind, line: str) -> bool:
    """Tell whether any row of one kind matches a line."""
    return first(kind, line) is not None
