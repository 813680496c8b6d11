"""`ingest`: storing local logs and JUnit XML, from any CI."""

import hashlib
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from sqlite_utils import Database

from flaketriage.errors import UnreadableError
from flaketriage.flows import record
from flaketriage.flows.explain import read_source
from flaketriage.flows.scheduler import ShowProgress
from flaketriage.github import auth, urls
from flaketriage.inputs import manifest
from flaketriage.inputs.files import Finder
from flaketriage.inputs.manifest import Origin
from flaketriage.inputs.source import Source
from flaketriage.model.findings import InputKind, Reading
from flaketriage.model.history import Listing
from flaketriage.model.inputs import Input
from flaketriage.model.runs import RED, Job, Repo, Run
from flaketriage.store import repos, write
from flaketriage.store.database import transaction


class Entry(NamedTuple):
    origin: Origin
    source: Source | None  # None for a job that is only listed
    from_manifest: bool = False


@dataclass
class Ingested:
    repos: set[str] = field(default_factory=set)
    runs: int = 0
    jobs: int = 0
    files: int = 0
    failures: int = 0

    def add(self, run: Sequence["_ReadJob"]) -> None:
        self.runs += 1
        self.jobs += len(run)
        self.files += sum(len(each.inputs) for each in run)
        self.failures += sum(each.job.conclusion in RED for each in run)


def gather(finder: Finder, paths: Sequence[str], defaults: Origin) -> list[Entry]:
    """Every file with where it came from. A mistake in a manifest raises before anything is stored."""
    entries: list[Entry] = []
    loose: list[Source] = []
    for given in dict.fromkeys(paths):
        path = Path(given)
        listing = path if path.suffix.lower() == ".jsonl" else path / manifest.NAME
        if given == "-" or not listing.is_file():
            loose += finder.sources(given)
        else:
            listed = list(_listed(finder, listing, defaults))
            entries += listed
            loose += _unlisted(finder, given, listed, entries) if listing != path else []
    return entries + _as_one_run(finder, loose, defaults)


def _listed(finder: Finder, listing: Path, defaults: Origin) -> Iterator[Entry]:
    for origin in manifest.read(listing, defaults):
        sources = finder.sources(str(listing.parent / origin.file.replace("\\", "/"))) if origin.file else []
        yield from (Entry(origin, source, True) for source in sources)
        if not sources and origin.conclusion:
            yield Entry(origin, None, True)


def _unlisted(finder: Finder, folder: str, listed: Sequence[Entry], entries: list[Entry]) -> list[Source]:
    """What the manifest leaves out, except XML beside a listed log, which is added to `entries`."""
    by_stem = {entry.source.stem: entry for entry in listed if entry.source}
    names = {entry.source.name for entry in listed if entry.source}
    others = [source for source in finder.in_folder(folder) if source.name not in names]
    entries += [by_stem[source.stem]._replace(source=source) for source in others if source.stem in by_stem]
    return [source for source in others if source.stem not in by_stem]


def _as_one_run(finder: Finder, sources: Sequence[Source], defaults: Origin) -> list[Entry]:
    """Each log is a job. XML goes with the log of its stem, or with the only log."""
    readable: list[tuple[Source, str, bool]] = []
    for source in sources:
        with finder.reading(source.name):
            readable.append((source, "" if defaults.run else source.digest(), source.is_xml()))
    content = hashlib.sha256(" ".join(sorted(digest for _, digest, _ in readable)).encode()).hexdigest()[:16]
    logs = [source.stem for source, _, is_xml in readable if not is_xml]
    stems = [logs[0] if len(logs) == 1 else source.stem for source, _, _ in readable]
    names = _job_names(stems)
    run = replace(defaults, run=defaults.run or f"content-{content}")
    return [
        Entry(replace(run, job=defaults.job or names[stem], at=source.modified if run.at is None else run.at), source)
        for (source, _, _), stem in zip(readable, stems, strict=True)
    ]


def _job_names(stems: Sequence[str]) -> dict[str, str]:
    """File names, with their folders only if that is needed to tell them apart."""
    short = {stem: PurePosixPath(stem.rpartition("!")[2]).name for stem in stems}
    return short if len(set(short.values())) == len(short) else {stem: stem for stem in stems}


def store(db: Database, finder: Finder, entries: Sequence[Entry], progress: ShowProgress) -> Ingested:
    by_run: dict[tuple[str, str], list[Entry]] = defaultdict(list)
    for entry in entries:
        by_run[entry.origin.repo, entry.origin.run].append(entry)
    targets = {name: urls.parse(name) for name, _ in by_run}
    repo_ids = {
        name: repos.put(db, Repo(each.host or auth.default_host(), each.repo)) for name, each in targets.items()
    }
    result = Ingested({each.repo for each in targets.values()})
    for done, ((name, _), of_run) in enumerate(by_run.items(), 1):
        if read := _read_jobs(finder, of_run):
            _store_run(db, repo_ids[name], read)
            result.add(read)
        progress(done, len(by_run))
    for name, repo_id in repo_ids.items():
        _note_listing(db, repo_id, [each.origin for each in entries if each.from_manifest and each.origin.repo == name])
    return result


class _ReadJob(NamedTuple):
    origin: Origin
    inputs: list[tuple[InputKind, str, Reading]]

    @property
    def job(self) -> Job:
        origin = self.origin
        failed = any(each.role == "cause" for _, _, found in self.inputs for each in found.findings)
        conclusion = origin.conclusion or ("failure" if failed else "success")
        started = origin.at or 0
        # A run that is keyed by its content is the same run under any file names.
        key = self.inputs[0][1] if origin.run.startswith("content-") and self.inputs else origin.job
        return Job(
            f"{origin.attempt}/{key}",
            origin.job,
            origin.attempt,
            started,
            started + round(origin.minutes * 60),
            conclusion,
            url=origin.url,
        )


def _read_jobs(finder: Finder, entries: Sequence[Entry]) -> list[_ReadJob]:
    jobs: dict[tuple[int, str], _ReadJob] = {}
    for origin, source, _ in entries:
        job = jobs.setdefault((origin.attempt, origin.job), _ReadJob(origin, []))
        if source and origin.conclusion not in ("cancelled", "skipped"):
            with finder.reading(source.name):
                kind, found = read_source(source, origin.conclusion, keep=True)
                job.inputs.append((kind, source.digest(), found))
                if found.damage:
                    raise UnreadableError(found.damage)
    return [job for job in jobs.values() if job.inputs or job.origin.conclusion]


def _store_run(db: Database, repo_id: int, read: Sequence[_ReadJob]) -> None:
    jobs = [each.job for each in read]
    run = _run_of(min((each.origin for each in read), key=lambda origin: origin.at or 0), jobs)
    with transaction(db):
        (run_id,) = write.put_runs(db, repo_id, [run])
        job_ids = {job.key: job_id for job_id, job in record.jobs(db, run_id, run, jobs).items()}
        by_job: dict[int, list[Input]] = defaultdict(list)
        for job, each in zip(jobs, read, strict=True):
            inputs = by_job[job_ids[job.key]]
            inputs += [Input(kind, key, "read", found) for kind, key, found in each.inputs]
            if not each.inputs and job.conclusion in RED:
                inputs.append(Input("log", "", "missing"))
            elif not each.inputs and job.conclusion == "cancelled":
                inputs.append(Input("annotations", "", "missing"))
        record.inputs(db, run_id, by_job)


def _run_of(first: Origin, jobs: Sequence[Job]) -> Run:
    attempt = max(job.attempt for job in jobs)
    failed = any(job.conclusion in RED and job.attempt == attempt for job in jobs)
    run = Run(first.run, first.at or 0, first.workflow, first.workflow, first.event, first.branch, first.commit)
    return run._replace(attempt=attempt, conclusion="failure" if failed else "success")


def _note_listing(db: Database, repo_id: int, origins: Sequence[Origin]) -> None:
    """A manifest with runs that wholly passed is taken to list every run of its period."""
    not_green = {each.run for each in origins if each.conclusion != "success"}
    if any(each.run not in not_green for each in origins):
        moments = [each.at or 0 for each in origins]
        for workflow in {each.workflow for each in origins}:
            write.put_listing(db, repo_id, Listing(workflow, min(moments), max(moments)))
