import os
import re
import sqlite3
from contextlib import closing

import pytest

from flaketriage.store import database
from tests.logs import HISTORY, ROOT, ZOMBIE


def query(path, sql):
    with closing(sqlite3.connect(path, isolation_level=None)) as db:
        return db.execute(sql).fetchall()


def test_storing_twice_changes_nothing(cli, home):
    def content():
        tables = ("runs", "jobs", "inputs", "blobs", "findings", "signatures", "listings")
        return [query(home / "triage.db", f"SELECT * FROM {table}") for table in tables]

    cli("ingest", HISTORY)
    first = content()
    cli("ingest", HISTORY)
    assert content() == first


@pytest.mark.skipif(os.name == "nt", reason="file modes")
def test_it_is_one_private_file(cli, home):
    cli("ingest", "-", stdin=ZOMBIE)
    assert [(path.name, path.stat().st_mode & 0o777) for path in home.glob("triage.db*")] == [("triage.db", 0o600)]


def spoil(path, how):
    if how == "damaged":
        path.write_bytes(path.read_bytes()[:4096] + b"\xff" * 200_000)
    elif how == "not a database":
        path.write_text("Somebody's notes.\n" * 50)
    else:
        query(path, "PRAGMA user_version = 99" if how == "newer" else "PRAGMA application_id = 5")


@pytest.mark.parametrize("how", ["damaged", "not a database", "newer", "another program"])
def test_a_file_that_cannot_be_used_is_left_untouched(cli, home, how):
    cli("ingest", "-", stdin=ZOMBIE)
    spoil(home / "triage.db", how)
    before = (home / "triage.db").read_bytes()
    for command in (["report"], ["ingest", "-"], ["prune"]):
        assert how in cli(*command, stdin=ZOMBIE, status=2).stderr
    assert (home / "triage.db").read_bytes() == before


def test_a_locked_database_can_be_read_and_says_why_it_cannot_be_written(cli, home, monkeypatch):
    cli("ingest", "-", stdin=ZOMBIE)
    monkeypatch.setattr(database, "BUSY_SECONDS", 0.01)
    with closing(sqlite3.connect(home / "triage.db", isolation_level=None)) as holder:
        holder.execute("BEGIN IMMEDIATE")
        assert "ZombieProcess" in cli.causes()
        assert "locked by another program" in cli("ingest", "-", stdin=ZOMBIE, status=2).stderr


def test_a_read_only_database_can_be_read_and_says_why_it_cannot_be_written(cli, home, monkeypatch):
    cli("ingest", "-", stdin=ZOMBIE)
    monkeypatch.setattr(os, "access", lambda path, mode: mode != os.W_OK)  # root may write whatever the mode says
    assert "ZombieProcess" in cli.causes()
    for command in (["ingest", "-"], ["prune"]):
        assert "read-only" in cli(*command, stdin=ZOMBIE, status=2).stderr


def test_the_documented_queries_run(cli, home):
    cli("ingest", HISTORY)
    queries = re.findall(r"(?s)```sql\n(.*?)```", (ROOT / "docs" / "database.md").read_text(encoding="utf-8"))
    assert queries
    assert all(query(home / "triage.db", sql) for sql in queries)
