"""Following CI's markers: where each step begins, and how it ends."""

from flaketriage.extract.ci import markers
from flaketriage.extract.ci.headers import Header, names_an_action
from flaketriage.extract.ci.markers import Marker
from flaketriage.extract.ci.systems import ACTIONS, NEXT_JOB, Event
from flaketriage.extract.cursor import Cursor, Line
from flaketriage.extract.cursor.step import LoggedStep, Result
from flaketriage.extract.log import stops
from flaketriage.extract.log.course import Known, Settle, StepKeeper
from flaketriage.patterns import pattern

MOST_INNER = 200
_LONGEST_TITLE = 200
_SETUP_PYTHON = "actions/setup-python@"
# tsc and MSBuild need not close with a count of errors, so an error that CI has marked stands for their exit.
_COMPILER_ERROR = pattern(r"[^\s(]++\(\d++,\d++\): error [A-Z]++\d")


class StepFollower:
    """Keeps the cursor's step current. No text can undo a step's failure: only CI's word on a part or a retry does."""

    def __init__(self, cursor: Cursor, known: Known, settle: Settle) -> None:
        self._cursor, self._known = cursor, known
        self._keeper = StepKeeper(cursor, known, settle)
        self.course = self._keeper.course
        self._parts: dict[str, int] = {}  # of each open part, how many steps came before it
        self._attempts: list[LoggedStep] = []  # that failed, and that a retry may yet make good
        self._upload_names: dict[int | None, str] = {}
        self._job_is_over = False

    def follow(self, hit: Line) -> bool:
        """Act on the line if it is a marker, and return whether that was all there is to it."""
        marker = markers.read(hit.text, self._cursor.step.header is not None)
        if marker is None:
            return False
        taken = self._follow_step(hit, marker) or self._follow_within_step(hit, marker) or self._follow_job(hit, marker)
        self.course.systems.add(marker.system)
        return taken

    def finish(self) -> None:
        """End the last step. A log that just stops has not passed."""
        step, end = self._cursor.step, self._cursor.position
        ends_with_error = bool(step.last_error and step.fails_by_error)
        self.course.stops_short = not (self.course.reached_end or self.course.is_red or ends_with_error)
        if self.course.reached_end or (self.course.is_red and not step.command and not step.inner):
            self._keeper.end_quietly(end, "passed")
        elif self._known.failed and not self.course.is_red:
            self._keeper.end_quietly(end, "failed")
        else:
            self._keeper.end_quietly(end, "unknown")

    def _follow_step(self, hit: Line, marker: Marker) -> bool:
        match marker.event:
            case Event.STEP_BEGAN:
                return self._begin_step(hit, marker)
            case Event.NEXT_JOBS_STEP_BEGAN:
                self._begin_job(marker)
                return self._begin_step(hit._replace(text=hit.text.removeprefix(NEXT_JOB)), marker)
            case Event.STEP_EXITED:
                self._keeper.end(hit.number, _result_of(marker), marker.number)
            case Event.CANCELLED | Event.TIMED_OUT | Event.SHUT_DOWN:
                self._interrupt(hit, marker)
            case Event.PART_BEGAN:
                self._keeper.end_quietly(hit.number, "passed")
                self._parts[marker.text] = len(self.course.steps)
            case Event.PART_PASSED | Event.PART_FAILED:
                self._end_part(hit, marker)
            case _:
                return False
        return True

    def _follow_within_step(self, hit: Line, marker: Marker) -> bool:
        step = self._cursor.step
        match marker.event:
            case Event.INNER_STEP_BEGAN | Event.INNER_STEP_EXITED:
                self._end_inner_step(hit, marker)
            case Event.ATTEMPT_FAILED | Event.RETRY_PASSED:
                self._end_attempt(hit, marker)
            case Event.TRYING_AGAIN:
                step.tried_again = True
            case Event.COMMAND_REFUSED:
                step.last_error, step.fails_by_error = hit.number, True
            case Event.ERROR_SHOWN:
                step.last_error = hit.number
                if _COMPILER_ERROR.match(marker.text):
                    _note_tool_exit(step, hit)
                return False
            case Event.PYTHON_SET_UP:
                _forgive_the_installer(step, hit)
            case Event.TOOL_EXITED:
                _note_tool_exit(step, hit)
                step.failure_told = step.failure_told or hit.number
                return False
            case Event.FAILURE_TOLD:
                step.failure_told = step.failure_told or hit.number
                return False
            case _:
                return False
        return True

    def _follow_job(self, hit: Line, marker: Marker) -> bool:
        match marker.event:
            case Event.JOB_BEGAN:
                self._begin_job(marker)
            case Event.CLEAN_UP_BEGAN | Event.JOB_ENDED:
                self._begin_clean_up(hit)
                self._job_is_over = marker.event is Event.JOB_ENDED
            case Event.JOB_PASSED:
                self._believe_pass(hit, marker)
            case Event.JOB_FAILED:
                self._believe_failure(hit)
            case Event.STEPS_OVERLAP:
                self.course.steps_overlap = True
            case Event.UPLOAD_NAMED:
                self._upload_names[marker.number] = marker.text
            case Event.UPLOADED:
                # A file that is uploaded unzipped is logged here under a name that was ignored.
                name = self._upload_names.pop(marker.number, marker.text)
                self.course.artifacts[name] = marker.number, marker.size
            case _:
                return False
        return True

    def _begin_step(self, hit: Line, marker: Marker) -> bool:
        header = None
        if hit.text.startswith("##[group]"):
            header = self._claim_header(hit, marker.text)
            if header is None and self._cursor.step.command:
                return False  # it is the script's own group
        self.course.has_steps = True
        if self._job_is_over:  # another job follows it in the same text
            self.course.reached_end = self._job_is_over = False
        running = self._cursor.step
        if self._known.steps_overlap and running.header and not (running.fails_by_error and running.last_error):
            running.fails_by_error = bool(header and header.is_action)
            return True
        self._keeper.end_quietly(hit.number, "passed")
        fails_by_error = hit.text.startswith("##[section]") or bool(header and header.is_action)
        step = LoggedStep(hit.number, self._cursor.position + 1, marker.text[:_LONGEST_TITLE], header, fails_by_error)
        self._keeper.begin(step)
        return True

    def _claim_header(self, hit: Line, title: str) -> Header | None:
        group = self._cursor.group_opened_by(hit)
        if group is None and names_an_action(title):  # a copy has no line to spare for the end of an empty group
            return Header(title, b"")
        if group is None:
            return None
        header = Header(title, group)
        if not header.is_genuine:
            return None
        self._cursor.claim(group.count(b"\n") + 1)
        return header

    def _begin_job(self, marker: Marker) -> None:
        """`gh run view --log` prints one job after another."""
        if marker.system != ACTIONS:
            return
        if self.course.has_steps:
            self.finish()
            self.course.reached_end = False
        self._cursor.step.fails_by_error = True
        self._cursor.step.is_set_up = not self.course.has_steps

    def _begin_clean_up(self, hit: Line) -> None:
        # An action in a container can fail with no marker at all.
        is_last_chance = self._known.failed and not (self.course.reached_end or self.course.is_red)
        is_suspect = is_last_chance and self._cursor.step.fails_by_error and not self._known.lists_steps
        if is_suspect or not (self.course.has_steps or self.course.steps):
            self._keeper.end_quietly(hit.number, "unknown")
        else:
            self._keeper.end_quietly(hit.number, "passed")
        self.course.reached_end = True
        self._keeper.begin(LoggedStep(hit.number, hit.number + 1, fails_by_error=True))

    def _believe_pass(self, hit: Line, marker: Marker) -> None:
        """A program can print the same words. CI's are the log's last, and only its own logs can excuse a test."""
        is_last = not any(line.strip() for line in self._cursor.peek(20))
        if is_last and (marker.system in self.course.systems or not self._cursor.step.names_a_failed_test):
            self._keeper.end(hit.number, "passed")
            self.course.reached_end = True

    def _believe_failure(self, hit: Line) -> None:
        if self.course.is_red:
            self._keeper.end_quietly(hit.number, "passed")
        else:
            self._keeper.end_quietly(hit.number, "failed")
        self.course.reached_end = True

    def _end_part(self, hit: Line, marker: Marker) -> None:
        first = self._parts.pop(marker.text, None)
        if first is None:
            self._keeper.end_quietly(hit.number, "passed")
        elif marker.event is Event.PART_PASSED:
            self._keeper.end(hit.number, "passed")
            for step in self.course.steps[first:]:
                step.result = "passed"
        elif any(step.is_red for step in self.course.steps[first:]):
            self._keeper.end_quietly(hit.number, "passed")
        else:
            self._keeper.end_quietly(hit.number, "failed")

    def _end_inner_step(self, hit: Line, marker: Marker) -> LoggedStep:
        ended = self._cursor.step
        ended.is_inner = True
        result = _result_of(marker)
        if marker.number is None and ended.names_a_failed_test:
            result = "unknown"  # only the whole step's pass could excuse it
        self._keeper.end(hit.number, result, marker.number)
        step = LoggedStep(hit.number, hit.number + 1, marker.text[:_LONGEST_TITLE], ended.header, ended.fails_by_error)
        step.inner = [*ended.inner[-MOST_INNER:], ended]
        step.began, step.tried_again = ended.began, ended.tried_again
        self._cursor.step = step
        return ended

    def _end_attempt(self, hit: Line, marker: Marker) -> None:
        attempt = self._end_inner_step(hit, marker)
        self._cursor.step.command = attempt.command
        if marker.event is Event.ATTEMPT_FAILED:
            if marker.text == "1":  # what an earlier command left failed stays so
                self._attempts = []
            self._attempts.append(attempt)
            return
        for each in self._cursor.step.inner:
            each.tried_again |= each.result == "failed"
        for failed in self._attempts:
            failed.result = "passed"
        self._cursor.step.tests_passed = True
        self._attempts = []

    def _interrupt(self, hit: Line, marker: Marker) -> None:
        self._cursor.step.was_interrupted = True
        self._cursor.step.failures.append(stops.interrupted(self._cursor, hit.number, marker))
        if marker.event is Event.CANCELLED:
            self._keeper.end(hit.number, "cancelled")
        else:
            self._keeper.end(hit.number, "failed")


def _forgive_the_installer(step: LoggedStep, hit: Line) -> None:
    """setup-python marks all of its installer's standard error as errors, and stops if the installer fails."""
    if step.header and step.header.is_action and step.header.title.startswith(_SETUP_PYTHON):
        step.last_error = 0
        step.output_start = hit.number  # nothing before it can be the reason for a later error


def _note_tool_exit(step: LoggedStep, hit: Line) -> None:
    step.tool_exits = [*step.tool_exits[-MOST_INNER:], hit.number]


def _result_of(marker: Marker) -> Result:
    if marker.number:
        return "failed"
    return "passed"
