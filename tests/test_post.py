import pytest

from tests.logs import SEGFAULT, ZOMBIE, raising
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


def test_2000_causes_fit(night, hub):
    names = ["".join(chr(ord("g") + int(digit)) for digit in str(number)) for number in range(2000)]
    add_flake(hub, "".join(raising(f"KeyError: '{name}' 😀", f"test_{name}") for name in names), (5, 1))
    night()
    body = hub.issues[1]["body"]
    assert len(body.encode("utf-16-le")) // 2 < 65_536
    assert "did not fit" in body
    assert body.count("<details>") == body.count("</details>") > 10
