"""Reading stored evidence again, and dropping it when it is old."""

from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from typing import NamedTuple

from sqlite_utils import Database

from flaketriage import reading
from flaketriage.model.findings import Finding
from flaketriage.store import rows, write
from flaketriage.store.database import transaction


class Reindexed(NamedTuple):
    inputs: int
    changed: int  # inputs whose findings are not what they were
    renamed: dict[str, str]  # fingerprints that are gone, and what each has become


class Pruned(NamedTuple):
    inputs: int
    bytes_freed: int


def reindex(db: Database, advance: Callable[[int, int], None] = lambda done, total: None) -> Reindexed:
    """Parses outside any transaction, then replaces all at once: old ids must never be left with no successor."""
    inputs = [row[0] for row in db.execute("SELECT id FROM inputs WHERE blob IS NOT NULL")]
    changed: dict[int, Sequence[Finding]] = {}
    became: dict[str, Counter[str]] = defaultdict(Counter)
    for done, input_id in enumerate(inputs, 1):
        old, new = _stored(db, input_id), _read_again(db, input_id)
        if new is not None:
            changed |= {input_id: new} if list(new) != old else {}
            for before, after in _successors(old, new):
                became[before][after] += 1
        advance(done, len(inputs))
    # After a split the old id follows the largest part, unless it lives on itself.
    renamed = {old: new.most_common(1)[0][0] for old, new in became.items() if old not in new}
    with transaction(db):
        for input_id, findings in changed.items():
            write.put_findings(db, input_id, findings)
            write.settle_job(db, db.table("inputs").get(input_id)["job_id"])
        _record(db, renamed, {new for each in became.values() for new in each})
    return Reindexed(len(inputs), len(changed), renamed)


def _stored(db: Database, input_id: int) -> list[Finding]:
    sql = f"SELECT {rows.SIGNED_FINDING} {rows.FINDINGS_OF_INPUTS} WHERE input_id = ? ORDER BY ordinal"
    return [rows.finding(row) for row in db.execute(sql, [input_id])]


def _read_again(db: Database, input_id: int) -> Sequence[Finding] | None:
    row = db.execute(
        """SELECT kind, content, conclusion FROM inputs JOIN blobs ON hash = blob JOIN jobs ON jobs.id = job_id
           WHERE inputs.id = ?""",
        [input_id],
    ).fetchone()
    return reading.read_again(*row).findings if row else None


def _successors(old: Sequence[Finding], new: Sequence[Finding]) -> list[tuple[str, str]]:
    """Matched by what is unchanged: the fingerprint itself, else the line, else the test and phase."""
    alive = {each.fingerprint for each in new}
    by_line = {each.line: each.fingerprint for each in reversed(new) if each.line}
    by_test = {(each.test, each.phase, each.role): each.fingerprint for each in reversed(new)}
    pairs = []
    for each in old:
        same = each.fingerprint if each.fingerprint in alive else None
        of_test = by_test.get((each.test, each.phase, each.role)) if each.role != "noise" else None
        if successor := same or by_line.get(each.line or 0) or of_test:
            pairs.append((each.fingerprint, successor))
    return pairs


def _record(db: Database, renamed: dict[str, str], alive: set[str]) -> None:
    """Kept flat, so that one look-up finds today's id."""
    db.conn.executemany("UPDATE lineage SET new = ? WHERE new = ?", [(new, old) for old, new in renamed.items()])
    db.conn.executemany("INSERT OR REPLACE INTO lineage VALUES (?, ?)", renamed.items())
    db.conn.executemany("DELETE FROM lineage WHERE old = ?", [(each,) for each in alive])


def prune(db: Database, before: int) -> Pruned:
    with transaction(db):
        inputs = db.execute(
            "UPDATE inputs SET blob = NULL WHERE blob IS NOT NULL AND job_id IN (SELECT id FROM jobs WHERE ended < ?)",
            [before],
        ).rowcount
        unused = "FROM blobs WHERE NOT EXISTS (SELECT 1 FROM inputs WHERE blob = hash)"
        freed = db.execute(f"SELECT total(length(content)) {unused}").fetchone()[0]
        db.execute(f"DELETE {unused}")
    if freed:
        db.vacuum()
    return Pruned(inputs, int(freed))
