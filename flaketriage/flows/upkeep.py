"""`reindex` and `prune`, and bringing what an older release stored up to date.

Each run is committed by itself, so an upgrade can be stopped at any point, and several commands can share it.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import groupby
from operator import attrgetter

from sqlite_utils import Database

from flaketriage import reading
from flaketriage.errors import UnreadableError
from flaketriage.flows import record
from flaketriage.flows.scheduler import ShowProgress
from flaketriage.flows.versions import READER
from flaketriage.model.findings import Reading
from flaketriage.model.inputs import Input
from flaketriage.reading import lineage
from flaketriage.store import inputs, upkeep
from flaketriage.store import lineage as stored_lineage
from flaketriage.store.database import transaction
from flaketriage.store.upkeep import StoredJob, prune

__all__ = ["catch_up", "prune", "reindex"]

MOST_AT_ONCE = 200  # jobs of one run, whose evidence is held in memory

# A change to any other field is one that nobody would see, or that follows from these.
_visible = attrgetter("fingerprint", "role", "test", "error", "message", "excerpt", "phase", "category", "count")


@dataclass
class Reindexed:
    """What reading the evidence again has changed."""

    inputs: int = 0
    changed: int = 0  # inputs whose findings are not what they were
    renamed: dict[str, str] = field(default_factory=dict)  # fingerprints that are gone, and what each has become
    problems: list[str] = field(default_factory=list)


def catch_up(db: Database, progress: ShowProgress) -> Reindexed:
    """Read again what an older reader read."""
    return _read_again(db, READER.overall, progress)


def reindex(db: Database, progress: ShowProgress) -> Reindexed:
    """Read all evidence again."""
    return _read_again(db, READER.overall + 1, progress)


def _read_again(db: Database, before_version: int, progress: ShowProgress) -> Reindexed:
    result = Reindexed()
    upkeep.begin(db)
    jobs = upkeep.jobs_read_before(db, before_version)
    done = 0
    for batch in _batches(jobs):
        _renew(db, batch, before_version, result)
        done += len(batch)
        progress(done, len(jobs))
    with transaction(db):
        became = stored_lineage.take_successors(db)
        result.renamed = lineage.renamed(became)
        stored_lineage.put(db, result.renamed, alive={new for parts in became.values() for new in parts})
        record.adopt_orphans(db, inputs.findings_with_evidence(db))
    upkeep.finish(db)
    return result


def _batches(jobs: Sequence[StoredJob]) -> Iterator[list[StoredJob]]:
    for _, group in groupby(jobs, key=attrgetter("run_id")):
        of_run = list(group)
        for start in range(0, len(of_run), MOST_AT_ONCE):
            yield of_run[start : start + MOST_AT_ONCE]


def _renew(db: Database, jobs: Sequence[StoredJob], before_version: int, result: Reindexed) -> None:
    """Parse first, and take the lock only then: another command may be waiting for it, or have done these jobs."""
    job_ids = [job.id for job in jobs]
    held, versions = inputs.of_jobs(db, job_ids), upkeep.reader_versions(db, job_ids)
    readings = {}
    for job in jobs:
        for input_id, old in held[job.id].items():
            if old.reading and versions[input_id] < before_version:
                readings[input_id] = old.reading, _from_evidence(db, job, input_id, old, result)
    with transaction(db):
        versions = upkeep.reader_versions(db, job_ids)
        for input_id, (before, after) in readings.items():
            is_outdated = versions[input_id] < READER.overall
            if versions[input_id] >= before_version:
                continue
            if after:
                _replace(db, input_id, before, after, result, is_outdated=is_outdated)
            else:
                _keep_without_evidence(db, input_id, before, is_outdated=is_outdated)
        record.settle(db, jobs[0].run_id, job_ids)
        if any(job.is_inferred for job in jobs):
            record.conclude_ingested_run(db, jobs[0].run_id)


def _from_evidence(db: Database, stored: StoredJob, input_id: int, old: Input, result: Reindexed) -> Reading | None:
    job = stored.job
    if stored.is_inferred:
        job = replace(job, conclusion="")  # as it was when the input was first read
    try:
        kept = inputs.evidence(db, input_id)
        if not kept:
            return None
        new = reading.read_again(old.kind, kept, job.conclusion, job.steps)
    except UnreadableError as error:
        result.problems.append(
            f"The stored {old.kind} of {job.url or job.name} cannot be read: {error} "
            "It was dropped, and its findings were kept."
        )
        return None
    if old.kind == "junit" and old.reading:
        # Only the cases that did not pass were kept, and they cannot show how the file ended.
        return replace(old.reading, findings=new.findings, evidence=new.evidence)
    return new


def _replace(db: Database, input_id: int, old: Reading, new: Reading, result: Reindexed, *, is_outdated: bool) -> None:
    result.inputs += 1
    if not is_outdated and _failures(old) == _failures(new):
        new = old  # of a large log only parts were kept, and they hold less noise than it did
    else:
        inputs.put_reading(db, input_id, new, READER)
    if list(map(_visible, old.findings)) != list(map(_visible, new.findings)):
        result.changed += 1
    stored_lineage.count_successors(db, lineage.successors(old.findings, new.findings))


def _failures(found: Reading) -> list[object]:
    return [_visible(each) for each in found.findings if each.role != "noise"]


def _keep_without_evidence(db: Database, input_id: int, old: Reading, *, is_outdated: bool) -> None:
    inputs.put_evidence(db, input_id, None)
    if not is_outdated:
        return
    findings = tuple(map(lineage.refreshed, old.findings))
    inputs.put_reading(db, input_id, replace(old, findings=findings), READER)
    for finding in findings:
        stored_lineage.put_orphan(db, finding.fingerprint, lineage.likenesses(finding))
