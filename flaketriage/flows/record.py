"""Recording jobs and their inputs: the store keeps them, and `reading` says what they amount to."""

from collections.abc import Collection, Iterable, Mapping

from sqlite_utils import Database

from flaketriage.flows.versions import READER
from flaketriage.model.inputs import Input
from flaketriage.model.runs import Job, Run
from flaketriage.reading import join, outcomes
from flaketriage.store import inputs as stored_inputs
from flaketriage.store import rows, write
from flaketriage.store.database import transaction


def jobs(db: Database, run_id: int, run: Run, listed: Iterable[Job]) -> dict[int, Job]:
    """Store the jobs that were listed while the run was in this state. Return all of the run's jobs, by id."""
    with transaction(db):
        write.add_jobs(db, run_id, run, listed)
        stored = rows.jobs_of(db, run_id)
        settle(db, run_id, stored)
    return stored


def inputs(db: Database, run_id: int, by_job: Mapping[int, Iterable[Input]]) -> None:
    """Store inputs of one run's jobs, given by job id, and commit them with what they change."""
    with transaction(db):
        changed = set()
        for job_id, of_job in by_job.items():
            for each in of_job:
                if stored_inputs.put(db, job_id, each, READER):
                    changed.add(job_id)
        settle(db, run_id, changed)


def settle(db: Database, run_id: int, job_ids: Collection[int]) -> None:
    """Join each of these jobs' stored inputs afresh, and store what the job amounts to."""
    run_jobs = rows.jobs_of(db, run_id)
    for job_id, by_id in stored_inputs.of_jobs(db, job_ids).items():
        of_job = list(by_id.values())
        account = join.account(of_job)
        for input_id, repeats in zip(by_id, account.repeats, strict=True):
            stored_inputs.mark_repeats(db, input_id, repeats)
        outcome = outcomes.outcome(run_jobs[job_id], of_job, account.findings, run_jobs.values())
        write.put_outcome(db, job_id, outcome, tests_finished=outcomes.tests_finished(of_job))
