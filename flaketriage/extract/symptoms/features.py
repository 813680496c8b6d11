"""What is weighed of each line that may say why a step failed: its rules, its shape, and the lines around it."""

import math
from bisect import bisect_right, insort
from collections.abc import Hashable, Iterator, Sequence

from flaketriage.extract.symptoms import clues, substance
from flaketriage.extract.symptoms.candidates import NEAR, Candidate
from flaketriage.patterns import pattern

FAR = 80  # lines; about one run of a tool
AT_THE_END = 2  # lines

_SHAPES = {
    "is a sentence": pattern(r"[A-Z][a-z]++ [a-z]"),
    "quotes a name": pattern(r""".*?(?<!\w)['"`‘][^\s'"`]++['"`’]"""),
    "has a reason after a colon": pattern(r".*?\w: \S++ \S++ \S"),
    "has a place": pattern(r".*?(?:\.\w{1,6}+[:(]| line )\d"),
    "has an HTTP status": pattern(r".*?[ (][45]\d\d(?![\w.:/])"),
    "opens with a program": pattern(r"[a-z][\w./-]*+: "),
    "looks like data": pattern(r"""\[\{|\s++(?:\w++: )?["']|\s++\w++: \S++$"""),
    "gives an order": pattern(r"\W*+(?:Please|Make sure|Ensure|Check|Verify|Run|Use|Fix|Remove|You can|To|If) "),
    "is a cause": pattern(r"\W*+(?:Caused by|cause\])"),
}

Features = dict[str, float]


def of(candidates: Sequence[Candidate], end: int) -> list[Features]:
    """Return the features of each of one step's candidates, which come in order. `end` is the line after them."""
    names = ([*_of_its_rules(each), *_of_its_source(each), *_of_its_text(each)] for each in candidates)
    described = [dict.fromkeys(each, 1.0) for each in names]
    _add_what_precedes(candidates, described)
    _add_what_follows(candidates, described, end)
    for line, features in zip(candidates, described, strict=True):
        features |= _measures(line, end)
    return described


def _of_its_rules(line: Candidate) -> Iterator[str]:
    if line.category:
        yield f"category: {line.category}"
    if line.category == "network" and "://" in line.text:
        yield "network, with a link"
    if line.category == "build" and line.warns:
        yield "is a checker's warning"
    if line.passes_on:
        yield "passes on"
    elif line.aside == "wrapper":
        yield "is a wrapper with a symptom"
    if line.tells:
        yield "tells"
    elif line.says_what_is_wrong and not line.passes_on:
        yield "finds fault in plain words"


def _of_its_source(line: Candidate) -> Iterator[str]:
    if line.is_marked:
        yield "is marked"
    if line.is_marked_as_warning:
        yield "is marked as a warning"
    if line.owns_exit_code:
        yield "owns the exit code"
    if line.echo:
        yield f"the script prints it, and {line.echo}"
    if line.is_trace:
        yield "states a stack trace"


def _of_its_text(line: Candidate) -> Iterator[str]:
    head = line.text[: clues.HEAD]
    yield from (name for name, shape in _SHAPES.items() if shape.match(head))
    if len(line.text) > clues.HEAD:
        yield "is very long"
    if not substance.of(line.text).own_words:
        yield "has no word of its own"
    if not line.below.strip():
        yield "over a blank"


def _add_what_precedes(candidates: Sequence[Candidate], described: Sequence[Features]) -> None:
    latest: dict[Hashable, float] = {}  # of each sort of line, where the last one was
    for line, features in zip(candidates, described, strict=True):
        for name, sort, within in _looked_for_above(line):
            if sort in latest and line.number - latest[sort] <= within:
                features[name] = 1
        if line.gives_a_reason and line.number - latest.get("reason", -math.inf) > NEAR:
            features["is the first reason of a message"] = 1
        latest |= dict.fromkeys(_sorts(line), line.number)


def _sorts(line: Candidate) -> Iterator[Hashable]:
    """Yield each sort of line that this one is, as `_looked_for_above` names them."""
    if line.is_vague:
        yield "vague"
    if line.gives_a_reason:
        yield "reason"
    if not line.tells:
        return
    yield "clue", line.warns
    yield "like", line.warns, line.clue and line.clue.name
    yield "twin", line.warns, line.clue and line.clue.name, line.outline
    if line.category == "build":
        yield "build", line.warns
    if line.is_marked:
        yield "marked", line.warns
    if line.is_trace:
        yield "trace"


def _looked_for_above(line: Candidate) -> Iterator[tuple[str, Hashable, float]]:
    """Yield the name of a feature, the sort of earlier line that gives it, and how near that must be."""
    yield "directly follows a clue", ("clue", line.warns), 2
    yield "follows its like", ("like", line.warns, line.clue and line.clue.name), NEAR
    yield "follows a marked line", ("marked", line.warns), math.inf
    if not line.owns_exit_code:
        yield "follows a build error", ("build", line.warns), math.inf
    if len(line.outline) > 4:
        yield "follows its twin", ("twin", line.warns, line.clue and line.clue.name, line.outline), FAR
    if any(rule.category == "timeout" for rule in line.clues):
        yield "a time-out after a stack trace", "trace", math.inf
    if line.is_vague:
        yield "is vague, after a reason", "reason", NEAR
    else:
        yield "follows a vague line", "vague", NEAR


def _add_what_follows(candidates: Sequence[Candidate], described: Sequence[Features], end: int) -> None:
    """A tool stops soon after its real error. A long calm after a line, or another error, shows that it went on."""
    strengths: list[float] = []
    last_errors: dict[str, int] = {}  # by the name of its clue, each kind of error's last line
    next_vague, next_complaint, calm = math.inf, end, 0
    for line, features in zip(reversed(candidates), reversed(described), strict=True):
        features["stronger later clues"] = math.log2(1 + len(strengths) - bisect_right(strengths, line.strength))
        features["longest calm after it"] = _in_steps(max(calm, next_complaint - line.last))
        if next_vague - line.last <= NEAR and not line.is_vague:
            features["precedes a vague line"] = 1
        if line.category != "build" and _another_error_comes_later(line, last_errors):
            features["another error comes later"] = 1
        insort(strengths, line.strength)
        if line.clue and line.aside is None and line.strength >= clues.SAYS_IT_FAILED:
            last_errors.setdefault(line.clue.name, line.number)
        if line.is_vague:
            next_vague = line.number
        if line.tells or line.is_vague:
            calm, next_complaint = max(calm, next_complaint - line.last), line.number


def _another_error_comes_later(line: Candidate, last_errors: dict[str, int]) -> bool:
    own = line.clue and line.clue.name
    return any(name != own and number - line.last > NEAR for name, number in last_errors.items())


def _measures(line: Candidate, end: int) -> Features:
    """Errors long before the end were mostly survived. A compiler's are not."""
    distance = _in_steps(end - line.last)
    measures = {"strength": line.strength / 4, "distance": distance}
    if line.category in ("build", "dependency"):
        measures[f"distance, in category: {line.category}"] = distance
    if not line.tells:
        measures["nearness of plain words"] = 1 / (end - line.number)
    elif line.is_marked and end - line.last <= AT_THE_END:
        measures["is an action's last error"] = 1
    return measures


def _in_steps(lines: int) -> float:
    """Ten lines are one step, and each doubling is about one more."""
    return math.log2(1 + max(lines, 0) / 10)
