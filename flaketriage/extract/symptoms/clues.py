"""What the table of rules says of one line of unknown output."""

from collections.abc import Sequence
from functools import cache

from flaketriage.extract.lines.matcher import Matcher
from flaketriage.extract.symptoms import rules, substance
from flaketriage.extract.symptoms.rules import LineRule
from flaketriage.model.findings import Category

# How strong a clue a symptom is, unless its row says. A row of mere wording always says.
_STRENGTHS: dict[Category, float] = {
    "infra": 12, "resource": 12, "network": 11, "build": 10, "dependency": 9, "crash": 9, "race": 8, "timeout": 6,
}  # fmt: skip
STATES_AN_ERROR = 7
SAYS_IT_FAILED = 5.5  # as a line with "failed" or "cannot" on it does
ONLY_WARNS = 3  # a weaker clue says nothing of a failure by itself
ONLY_PASSES_IT_ON = 2.5
HEAD = 400  # characters of a line that tell what kind of line it is
TAIL = 60  # and those at the end of a longer one
LONGEST = 1000  # characters of a line in which a symptom counts


@cache
def _telling_rules() -> list[LineRule]:
    return [*rules.of_kind("symptom"), *rules.of_kind("wording"), *rules.of_kind("hunk")]


@cache
def matcher() -> Matcher:
    """Return the matcher that finds every line with a clue on it."""
    return Matcher([rule.source for rule in _telling_rules()], ignore_case=True)


def strength(rule: LineRule) -> float:
    """Return how strongly a row's match suggests that its line tells of a failure."""
    if rule.category and not rule.weight:
        return _STRENGTHS[rule.category]
    return rule.weight


@cache
def firm_rows() -> frozenset[int]:
    """Return those rows of `matcher` that state an error."""
    return frozenset(row for row, rule in enumerate(_telling_rules()) if strength(rule) >= STATES_AN_ERROR)


@cache
def build_rows() -> frozenset[int]:
    """Return those rows of `matcher` that find a compiler's or a checker's complaint."""
    return frozenset(row for row, rule in enumerate(_telling_rules()) if rule.category == "build")


@cache
def hunk_rows() -> frozenset[int]:
    """Return those rows of `matcher` that find where a hunk may begin."""
    return frozenset(row for row, rule in enumerate(_telling_rules()) if rule.kind == "hunk")


def found(line: str, rows: Sequence[int]) -> list[LineRule]:
    """Return the rules behind the rows that `matcher` found on a line, the strongest first."""
    matched = [_telling_rules()[row] for row in sorted(set(rows))]
    kept = [rule for rule in matched if _holds(rule, line)]
    return sorted(kept, key=strength, reverse=True)


def _holds(rule: LineRule, line: str) -> bool:
    """The matcher cannot tell a word from a name that holds it. And far into a long line, any word may occur."""
    if rule.minds_names or len(line) > LONGEST:
        return rule.holds(line[:LONGEST])
    return True


def aside(line: str) -> rules.Kind | None:
    """Return why a line's words may not count: it is harmless, chatter, a wrapper, an action's account or a warning."""
    head = line[:HEAD]
    if rules.has("harmless", head):
        return "harmless"
    if rules.has("chatter", head):
        return "chatter"
    if _is_wrapper(line):
        return "wrapper"
    if rules.has("account", head):
        return "account"
    if rules.has("warning", head):
        return "warning"
    return None


def passes_on(line: str) -> bool:
    """Tell whether a line only reports that something else failed."""
    return _is_wrapper(line) or rules.has("account", line[:HEAD])


def _is_wrapper(line: str) -> bool:
    """A wrapper that quotes a long command gives its verdict after that."""
    if substance.of(line).is_only_a_verdict:
        return True
    if len(line) > HEAD:
        line = f"{line[:HEAD]} {line[-TAIL:]}"
    return rules.has("wrapper", line)


def is_assertion(line: str) -> bool:
    """Tell whether a line is worded as a failed check."""
    return rules.has("assertion", line[:HEAD])


def most_telling(lines: Sequence[str]) -> int | None:
    """Return the index of the first of the strongest lines in a short text, such as one test's output."""
    best, at = 0.0, None
    for index, line in enumerate(lines[:200]):
        hits = matcher().scan(f"{line[:LONGEST]}\n".encode(errors="replace"))
        on_it = found(line, [row for _, row in hits])
        if on_it and strength(on_it[0]) > max(best, ONLY_WARNS):
            weight = _discounted(line, strength(on_it[0]))
            if weight > best:
                best, at = weight, index
    return at


def _discounted(line: str, weight: float) -> float:
    kind = aside(line)
    if kind is None:
        return weight
    if kind in ("harmless", "chatter"):
        return 0
    if kind == "warning":
        return ONLY_WARNS
    if weight < _STRENGTHS["crash"]:
        return ONLY_PASSES_IT_ON
    return weight
