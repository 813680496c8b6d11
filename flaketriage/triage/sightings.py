"""A cause's occurrences, gathered by run."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import groupby
from operator import attrgetter

from msgspec import Struct

from flaketriage.model.history import Occurrence
from flaketriage.model.runs import Run
from flaketriage.triage.timeline import Timeline, WorkflowJob

_RUN = attrgetter("run")


class Sighting(Struct, frozen=True, gc=False):
    """One run in which a cause appeared, with all its legs and attempts."""

    index: int
    _all_runs: Sequence[Run]
    change: str
    trunk: str | None
    occurrences: list[Occurrence]
    jobs: frozenset[WorkflowJob]
    executions: int  # legs and attempts
    proven: bool  # a job that it hit passed later in this run, or did not fail at all
    started: int
    ended: int

    @property
    def run(self) -> Run:
        """Return its run. A large report judges most sightings without ever fetching that from memory."""
        return self._all_runs[self.index]

    @property
    def job_names(self) -> set[str]:
        """Return the names of the jobs that it hit."""
        return {job.name for job in self.jobs}

    def left_red(self, job: WorkflowJob) -> bool:
        """Tell whether it failed this job, and no re-run of the job passed."""
        if not self.proven:
            return job in self.jobs
        return any(each.job == job.name and not each.is_proof for each in self.occurrences)


def gather(occurrences: Iterable[Occurrence], timeline: Timeline) -> list[Sighting]:
    """Return one sighting for each run, oldest first."""
    by_run = groupby(sorted(occurrences, key=_RUN), _RUN)
    return [_sighting(index, list(of_run), timeline) for index, of_run in by_run]


def count_changes(sightings: Iterable[Sighting]) -> int:
    """Count the independent changes among the sightings."""
    return len({each.change for each in sightings})


def _sighting(index: int, occurrences: list[Occurrence], timeline: Timeline) -> Sighting:
    first = occurrences[0]
    jobs, executions = _just(timeline.workflow_of[index], first.job), 1
    proven, started, ended = first.is_proof, first.started, first.ended
    if len(occurrences) > 1:  # seldom, and there can be a hundred thousand sightings
        jobs = frozenset(WorkflowJob(timeline.workflow_of[index], each.job) for each in occurrences)
        executions = len({each.job_id for each in occurrences})
        proven = any(each.is_proof for each in occurrences)
        started, ended = min(each.started for each in occurrences), max(each.ended for each in occurrences)
    change, trunk = timeline.change_of[index], timeline.trunk_of[index]
    return Sighting(index, timeline.runs, change, trunk, occurrences, jobs, executions, proven, started, ended)


@lru_cache(maxsize=4096)
def _just(workflow: str, name: str) -> frozenset[WorkflowJob]:
    return frozenset([WorkflowJob(workflow, name)])
