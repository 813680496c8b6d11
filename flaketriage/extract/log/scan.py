"""Reading one job's log from start to end: each line with a trigger goes to the readers that asked for it."""

from collections.abc import Iterable
from functools import partial
from typing import NamedTuple

from flaketriage.errors import UnreadableError
from flaketriage.extract import runners
from flaketriage.extract.ci import markers
from flaketriage.extract.cursor import MARKERS, WATCHER, Cursor, Line
from flaketriage.extract.cursor.step import LoggedStep
from flaketriage.extract.failure import Failure, Standing
from flaketriage.extract.lines.triggers import Triggers
from flaketriage.extract.log import endings, noise, relayed, seeds
from flaketriage.extract.log.course import Course, Known
from flaketriage.extract.log.steps import StepFollower

MOST_FAILURES = 100_000  # mentions of one, or stack traces, in one input
MOST_LOOSE = 200  # stack traces that no runner owns, in one step
KEPT_BEFORE_AN_END = 500  # lines of a step that evidence keeps

_OF_RUNNERS = runners.triggers()
_TRIGGERS = Triggers([seeds.TRIGGERS, markers.TRIGGERS, *_OF_RUNNERS.values(), noise.TRIGGERS])
_RUNNERS = dict(enumerate(_OF_RUNNERS, MARKERS + 1))  # their names, by their numbers as readers
_NOISE = max(_RUNNERS) + 1


class Scan(NamedTuple):
    """All that a log says, before roles are given."""

    course: Course
    noise: list[tuple[Failure, int]]
    seeds: list[seeds.Seed]
    regions: list[tuple[int, int]]  # the first and last line of what was parsed
    lines: int


def scan(chunks: Iterable[bytes], known: Known) -> Scan:
    """Find a log's steps, and the failures in each."""
    return _Scanner(chunks, known, is_relayed=False).run()


class _Scanner:
    def __init__(self, chunks: Iterable[bytes], known: Known, *, is_relayed: bool) -> None:
        self._cursor = Cursor(chunks, _TRIGGERS)
        self._regions: list[tuple[int, int]] = []
        # With a method here, a cycle would hold each log's last blocks in memory until the collector ran.
        settle = partial(_settle, self._cursor, self._regions, is_relayed)
        self._steps = StepFollower(self._cursor, known, settle)
        self._noise = noise.Noise()
        self._seeds = seeds.Seeds()
        self._mentions = self._loose = 0

    def run(self) -> Scan:
        """Read the whole log."""
        for hit, readers in self._cursor.hits():
            self._dispatch(hit, readers)
        self._steps.finish()
        loudest = list(self._noise.loudest())
        return Scan(self._steps.course, loudest, self._seeds.found, self._regions, self._cursor.last_line)

    def _dispatch(self, hit: Line, readers: tuple[int, ...]) -> None:
        """Readers are asked in order, until one takes the line."""
        for reader in readers:
            if reader == _NOISE:
                self._noise.note(hit)
            elif reader == WATCHER:
                if self._seeds.note(hit):
                    self._regions.append((hit.number, hit.number))
            elif self._is_taken(hit, reader):
                self._regions.append((hit.number, self._cursor.position))
                return

    def _is_taken(self, hit: Line, reader: int) -> bool:
        cursor = self._cursor
        if reader == MARKERS:
            return self._steps.follow(hit)
        has_yielded = False
        for failure in runners.called(_RUNNERS[reader]).parse(hit, cursor):
            has_yielded = True
            self._keep(failure)
            if failure.standing is not Standing.LOOSE:
                cursor.step.last_claimed = cursor.position
        if has_yielded or cursor.position == hit.number:
            return has_yielded
        cursor.step.last_claimed = cursor.position
        return True

    def _keep(self, failure: Failure) -> None:
        self._cursor.step.failures.append(failure)
        self._mentions += 1
        if self._mentions > MOST_FAILURES:
            raise UnreadableError(
                f"it reports more than {MOST_FAILURES:,} failures and stack traces. Split it, or cut it short."
            )
        if _is_loose(failure):
            self._loose += 1
            if self._loose % (2 * MOST_LOOSE) == 0:
                _drop_early_traces(self._cursor.step)


def _settle(
    cursor: Cursor, regions: list[tuple[int, int]], is_relayed: bool, step: LoggedStep, exit_code: int | None
) -> list[LoggedStep]:
    """Decide what failed a step that has ended. Output that another program relayed is read again without it."""
    regions.append((max(step.start, step.end - KEPT_BEFORE_AN_END), step.end))
    if not is_relayed and (steps := relayed.without_prefix(cursor, _steps_of_relayed)):
        return steps
    endings.settle(cursor, exit_code)
    return [step]


def _steps_of_relayed(text: bytes, failed: bool) -> list[LoggedStep]:
    return _Scanner([text], Known(failed), is_relayed=True).run().course.steps


def _is_loose(failure: Failure) -> bool:
    return failure.standing is Standing.LOOSE and not failure.test


def _drop_early_traces(step: LoggedStep) -> None:
    """The last ones are nearest to whatever ends the step."""
    early = set(map(id, list(filter(_is_loose, step.failures))[:-MOST_LOOSE]))
    step.failures = [each for each in step.failures if id(each) not in early]
