import sqlite3
from contextlib import closing

import pytest

from tests.logs import SEGFAULT, ZOMBIE
from tests.standin import GREEN, REPO, Reply, refusal

STRANGER = {"login": "stranger", "type": "User"}


def add_flake(hub, log, hours_ago=(30, 20)):
    for age in hours_ago:
        hub.rerun(hub.add_run(age, {"test": log}, f"topic-{len(hub.runs)}"), {"test": GREEN})


@pytest.fixture
def night(cli, hub):
    add_flake(hub, ZOMBIE)

    def run(*flags, status=0):
        cli("fetch", REPO)
        return cli("post", "--repo", REPO, *flags, status=status)

    return run


def add_news(hub):
    add_flake(hub, SEGFAULT, (9, 0.01))


@pytest.mark.parametrize("login", [None, "maintainer"])
def test_one_issue_is_kept_and_only_news_gets_a_comment(night, hub, home, login):
    hub.login = login
    night()
    hub.add_issue(hub.issues[1]["body"], STRANGER)
    (home / "triage.db").unlink()
    night()
    assert (len(hub.issues), len(hub.comments)) == (2, 0)
    add_news(hub)
    night()
    assert hub.issues[1]["body"].index("### News") < hub.issues[1]["body"].index("| Verdict")
    night()
    (comment,) = hub.comments.values()
    assert "Newly recurring" in comment["body"]
    assert "Segmentation fault" in comment["body"]
    assert "SIGSEGV" not in hub.issues[2]["body"]


def test_on_a_given_issue_the_report_is_one_comment(night, hub):
    hub.add_issue("Ours.", STRANGER)
    assert "ZombieProcess" in night("--issue", 1, "--dry-run").stdout
    assert not hub.asked("^(POST|PATCH)")
    for _ in range(2):
        night("--issue", 1)
    assert (hub.issues[1]["body"], len(hub.comments)) == ("Ours.", 1)


def test_old_sightings_found_while_catching_up_are_no_news(night, hub):
    night()
    add_flake(hub, SEGFAULT, (90, 80))
    night()
    assert "SIGSEGV" in hub.issues[1]["body"]
    assert not hub.comments


def test_a_fixed_cause_that_returns_is_news(night, cli, hub, home):
    night()
    mark = f'[marks.{cli.causes()["ZombieProcess"]["fingerprint"]}]\nstatus = "fixed"\nat = 2020-01-01\n'
    (home / ".flaketriage.toml").write_text(mark)
    hub.add_run(0.01, {"test": ZOMBIE})
    night()
    assert ["Returned" in each["body"] for each in hub.comments.values()] == [True]


@pytest.mark.parametrize("failing", ["POST", "PATCH"])
def test_a_post_that_fails_half_way_repeats_nothing(night, hub, failing):
    night()
    add_news(hub)

    def unheard(method, path, reply):
        hub.issues[1]["body"] = before
        return Reply(502) if method == failing else reply

    before, hub.trouble = hub.issues[1]["body"], unheard
    night(status=2)
    hub.trouble = lambda method, path, reply: reply
    night()
    assert len(hub.comments) == 1
    assert "SIGSEGV" in hub.issues[1]["body"]


@pytest.mark.parametrize(
    ("refused", "words"),
    [
        (refusal(404, "Not Found"), "Issue 1 of acme/shop does not exist"),
        (refusal(410, "Issues are disabled for this repo"), "Turn them on"),
        (refusal(403, "Unable to create comment because issue is locked."), "Unlock it"),
        (refusal(403, "Resource not accessible by integration"), "issues: write"),
    ],
)
def test_a_refusal_names_the_remedy(night, hub, refused, words):
    hub.add_issue()
    hub.trouble = lambda method, path, reply: refused if method == "POST" else reply
    assert words in night("--issue", 1, status=2).stderr


def test_a_first_post_among_many_issues_takes_few_requests(night, cli, hub):
    for _ in range(3000):
        hub.add_issue("How do I?", STRANGER)
    night()
    assert len(hub.asked("/issues")) < 10
    assert len(hub.issues) == 3001


def test_an_apps_token_finds_its_own_issue_again(night, hub):
    hub.author = {"user": {"login": "ci-app[bot]", "type": "Bot"}, "performed_via_github_app": {"id": 3}}
    night()
    night()
    assert len(hub.issues) == 1


def test_a_repository_that_was_renamed_since_the_fetch(cli, hub, home):
    add_flake(hub, ZOMBIE)
    cli("fetch", REPO)
    with closing(sqlite3.connect(home / "triage.db")) as db:
        db.executescript("UPDATE repos SET name = 'acme/old-shop'")
    cli("post", "--repo", REPO)
    assert hub.asked("^POST") == ["POST /repos/acme/old-shop/issues", "POST /repositories/7/issues"]
    assert ["ZombieProcess" in each["body"] for each in hub.issues.values()] == [True]


def test_the_comment_on_an_issue_that_was_transferred_is_edited_where_it_is_now(night, hub):
    hub.add_issue()
    night("--issue", 1)
    (comment,) = hub.comments.values()
    comment["url"] = f"{hub.url}/repositories/7/issues/comments/{comment['id']}"
    add_flake(hub, SEGFAULT, (90, 80))
    night("--issue", 1)
    assert hub.asked("^PATCH") == [f"PATCH /repositories/7/issues/comments/{comment['id']}"]


def test_an_edit_that_github_ignores_is_an_error(night, hub):
    night()
    add_flake(hub, SEGFAULT, (90, 80))
    hub.spoil("^PATCH", Reply(body=dict(hub.issues[1])))
    assert "kept the old text" in night(status=2).stderr
