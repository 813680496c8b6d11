"""Whatever interrupts a fetch, the next one ends with the same report."""

import itertools
import os
import signal
import sqlite3
import time
from contextlib import closing

import pytest

from flaketriage.github import limits
from tests.logs import HICCUP, OWN_BUG, SEGFAULT, ZOMBIE, recorded
from tests.standin import GREEN, REPO, Reply, Work, refusal

posix_only = pytest.mark.skipif(os.name == "nt", reason="needs POSIX signals and limits")


@pytest.fixture
def ends_whole(cli, hub, home):
    for index, log in enumerate([Work(ZOMBIE, xml=recorded("zombie", ".xml")), SEGFAULT, OWN_BUG, HICCUP] * 6):
        run = hub.add_run(200 - index * 8, {"test (a)": log, "test (b)": GREEN}, f"topic-{index}")
        if index % 3:
            hub.rerun(run, {"test (a)": GREEN})
    cli("fetch", REPO, "--db", "calm.db")
    truth = cli.json("report", "--db", "calm.db")["causes"]
    hub.requests.clear()

    def check():
        hub.trouble, hub.limit, hub.latency = lambda method, path, reply: reply, 5000, 0
        cli("fetch", REPO)
        assert cli.json("report")["causes"] == truth
        with closing(sqlite3.connect(home / "triage.db")) as db:
            assert db.execute("PRAGMA integrity_check").fetchall() == [("ok",)]

    return check


def when_busy(hub, process):
    while len(hub.requests) < 30 and process.poll() is None:
        time.sleep(0.002)


def test_errors_cuts_and_short_limits_are_ridden_out(cli, hub, ends_whole, monkeypatch):
    monkeypatch.setattr(limits, "SECONDARY_WAIT", 0)
    ticks = itertools.count(1)
    troubles = {
        3: Reply(502, b"<html>"),
        20: refusal(429, "Slow", retry_after=0),
        40: refusal(403, "secondary rate limit"),
    }

    def unsteady(method, path, reply):
        tick = next(ticks)
        reply.cut = reply.status == 200 and tick % 23 == 0
        return troubles.get(tick, reply)

    hub.trouble = unsteady
    assert cli.json("fetch", REPO)["fetched"][0]["complete"]
    ends_whole()


def test_a_spent_limit(cli, hub, ends_whole):
    spent = refusal(403, "API rate limit exceeded", x_ratelimit_remaining=0, x_ratelimit_reset=int(time.time()) + 3000)
    hub.trouble = lambda method, path, reply: spent if len(hub.requests) > 30 and "/repos" in path else reply
    assert "Run this again after" in cli.error("fetch", REPO, status=3)
    assert len(hub.requests) <= 30 + 8
    ends_whole()


def test_storage_that_stays_down_is_not_taken_for_missing_logs(cli, hub, ends_whole):
    hub.trouble = lambda method, path, reply: reply if "/repos" in path else Reply(503)
    said = cli.error("fetch", REPO, status=3)
    assert "still to read" in said
    assert "sig=" not in said
    ends_whole()


def test_no_server_at_all(cli, monkeypatch):
    monkeypatch.setenv("GH_TOKEN", "any")
    assert "gave no answer" in cli.error("fetch", REPO)


@posix_only
@pytest.mark.parametrize(("sent", "status"), [("SIGKILL", -9), ("SIGINT", 130)])
def test_killed_or_interrupted(cli, hub, ends_whole, sent, status):
    hub.latency = 0.03
    with cli.process("fetch", REPO, preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)) as process:
        when_busy(hub, process)
        process.send_signal(getattr(signal, sent))
        assert (process.communicate()[1], process.returncode) == ("", status)
    ends_whole()


def test_two_at_once(cli, ends_whole):
    with cli.process("fetch", REPO) as one, cli.process("fetch", REPO) as other:
        assert [(each.communicate()[1], each.returncode) for each in (one, other)] == [("", 0)] * 2
    ends_whole()


@posix_only
def test_a_disk_that_fills(cli, ends_whole):
    import resource

    with cli.process(
        "fetch", REPO, preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (600_000,) * 2)
    ) as process:
        assert "disk is full" in process.communicate()[1]
    assert process.returncode == 2
    ends_whole()


@posix_only
@pytest.mark.parametrize("output", ["table", "json"])
def test_a_closed_pipe_is_quiet(cli, home, output):
    (home / "a.log").write_text(ZOMBIE)
    with cli.process("explain", "a.log", "--format", output) as process:
        process.stdout.close()
        assert (process.stderr.read(), process.wait()) == ("", 141)
