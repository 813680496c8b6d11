"""`check` on a pull request, and its one comment."""

import time

import pytest

from flaketriage.github import limits
from tests import checkouts
from tests.logs import OWN_BUG, ZOMBIE, raising, step
from tests.standin import BOT, GREEN, REPO, WEB, Reply, Work, refusal, reporter

OTHER_BUG = raising("KeyError: 'vat'")
FAIL_FAST = 'The strategy configuration was canceled because "test" failed'


@pytest.fixture
def known_flake(hub):
    for index in range(12):
        run = hub.add_run(100 - index, {"test": GREEN if index % 4 else ZOMBIE})
        if not index % 4:
            hub.rerun(run, {"test": GREEN})


def push(hub, log, hours_ago=1, branch="topic", pull=9, **how):
    return hub.add_run(hours_ago, {"test": log}, branch, pull=pull, **how)


def beside(hub, run, log, workflow="docs", **fields):
    """Another workflow's run for the same push."""
    same = {key: run[key] for key in ("head_sha", "head_repository", "created_at")}
    return hub.add_run(1, {workflow: log}, run["head_branch"], workflow, **(same | fields))


def failed_fast(last_line):
    log = step(f"collected 40 items\ntests/test_cart.py::{last_line}", status=0)
    return Work(log + "##[error]The operation was canceled.\n", "cancelled", FAIL_FAST)


def answer(cli, run, *flags, status=1):
    return cli("check", run["html_url"], "--comment", *flags, status=status)


def comments(hub):
    return [
        (each["issue"], [word for word in ("TypeError", "vat") if word in each["body"]])
        for each in hub.comments.values()
    ]


@pytest.mark.parametrize("target", [["9", "--repo", REPO], ["#9", "-R", WEB], [f"{WEB}/pull/9/checks?check_run_id=5"]])
def test_by_number_or_url(cli, hub, target):
    push(hub, OTHER_BUG, 2)
    push(hub, OWN_BUG)
    assert [each["error"] for each in cli.json("check", *target, status=1)["failures"]] == ["TypeError"]
    assert not hub.asked("^(POST|PATCH)")


def test_with_no_argument_it_is_the_checkouts_commit(cli, hub, home):
    assert "no GitHub remote" in cli.error("check")
    assert "no commit checked out" in cli.error("check", "--repo", REPO)
    commit = checkouts.commit(home, "Start", {"README.md": "A shop."})
    checkouts.git(home, "remote", "add", "origin", f"{WEB}.git")
    assert "may not have been pushed" in cli.error("check")
    run = push(hub, OWN_BUG, head_sha=commit)
    own = beside(hub, run, GREEN, "flaketriage-pull-requests", event="workflow_run", status="in_progress")
    said = cli("check", "--format", "markdown", "--comment", status=1).stdout
    assert "TypeError" in said
    assert own["html_url"] not in said
    assert comments(hub) == [(9, ["TypeError"])]


def test_only_the_pull_requests_own_runs_count(cli, hub):
    run = push(hub, GREEN)
    beside(hub, run, OWN_BUG, "deploy", event="workflow_run")
    beside(hub, run, OWN_BUG, "docs", head_branch="another-with-the-same-commit")
    cli("check", 9, "--repo", REPO)


def test_a_skipped_run_does_not_hide_the_red_one_before_it(cli, hub):
    run = push(hub, OWN_BUG, 2)
    hub.add_run(1, {}, "topic", head_sha=run["head_sha"], conclusion="skipped")
    cli("check", 9, "--repo", REPO, status=1)


@pytest.mark.parametrize(
    ("later", "status"), [("success", 0), ("skipped", 1), ("cancelled", 1)], ids=["passes", "is skipped", "is cancelled"]
)  # fmt: skip
def test_a_failure_stands_until_the_same_job_passes(cli, hub, later, status):
    run = push(hub, OWN_BUG, 2)
    jobs = {"label": GREEN, "test": Work(conclusion=later, annotation="The run was canceled by @someone.")}
    hub.add_run(1, jobs, "topic", head_sha=run["head_sha"])
    assert ("TypeError" in cli("check", 9, "--repo", REPO, status=status).stdout) == bool(status)


def test_a_job_that_is_allowed_to_fail_is_named(cli, hub):
    run = hub.add_run(1, {"test": GREEN, "nightly compiler": OWN_BUG}, conclusion="success")
    assert "nightly compiler" in cli("check", run["html_url"]).stdout


@pytest.mark.parametrize(("lacks_both", "status"), [(False, 0), (True, 3)])
def test_a_listing_that_lacks_the_red_run_does_not_turn_the_comment_green(cli, hub, lacks_both, status):
    red = push(hub, OWN_BUG)
    green = beside(hub, red, GREEN)
    answer(cli, red)
    hub.spoil("/actions/runs$", Reply(body={"workflow_runs": [] if lacks_both else [green]}))
    answer(cli, green, status=status)
    assert comments(hub) == [(9, ["TypeError"])]


@pytest.mark.parametrize(
    ("other", "status"),
    [
        (Work(fields={"status": "in_progress", "conclusion": None}), 3),
        (failed_fast("test_total FAILED [ 2%]"), 1),
        (failed_fast("test_total "), 0),
        (reporter("failure", "tests/test_cart.py::test_total TypeError: no"), 1),
        (reporter("failure", "test_sub_proc_cleanup failed"), 0),
        (reporter("failure", "1 test failed"), 0),
    ],
    ids=["a job that lags", "a leg that had failed", "a leg that had not", "another test", "the same test", "no test"],
)
def test_what_stands_beside_a_flake(cli, hub, known_flake, other, status):
    run = hub.add_run(1, {"test": ZOMBIE, "other": other}, "topic")
    assert cli("check", run["html_url"], "--rerun", status=status).stdout.startswith("Not your fault") == (status == 0)
    assert bool(hub.asked("^POST")) == (status == 0)


def test_a_closed_pull_request_is_left_alone(cli, hub, known_flake):
    hub.closed.add(9)
    answer(cli, push(hub, ZOMBIE), "--rerun", status=0)
    assert not hub.asked("^POST")


def test_a_run_that_someone_else_has_just_rerun(cli, hub, known_flake):
    hub.spoil("rerun-failed-jobs", refusal(403, "This workflow is already running"))
    assert "already" in answer(cli, push(hub, ZOMBIE), "--rerun", status=0).stderr


def test_the_comment_follows_the_latest_commit_in_whatever_order_runs_are_answered(cli, hub):
    first = push(hub, OTHER_BUG, 3)
    answer(cli, first)
    assert comments(hub) == [(9, ["vat"])]
    second = push(hub, OWN_BUG, 2)
    for run, status in [(beside(hub, second, GREEN), 0), (second, 1), (first, 1)]:
        answer(cli, run, status=status)
        assert comments(hub) == [(9, ["TypeError"])]
    answer(cli, push(hub, GREEN), status=0)
    assert comments(hub) == [(9, [])]
    assert len(hub.asked("^POST")) == 1


def test_an_answer_that_is_the_same_is_not_written_again(cli, hub):
    run = push(hub, OWN_BUG)
    answer(cli, run)
    assert "up to date" in answer(cli, run).stderr
    assert not hub.asked("^PATCH")


def test_one_red_workflow_is_told_while_another_still_runs(cli, hub):
    run = push(hub, OWN_BUG)
    beside(hub, run, GREEN, status="in_progress", conclusion=None)
    answer(cli, run)
    assert comments(hub) == [(9, ["TypeError"])]


def test_a_push_that_comes_meanwhile_is_not_overwritten(cli, hub):
    run = push(hub, OWN_BUG)

    def pushed(method, path, reply):
        if path.endswith("/logs"):
            push(hub, GREEN, 0)
        return reply

    hub.trouble = pushed
    assert "pushed to meanwhile" in answer(cli, run).stderr
    assert not hub.comments


def test_a_forks_run_finds_its_pull_request(cli, hub):
    push(hub, GREEN, 90, "main", 7, fork=True)
    hub.closed.add(7)
    run = push(hub, OWN_BUG, 2, "main", 8, fork=True)
    push(hub, GREEN, 1, "patch-1", 9, fork=True)
    answer(cli, run)
    assert comments(hub) == [(8, ["TypeError"])]


def test_a_workflow_that_runs_on_push_finds_its_pull_request(cli, hub):
    answer(cli, push(hub, OWN_BUG, event="push"))
    assert comments(hub) == [(9, ["TypeError"])]


def test_nothing_is_written_unless_a_pull_request_is_red(cli, hub):
    push(hub, GREEN, 5, "main", 5, fork=True)
    answer(cli, hub.add_run(4, {"test": OWN_BUG}))
    answer(cli, push(hub, GREEN), status=0)
    answer(cli, push(hub, Work(conclusion="cancelled", annotation="The run was canceled by @someone.")))
    answer(cli, hub.add_run(0.5, {}, "topic", pull=9, conclusion="action_required"))
    assert not hub.asked("^(POST|PATCH)")


def test_an_undocumented_null_for_a_deleted_fork(cli, hub):
    assert "no pull request" in answer(cli, push(hub, OWN_BUG, fork=True, head_repository=None)).stderr
    beside(hub, push(hub, GREEN, 0.5, fork=True), OWN_BUG, head_repository=None)
    cli("check", 9, "--repo", REPO, status=1)


@pytest.mark.parametrize("copier", [{"login": "stranger", "type": "User"}, {"login": "echo[bot]", "type": "Bot"}])
def test_a_copy_of_the_comment_is_left_alone(cli, hub, copier):
    answer(cli, push(hub, OTHER_BUG, 2))
    (ours,) = hub.comments.values()
    ours["user"] = copier
    answer(cli, push(hub, OWN_BUG))
    assert comments(hub) == [(9, ["vat"]), (9, ["TypeError"])]
    assert [each["user"] for each in hub.comments.values()] == [copier, BOT]


@pytest.mark.parametrize("refused", ["^POST", "/comments", "/pulls"])
def test_a_refused_comment_still_gives_the_answer(cli, hub, refused):
    hub.spoil(refused, refusal(403, "Resource not accessible by integration"))
    result = answer(cli, push(hub, OWN_BUG), status=2)
    assert "TypeError" in result.stdout
    assert "pull-requests: write" in result.stderr


def test_a_flake_is_rerun_and_a_second_later_the_comment_says_so(cli, hub, known_flake, monkeypatch):
    monkeypatch.setattr(limits, "WRITE_INTERVAL", 0.2)
    written = []

    def note(method, path, reply):
        if method == "POST":
            written.append(time.monotonic())
        return reply

    hub.trouble = note
    answer(cli, push(hub, ZOMBIE), "--rerun", status=0)
    assert written[1] - written[0] >= 0.18
    assert ["being re-run" in each["body"] for each in hub.comments.values()] == [True]


def test_a_refused_rerun_does_not_stop_the_comment(cli, hub, known_flake):
    hub.spoil("rerun-failed-jobs", refusal(403, "Resource not accessible by integration"))
    assert "actions: write" in answer(cli, push(hub, ZOMBIE), "--rerun", status=2).stderr
    assert ["being re-run" in each["body"] for each in hub.comments.values()] == [False]


def test_a_commit_that_has_been_replaced_is_not_rerun(cli, hub, known_flake):
    run = push(hub, ZOMBIE, 2)
    push(hub, GREEN, workflow="docs")
    assert "newer push" in answer(cli, run, "--rerun", status=0).stderr
    assert not hub.asked("^POST")
