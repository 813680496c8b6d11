"""The workflows that `init` writes, played step by step."""

import os
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from tests.checkouts import write
from tests.logs import SEGFAULT, ZOMBIE, raising
from tests.runner import FORK_ID, Runner
from tests.standin import GREEN

pytestmark = pytest.mark.skipif(os.name == "nt" or not shutil.which("gh"), reason="the steps need bash and gh")

SOURCE = "git+https://git.example.org/tools/flaketriage@v1"
NIGHTLY = Path(".github/workflows/flaketriage.yml")
FOR_PULLS = Path(".github/workflows/flaketriage-pull-requests.yml")
BACKUP = "flaketriage-data"
BOTH_PASS = {"report": True, "drop-old-backups": True}


@pytest.fixture
def runner(cli, hub, home):
    write(home / NIGHTLY.parent, {"ci.yml": "name: CI\non: [push, pull_request]"})
    cli("init", "--source", SOURCE)
    cli("init", "--pull-requests", "--source", SOURCE)
    runner = Runner(home / "runner")
    yield runner
    runner.artifacts.close()


def add_flakes(hub, log, *ages):
    for age in ages:
        hub.rerun(hub.add_run(age, {"test": log}, f"topic-{age}"), {"test": GREEN})


def report_on(hub):
    (issue,) = hub.issues.values()
    return issue["body"]


def test_three_nights_with_a_spent_limit_and_a_lost_cache(hub, runner):
    def night(limit):
        hub.limit, hub.requests = limit, []
        assert runner.play(NIGHTLY) == BOTH_PASS

    add_flakes(hub, ZOMBIE, *range(700, 70, -7))
    night(limit=150)
    assert "Partly read" in report_on(hub)
    assert not hub.comments

    add_flakes(hub, SEGFAULT, 9, 0.01)
    night(limit=1000)
    assert "Restore the backup if the cache is gone" not in runner.ran
    assert "Partly read" not in report_on(hub)

    runner.cache.clear()
    planted = runner.artifacts.add(BACKUP, {"flaketriage.db": b"from a fork"}, 99_999, FORK_ID)
    night(limit=1000)
    assert hub.asked("/logs") == []
    assert ["SIGSEGV" in each["body"] for each in hub.comments.values()] == [True]
    assert ["ZombieProcess" in each for each in runner.summaries] == [True] * 3
    page = runner.artifacts.named("flaketriage-report")[-1]
    assert b"ZombieProcess" in runner.artifacts.files(page["id"])["report.html"]
    assert len([each for each in runner.artifacts.named(BACKUP) if each["id"] != planted]) == 1


def test_a_large_backup_keeps_its_findings_and_no_logs(hub, runner, home):
    NIGHTLY.write_text(NIGHTLY.read_text().replace("BACKUP_KB: 50000", "BACKUP_KB: 1"))
    add_flakes(hub, ZOMBIE, 30, 20)
    assert runner.play(NIGHTLY) == BOTH_PASS
    (backup,) = runner.artifacts.named(BACKUP)
    (home / "backup.db").write_bytes(runner.artifacts.files(backup["id"])["flaketriage.db"])
    with closing(sqlite3.connect(home / "backup.db")) as db:
        assert db.execute("SELECT count(*) FROM v_findings WHERE role = 'cause'").fetchone() == (2,)
        assert db.execute("SELECT count(*) FROM blobs").fetchone() == (0,)


def test_a_damaged_cache_does_not_replace_the_backup(hub, runner):
    add_flakes(hub, ZOMBIE, 30)
    runner.play(NIGHTLY)
    backups = runner.artifacts.named(BACKUP)
    runner.cache["flaketriage-damaged"] = {"flaketriage.db": b"no database" * 100}
    assert runner.play(NIGHTLY) == {"report": False}
    assert runner.artifacts.named(BACKUP) == backups


def test_nothing_runs_in_a_fork_or_for_a_push(runner):
    assert runner.play(NIGHTLY, {"repository.fork": True}) == {}
    assert runner.play(FOR_PULLS, {"repository.fork": True, "workflow_run.event": "pull_request"}) == {}
    assert runner.play(FOR_PULLS, {"workflow_run.event": "push"}) == {}


def answer(runner, run):
    return runner.play(FOR_PULLS, {f"workflow_run.{key}": run[key] for key in ("id", "event", "conclusion")})


@pytest.mark.parametrize("has_cache", [False, True])
def test_a_flake_is_rerun_and_a_bug_is_not(hub, runner, has_cache):
    add_flakes(hub, ZOMBIE, 300, 200, 100)
    if has_cache:
        runner.play(NIGHTLY)
    flake = hub.add_run(0.2, {"test": ZOMBIE}, "tidy", pull=51)
    bug = hub.add_run(0.1, {"test": raising("KeyError: 'vat'")}, "$(touch planted)", fork=True, pull=52)
    hub.requests = []
    assert [answer(runner, flake), answer(runner, bug)] == [{"answer": True}] * 2
    assert [f"/{flake['id']}/" in each for each in hub.asked("rerun-failed-jobs")] == [True]
    assert [(each["issue"], "vat" in each["body"]) for each in hub.comments.values()] == [(51, False), (52, True)]
    assert (len(hub.asked("/logs")) <= 4) == has_cache


def test_a_fault_of_its_own_fails_the_job(runner):
    assert answer(runner, {"id": 404, "event": "pull_request", "conclusion": "failure"}) == {"answer": False}
