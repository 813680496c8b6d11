"""Which line of unknown output says why it failed.

Each line is described by features, such as the rules that it matches and what stands around it. Its score is the sum
of their weights. `benchmarks/fit.py` fits those on labelled logs, and they ship fixed, so that one log always gives
one answer.
"""

import json
import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from flaketriage.extract.symptoms import clues, rules
from flaketriage.extract.symptoms.rules import LineRule
from flaketriage.patterns import pattern

WEIGHTS = Path(__file__).with_name("weights.json")
NEAR = 12  # lines; about one message of one tool
FAR = 80  # about one compiler's complaints

_MARK = pattern(r"##\[(\w++)\]")
# What a build tool puts before the lines of the program that it runs: BuildKit, Compose, Turborepo, concurrently.
_RELAYED = pattern(r"#\d++ (?:\d++\.\d++ )?|\d++\.\d{3} |\s*+[\w.-]++ ++\| (?=\d{4}|[A-Za-z])|\[\d++\] ")
_WORD = pattern(r"(?<![\w./\\-])[a-z]{2,14}+(?![\w/\\-]|\.\w)")
_LETTERS = pattern(r"[^\W\d_]{2}")
_SHAPES = {
    "is indented": pattern(r"^\s\s"),
    "announces more": pattern(r":\s*+$"),
    "is a sentence": pattern(r"^[A-Z][a-z]++ [a-z]"),
    "quotes a name": pattern(r"""(?<!\w)['"`‘][^\s'"`]++['"`’]"""),
    "has a reason after a colon": pattern(r"\w: \S++ \S++ \S"),
    "has a time": pattern(r"\d\d:\d\d:\d\d"),
    "has a link": pattern(r"://"),
    "looks like code": pattern(r"[{;,(]\s*+$|\) \{|\bself\.|^\s*+(?:raise|throw|return|if) "),
    "looks like a diff": pattern(r"^[\s>]{0,12}+[-+][ \t]"),
    "is a cause": pattern(r"^\W*+Caused by"),
}
_SHAPES_ABOVE = {"under a blank": pattern(r"^\s*+$"), "under a heading": _SHAPES["announces more"]}
_SHAPES_BELOW = {
    "over a blank": _SHAPES_ABOVE["under a blank"],
    "over a stack or source": pattern(r"^\s*+(?:at |from |--> |[\^~|]|\d++ *+[|│])"),
}

Features = dict[str, float]


@dataclass(frozen=True)
class Candidate:
    """One line that may be the reason."""

    number: int
    text: str  # without CI's mark, or the prefix of a tool that relayed it
    above: str
    below: str
    mark: str  # `error` or `warning`, where CI marked the line so
    clues: Sequence[LineRule]  # the strongest first
    aside: LineRule | None  # why its words may not count
    is_trace: bool  # it states the error of a stack trace

    @property
    def clue(self) -> LineRule | None:
        """Its strongest clue."""
        return self.clues[0] if self.clues else None

    @property
    def states(self) -> int:
        """The line that holds its message. rustc and ruff put the place on a line of its own, under that."""
        if self.text.lstrip().startswith("--> "):
            return self.number - 1
        return self.number

    @property
    def tells(self) -> bool:
        """Whether it says more than that something failed."""
        if self.clue and self.clue.category:
            return True
        if self._is("wrapper"):
            return False
        return bool(self.clues) or self.is_trace or bool(self.mark)

    @property
    def passes_on(self) -> bool:
        """Whether it only reports that something else failed."""
        return self._is("wrapper") and not self.tells

    @property
    def is_harmless(self) -> bool:
        """Whether it is of a kind that is never the reason, such as a passing test or a line of source."""
        return self._is("harmless")

    def _is(self, kind: rules.Kind) -> bool:
        return self.aside is not None and self.aside.kind == kind


def has_words(line: str) -> bool:
    """Tell whether a line is more than a rule, a caret or a number."""
    return bool(_LETTERS.search(line, 0, clues.HEAD)) and not line.startswith(("##[group", "##[endgroup"))


def bare(line: str) -> str:
    """Return a line without CI's mark on it, and without the prefix of a tool that relayed it."""
    for prefix in (_MARK, _RELAYED):
        if found := prefix.match(line):
            line = line[found.end() :]
    return line


def candidate(number: int, lines: tuple[str, str, str], rows: Sequence[int], is_trace: bool) -> Candidate:
    """Describe the middle one of three lines, on which `clues.matcher` found these rows."""
    above, text, below = map(bare, lines)
    mark = ""
    if lines[1].startswith(("##[error]", "##[warning]")):
        mark = lines[1][3:].partition("]")[0]
    return Candidate(number, text, above, below, mark, clues.found(text, rows), clues.aside(text), is_trace)


def ranked(candidates: Sequence[Candidate], end: int) -> list[Candidate]:
    """Return the candidates, the likeliest reason first. `end` is the line after the output."""
    scores = {}
    for each, features in zip(candidates, describe(candidates, end), strict=True):
        scores[each.number] = score(features, _weights())
    return sorted(candidates, key=lambda each: -scores[each.number])


def score(features: Features, weights: Features) -> float:
    """Add up the weights of one line's features."""
    return sum(weights.get(name, 0) * value for name, value in features.items())


@cache
def _weights() -> Features:
    weights: Features = json.loads(WEIGHTS.read_text(encoding="utf-8"))
    return weights


def describe(candidates: Sequence[Candidate], end: int) -> Iterator[Features]:
    """Yield the features of each of one step's candidates, which come in order."""
    for index, each in enumerate(candidates):
        earlier, later = candidates[:index], candidates[index + 1 :]
        names = [*_of_its_rules(each), *_of_its_text(each), *_of_earlier(each, earlier), *_of_later(each, later)]
        yield dict.fromkeys(names, 1.0) | _measures(each, later, end)


def _of_its_rules(line: Candidate) -> Iterator[str]:
    for rule in line.clues:
        yield f"rule: {rule.name}"
    if line.clue and line.clue.category:  # all that a new row has to go by, until the next fit
        yield f"category: {line.clue.category}"
    if line.aside:
        yield f"aside: {line.aside.kind}"
        yield f"aside: {line.aside.name}"
    if line.mark:
        yield f"marked: {line.mark}"
    if line.is_trace:
        yield "states a stack trace"
    if line.tells:
        yield "tells"


def _of_its_text(line: Candidate) -> Iterator[str]:
    head = line.text[: clues.HEAD]
    for shapes, text in ((_SHAPES, head), (_SHAPES_ABOVE, line.above[-100:]), (_SHAPES_BELOW, line.below[:100])):
        for name, shape in shapes.items():
            if shape.search(text):
                yield name
    words = _WORD.findall(head.lower())
    yield f"words: {min(len(words), 4)}"
    if len(line.text) > clues.HEAD:
        yield "is very long"
    for word in words[:12]:
        yield f"word: {word}"


def _of_earlier(line: Candidate, earlier: Sequence[Candidate]) -> Iterator[str]:
    for other in reversed(earlier):
        gap = line.number - other.number
        if other.tells and other.clue is line.clue and gap <= FAR:
            yield "follows its like"
        if other.tells and gap <= 2:
            yield "directly follows a clue"
        if other.passes_on and gap <= NEAR:
            yield "follows a wrapper"
        if other.tells and _category(other) == "build":
            yield "follows a build error"
        if other.tells and other.mark == "error":
            yield "follows a marked error"


def _of_later(line: Candidate, later: Sequence[Candidate]) -> Iterator[str]:
    for other in later:
        gap = other.number - line.number
        if other.passes_on and gap <= NEAR:
            yield "precedes a wrapper"
        if other.tells and _category(line) == "network" and _category(other) == "dependency" and gap <= NEAR:
            yield "network, then a package is blamed"
        if other.tells and _category(line) == "network" and _category(other) == "build":
            yield "network, then a build error"
        if other.is_trace and line.is_trace:
            yield "a later stack trace follows"


def _measures(line: Candidate, later: Sequence[Candidate], end: int) -> Features:
    """A tool stops soon after its real error, and errors long before were mostly survived. A compiler's are not."""
    distance = math.log2(1 + (end - line.number) / 10)
    strength = 0.0
    if line.clue and line.tells:
        strength = clues.strength(line.clue)
    measures = {
        "strength": strength / 4,
        "distance": distance,
        "later clues": math.log2(1 + sum(other.tells and not other.aside for other in later)),
        "stronger later clues": math.log2(1 + sum(_strength(other) > strength for other in later)),
    }
    if _category(line) == "build":
        measures["distance of a build error"] = distance
    return measures


def _strength(line: Candidate) -> float:
    if line.clue is None or line.aside:
        return 0
    return clues.strength(line.clue)


def _category(line: Candidate) -> str | None:
    if line.clue is None:
        return None
    return line.clue.category
