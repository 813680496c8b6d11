"""Reading one job's log from start to end."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from flaketriage.errors import UnreadableError
from flaketriage.extract.ci import markers
from flaketriage.extract.ci.systems import Event
from flaketriage.extract.cursor import Cursor, Line
from flaketriage.extract.cursor.step import Result, Step
from flaketriage.extract.failure import Failure, Standing
from flaketriage.extract.lines.block import Triggers
from flaketriage.extract.log import endings, noise
from flaketriage.extract.runners import RUNNERS
from flaketriage.patterns import pattern

MOST_FAILURES = 100_000  # mentions of one, or stack traces, in one input
MOST_LOOSE = 200  # stack traces that no runner owns, in one step

_TRIGGERS = Triggers([markers.TRIGGERS, *(runner.TRIGGERS for runner in RUNNERS), noise.TRIGGERS])
_MARKERS, _NOISE = 0, len(RUNNERS) + 1
_ACTION = pattern(r"(?:[\w.-]++/[\w./-]++@\S++|\./\S*+|docker://\S++)$")


@dataclass
class Scan:
    """All that a log says, before roles are given."""

    steps: list[Step] = field(default_factory=list)  # those with failures
    noise: list[tuple[Failure, int]] = field(default_factory=list)
    passed: bool | None = None  # if the log itself tells how the job ended
    artifacts: dict[str, tuple[int | None, int]] = field(default_factory=dict)  # id and size, by name
    complete: bool = False  # it shows a failed step or the end of the job
    lines: int = 0
    regions: list[tuple[int, int]] = field(default_factory=list)  # the first and last line of what was parsed


def scan(chunks: Iterable[bytes], *, failed: bool = False) -> Scan:
    """`failed` is knowledge from outside, for a log with no markers of its own."""
    return _Scanner(Cursor(chunks, _TRIGGERS), failed).run()


class _Scanner:
    def __init__(self, cursor: Cursor, known_failed: bool) -> None:
        self.cursor, self.known_failed = cursor, known_failed
        self.result = Scan()
        self.noise = noise.Noise()
        self.mentions = self.loose = 0
        self.in_post_steps = False

    def run(self) -> Scan:
        for hit, readers in self.cursor.hits():
            self._dispatch(hit, readers)
        self._end_job(self.cursor.position)
        self.result.noise = list(self.noise.loudest())
        self.result.lines = self.cursor.last_line
        return self.result

    def _dispatch(self, hit: Line, readers: list[int]) -> None:
        """Readers are asked in order, until one takes the line."""
        for reader in sorted(readers):
            if reader == _NOISE:
                self.noise.note(hit)
            elif self._follow_marker(hit) if reader == _MARKERS else self._parse(hit, reader):
                self.result.regions.append((hit.number, self.cursor.position))
                return

    def _parse(self, hit: Line, reader: int) -> bool:
        before = self.mentions
        for failure in RUNNERS[reader - 1].parse(hit, self.cursor):
            self._keep(failure)
        return self.mentions > before or self.cursor.position > hit.number

    def _keep(self, failure: Failure) -> None:
        failures = self.cursor.step.failures
        failures.append(failure)
        self.mentions += 1
        if failure.standing is Standing.LOOSE and not failure.test:
            self.loose += 1
            if self.loose % (2 * MOST_LOOSE) == 0:  # the last ones are nearest to whatever ends the step
                old = [each for each in failures if each.standing is Standing.LOOSE and not each.test][:-MOST_LOOSE]
                dropped = set(map(id, old))
                failures[:] = [each for each in failures if id(each) not in dropped]
        if self.mentions > MOST_FAILURES:
            raise UnreadableError(
                f"it reports more than {MOST_FAILURES:,} failures and stack traces. Split it, or cut it short."
            )

    def _follow_marker(self, hit: Line) -> bool:
        marker, step = markers.read(hit.text), self.cursor.step
        if marker is None:
            return False
        match marker.event:
            case Event.STEP_BEGAN | Event.CLEAN_UP_BEGAN:
                self._begin_step(hit, marker)
            case Event.STEP_EXITED:
                step.result = "failed" if marker.number else "passed"
                self._end_step(hit.number, marker.number)
            case Event.INNER_STEP_BEGAN | Event.INNER_STEP_EXITED:
                self._follow_inner_step(hit, marker)
            case Event.CANCELLED | Event.STOPPED:
                self._interrupt(hit, marker)
            case Event.JOB_PASSED | Event.JOB_FAILED:
                self._note_job_result(hit, marker.event is Event.JOB_PASSED)
            case Event.ERROR_SHOWN:
                step.last_error = hit.number
                return False
            case Event.TRYING_AGAIN:
                step.tried_again = True
            case Event.UPLOADED:
                self.result.artifacts[marker.text] = marker.number, marker.size
        return True

    def _begin_step(self, hit: Line, marker: markers.Marker) -> None:
        # An action in a container can fail with no marker at all.
        last_chance = self.known_failed and marker.event is Event.CLEAN_UP_BEGAN and not self.in_post_steps
        suspect = last_chance and self.cursor.step.is_action and not self._has_failed_step()
        self._end_quiet_step(hit.number, "unknown" if suspect else "passed")
        self.in_post_steps |= marker.event is Event.CLEAN_UP_BEGAN
        is_action = marker.event is Event.CLEAN_UP_BEGAN or bool(_ACTION.match(marker.text))
        if hit.text.startswith("##[group]"):
            is_action &= b"shell: " not in self.cursor.claim_group(hit)
        self.cursor.step = Step(hit.number, self.cursor.position + 1, marker.text[:200], is_action)

    def _follow_inner_step(self, hit: Line, marker: markers.Marker) -> None:
        step = self.cursor.step
        step.result = "failed" if marker.event is Event.INNER_STEP_EXITED and marker.number else "passed"
        self._end_step(hit.number, marker.number, inner=True)
        self.cursor.step = Step(
            hit.number, hit.number + 1, marker.text[:200], step.is_action, inner=[*step.inner[-50:], step]
        )

    def _end_quiet_step(self, end: int, otherwise: Result) -> None:
        """A step with no exit code line has passed, unless it is an action, or the set-up, and wrote an error."""
        step = self.cursor.step
        is_set_up = step.output_start == 1
        if step.last_error and (step.is_action or is_set_up or otherwise == "failed"):
            step.result, end = "failed", max(step.last_error + 1, min(end, step.last_error + 30))
        else:
            step.result = otherwise
        self._end_step(end)

    def _end_step(self, end: int, exit_code: int | None = None, *, inner: bool = False) -> None:
        step = self.cursor.step
        if step.result == "passed" and not inner:  # whatever failed inside it was allowed to
            for each in step.inner:
                each.result, each.tried_again = "passed", step.tried_again
        if step.failures or step.result != "passed":
            step.failures = endings.settle(self.cursor, end, exit_code)
            self.result.steps.append(step)
            self.result.regions.append((max(step.start, end - 500), end))
        self.cursor.step = Step(end + 1, end + 1)

    def _interrupt(self, hit: Line, marker: markers.Marker) -> None:
        step = self.cursor.step
        step.result = "cancelled" if marker.event is Event.CANCELLED else "failed"
        step.failures.append(
            endings.interrupted(self.cursor, hit.number, marker.text, known_reason=marker.event is Event.STOPPED)
        )
        self._end_step(hit.number)

    def _note_job_result(self, hit: Line, passed: bool) -> None:
        if hit.text.startswith("Cache") and not self.in_post_steps:
            return
        self.result.passed = passed
        self._end_quiet_step(hit.number, "passed" if passed or self._has_failed_step() else "failed")

    def _has_failed_step(self) -> bool:
        return any(step.result in ("failed", "cancelled") for step in self.result.steps)

    def _end_job(self, end: int) -> None:
        self.result.complete = self._has_failed_step() or self.in_post_steps or self.result.passed is not None
        if self.result.complete:
            self._end_quiet_step(end, "passed" if self.in_post_steps or not self.cursor.step.command else "unknown")
        else:
            self._end_quiet_step(end, "failed" if self.known_failed else "unknown")
