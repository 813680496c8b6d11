"""After `run`'s command has failed: retrying it, if and as far as its failures are quarantined."""

import tempfile
import time
from collections.abc import Callable, Sequence
from pathlib import Path

from flaketriage.errors import UnreadableError
from flaketriage.local.retry import doubts, narrowing, reports
from flaketriage.local.retry.attempt import Attempt, read_attempt
from flaketriage.local.retry.narrowing.retry import Retry
from flaketriage.local.retry.relay import Execution, Relay
from flaketriage.local.retry.request import Request
from flaketriage.model.config import Config
from flaketriage.model.findings import Finding
from flaketriage.render.wording import retries


class Rescue:
    """The retries of one command."""

    def __init__(self, request: Request, config: Config, relay: Relay, say: Callable[[str], None]) -> None:
        self._request, self._relay, self._say = request, relay, say
        self._quarantined = doubts.quarantines(config)
        self._now = int(time.time())
        self._failures: list[Finding] = []  # of every attempt so far

    def attempt(self, execution: Execution) -> str | None:
        """Retry the failed command. Return why its status must stand, or None if it was rescued."""
        if not self._quarantined:
            return "nothing is quarantined"
        if not self._request.retries:
            return "--retries is 0"
        first = self._read(execution, [])
        if doubt := self._note_failures(first):
            return doubt
        paths = self._named_reports(execution) + reports.unasked_for(
            self._request.command, first.output, execution.began
        )
        return self._retry(first, reports.FirstReports(paths, first.output.parent))

    def _retry(self, first: Attempt, first_reports: reports.FirstReports) -> str | None:
        last, pending = first, list(first.causes)
        for number in range(1, self._request.retries + 1):
            scratch = Path(tempfile.mkdtemp(dir=first.output.parent))
            plan = narrowing.plan(self._request.command, first, pending, scratch)
            self._say(retries.retrying(last.status, pending, number, self._request.retries, is_whole=plan.is_whole))
            last = self._execute(plan, scratch, number, first_reports)
            if last.status == 0 and not last.causes and plan.left_tests_out(last):
                self._say(retries.LEFT_TESTS_OUT)
                plan = narrowing.whole(self._request.command, first, pending, scratch)
                last = self._execute(plan, scratch, number, first_reports)
            if last.status == 0:
                return self._conclude(first, last, plan, pending, number)
            if doubt := self._note_failures(last):
                return f"in retry {number}, {doubt}"
            pending = [each for each in pending if not _has_passed(each, last)] + list(last.causes)
        return retries.never_passed(last.causes, self._request.retries + 1)

    def _execute(self, plan: Retry, scratch: Path, number: int, first_reports: reports.FirstReports) -> Attempt:
        execution = self._relay.run(plan.command, plan.variables, scratch / "output.log")
        try:
            attempt = self._read(execution, self._failures)
        finally:
            first_reports.restore(number, execution.began)
        attempt.results.endings += plan.read_endings()
        return attempt

    def _read(self, execution: Execution, watched: Sequence[Finding]) -> Attempt:
        if self._relay.interrupted:
            raise UnreadableError("it was interrupted")
        if execution.problem:
            raise UnreadableError(execution.problem)
        tests = [each.test for each in watched if each.test]
        paths = self._named_reports(execution)
        return read_attempt(self._request.command, execution.status, execution.output, paths, tests)

    def _named_reports(self, execution: Execution) -> list[Path]:
        return reports.written_since(self._request.junit_globs, execution.began)

    def _note_failures(self, failed: Attempt) -> str | None:
        self._failures += failed.causes
        if self._relay.interrupted:
            return "it was interrupted"
        return doubts.about_failures(failed, self._quarantined, self._now)

    def _conclude(self, first: Attempt, last: Attempt, plan: Retry, pending: list[Finding], number: int) -> str | None:
        if last.causes:
            return f"retry {number} exited 0, but reports a failure: {last.causes[0].title}"
        if plan.is_whole:
            doubt = doubts.about_whole_retry(first, last, pending)
        else:
            doubt = doubts.about_named_passes(last, pending)
        if doubt is None:
            marks = {each.fingerprint: self._quarantined[each.fingerprint] for each in self._failures}
            self._say(retries.rescued(number, marks))
        return doubt


def _has_passed(failure: Finding, attempt: Attempt) -> bool:
    """A test whose teardown fails is also reported as passed."""
    failed_again = any(each.test == failure.test for each in attempt.causes)
    return not failed_again and bool(failure.test and attempt.results.has_passed(failure.test))
