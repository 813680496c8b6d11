"""A cause's occurrences, gathered by run."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass

from flaketriage.model.history import Occurrence
from flaketriage.model.runs import Run
from flaketriage.triage.timeline import Timeline, WorkflowJob


@dataclass(slots=True)
class Sighting:
    """One run in which a cause appeared, with all its legs and attempts."""

    index: int
    run: Run
    change: str
    trunk: str | None
    occurrences: list[Occurrence]
    jobs: frozenset[WorkflowJob]
    executions: int  # legs and attempts
    proven: bool  # the same job passed later in this run, or did not fail at all
    started: int
    ended: int

    @property
    def job_names(self) -> set[str]:
        """Return the names of the jobs that it hit."""
        return {job.name for job in self.jobs}


def gather(occurrences: Iterable[Occurrence], timeline: Timeline) -> list[Sighting]:
    """Return one sighting for each run, oldest first."""
    by_run: dict[int, list[Occurrence]] = defaultdict(list)
    for each in occurrences:
        by_run[each.run].append(each)
    return [_sighting(index, by_run[index], timeline) for index in sorted(by_run)]


def count_changes(sightings: Iterable[Sighting]) -> int:
    """Count the independent changes among the sightings."""
    return len({each.change for each in sightings})


def _sighting(index: int, occurrences: list[Occurrence], timeline: Timeline) -> Sighting:
    run = timeline.runs[index]
    jobs, executions, proven = set(), set(), False
    started, ended = occurrences[0].started, occurrences[0].ended
    for each in occurrences:  # in one pass, as there can be a hundred thousand sightings
        jobs.add(WorkflowJob(run.workflow, each.job))
        executions.add(each.job_id)
        proven = proven or each.passed_at is not None or each.role != "cause"
        started, ended = min(started, each.started), max(ended, each.ended)
    change, trunk = timeline.change(run), timeline.trunk(run)
    return Sighting(index, run, change, trunk, occurrences, frozenset(jobs), len(executions), proven, started, ended)
