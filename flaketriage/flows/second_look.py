"""Before a run is excused: reading the cancelled legs and the test reporters, which the history leaves out."""

from collections.abc import Sequence
from contextlib import suppress
from functools import partial

from flaketriage import reading
from flaketriage.errors import UnreadableError
from flaketriage.flows.scheduler import Task
from flaketriage.flows.sync import Sync
from flaketriage.github.errors import RefusedError
from flaketriage.inputs.source import new_spool, spooled
from flaketriage.model.findings import Finding
from flaketriage.model.runs import RED, Job
from flaketriage.reading import reporters
from flaketriage.triage import objections
from flaketriage.triage.blame import Checked

MOST_JOBS = 50  # each costs a request, every time; the longest had the most time to fail


class SecondLook:
    """What it reads is not stored: such a job is neither a failure nor a pass."""

    def __init__(self, sync: Sync, checked: Checked) -> None:
        self._sync, self._api, self.checked = sync, sync.bench.api, checked

    def read(self, set_aside: Sequence[Job]) -> None:
        """Add to `checked` whatever these jobs of its last attempt say against it."""
        worth_it = [job for job in set_aside if _is_red_reporter(job) or _ran_until_cancelled(job)]
        for job in sorted(worth_it, key=lambda job: (not job.is_reporter, job.started - job.ended))[:MOST_JOBS]:
            if job.is_reporter:
                self._sync.scheduler.add((), Task("annotations", partial(self._said, job), partial(self._report, job)))
            else:
                self._sync.scheduler.add((), Task("log", partial(self._found, job), partial(self._leg, job)))
        self._sync.read_queued()

    def _said(self, job: Job) -> list[str]:
        with suppress(RefusedError):
            return self._api.annotations(job)
        return []

    def _found(self, job: Job) -> Sequence[Finding]:
        with new_spool() as spool, suppress(RefusedError, UnreadableError):  # one that had not begun has no log
            self._api.log(job, spool)
            return reading.read_log(spooled(job.url, spool).chunks, job.conclusion, steps=job.steps).findings
        return ()

    def _report(self, job: Job, messages: list[str]) -> None:
        if others := reporters.other_failures(messages, (each.finding for each in self.checked.failures)):
            excerpt = "\n".join(each.excerpt for each in reading.read_annotations(others).findings)
            self.checked = objections.with_reporter(self.checked, job, excerpt)

    def _leg(self, job: Job, findings: Sequence[Finding]) -> None:
        self.checked = objections.with_cancelled_leg(self.checked, job, findings)


def _is_red_reporter(job: Job) -> bool:
    return job.is_reporter and job.conclusion in RED


def _ran_until_cancelled(job: Job) -> bool:
    return job.conclusion == "cancelled" and job.executed and job.ended > job.started
