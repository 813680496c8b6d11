"""Why a step failed, when no test runner says: the line that a person would quote, and the few around it."""

from collections.abc import Sequence

from flaketriage.extract.cursor import Cursor, unannotated
from flaketriage.extract.excerpt import LONGEST_MESSAGE, excerpt
from flaketriage.extract.failure import Failure, Standing
from flaketriage.extract.log import fallback_lines, fallback_statement
from flaketriage.extract.symptoms import reasons, rules, substance
from flaketriage.extract.symptoms.candidates import FEW_WORDS, NEAR, Candidate, is_quotation
from flaketriage.model.findings import Category
from flaketriage.patterns import pattern
from flaketriage.words import clipped

LAST_ERROR = 8  # lines from the end, within which an error shows that a bare text failed
LAST_VERDICT = 3  # likewise for a line that only says "failed"
LONG_AFTER_A_WARNING = 25  # lines
LONG_AFTER_AN_ERROR = 140  # more than a long stack trace, or a tool's usage
LONG_AFTER_A_FAULT = 400  # of the machine or a process, which a dump can follow
RUNNERS_UP = 5  # other likely lines that the excerpt shows
LONGEST_QUOTE = 200

_ERROR_NAME = pattern(r"\b((?:\w++\.)*+[A-Z]\w*(?:Error|Exception))(?:[:(]| \[)")
_PROGRAM = pattern(r"[^\W\d][\w./-]*")


def explain(cursor: Cursor, end: int, exit_code: int | None, *, sure_it_failed: bool = True) -> Failure | None:
    """Return the cause among the current step's lines before `end`. In a bare text, only a strong last word counts."""
    marker, end = end, fallback_lines.end_of_output(cursor, end)
    candidates = fallback_lines.worth_weighing(cursor, end, exit_code)
    if not sure_it_failed and not any(_is_last_word(each, end) for each in candidates):
        return None
    ranked = _last_traceback_first(reasons.ranked(candidates, end), end)
    if ranked and _is_a_reason(ranked[0], cursor.step.command) and not _may_have_been_survived(ranked, end):
        return _explained(cursor, ranked, end)
    return _unexplained(cursor, ranked, end, marker)


def other_tool(cursor: Cursor, start: int, stop: int) -> Failure | None:
    """Return the failure of a tool beside the test runner, if one of these lines firmly states an error of its own."""
    candidates = fallback_lines.stating_errors(cursor, start, stop)
    if not any(map(_is_firm, candidates)):
        return None
    return _explained(cursor, list(filter(_is_firm, reasons.ranked(candidates, stop))), stop)


def _last_traceback_first(ranked: list[Candidate], end: int) -> list[Candidate]:
    """An uncaught error that is a step's last line ended it, so an installer's earlier complaint was survived."""
    last = [each for each in ranked if each.is_trace and each.number == end - 1 and each.gives_a_reason]
    if last and last[0].category is None and ranked[0].category in ("dependency", "network"):
        return [*last, *(each for each in ranked if each is not last[0])]
    return ranked


def _is_firm(line: Candidate) -> bool:
    if not line.tells or rules.has("application log", line.text):
        return False
    return line.states_an_error or (line.category == "build" and not line.warns)


def _is_last_word(line: Candidate, end: int) -> bool:
    if len(line.text) > LONGEST_MESSAGE:  # prose, in which any word may occur
        return False
    if line.states_an_error:
        return end - line.last <= LAST_ERROR
    if line.category == "network" and line.warns:  # it stands for the installer's errors that came after it
        return end - line.last <= NEAR + LAST_ERROR
    says_failed = (line.passes_on and bool(line.clues)) or (line.tells and " failed" in line.text)
    return says_failed and end - line.number <= LAST_VERDICT


def _is_a_reason(line: Candidate, command: str) -> bool:
    """Whatever a checker prints is its complaint."""
    return line.tells or (not line.passes_on and rules.has("checking tool", command))


def _may_have_been_survived(ranked: Sequence[Candidate], end: int) -> bool:
    """Whether the step went on for long after its likeliest line, and nothing shows that this line stopped a tool."""
    line = ranked[0]
    if line.is_trace or line.is_marked or (line.category == "build" and not line.warns):
        return False
    if any(each.passes_on and 0 < each.number - line.last <= NEAR for each in ranked):
        return False
    if line.warns:
        return end - line.last > LONG_AFTER_A_WARNING
    if line.category in ("resource", "crash", "infra"):
        return end - line.last > LONG_AFTER_A_FAULT
    return end - line.last > LONG_AFTER_AN_ERROR


def _explained(cursor: Cursor, ranked: Sequence[Candidate], end: int) -> Failure:
    best = ranked[0]
    for trace in reversed(cursor.step.failures):
        if best.is_trace and trace.standing is Standing.LOOSE and trace.line == best.number:
            return trace._replace(test=None, phase="step", standing=Standing.FAILED)
    message = fallback_statement.whole(cursor, ranked, end)
    errors = _ERROR_NAME.findall(message[:600])
    others = [each.number for each in ranked[1 : RUNNERS_UP + 1] if each.tells]
    others += [each.number for each in ranked if each.passes_on][:1]  # it says which tool or task failed
    return Failure(
        message,
        _shown(cursor, best.number, others, end),
        best.number,
        errors[-1] if errors else None,
        phase="step",
        category=_category(best, cursor.step.command),
    )


def _category(line: Candidate, command: str) -> Category | None:
    if line.category:
        return line.category
    # Left to itself, a title that quotes a file would get its category from the file's words.
    if rules.has("checking tool", command) or is_quotation(line.text) or fallback_statement.is_diff(line.text):
        return "build"
    return None


def _shown(cursor: Cursor, line: int, others: list[int], end: int) -> str:
    near = [line + 1, line - 1, line + 2, line + 3, line - 2, *others, end - 1, end - 2]
    further = [*range(line + 4, line + 13), *range(line - 3, line - 11, -1), *range(end - 3, end - 7, -1)]
    wanted = [line, *(each for each in (*near, *further) if cursor.step.output_start <= each < end)]
    return _excerpt_of(cursor, wanted)


def _excerpt_of(cursor: Cursor, wanted: list[int]) -> str:
    """As `excerpt`, for lines so far apart that those between are not worth decoding."""
    lines = {number + 1: "…" for number in wanted}
    lines |= {number: unannotated(cursor.line(number)) for number in wanted}
    numbers = sorted(lines)
    return excerpt([lines[number] for number in numbers], map(numbers.index, wanted), most=36)


def _unexplained(cursor: Cursor, ranked: Sequence[Candidate], end: int, marker: int) -> Failure:
    """The step's last words may or may not be the reason, so they are quoted and not hashed."""
    step = cursor.step
    wanted = list(range(end - 1, max(end - 21, step.output_start - 1, cursor.earliest - 1), -1))
    who = "The job"
    if step.command:
        who = f"`{step.command}`"
    message = f"{who} failed without saying why"
    if quotable := _worth_quoting(ranked):
        quote = clipped(fallback_statement.whole(cursor, quotable, end), LONGEST_QUOTE)
        message = f"{who} failed after printing: {quote}"
    program = " ".join(_PROGRAM.findall(step.command[:200])[:4])
    shown = _excerpt_of(cursor, [marker, *(each.number for each in (*quotable[:1], *ranked[:1])), *wanted])
    return Failure(message, shown, max(wanted, default=end), phase="step", category="unknown", identity=program)


def _worth_quoting(ranked: Sequence[Candidate]) -> Sequence[Candidate]:
    """If a wrapper is ranked first, only a line with a clue on it says more, or a wrapper with words of its own."""
    if ranked and ranked[0].passes_on:
        wordy = [each for each in ranked if each.passes_on and substance.of(each.text).own_words > FEW_WORDS]
        return [each for each in ranked if each.tells] or wordy
    return ranked
