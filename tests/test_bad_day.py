"""Replies that do not come, or make no sense. Nothing is lost, and nobody is blamed for them."""

import sqlite3
from contextlib import closing

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from flaketriage.store.pending import MOST_TRIES
from tests.logs import OWN_BUG, ZOMBIE, recorded, step
from tests.standin import GREEN, REPO, Reply, Work, refusal, untroubled

NOT_FOUND = refusal(404, "Not Found")
NO_JOBS = Reply(body={"total_count": 0, "jobs": []})
LOSSES = {
    "a log is not found": ("/logs", NOT_FOUND),
    "a log is refused": ("/logs", refusal(403, "Forbidden")),
    "a log is not in storage": ("/log-", Reply(404, b"BlobNotFound")),
    "a log is empty": ("/log-", Reply(body=b"")),
    "a log is junk": ("/log-", Reply(body=b'{"error": "503 Service Unavailable"}')),
    "a job list is not found": ("/jobs$", NOT_FOUND),
    "a job list is empty": ("/jobs$", NO_JOBS),
}


def fetch_somehow(cli, *target):
    return cli("fetch", *(target or [REPO]), status=(0, 3))


def lost(cli):
    coverage = cli.json("report")["coverage"]
    return {key for key in ("runs_pending", "logs_missing", "unexplained") if coverage[key]}


@pytest.mark.parametrize("loss", LOSSES)
@pytest.mark.parametrize("was_rerun", [False, True])
def test_what_did_not_come_is_asked_for_by_the_next_fetch(cli, hub, loss, was_rerun):
    job = Work(ZOMBIE, annotation="psutil.ZombieProcess: PID still exists")
    run = hub.add_run(1, {"test": job}, name=".github/workflows/ci.yml")  # as that of a workflow with no name
    if was_rerun:
        hub.rerun(run, {"test": GREEN})
    hub.spoil(*LOSSES[loss])
    fetch_somehow(cli)
    assert lost(cli)
    hub.trouble = untroubled
    cli("fetch", REPO)
    assert not lost(cli)
    assert [each["tests"] for each in cli.causes().values()] == [["tests/test_orchard.py::test_sub_proc_cleanup"]]


@pytest.mark.parametrize("loss", LOSSES)
def test_after_a_few_fetches_it_is_asked_for_only_when_the_run_is_named(cli, hub, loss):
    run = hub.add_run(1, {"test": ZOMBIE})
    hub.spoil(*LOSSES[loss])
    for _ in range(MOST_TRIES):
        fetch_somehow(cli)
    hub.trouble, hub.requests = untroubled, []
    cli("fetch", REPO)
    assert len(hub.requests) == 2
    assert lost(cli) - {"logs_missing"} == {"unexplained"}
    cli("fetch", run["html_url"])
    assert "ZombieProcess" in cli.causes()


@pytest.mark.parametrize(
    "job", [Work(410), Work(404, annotation="The hosted runner lost communication with the server.")]
)
def test_a_log_that_has_expired_or_never_was_is_asked_for_once(cli, hub, job):
    run = hub.add_run(1, {"test": job})
    for target in (REPO, REPO, run["html_url"]):
        cli("fetch", target)
    assert (len(hub.asked("/logs")), len(hub.asked("/annotations"))) == (1, 1)


def test_a_job_list_that_lags_behind_its_run_is_asked_for_again(cli, hub):
    run = hub.add_run(1, {"lint": GREEN, "test": ZOMBIE})
    late = hub.jobs[run["id"]].pop()
    cli("fetch", REPO)
    assert lost(cli) == {"runs_pending"}
    hub.jobs[run["id"]].append(late)
    cli("fetch", REPO)
    assert (list(cli.causes()), lost(cli)) == (["ZombieProcess"], set())


def test_a_job_list_with_fewer_jobs_than_it_counts_is_asked_for_again(cli, hub):
    run = hub.add_run(1, {"test": ZOMBIE, "other": OWN_BUG})
    hub.spoil("/jobs$", Reply(body={"total_count": 2, "jobs": hub.jobs[run["id"]][:1]}))
    assert "did not list all the jobs" in cli.error("fetch", REPO, status=3)
    hub.trouble = untroubled
    cli("fetch", REPO)
    assert set(cli.causes()) == {"ZombieProcess", "TypeError"}


@pytest.mark.parametrize("reply", [Reply(body=[]), refusal(410, "Gone")])
def test_a_cancellation_that_states_no_reason_is_unread_and_asked_for_again(cli, hub, reply):
    hub.add_run(1, {"test": Work(404, "cancelled", "The job has exceeded the maximum execution time of 30m0s")})
    hub.spoil("/annotations", reply)
    cli("fetch", REPO)
    assert lost(cli) == {"runs_pending"}
    hub.trouble = untroubled
    cli("fetch", REPO)
    assert [each["category"] for each in cli.causes().values()] == ["timeout"]


def test_a_job_that_was_cancelled_while_it_waited_did_not_hang(cli, hub):
    hub.add_run(1, {"test": Work(404, "cancelled", fields={"runner_id": None})})
    cli("fetch", REPO)
    assert not lost(cli)


def test_a_log_that_has_yet_to_come_is_warned_of(cli, hub):
    assert "Checking again" in cli.error("check", hub.add_run(1, {"test": Work(404)})["html_url"], status=1)


def test_an_artifact_that_did_not_come_is_asked_for_again(cli, hub):
    hub.add_run(1, {"test": Work(step("", "pytest -q > /dev/null"), xml=recorded("zombie", ".xml"))})
    hub.spoil("/zip$", NOT_FOUND)
    cli("fetch", REPO)
    hub.trouble = untroubled
    cli("fetch", REPO)
    assert list(cli.causes()) == ["ZombieProcess"]
    assert len(hub.asked("/logs")) == 1


@pytest.mark.parametrize("loss", ["a log is not found", "a job list is empty"])
def test_what_format_1_gave_up_on_is_asked_for_again(cli, hub, home, loss):
    hub.add_run(1, {"test": ZOMBIE})
    hub.spoil(*LOSSES[loss])
    fetch_somehow(cli)
    with closing(sqlite3.connect(home / "triage.db")) as db:  # as the upgrade leaves them
        db.executescript("UPDATE inputs SET tries = 0; UPDATE runs SET short_job_lists = 0")
    hub.trouble = untroubled
    cli("fetch", REPO)
    assert "ZombieProcess" in cli.causes()


@pytest.mark.parametrize("loss", ["a log is not found", "a job list is empty"])
@pytest.mark.parametrize("command", ["fetch", "explain"])
def test_a_red_run_that_was_not_read_never_has_no_failures(cli, hub, command, loss):
    run = hub.add_run(1, {"test": ZOMBIE})
    hub.spoil(*LOSSES[loss])
    assert "no failures" not in cli(command, run["html_url"], status=(0, 3)).stdout.lower()


@pytest.mark.parametrize("blocked", [Reply(403, b"Blocked by policy"), Reply(200, b"<!DOCTYPE html><p>Blocked</p>")])
def test_blocked_storage_is_named_and_does_not_spend_the_limit(cli, hub, blocked):
    for age in range(30):
        hub.add_run(age + 1, {"test": ZOMBIE})
    hub.spoil("/log-", blocked)
    said = cli.error("fetch", REPO, status=3)
    assert hub.storage.removeprefix("http://") in said
    assert "sig=" not in said
    assert len(hub.asked("/logs")) <= 16 * 5
    hub.trouble = untroubled
    cli("fetch", REPO)
    assert cli.causes()["ZombieProcess"]["jobs"] == 30


@pytest.mark.parametrize("listing", ["/runs", "/jobs"])
@pytest.mark.parametrize("query", ["", "?page={}"], ids=["to itself", "to the same page under another address"])
def test_pages_that_never_end(cli, hub, listing, query):
    hub.add_run(1, {"test": ZOMBIE})

    def link_on(method, path, reply):
        if path.endswith(listing):
            reply.headers["Link"] = f'<{hub.url}{path}{query.format(len(hub.requests) + 1)}>; rel="next"'
        return reply

    hub.trouble = link_on
    assert "in a circle" in cli.error("fetch", REPO, status=3)
    assert len(hub.requests) < 20


@pytest.mark.parametrize(
    "body", [[], {"total_count": 40, "workflow_runs": []}, {"total_count": 0, "workflow_runs": []}]
)
def test_history_that_did_not_come_is_not_the_authors_fault(cli, hub, body):
    run = hub.add_run(1, {"test": ZOMBIE}, "topic")
    hub.spoil("/workflows/ci.yml/runs", Reply(body=body))
    assert "history could not be read" in cli.error("check", run["html_url"], status=3)


ODD_VALUES = st.sampled_from([None, True, -1, 1 << 70, 1.5, "", "\ud800", "0001-01-01T00:00:00+14:00", [], [None], {}])


def places_in(value):
    """Every container in a JSON value, with each of its keys."""
    if isinstance(value, dict | list):
        for key in list(value) if isinstance(value, dict) else range(len(value)):
            yield value, key
            yield from places_in(value[key])


@given(st.data())
@settings(suppress_health_check=[HealthCheck.function_scoped_fixture], max_examples=12)
def test_no_odd_value_in_any_reply_gives_a_traceback(cli, hub, home, data):
    hub.runs.clear()
    steps = [{"number": 1, "name": "Test", "conclusion": "failure", "started_at": None}]
    run = hub.add_run(
        1, {"test": Work(ZOMBIE, fields={"steps": steps}), "lost": Work(404, annotation="Gone")}, "topic", pull=9
    )
    container, key = data.draw(
        st.sampled_from(list(places_in([run["pull_requests"], hub.jobs[run["id"]]]))[1:] + [(run, key) for key in run])
    )
    url, odd = run["html_url"], data.draw(ODD_VALUES)
    if key not in ("run_attempt", "path", "id"):  # the stand-in itself needs these
        container[key] = odd
    cli("check", url, "--comment", "--db", f"{len(hub.work)}.db", status=(0, 1, 2, 3))
