"""`ingest`: storing local logs and JUnit XML, from any CI."""

from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass, field, replace

from sqlite_utils import Database

from flaketriage.flows import ingest_identity, ingest_reading, opening, record
from flaketriage.flows.ingest_identity import KnownJob, RunJobs
from flaketriage.flows.ingest_reading import NO_LOG, GivenRun
from flaketriage.flows.scheduler import ShowProgress
from flaketriage.github import auth, urls
from flaketriage.inputs import origins
from flaketriage.inputs.files import Finder
from flaketriage.inputs.manifest import Origin
from flaketriage.inputs.origins import Gathered
from flaketriage.inputs.unread import Unread
from flaketriage.model.findings import Reading
from flaketriage.model.history import NO_WORKFLOW, Listing
from flaketriage.model.inputs import UNDECIDED, Input
from flaketriage.model.runs import RED, Job, Repo, Run
from flaketriage.store import ingested, inputs, repos, rows, write
from flaketriage.store.database import transaction

NO_REPO = "local/logs"


@dataclass
class Ingested:
    """What a command has stored, or found stored already."""

    unread: Unread
    repos: set[str] = field(default_factory=set)
    runs: int = 0
    jobs: int = 0
    files: int = 0
    failures: int = 0
    undecided: list[str] = field(default_factory=list)  # jobs that show neither a failure nor a pass


def ingest(
    paths: Sequence[str],
    defaults: Origin,
    database: AbstractContextManager[Database],
    bar: AbstractContextManager[ShowProgress],
) -> Ingested:
    """Store the files at these paths. The database is opened only once there is something to put in it."""
    defaults = replace(defaults, repo=defaults.repo or _default_repo())
    with Finder() as finder:
        gathered = origins.gather(finder, paths, defaults)
        if not gathered.listed and not gathered.loose:
            return Ingested(finder.unread)
        with database as db, bar as progress:
            return _store(db, finder, gathered, defaults, progress)


def _default_repo() -> str:
    if here := opening.current_repo():
        return f"{here.host or auth.default_host()}/{here.repo}"
    return NO_REPO


def _store(db: Database, finder: Finder, gathered: Gathered, defaults: Origin, progress: ShowProgress) -> Ingested:
    """Each run is committed by itself."""
    result = Ingested(finder.unread)
    listed_times: dict[tuple[int, str], list[int]] = {}
    targets = {name: urls.parse(name) for name in {defaults.repo, *(origin.repo for origin, _ in gathered.listed)}}
    for given in ingest_reading.runs(finder, gathered, defaults, progress):
        target = targets[given.origin.repo]
        with transaction(db):
            repo_id = repos.put(db, Repo(target.host or auth.default_host(), target.repo))
            _store_run(db, repo_id, given, result)
        result.repos.add(target.repo)
        moments = listed_times.setdefault((repo_id, given.origin.workflow), [])
        if given.is_listed:
            moments += [each.job.started for each in given.jobs]
    for (repo_id, workflow), moments in listed_times.items():
        _note_listing(db, repo_id, workflow, moments)
    return result


def _store_run(db: Database, repo_id: int, given: GivenRun, result: Ingested) -> None:
    origin = given.origin
    namesakes = ingested.runs_keyed(db, repo_id, origin.run)
    key = ingest_identity.run_key(origin, namesakes)
    run = Run(key, origin.at or 0, origin.workflow, origin.workflow, origin.event, origin.branch, origin.commit)
    (run_id,) = write.put_runs(db, repo_id, [run])
    is_fetched = any(each.key == key and each.url for each in namesakes)
    run_jobs = RunJobs(_known_jobs(db, run_id, is_fetched), is_known_by_content=key.startswith(ingest_identity.CONTENT))
    placed = list(dict.fromkeys(run_jobs.place(each) for each in given.jobs))
    _count(result, placed, _store_jobs(db, run_id, run, placed))


def _store_jobs(db: Database, run_id: int, run: Run, placed: Sequence[KnownJob]) -> list[Job]:
    """Store jobs with their new inputs, and return them as they then stand."""
    for known in placed:
        if any(each.kind == "log" for each in known.given):
            ingested.forget_absent_log(db, run_id, known.job.key)
    stored = record.jobs(db, run_id, run, [each.job for each in placed if not each.is_fetched])
    job_ids = {job.key: job_id for job_id, job in stored.items()}
    by_id = {job_ids[known.job.key]: known for known in placed}
    for job_id, known in by_id.items():
        ingested.put_folder(db, job_id, known.folder)
    record.inputs(db, run_id, {job_id: _new_inputs(known) for job_id, known in by_id.items()})
    concluded = record.conclude_ingested_run(db, run_id)
    return [concluded[job_id] for job_id in by_id]


def _known_jobs(db: Database, run_id: int, run_is_fetched: bool) -> Iterator[KnownJob]:
    jobs, inferred = rows.jobs_of(db, run_id), ingested.inferred_jobs(db, run_id)
    folders = ingested.folders(db, run_id)
    for job_id, held in inputs.of_jobs(db, jobs).items():
        job = jobs[job_id]
        if job_id in inferred:
            job = replace(job, conclusion=UNDECIDED)
        yield KnownJob(job, list(held.values()), folders[job_id], is_fetched=run_is_fetched and "/" not in job.key)


def _new_inputs(known: KnownJob) -> list[Input]:
    """A job that comes with no file has nothing more to wait for."""
    if known.inputs:
        return known.given
    if known.job.conclusion == "cancelled":
        return [Input("annotations", "", "read", Reading())]
    if known.job.conclusion in (*RED, UNDECIDED):
        return [NO_LOG]
    return []


def _count(result: Ingested, placed: Sequence[KnownJob], jobs: Sequence[Job]) -> None:
    result.runs += 1
    result.jobs += len(jobs)
    result.files += sum(each.state == "read" for known in placed for each in known.given)
    result.failures += sum(job.conclusion in RED for job in jobs)
    result.undecided += [job.name for job in jobs if job.conclusion == UNDECIDED]


def _note_listing(db: Database, repo_id: int, workflow: str, listed_times: Sequence[int]) -> None:
    """A manifest is taken to list every run of its period. So is someone who ingests jobs that passed."""
    scope = workflow or NO_WORKFLOW
    if listed_times:
        write.put_listing(db, repo_id, Listing(scope, min(listed_times), max(listed_times)))
    if period := ingested.period_with_passes(db, repo_id, workflow):
        write.put_listing(db, repo_id, Listing(scope, period.since, period.until))
