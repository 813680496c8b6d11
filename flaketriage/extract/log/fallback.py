"""Why a step failed, when no test runner says: the few lines that a person would point at."""

import math
from typing import NamedTuple

from flaketriage.extract.cursor import Cursor, unannotated
from flaketriage.extract.excerpt import LONGEST_MESSAGE, excerpt
from flaketriage.extract.failure import Failure, Standing
from flaketriage.extract.symptoms import clues, rules
from flaketriage.model.findings import Category
from flaketriage.patterns import pattern

TAIL = 300  # lines searched for the end of the step's own output
MOST_WEIGHED = 250
TRACEBACK_WEIGHT = 10.5
ANNOTATED_WEIGHT = 7.5  # an action or a problem matcher pointed at the line
EXPLAINS = 1.0  # a lower score is no explanation
NEARBY = 12
SAME_COMPILATION = 80

_ERROR_NAME = pattern(r"\b((?:\w++\.)*+[A-Z]\w*(?:Error|Exception))(?:[:(]| \[)")
_PROGRAM = pattern(r"[^\W\d][\w./-]*")


class _Candidate(NamedTuple):
    score: float
    line: int
    weight: float
    category: Category | None


def explain(cursor: Cursor, end: int, *, sure_it_failed: bool = True) -> Failure | None:
    """The cause among the current step's lines before `end`. In a bare text, only a strong last word counts."""
    marker, end = end, _end_of_output(cursor, end)
    ranked = sorted(_candidates(cursor, end), key=lambda each: (-each.score, each.line))
    if not sure_it_failed and not any(_is_last_word(each, cursor, end) for each in ranked):
        return None
    reasons = [each for each in ranked if each.score >= EXPLAINS and each.weight > clues.ONLY_PASSES_IT_ON]
    return _explained(cursor, reasons, end) if reasons else _unexplained(cursor, end, marker)


def _is_last_word(candidate: _Candidate, cursor: Cursor, end: int) -> bool:
    if len(cursor.line(candidate.line)) > LONGEST_MESSAGE:  # prose, in which any word may occur
        return False
    passes_on = candidate.weight == clues.ONLY_PASSES_IT_ON or " failed" in cursor.line(candidate.line)
    passes_on &= candidate.weight < clues.STATES_AN_ERROR
    return end - candidate.line <= (3 if passes_on else 8) and (passes_on or candidate.weight >= clues.STATES_AN_ERROR)


def _end_of_output(cursor: Cursor, end: int) -> int:
    tail = cursor.lines(end - TAIL, end)
    while tail and rules.has("boilerplate", tail.pop()):
        end -= 1
    return end


def _fading(distance: int, lasting: bool = False) -> float:
    """A tool stops soon after its real error, and errors long before were mostly survived. A compiler's are not."""
    return min(0.8 * math.log2(1 + max(distance, 0) / 10), 4.0 if lasting else math.inf)


def _candidates(cursor: Cursor, end: int) -> list[_Candidate]:
    found = [(line, clues.strongest(rows)) for line, rows in cursor.find_behind(clues.matcher(), end)]
    found.sort(key=lambda each: _fading(end - each[0], each[1].lasting) - each[1].weight)
    last_build_error = max((line for line, clue in found if clue.category == "build"), default=0)
    unresolved = [line for line, clue in found if clue.category == "dependency"]
    candidates = _tracebacks(cursor, end)
    best = max((each.score for each in candidates), default=0.0)
    for line, clue in found[:MOST_WEIGHED]:
        if clue.weight - _fading(end - line, clue.lasting) < best - 3:
            break
        text = cursor.line(line)
        weight = clues.weigh(unannotated(text), clue)
        if text.startswith("##[error]") and weight > clues.ONLY_PASSES_IT_ON:
            weight = max(weight, ANNOTATED_WEIGHT)
        if clue.category == "network" and weight:
            # An installer warns of the network and then blames the package. Elsewhere a blip that was survived
            # must not take the blame for a real error.
            blamed_package = any(0 < each - line <= NEARBY for each in unresolved)
            weight = clue.weight if blamed_package else weight - _fading(end - line) - 6 * (last_build_error > line)
        if weight > 0:
            candidates.append(_Candidate(weight - _fading(end - line, clue.lasting), line, weight, clue.category))
            best = max(best, candidates[-1].score)
    return candidates


def _tracebacks(cursor: Cursor, end: int) -> list[_Candidate]:
    candidates, child_failed_at = [], 0
    for failure in cursor.step.failures[-50:]:
        if failure.standing is Standing.LOOSE and failure.line:
            if clues.passes_on(f"{failure.error}: {failure.message}"):
                child_failed_at = failure.line
            # What a build script raises after its compiler has failed only passes that on.
            weight = 4 if child_failed_at and failure.line - child_failed_at < 200 else TRACEBACK_WEIGHT
            candidates.append(_Candidate(weight - _fading(end - failure.line), failure.line, weight, None))
    return candidates


def _explained(cursor: Cursor, ranked: list[_Candidate], end: int) -> Failure:
    best = ranked[0]
    traces = (each for each in reversed(cursor.step.failures) if each.standing is Standing.LOOSE)
    if trace := next((each for each in traces if each.line == best.line), None):
        return trace._replace(test=None, phase="step", standing=Standing.FAILED)
    line = _first_of_its_kind(best, ranked)
    line -= cursor.line(line).lstrip().startswith("--> ")  # rustc and ruff put the place under the message
    text = unannotated(cursor.line(line)).strip()
    if not best.category and text.endswith((":", "aborted!")) and line + 1 < end:
        # It only announces its reason, and without that every such failure would be one cause.
        text = f"{text} {unannotated(cursor.line(line + 1)).strip()}".strip()
    errors = _ERROR_NAME.findall(text[:600])
    checked = best.category is None and rules.has("checking tool", cursor.step.command)
    return Failure(
        text,
        _shown(cursor, line, [each.line for each in ranked[:6] if each.score >= best.score - 2.5], end),
        line,
        errors[-1] if errors else None,
        phase="step",
        category="build" if checked else best.category,
    )


def _first_of_its_kind(best: _Candidate, ranked: list[_Candidate]) -> int:
    """Of a run of errors, the later ones often follow from the first."""
    line, reach = best.line, SAME_COMPILATION if best.category == "build" else NEARBY
    for each in sorted(ranked, key=lambda each: -each.line):
        if (each.weight, each.category) == (best.weight, best.category) and 0 < line - each.line <= reach:
            line = each.line
    return line


def _shown(cursor: Cursor, line: int, others: list[int], end: int) -> str:
    near = [line + 1, line - 1, line + 2, line + 3, line - 2, *others, end - 1, end - 2]
    further = [*range(line + 4, line + 13), *range(line - 3, line - 11, -1), *range(end - 3, end - 7, -1)]
    wanted = [line, *(each for each in (*near, *further) if cursor.step.output_start <= each < end)]
    return _excerpt_of(cursor, wanted)


def _excerpt_of(cursor: Cursor, wanted: list[int]) -> str:
    """As `excerpt`, for lines so far apart that those between are not worth decoding."""
    numbers = sorted({*wanted, *(each + 1 for each in wanted)})
    place = {number: index for index, number in enumerate(numbers)}
    chosen = set(wanted)
    lines = [unannotated(cursor.line(number)) if number in chosen else "…" for number in numbers]
    return excerpt(lines, [place[number] for number in wanted], most=36)


def _unexplained(cursor: Cursor, end: int, marker: int) -> Failure:
    """The step's last words, which may or may not be the reason."""
    step = cursor.step
    wanted = [line for line in range(end - 1, end - 21, -1) if line >= max(step.output_start, cursor.earliest)]
    shown = _excerpt_of(cursor, wanted)
    if shown and rules.has("checking tool", step.command):  # whatever a checker prints is its complaint
        return Failure(shown.split("\n")[0].strip(), shown, wanted[-1], phase="step", category="build")
    program = " ".join(_PROGRAM.findall(step.command[:200])[:4])
    message = f"`{step.command}` failed without saying why" if step.command else "The job failed without saying why"
    shown = _excerpt_of(cursor, [marker, *wanted])
    return Failure(message, shown, wanted[0] if wanted else end, phase="step", category="unknown", identity=program)
