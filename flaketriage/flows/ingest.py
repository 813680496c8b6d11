"""`ingest`: storing local logs and JUnit XML, from any CI."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from sqlite_utils import Database

from flaketriage.flows import ingest_identity, local_files, opening, record
from flaketriage.flows.ingest_identity import GivenJob, KnownJob, RunJobs
from flaketriage.flows.local_files import LocalFile
from flaketriage.flows.scheduler import ShowProgress
from flaketriage.github import auth, urls
from flaketriage.inputs import names, origins, runviews
from flaketriage.inputs.files import Finder
from flaketriage.inputs.manifest import Origin
from flaketriage.inputs.origins import Gathered
from flaketriage.inputs.source import Source
from flaketriage.inputs.unread import Unread
from flaketriage.model.findings import Reading
from flaketriage.model.history import NO_WORKFLOW, Listing
from flaketriage.model.inputs import UNDECIDED, Input
from flaketriage.model.runs import RED, Job, Repo, Run
from flaketriage.store import ingested, inputs, repos, rows, write
from flaketriage.store.database import transaction
from flaketriage.times import MINUTE

NO_REPO = "local/logs"
_NOT_RUN_TO_ITS_END = ("cancelled", "skipped")
_TIME_OF_DAY = re.compile(rb"\d\d:\d\d:\d\d")
_NO_LOG = Input("log", "", "gone")


class GivenRun(NamedTuple):
    """A run with its files read."""

    origin: Origin  # of its first job
    jobs: list[GivenJob]
    is_listed: bool  # in a manifest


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
    for given in _read_runs(finder, gathered, defaults, progress):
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


def _read_runs(finder: Finder, gathered: Gathered, defaults: Origin, progress: ShowProgress) -> Iterator[GivenRun]:
    by_run: dict[tuple[str, str, str], list[tuple[Origin, list[Source]]]] = defaultdict(list)
    for origin, files in gathered.listed:
        by_run[origin.repo, origin.workflow, origin.run].append((origin, files))
    for done, lines in enumerate(by_run.values(), 1):
        first = min((origin for origin, _ in lines), key=lambda origin: origin.at or 0)
        yield GivenRun(first, [_listed_job(finder, origin, files) for origin, files in lines], is_listed=True)
        progress(done, len(by_run))
    if loose := _loose_run(finder, gathered.loose, defaults):
        yield loose


def _listed_job(finder: Finder, origin: Origin, files: Sequence[Source]) -> GivenJob:
    if origin.conclusion in _NOT_RUN_TO_ITS_END:
        finder.unread.set_aside += [each.name for each in files]
        files = []
    of_job = [each.input for each in _read(finder.contents(files), finder.unread, origin.conclusion).files]
    return GivenJob(_job(origin), of_job, is_named=True)


def _loose_run(finder: Finder, sources: Sequence[Source], defaults: Origin) -> GivenRun | None:
    """Each log is a job. XML goes with the log of its stem, or with the only log."""
    files, digests = _read(_one_for_each_job(finder, sources), finder.unread)
    if not any(each.input.reading for each in files):
        return None
    groups = local_files.by_job(files)
    logs = [each for each in files if each.input.kind == "log"]
    if len(logs) == 1:
        groups = [[*logs, *(each for each in files if each.input.kind != "log")]]
    job_names = names.of_jobs({group[0].stem for group in groups})
    jobs = []
    for group in groups:
        origin = replace(defaults, job=defaults.job or job_names[group[0].stem])
        if origin.at is None:
            origin = replace(origin, at=group[0].modified)
        jobs.append(GivenJob(_job(origin), [each.input for each in group], bool(defaults.job), group[0].folder))
    return GivenRun(replace(defaults, run=defaults.run or ingest_identity.content_key(digests)), jobs, is_listed=False)


class _Read(NamedTuple):
    files: list[LocalFile]
    digests: list[str]  # also of those that turned out to be neither a log nor JUnit XML


def _one_for_each_job(finder: Finder, files: Sequence[Source]) -> Iterator[Source]:
    for source in finder.contents(files):
        with finder.unread.noting(source.name):
            if runviews.has_several_jobs(source):
                yield from runviews.jobs(source)
            else:
                yield source


def _read(sources: Iterable[Source], unread: Unread, conclusion: str = "") -> _Read:
    result = _Read([], [])
    for source in sources:
        found = None
        with unread.noting(source.name):
            result.digests.append(source.digest())
            found = local_files.read(source, unread, conclusion, keep=True)
        if found:
            found = found._replace(key=result.digests[-1])
            result.files.append(LocalFile(source.name, source.modified, found, _telling_folder(source)))
        elif names.suffix(source.name) in names.LOGS:  # its job may have failed, so its run is not known to be green
            result.files.append(LocalFile(source.name, source.modified, _NO_LOG))
    return result


def _telling_folder(source: Source) -> str:
    """Two jobs can write the same bytes, unless those hold the time: then a file like it is a copy, wherever it is."""
    if _TIME_OF_DAY.search(source.opening):
        return ""
    return str(rows.storable(names.folder(source.name)))


def _job(origin: Origin) -> Job:
    name = rows.storable(origin.job)  # as it will come back, or the job would not be known again
    started = origin.at or 0
    ended = started + round(origin.minutes * MINUTE)
    return Job("", name, origin.attempt, started, ended, origin.conclusion or UNDECIDED, url=origin.url)


def _store_run(db: Database, repo_id: int, given: GivenRun, result: Ingested) -> None:
    origin = given.origin
    namesakes = ingested.runs_keyed(db, repo_id, origin.run)
    key = ingest_identity.run_key(origin, namesakes)
    run = Run(key, origin.at or 0, origin.workflow, origin.workflow, origin.event, origin.branch, origin.commit)
    (run_id,) = write.put_runs(db, repo_id, [run])
    is_fetched = any(each.key == key and each.url for each in namesakes)
    run_jobs = RunJobs(_known_jobs(db, run_id, is_fetched), is_known_by_content=key.startswith(ingest_identity.CONTENT))
    placed = list(dict.fromkeys(run_jobs.place(each) for each in given.jobs))
    stored = record.jobs(db, run_id, run, [each.job for each in placed if not each.is_fetched])
    job_ids = {job.key: job_id for job_id, job in stored.items()}
    record.inputs(db, run_id, {job_ids[each.job.key]: _new_inputs(each) for each in placed})
    for each in placed:
        ingested.put_folder(db, job_ids[each.job.key], each.folder)
    ingested.forget_absent_logs(db, run_id)
    settled = record.conclude_ingested_run(db, run_id)
    _count(result, placed, [settled[job_ids[each.job.key]] for each in placed])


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
        return [_NO_LOG]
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
