"""One workflow can run several times on one commit, as when a label is added. Which of those runs count?"""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from contextlib import suppress

from flaketriage.github.errors import RefusedError
from flaketriage.github.jobs import JobsApi
from flaketriage.github.repository import Repository
from flaketriage.model.runs import RED, RED_RUN, Job, Run


def standing(repository: Repository, runs: Iterable[Run]) -> list[Run]:
    """Return the latest run of each workflow, and each earlier one with a job that has not run to its end since."""
    twins: dict[tuple[str, ...], list[Run]] = defaultdict(list)
    for run in sorted(runs, key=lambda run: (run.conclusion != "skipped", run.created, int(run.key)), reverse=True):
        twins[run.workflow, run.event, run.fork, run.branch].append(run)
    api = JobsApi(repository)
    kept = [run for newest_first in twins.values() for run in _standing(api, newest_first)]
    return sorted(kept, key=lambda run: (run.created, int(run.key)))


def _standing(api: JobsApi, newest_first: Sequence[Run]) -> list[Run]:
    latest, *earlier = newest_first
    not_passed: tuple[str, ...] = RED_RUN
    if latest.conclusion:  # until then, a cancelled one has only made way for it
        not_passed += ("cancelled",)
    while earlier and earlier[-1].conclusion not in not_passed:
        earlier.pop()
    if not earlier:
        return [latest]
    kept, ended_since = [latest], _ran_to_their_end(_last_jobs(api, latest))
    for run in earlier:
        jobs = _last_jobs(api, run)
        if run.conclusion in not_passed and _still_stands(run, jobs, ended_since):
            kept.append(run)
        ended_since |= _ran_to_their_end(jobs)
    return kept


def _still_stands(run: Run, jobs: Sequence[Job], ended_since: set[str]) -> bool:
    if failed := {job.name for job in jobs if job.conclusion in (*RED, "cancelled")}:
        return not failed <= ended_since
    return run.conclusion in RED_RUN and not ended_since


def _last_jobs(api: JobsApi, run: Run) -> list[Job]:
    """A reporter's check run is left out: GitHub files it under any of the commit's runs."""
    with suppress(RefusedError):
        return [job for job in api.jobs(run).jobs if job.attempt >= run.attempt and not job.is_reporter]
    return []


def _ran_to_their_end(jobs: Iterable[Job]) -> set[str]:
    return {job.name for job in jobs if job.conclusion in ("success", *RED)}
