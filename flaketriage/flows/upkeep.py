"""`reindex` and `prune`, and bringing what an older release stored up to date.

Each job is committed by itself, so an upgrade can be stopped at any point, and several commands can share it.
"""

from dataclasses import dataclass, field, replace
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
    for done, job in enumerate(jobs, 1):
        _renew_job(db, job, before_version, result)
        progress(done, len(jobs))
    with transaction(db):
        became = stored_lineage.take_successors(db)
        result.renamed = lineage.renamed(became)
        stored_lineage.put(db, result.renamed, alive={new for parts in became.values() for new in parts})
        record.adopt_orphans(db, inputs.findings_with_evidence(db))
    upkeep.finish(db)
    return result


def _renew_job(db: Database, job: StoredJob, before_version: int, result: Reindexed) -> None:
    """Parse first, and take the lock only then: another command may be waiting for it, or have done this job."""
    due = upkeep.stale_inputs(db, job.id, before_version)
    old = {input_id: each for input_id, each in inputs.of_jobs(db, [job.id])[job.id].items() if input_id in due}
    new = {input_id: _from_evidence(db, job, input_id, each, result) for input_id, each in old.items()}
    with transaction(db):
        outdated = upkeep.stale_inputs(db, job.id, READER.overall)
        for input_id in due & upkeep.stale_inputs(db, job.id, before_version):
            if again := new[input_id]:
                _replace(db, input_id, old[input_id], again, result, is_outdated=input_id in outdated)
            else:
                _keep_without_evidence(db, input_id, old[input_id], is_outdated=input_id in outdated)
        record.settle(db, job.run_id, [job.id])
        if job.is_inferred:
            record.conclude_ingested_run(db, job.run_id)


def _from_evidence(db: Database, stored: StoredJob, input_id: int, old: Input, result: Reindexed) -> Reading | None:
    job = stored.job
    if stored.is_inferred:
        job = replace(job, conclusion="")  # as it was when the input was first read
    try:
        if kept := inputs.evidence(db, input_id):
            return reading.read_again(old.kind, kept, job.conclusion, job.steps)
    except UnreadableError as error:
        result.problems.append(
            f"The stored {old.kind} of {job.url or job.name} cannot be read: {error} "
            "It was dropped, and its findings were kept."
        )
    return None


def _replace(db: Database, input_id: int, old: Input, new: Reading, result: Reindexed, *, is_outdated: bool) -> None:
    assert old.reading
    result.inputs += 1
    if old.kind == "junit":  # only the cases that did not pass were kept, and they cannot show how the file ended
        new = replace(old.reading, findings=new.findings, evidence=new.evidence)
    if not is_outdated and _failures(old.reading) == _failures(new):
        new = old.reading  # of a large log only parts were kept, and they hold less noise than it did
    else:
        inputs.put_reading(db, input_id, new, READER)
    result.changed += [*map(_visible, old.findings)] != [*map(_visible, new.findings)]
    stored_lineage.count_successors(db, lineage.successors(old.findings, new.findings))


def _failures(found: Reading) -> list[object]:
    return [_visible(each) for each in found.findings if each.role != "noise"]


def _keep_without_evidence(db: Database, input_id: int, old: Input, *, is_outdated: bool) -> None:
    assert old.reading
    inputs.put_evidence(db, input_id, None)
    if is_outdated:
        findings = tuple(map(lineage.refreshed, old.findings))
        inputs.put_reading(db, input_id, replace(old.reading, findings=findings), READER)
        stored_lineage.put_orphans(
            db, ((likeness, each.fingerprint) for each in findings for likeness in lineage.likenesses(each))
        )
