"""How much one line of unknown output tells about a failure."""

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

from flaketriage.extract.lines.matcher import Matcher
from flaketriage.extract.symptoms import rules
from flaketriage.extract.symptoms.rules import Rule
from flaketriage.model.findings import Category

_SYMPTOM_WEIGHTS: dict[Category, float] = {
    "infra": 12, "resource": 12, "network": 11, "build": 10, "dependency": 9, "crash": 9, "race": 8, "timeout": 6,
}  # fmt: skip
STATES_AN_ERROR = 7
ONLY_WARNS = 3
ONLY_PASSES_IT_ON = 2.5
HEAD = 400  # characters of a line that tell what kind of line it is


class Clue(NamedTuple):
    """What a row of the table says of a line that it matches."""

    weight: float
    category: Category | None = None
    lasting: bool = False  # a build that prints this has failed, however much it prints afterwards


def _telling_rules() -> list[Rule]:
    return [*rules.of_kind("symptom"), *rules.of_kind("wording")]


def _clue(rule: Rule) -> Clue:
    if rule.category is None:
        return Clue(rule.weight)
    return Clue(rule.weight or _SYMPTOM_WEIGHTS[rule.category], rule.category, rule.name == "compiler")


@cache
def _clues() -> list[Clue]:
    return [_clue(rule) for rule in _telling_rules()]


@cache
def matcher() -> Matcher:
    """Return the matcher that finds every line with a clue on it."""
    return Matcher([rule.source for rule in _telling_rules()], ignore_case=True)


def strongest(rows: Sequence[int]) -> Clue:
    """Return the strongest clue among the rows of `matcher` that one line matched."""
    return max((_clues()[row] for row in rows), key=lambda clue: clue.weight)


def passes_on(line: str) -> bool:
    """Tell whether a line only reports that something else failed."""
    return rules.has("wrapper", line[:HEAD])


def is_assertion(line: str) -> bool:
    """Tell whether a line is worded as a failed check."""
    return rules.has("assertion", line[:HEAD])


def weigh(line: str, clue: Clue) -> float:
    """Return the clue's weight, less what the rest of its line takes away."""
    if rules.has("harmless", line[:HEAD]):
        return 0
    if clue.weight < _SYMPTOM_WEIGHTS["crash"] and passes_on(line):
        return ONLY_PASSES_IT_ON
    if line.startswith(("ERROR ", "FAIL ", "FAILED ")):
        return max(clue.weight, STATES_AN_ERROR)
    if rules.has("warning", line[: HEAD // 2]):
        return min(clue.weight, ONLY_WARNS)
    return clue.weight


def most_telling(lines: Sequence[str]) -> int | None:
    """Return the index of the first of the strongest lines in a short text."""
    best, at = 0.0, None
    for index, line in enumerate(lines[:200]):
        if hits := matcher().scan(f"{line[:1000]}\n".encode(errors="replace")):
            clue = strongest([row for _, row in hits])
            if clue.weight > best and (weight := weigh(line, clue)) > best:
                best, at = weight, index
    return at
