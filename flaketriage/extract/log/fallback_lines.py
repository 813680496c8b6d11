"""The few lines of a step's output that are worth weighing. The rest is never decoded."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import pairwise

from flaketriage.extract.cursor import Cursor
from flaketriage.extract.failure import Standing
from flaketriage.extract.symptoms import clues, reasons, rules
from flaketriage.extract.symptoms.reasons import Candidate

TAIL = 300  # lines searched for the end of the step's own output
LAST_WORDS = 6  # lines at the end that are weighed even with no clue on them
LAST_OF_A_RULE = 8
FIRST_OF_A_RULE = 3
LAST_RUNS = 3
RUN_GAP = 40  # lines; matches of one rule that are further apart belong to two runs
LAST_TRACES = 10


def end_of_output(cursor: Cursor, end: int) -> int:
    """Return the line after the step's own output, before what CI added to it."""
    for number in range(end - 1, max(end - TAIL, cursor.earliest) - 1, -1):
        if not rules.has("boilerplate", cursor.line(number)):
            return number + 1
    return max(end - TAIL, cursor.earliest)


def candidates(cursor: Cursor, start: int, end: int) -> list[Candidate]:
    """Return the lines from `start` up to `end` that could say why the step failed, in order."""
    start = max(start, cursor.earliest, cursor.step.output_start)
    rows = {number: found for number, found in cursor.find_behind(clues.matcher(), end) if number >= start}
    traces = _traces(cursor, start, end)
    numbers = {*_outermost(rows), *traces, *_last_words(cursor, start, end)}
    described = (
        reasons.candidate(number, _with_neighbours(cursor, number, start, end), rows.get(number, ()), number in traces)
        for number in sorted(numbers)
    )
    return [each for each in described if not each.is_harmless]


def _with_neighbours(cursor: Cursor, number: int, start: int, end: int) -> tuple[str, str, str]:
    above = below = ""
    if number > start:
        above = cursor.line(number - 1)
    if number + 1 < end:
        below = cursor.line(number + 1)
    return above, cursor.line(number), below


def _traces(cursor: Cursor, start: int, end: int) -> list[int]:
    lines = [each.line or 0 for each in cursor.step.failures if each.standing is Standing.LOOSE]
    return [line for line in lines if start <= line < end][-LAST_TRACES:]


def _outermost(rows: dict[int, list[int]]) -> Iterator[int]:
    """A reason is among the last matches of its rule, or opens a run of them: later errors follow from the first."""
    by_row: dict[int, list[int]] = defaultdict(list)
    for number, found in rows.items():
        for row in found:
            by_row[row].append(number)
    for numbers in by_row.values():
        yield from numbers[:FIRST_OF_A_RULE]
        yield from numbers[-LAST_OF_A_RULE:]
        openings = [index for index, (one, following) in enumerate(pairwise(numbers), 1) if following - one > RUN_GAP]
        for index in openings[-LAST_RUNS:]:
            yield from numbers[index : index + FIRST_OF_A_RULE]


def _last_words(cursor: Cursor, start: int, end: int) -> list[int]:
    numbers: list[int] = []
    for number in range(end - 1, max(start, end - TAIL) - 1, -1):
        if reasons.has_words(cursor.line(number)):
            numbers.append(number)
            if len(numbers) == LAST_WORDS:
                break
    return numbers
