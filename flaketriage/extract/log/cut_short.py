"""Tests that had failed before a crash or a hang. Their runner would have said why only at its end."""

from flaketriage.extract import search
from flaketriage.extract.cursor import Cursor, progress
from flaketriage.extract.excerpt import quoted
from flaketriage.extract.failure import TIME_LIMIT, Failure
from flaketriage.patterns import pattern
from flaketriage.words import counted

LOOK_BACK = 1000  # lines
_MOST_SHOWN = 10  # lines

# pytest's and unittest's row of dots. One letter alone could be anything, unless a death follows it at once.
_DEATH = r"Fatal|\+{3}|/\S*: line \d"
_DOTS = pattern(rf"(?:\S+\.py (?=\S)|(?=[FE]*+\.|[FE]+(?:\s++\[|{_DEATH})))([.sxXRFEuy,-]+)(?:\s*+$|\s++\[|{_DEATH})")
_DOTS_AND_OUTPUT = pattern(r"([.sxFE]+?)(?:(?:DEBUG|INFO|WARNING|ERROR|CRITICAL):|Traceback \(|/\S*:\d++: \w*Warning)")
_ONLY_MARKS = pattern(r"([FE]++)$")  # as the last line before a hang
_DOTS_OF_MINITEST = pattern(r"(?:\S++ = [\d.]++ s = )?([.SFE]++)$")
_MINITEST_BEGINS = "# Running:"
_DOTS_OF_MOCHA = pattern(r"  ([.\u2024,!]++)(?:$|/)")
_VERDICT = pattern(r"FAILED\s*+(?:\[[\d %]++\])?$")  # pytest's, torn from its test by what that printed
_VERDICTS_OF_UNITTEST = ("FAIL", "ERROR")
_BEFORE_A_VERDICT = " ... "
_VERDICT_OF_MOCHA = pattern(r"(?:  )++\d++\) \S")
_PASS_OF_MOCHA = "  ✔ "


def earlier_failures(cursor: Cursor) -> list[Failure]:
    """Return a failure that stands for the tests that the step's last run marked as failed, and never reported."""
    step = cursor.step
    says_nothing = all(each.category == "unknown" for each in step.failed)  # as when a test makes its process exit
    if not step.failed or not (step.was_interrupted or says_nothing or any(map(_stops_a_run, step.failed))):
        return []
    lines = cursor.behind(step.end, LOOK_BACK)
    first = step.end - len(lines)
    marks = _marks(lines, step.command)
    last_run = search.last(lines, progress.ends_a_run, start=min(marks, default=len(lines))) or 0
    marks = {index: count for index, count in marks.items() if index >= last_run}
    if not marks:
        return []
    if any(each.test and not _stops_a_run(each) and (each.line or 0) >= first + last_run for each in step.failed):
        return []  # this runner reports as it goes
    count = sum(marks.values())
    message = f"The log does not show {counted(count, 'test')} that failed before the run was cut short"
    shown = quoted(lines[index] for index in list(marks)[:_MOST_SHOWN])
    return [Failure(message, shown, first + min(marks), phase="step", category="unknown", failed_tests=count)]


def _stops_a_run(failure: Failure) -> bool:
    return failure.category in ("crash", "timeout") or failure.identity == TIME_LIMIT


def _marks(lines: list[str], command: str) -> dict[int, int]:
    """Return the lines that mark tests as failed, each with how many."""
    rows = search.matches(_DOTS, lines) + search.matches(_DOTS_AND_OUTPUT, lines)
    rows += search.matches(_ONLY_MARKS, lines, len(lines) - 1)
    for start in search.all_holding(_MINITEST_BEGINS, lines)[-1:]:
        rows += search.matches(_DOTS_OF_MINITEST, lines, start)
    marks = {index: found[1].count("F") + found[1].count("E") for index, found in rows}
    marks |= {index: 1 for index in search.all_holding("FAILED", lines) if _VERDICT.match(lines[index])}
    marks |= _marks_of_unittest(lines)
    marks |= _marks_of_mocha(lines, command)
    return {index: count for index, count in sorted(marks.items()) if count}


def _marks_of_unittest(lines: list[str]) -> dict[int, int]:
    """With `-v`, a verdict follows its test's name, or stands alone under what the test printed."""
    begun = search.all_holding(_BEFORE_A_VERDICT, lines)
    if not begun:
        return {}
    endings = ((index, lines[index].rpartition(_BEFORE_A_VERDICT)[2].rstrip()) for index in range(begun[0], len(lines)))
    return {index: 1 for index, ending in endings if ending in _VERDICTS_OF_UNITTEST}


def _marks_of_mocha(lines: list[str], command: str) -> dict[int, int]:
    """A test can print a numbered list too, but seldom as far in as the verdicts are."""
    depths = [search.indentation(lines[index]) for index in search.all_holding(_PASS_OF_MOCHA, lines)]
    if not depths and "mocha" not in command and not search.all_holding("mocha", lines):
        return {}
    marks = {index: found[1].count("!") for index, found in search.matches(_DOTS_OF_MOCHA, lines)}
    numbered = [index for index, _ in search.matches(_VERDICT_OF_MOCHA, lines)]
    margin = min(depths, default=0)
    return marks | {index: 1 for index in numbered if search.indentation(lines[index]) >= margin}
