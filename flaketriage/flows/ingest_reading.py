"""Reading the files that `ingest` is given, run by run."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from flaketriage.flows import ingest_identity, local_files
from flaketriage.flows.ingest_identity import GivenJob
from flaketriage.flows.local_files import LocalFile
from flaketriage.flows.scheduler import ShowProgress
from flaketriage.inputs import names, runviews
from flaketriage.inputs.files import Finder
from flaketriage.inputs.manifest import Origin
from flaketriage.inputs.origins import Gathered
from flaketriage.inputs.source import Source
from flaketriage.inputs.unread import Unread
from flaketriage.model.inputs import UNDECIDED, Input
from flaketriage.model.runs import Job
from flaketriage.store import rows
from flaketriage.times import MINUTE

_NOT_RUN_TO_ITS_END = ("cancelled", "skipped")
_TIME_OF_DAY = re.compile(rb"\d\d:\d\d:\d\d")
NO_LOG = Input("log", "", "gone")


class GivenRun(NamedTuple):
    """A run with its files read."""

    origin: Origin  # of its first job
    jobs: list[GivenJob]
    is_listed: bool  # in a manifest


def runs(finder: Finder, gathered: Gathered, defaults: Origin, progress: ShowProgress) -> Iterator[GivenRun]:
    """Yield the runs that manifests list, and then the loose files as one more."""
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
            result.files.append(LocalFile(source.name, source.modified, NO_LOG))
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
