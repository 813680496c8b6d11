"""What an older release stored opens whole."""

import gzip
import json
import os

import pytest

from flaketriage.flows import record
from flaketriage.store.migrations import FORMAT_VERSION
from tests.freeze import FIXTURES, ORCHARD, counts
from tests.test_store import query


def restore(home, version=1):
    (home / "triage.db").write_bytes(gzip.decompress((FIXTURES / f"format-{version}.db.gz").read_bytes()))
    return json.loads((FIXTURES / f"format-{version}.json").read_text(encoding="utf-8"))


def reported(cli):
    return counts(cli.json("report", *ORCHARD, "--since", "all"))


@pytest.mark.parametrize("version", range(1, FORMAT_VERSION + 1))
def test_a_database_of_every_released_format_opens_whole(cli, home, version):
    held = restore(home, version)
    for _ in range(2):
        assert reported(cli) == held["causes"]
        cli("reindex")
    assert all(cli.json("show", each, *ORCHARD)["cause"] for each in held["fingerprints"])
    for view, (columns, rows) in held["views"].items():
        assert len(query(home / "triage.db", f"SELECT {', '.join(map(json.dumps, columns))} FROM {view}")) >= rows
        assert set(columns) <= {row[1] for row in query(home / "triage.db", f"PRAGMA table_info({view})")}


def test_findings_whose_evidence_was_pruned_are_completed(cli, home):
    held = restore(home)
    query(home / "triage.db", "UPDATE inputs SET blob = NULL")
    query(home / "triage.db", "DELETE FROM blobs")
    assert reported(cli) == held["causes"]
    assert query(home / "triage.db", "SELECT count(*) FROM findings WHERE title = ''") == [(0,)]


def test_a_read_only_file_is_upgraded_in_a_copy(cli, home, monkeypatch):
    held = restore(home)
    before = (home / "triage.db").read_bytes()
    monkeypatch.setattr(os, "access", lambda path, mode: mode != os.W_OK)  # root may write whatever the mode says
    assert reported(cli) == held["causes"]
    assert "read-only" in cli.error("reindex")
    assert [path.read_bytes() for path in home.glob("triage.db*")] == [before]


def test_commands_can_upgrade_at_once(cli, home):
    held = restore(home)
    processes = [cli.process("report", *ORCHARD, "--since", "all", "--format", "json") for _ in range(3)]
    printed = [each.communicate(timeout=120) for each in processes]
    assert [each.returncode for each in processes] == [0, 0, 0], printed
    assert all(counts(json.loads(stdout)) == held["causes"] for stdout, _ in printed)


def test_an_interrupted_upgrade_goes_on_with_the_next_command(cli, home, monkeypatch):
    held, settle, settled = restore(home), record.settle, []

    def dying(*arguments):
        if len(settled) == 10:
            raise SystemExit(137)
        settled.append(settle(*arguments))

    with monkeypatch.context() as patch:
        patch.setattr(record, "settle", dying)
        cli("report", *ORCHARD, status=137)
    assert reported(cli) == held["causes"]
    assert all(cli.json("show", each, *ORCHARD)["cause"] for each in held["fingerprints"])
