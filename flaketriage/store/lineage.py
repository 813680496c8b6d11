"""Storing what old fingerprints have become."""

import json
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Mapping

from sqlite_utils import Database


def count_successors(db: Database, pairs: Iterable[tuple[str, str]]) -> None:
    """Count that old findings have become new ones. The counts are kept until all evidence has been read again."""
    db.conn.executemany(
        "INSERT INTO successors VALUES (?, ?, 1) ON CONFLICT (old, new) DO UPDATE SET findings = findings + 1", pairs
    )


def take_successors(db: Database) -> dict[str, Counter[str]]:
    """Return how many findings of each old fingerprint have become each new one, and forget that."""
    became: dict[str, Counter[str]] = defaultdict(Counter)
    for old, new, findings in db.execute("SELECT old, new, findings FROM successors ORDER BY old, new").fetchall():
        became[old][new] = findings
    db.execute("DELETE FROM successors")
    return became


def put(db: Database, renamed: Mapping[str, str], alive: Collection[str]) -> None:
    """Store what fingerprints have become, and which are in use. It is kept flat, so one look-up finds today's id."""
    db.conn.executemany("DELETE FROM lineage WHERE old = ?", zip(alive))
    db.conn.executemany("UPDATE lineage SET new = ? WHERE new = ?", [(new, old) for old, new in renamed.items()])
    db.conn.executemany("INSERT OR REPLACE INTO lineage VALUES (?, ?)", renamed.items())
    db.conn.executemany("DELETE FROM orphans WHERE fingerprint = ?", zip([*renamed, *alive]))


def put_orphan(db: Database, fingerprint: str, likenesses: Iterable[str]) -> None:
    """Store by what a finding that cannot be read again is to be known, when it comes under another fingerprint."""
    db.conn.executemany(
        "INSERT OR IGNORE INTO orphans SELECT :likeness, coalesce((SELECT new FROM lineage WHERE old = :id), :id)",
        ({"likeness": each, "id": fingerprint} for each in likenesses),
    )


def has_old_ids(db: Database) -> bool:
    """Tell whether any fingerprint has been replaced, or may have been."""
    return bool(db.execute("SELECT EXISTS (SELECT 1 FROM orphans) OR EXISTS (SELECT 1 FROM lineage)").fetchone()[0])


def orphans_like(db: Database, likenesses: Collection[str]) -> list[tuple[str, str]]:
    """Return the likeness and fingerprint of each orphan that has one of these likenesses."""
    sql = "SELECT likeness, fingerprint FROM orphans WHERE likeness IN (SELECT value FROM json_each(?))"
    return db.execute(sql, [json.dumps(list(likenesses))]).fetchall()
