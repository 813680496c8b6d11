"""`reindex` and `prune`, and bringing what an older release stored up to date."""

from collections import Counter, defaultdict
from dataclasses import replace
from typing import NamedTuple

from sqlite_utils import Database

from flaketriage import fingerprint, reading
from flaketriage.flows import record
from flaketriage.flows.scheduler import ShowProgress
from flaketriage.flows.versions import READER
from flaketriage.model.findings import Reading
from flaketriage.reading import lineage
from flaketriage.store import inputs, upkeep
from flaketriage.store.database import transaction
from flaketriage.store.upkeep import StoredJob, prune

__all__ = ["catch_up", "prune", "reindex"]


class Reindexed(NamedTuple):
    """What reading the evidence again has changed."""

    inputs: int
    changed: int  # inputs whose findings are not what they were
    renamed: dict[str, str]  # fingerprints that are gone, and what each has become


def catch_up(db: Database, progress: ShowProgress) -> None:
    """Give the findings that an older release stored the fields that it did not know. Each job is committed alone."""
    jobs = upkeep.jobs_read_before(db, READER.overall)
    for done, job in enumerate(jobs, 1):
        with transaction(db):
            for input_id, each in inputs.of_jobs(db, [job.id])[job.id].items():
                if each.reading:
                    findings = tuple(map(fingerprint.described, each.findings))
                    inputs.put_reading(db, input_id, replace(each.reading, findings=findings), READER)
            record.settle(db, job.run_id, [job.id])
        progress(done, len(jobs))


def reindex(db: Database, progress: ShowProgress) -> Reindexed:
    """Read all evidence again, then replace the findings at once: old ids must never be left with no successor."""
    jobs = upkeep.jobs_read_before(db, READER.overall + 1)
    changed: list[tuple[StoredJob, int, Reading]] = []
    became: dict[str, Counter[str]] = defaultdict(Counter)
    count = 0
    for done, job in enumerate(jobs, 1):
        for input_id, old in inputs.of_jobs(db, [job.id])[job.id].items():
            if evidence := inputs.evidence(db, input_id):
                count += 1
                new = reading.read_again(old.kind, evidence, job.conclusion)
                if new.findings != old.findings:
                    changed.append((job, input_id, replace(new, evidence=None)))
                for before, after in lineage.successors(old.findings, new.findings):
                    became[before][after] += 1
        progress(done, len(jobs))
    # After a split the old id follows the largest part, unless it lives on itself.
    renamed = {old: new.most_common(1)[0][0] for old, new in became.items() if old not in new}
    with transaction(db):
        for job, input_id, new in changed:
            inputs.put_reading(db, input_id, new, READER)
            record.settle(db, job.run_id, [job.id])
        upkeep.put_lineage(db, renamed, {new for each in became.values() for new in each})
    return Reindexed(count, len(changed), renamed)
