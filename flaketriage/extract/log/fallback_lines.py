"""The few lines of a step's output that are worth weighing. The rest is never decoded."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise

from flaketriage.extract.cursor import Cursor
from flaketriage.extract.failure import Standing
from flaketriage.extract.symptoms import candidates, clues, echoes, hunks, rules, sifting, survival
from flaketriage.extract.symptoms.candidates import Candidate

TAIL = 300  # lines searched for the end of the step's own output
LAST_WORDS = 6  # lines at the end that are weighed even with no clue on them
LAST_OF_A_RULE = 8
FIRST_OF_A_RULE = 3
STRIDE = sifting.ONE_BUILD // 3  # lines; a complaint from each such stretch shows that a long run is one
LAST_RUNS = 3
RUN_GAP = 40  # lines; matches of one rule that are further apart belong to two runs
LAST_TRACES = 10
MOST_WEIGHED = 200

_MILD_SIGNS = ("! ", "⚠ ", "i ", "ℹ ")


def end_of_output(cursor: Cursor, end: int) -> int:
    """Return the line after the step's own output, before what CI added to it."""
    for number in range(end - 1, max(end - TAIL, cursor.earliest) - 1, -1):
        if not rules.has("boilerplate", cursor.line(number)):
            return number + 1
    return max(end - TAIL, cursor.earliest)


def worth_weighing(cursor: Cursor, end: int, exit_code: int | None) -> list[Candidate]:
    """Return the lines before `end` that could say why the step failed, in order."""
    span = _held(cursor, 0, end)
    rows = dict(cursor.find_behind(clues.matcher(), end))
    described = _described(cursor, span, rows, [*_outermost(rows), *_last_words(cursor, span)])
    return _plausible(cursor, described, exit_code)


def stating_errors(cursor: Cursor, start: int, stop: int) -> list[Candidate]:
    """Return only those candidates between two lines that may state an error."""
    found = cursor.find_behind(clues.matcher(), stop, start)
    firm = {number: on_it for number, on_it in found if not clues.firm_rows().isdisjoint(on_it)}
    described = _described(cursor, _held(cursor, start, stop), dict(found), list(_outermost(firm)))
    return _plausible(cursor, described, exit_code=None)


def _plausible(cursor: Cursor, lines: list[Candidate], exit_code: int | None) -> list[Candidate]:
    def following(line: Candidate) -> list[str]:
        return cursor.lines(line.number + 1, min(line.number + 1 + survival.FOLLOWING, cursor.step.end))

    return sifting.plausible(survival.without_survived(lines, following, cursor.step.script, exit_code), exit_code)


def _held(cursor: Cursor, start: int, stop: int) -> range:
    return range(max(start, cursor.earliest, cursor.step.output_start), stop)


def _described(cursor: Cursor, span: range, rows: dict[int, list[int]], numbers: list[int]) -> list[Candidate]:
    traces = _traces(cursor, span)
    chosen: dict[int, list[int]] = defaultdict(list)
    for number in _outside_hunks(cursor, span, rows, sorted({*numbers, *traces})[-MOST_WEIGHED:]):
        if number - 1 in span and candidates.is_place(cursor.line(number)):
            chosen[number - 1] += rows.get(number - 1, []) + rows.get(number, [])
        elif number + 1 in rows and candidates.is_place(cursor.line(number + 1)):
            chosen[number] += rows.get(number, []) + rows[number + 1]
        else:
            chosen[number] += rows.get(number, [])
    printed = echoes.of(cursor.step.script)
    described = [
        candidates.describe(number, _with_neighbours(cursor, number, span), found, number in traces, printed)
        for number, found in chosen.items()
        if (number in traces or not _was_being_handled(cursor, number, span)) and not _was_allowed(cursor, number)
    ]
    return [_with_level_below(cursor, each) for each in described]


def _with_level_below(cursor: Cursor, line: Candidate) -> Candidate:
    """Biome heads a warning as it does an error. Only the sign before its message tells them apart."""
    if line.text.rstrip().endswith("━") and cursor.line(line.number + 2).lstrip().startswith(_MILD_SIGNS):
        return replace(line, aside="warning")
    return line


def _outside_hunks(cursor: Cursor, span: range, rows: dict[int, list[int]], numbers: list[int]) -> Iterator[int]:
    """Yield those of the numbers whose lines are not in a diff. Only the hunks above them are measured."""
    headers = [number for number, found in rows.items() if not clues.hunk_rows().isdisjoint(found)]
    ends: dict[int, int] = {}  # the last line of each hunk that has been measured
    for number in numbers:
        earlier = bisect_left(headers, number)
        if earlier:
            header = headers[earlier - 1]
            if header not in ends:
                following = map(cursor.line, range(header + 1, min(header + hunks.LONGEST, span.stop)))
                ends[header] = header + hunks.length(cursor.line(header), following)
            if number <= ends[header]:
                continue
        yield number


def _was_being_handled(cursor: Cursor, number: int, span: range) -> bool:
    """Whether a line states an exception in the middle of a chain, which Python's reader has judged as a whole."""
    return number + 2 in span and "During handling of the above exception" in cursor.line(number + 2)[:200]


def _was_allowed(cursor: Cursor, number: int) -> bool:
    return bool(cursor.step.allowed) and candidates.bare(cursor.line(number)).strip() in cursor.step.allowed


def _with_neighbours(cursor: Cursor, number: int, span: range) -> tuple[str, str, str]:
    above = below = ""
    if number - 1 in span:
        above = cursor.line(number - 1)
    if number + 1 in span:
        below = cursor.line(number + 1)
    return above, cursor.line(number), below


def _traces(cursor: Cursor, span: range) -> list[int]:
    lines = [each.line or 0 for each in cursor.step.failures if each.standing is Standing.LOOSE]
    return [line for line in lines if line in span][-LAST_TRACES:]


def _outermost(rows: dict[int, list[int]]) -> Iterator[int]:
    """A reason is among the last matches of its rule, or opens a run of them: later errors follow from the first."""
    by_row: dict[int, list[int]] = defaultdict(list)
    for number, found in rows.items():
        for row in found:
            by_row[row].append(number)
    for row, numbers in by_row.items():
        yield from numbers[:FIRST_OF_A_RULE]
        yield from numbers[-LAST_OF_A_RULE:]
        if row in clues.build_rows():
            yield from {number // STRIDE: number for number in numbers}.values()
        openings = [index for index, (one, following) in enumerate(pairwise(numbers), 1) if following - one > RUN_GAP]
        for index in openings[-LAST_RUNS:]:
            yield from numbers[index : index + FIRST_OF_A_RULE]


def _last_words(cursor: Cursor, span: range) -> list[int]:
    numbers: list[int] = []
    for number in reversed(span[-TAIL:]):
        line = cursor.line(number)
        if candidates.has_words(line) and not line.lstrip().startswith("at "):  # a stack can be long
            numbers.append(number)
            if len(numbers) == LAST_WORDS:
                break
    return numbers
