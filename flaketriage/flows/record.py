"""Recording jobs and their inputs: the store keeps them, and `reading` says what they amount to."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Mapping
from dataclasses import replace
from functools import cache

from sqlite_utils import Database

from flaketriage.flows.versions import READER
from flaketriage.model.findings import Finding
from flaketriage.model.inputs import Input
from flaketriage.model.runs import Job, Run
from flaketriage.reading import join, lineage, outcomes
from flaketriage.store import endings, ingested, rows, write
from flaketriage.store import inputs as stored_inputs
from flaketriage.store import lineage as stored_lineage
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
        changed: set[int] = set()
        found: list[Finding] = []
        for job_id, of_job in by_job.items():
            for each in of_job:
                if stored_inputs.put(db, job_id, each, READER):
                    changed.add(job_id)
                    found += each.findings
        settle(db, run_id, changed)
        adopt_orphans(db, found)


def settle(db: Database, run_id: int, job_ids: Collection[int]) -> None:
    """Join each of these jobs' stored inputs afresh, and store what the job amounts to."""
    held = stored_inputs.of_jobs(db, job_ids)
    for job_id in ingested.inferred_jobs(db, run_id).intersection(job_ids):
        ingested.put_conclusion(db, job_id, outcomes.inferred_conclusion(list(held[job_id].values())))
    _put_outcomes(db, run_id, held)
    if not rows.hung_jobs(db, run_id).isdisjoint(job_ids):  # then a red test reporter only repeats that
        reporters = [job_id for job_id, job in rows.jobs_of(db, run_id).items() if job.is_reporter]
        _put_outcomes(db, run_id, stored_inputs.of_jobs(db, reporters))
    endings.refresh(db, run_id)


def _put_outcomes(db: Database, run_id: int, held: Mapping[int, Mapping[int, Input]]) -> None:
    @cache
    def whole_run() -> list[Job]:
        run_jobs = rows.jobs_of(db, run_id)
        for job_id in rows.hung_jobs(db, run_id):
            run_jobs[job_id] = replace(run_jobs[job_id], conclusion="timed_out")
        return list(run_jobs.values())

    for job_id, job in rows.jobs_with_ids(db, held).items():
        of_job = list(held[job_id].values())
        account = join.account(of_job)
        for input_id, repeats in zip(held[job_id], account.repeats, strict=True):
            stored_inputs.mark_repeats(db, input_id, repeats)
        outcome = outcomes.outcome(job, of_job, account.findings, whole_run)
        write.put_outcome(db, job_id, outcome, tests_finished=outcomes.tests_finished(of_job))


def conclude_ingested_run(db: Database, run_id: int) -> dict[int, Job]:
    """Store how a run has ended, going by all the jobs that it has been given. Return those, by id."""
    run_jobs = rows.jobs_of(db, run_id)
    ingested.put_run_state(db, run_id, run_jobs.values(), outcomes.run_conclusion(run_jobs.values()))
    return run_jobs


def adopt_orphans(db: Database, findings: Iterable[Finding]) -> None:
    """Let today's findings take over the ids of like ones that an older reader made, and whose evidence is gone."""
    if not stored_lineage.has_old_ids(db):
        return
    alive: set[str] = set()
    by_likeness: dict[str, list[str]] = defaultdict(list)
    for finding in findings:
        alive.add(finding.fingerprint)
        for likeness in lineage.likenesses(finding):
            by_likeness[likeness].append(finding.fingerprint)
    became: dict[str, Counter[str]] = defaultdict(Counter)
    for likeness, orphan in stored_lineage.orphans_like(db, by_likeness):
        if orphan not in alive:
            became[orphan].update(by_likeness[likeness])
    stored_lineage.put(db, lineage.renamed(became), alive)
