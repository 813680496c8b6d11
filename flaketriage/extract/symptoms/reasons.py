"""Which line of unknown output says why it failed.

Each line is described by features, such as the rules that it matches and what stands around it. Its score is the sum
of their weights. `benchmarks/fit.py` fits those on labelled logs, and they ship fixed, so that one log always gives
one answer.
"""

import json
import math
from collections.abc import Iterator, Sequence
from functools import cache
from pathlib import Path

from flaketriage.extract.symptoms import clues
from flaketriage.extract.symptoms.candidates import NEAR, Candidate
from flaketriage.patterns import pattern

WEIGHTS = Path(__file__).with_name("weights.json")
FAR = 80  # lines; about one run of a tool

_WORD = pattern(r"(?<![\w./\\-])[a-z]{2,14}+(?![\w/\\-]|\.\w)")
_SHAPES = {
    "is indented": pattern(r"^\s\s"),
    "announces more": pattern(r":\s*+$"),
    "is a sentence": pattern(r"^[A-Z][a-z]++ [a-z]"),
    "quotes a name": pattern(r"""(?<!\w)['"`‘][^\s'"`]++['"`’]"""),
    "has a reason after a colon": pattern(r"\w: \S++ \S++ \S"),
    "has a time": pattern(r"\d\d:\d\d:\d\d"),
    "has a link": pattern(r"://"),
    "looks like code": pattern(r"^\[\{|[{;,(]\s*+$|\) \{|\bself\.|^\s*+(?:raise|throw|return|if) "),
    "looks like a diff": pattern(r"^[\s>]{0,12}+[-+][ \t]"),
    "is a cause": pattern(r"^\W*+(?:Caused by|cause\])"),
}
_SHAPES_ABOVE = {"under a blank": pattern(r"^\s*+$"), "under a heading": _SHAPES["announces more"]}
_SHAPES_BELOW = {
    "over a blank": _SHAPES_ABOVE["under a blank"],
    "over a stack or source": pattern(r"^\s*+(?:at |from |[\^~|]|\d++ *+[|│])"),
}

Features = dict[str, float]


def ranked(candidates: Sequence[Candidate], end: int) -> list[Candidate]:
    """Return the candidates, the likeliest reason first. `end` is the line after the output."""
    scores = {}
    for each, features in zip(candidates, features_of(candidates, end), strict=True):
        scores[each.number] = score(features, _weights())
    in_order = sorted(candidates, key=lambda each: -scores[each.number])
    if any(each.tells and not each.warns for each in candidates):  # then a wrapper is never the answer
        in_order.sort(key=lambda each: each.passes_on)
    return in_order


def score(features: Features, weights: Features) -> float:
    """Add up the weights of one line's features."""
    return sum(weights.get(name, 0) * value for name, value in features.items())


@cache
def _weights() -> Features:
    weights: Features = json.loads(WEIGHTS.read_text(encoding="utf-8"))
    return weights


def features_of(candidates: Sequence[Candidate], end: int) -> Iterator[Features]:
    """Yield the features of each of one step's candidates, which come in order."""
    for index, each in enumerate(candidates):
        earlier, later = candidates[:index], candidates[index + 1 :]
        names = [*_of_its_rules(each), *_of_its_text(each), *_of_earlier(each, earlier), *_of_later(each, later)]
        yield dict.fromkeys(names, 1.0) | _measures(each, later, end)


def _of_its_rules(line: Candidate) -> Iterator[str]:
    if category := line.category:
        yield f"category: {category}"
        if line.warns:
            yield f"warns of category: {category}"
        if category == "network" and "://" in line.text:
            yield "network, with a link"
    if line.aside:
        yield f"aside: {line.aside.kind}"
    if line.is_marked:
        yield "is marked"
    if line.last > line.number:
        yield "opens a run"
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


def _of_earlier(line: Candidate, earlier: Sequence[Candidate]) -> Iterator[str]:
    for other in reversed(earlier):
        gap = line.number - other.number
        if other.passes_on and gap <= NEAR:
            yield "follows a wrapper"
        if other.tells and other.warns == line.warns:
            yield from _of_earlier_clue(line, other, gap)


def _of_earlier_clue(line: Candidate, other: Candidate, gap: int) -> Iterator[str]:
    if gap <= 2:
        yield "directly follows a clue"
    if other.clue is line.clue and gap <= FAR:
        yield "follows its like"
        if other.outline == line.outline and len(line.outline) > 4:
            yield "follows its twin"
    if other.category == "build":
        yield "follows a build error"
    if other.is_trace and line.category == "timeout":
        yield "a time-out after a stack trace"
    if other.is_marked:
        yield "follows a marked line"


def _of_later(line: Candidate, later: Sequence[Candidate]) -> Iterator[str]:
    for other in later:
        gap = other.number - line.last
        if other.passes_on and gap <= NEAR:
            yield "precedes a wrapper"
        if line.warns and other.states_an_error:
            yield "a warning before an error"
        if other.is_trace and line.is_trace:
            yield "a later stack trace follows"


def _measures(line: Candidate, later: Sequence[Candidate], end: int) -> Features:
    """A tool stops soon after its real error, and errors long before were mostly survived. A compiler's are not."""
    distance = math.log2(1 + (end - line.last) / 10)
    measures = {
        "strength": line.strength / 4,
        "distance": distance,
        "later clues": math.log2(1 + sum(other.tells and not other.aside for other in later)),
        "stronger later clues": math.log2(1 + sum(other.strength > line.strength for other in later)),
    }
    if line.category == "build":
        measures["distance of a build error"] = distance
    if not line.tells:
        measures["nearness of plain words"] = 1 / (end - line.number)
    return measures
