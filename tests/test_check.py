import pytest

from tests.logs import OWN_BUG, ZOMBIE, step
from tests.standin import GREEN, REPO, WEB, Work, refusal


@pytest.fixture(autouse=True)
def known_flake(hub):
    for index in range(12):
        run = hub.add_run(100 - index, {"test (a)": GREEN if index % 4 else ZOMBIE, "test (b)": GREEN})
        if not index % 4:
            hub.rerun(run, {"test (a)": GREEN})


def pull(hub, a, b=GREEN, **how):
    return hub.add_run(1, {"test (a)": a, "test (b)": b}, "topic", pull=9, **how)


def test_a_flake_is_excused_and_rerun(cli, hub):
    url = pull(hub, ZOMBIE)["html_url"]
    assert cli("check", url).stdout.startswith("Not your fault")
    assert not hub.asked("^POST")
    (failure,) = cli.json("check", url, "--rerun")["failures"]
    assert (failure["job"], failure["blame"], failure["verdict"]) == ("test (a)", "flake", "recurring")
    assert len(hub.asked("^POST")) == 1


def test_a_green_run_costs_no_history(cli, hub):
    assert cli("check", pull(hub, GREEN)["html_url"], "--rerun").stdout == "Passed.\n"
    assert len(hub.requests) <= 3


@pytest.mark.parametrize(
    ("a", "b", "answer"),
    [
        (OWN_BUG, OWN_BUG, "Yours"),
        (ZOMBIE, OWN_BUG, "A person is needed"),
        (ZOMBIE, Work(410), "A person is needed"),
        (ZOMBIE, Work(step(""), delay=300, seconds=5), "A person is needed"),
        (Work(conclusion="cancelled"), GREEN, "A person is needed"),
    ],
    ids=["its own bug", "beside a flake", "an expired log", "a silent leg that started late", "cancelled"],
)
def test_anything_else_needs_a_person(cli, hub, a, b, answer):
    assert cli("check", pull(hub, a, b)["html_url"], "--rerun", status=1).stdout.startswith(answer)
    assert not hub.asked("^POST")


def test_a_failure_that_was_not_rerun_still_stands(cli, hub):
    run = pull(hub, ZOMBIE, OWN_BUG)
    hub.rerun(run, {"test (a)": GREEN})
    assert [each["error"] for each in cli.json("check", run["html_url"], status=1)["failures"]] == ["TypeError"]


def test_a_pull_request_is_only_as_good_as_its_worst_run(cli, hub):
    run = pull(hub, ZOMBIE)
    pull(hub, OWN_BUG, workflow="docs")["head_sha"] = run["head_sha"]
    cli("check", f"{WEB}/pull/9", "--rerun", status=1)
    assert not hub.asked("^POST")


def test_without_annotations_a_cancelled_job_may_have_hung(cli, hub):
    hub.trouble = lambda method, path, reply: refusal(403, "Not accessible") if "annotations" in path else reply
    cli("check", pull(hub, ZOMBIE, Work(conclusion="cancelled"))["html_url"], status=1)


def test_a_test_that_prints_a_runners_last_words_is_no_lost_runner(cli, hub):
    said = step("##[error]The hosted runner lost communication with the server.")
    cli("check", pull(hub, said)["html_url"], status=1)
    lost = Work(404, annotation="The hosted runner lost communication with the server.")
    cli("check", hub.add_run(1, {"test (a)": lost, "test (b)": GREEN}, "other", pull=10)["html_url"])


def test_never_past_attempt_3(cli, hub):
    run = pull(hub, Work(410))
    for log in (Work(410), ZOMBIE):
        hub.rerun(run, {"test (a)": log})
    assert "attempt 3" in cli("check", run["html_url"], "--rerun").stderr
    assert not hub.asked("^POST")


def test_an_unfinished_run(cli, hub):
    run = pull(hub, ZOMBIE)
    run |= {"status": "in_progress", "conclusion": None}
    assert cli("check", run["html_url"], "--rerun", status=3).stdout.startswith("Not finished")
    assert not hub.asked("^POST")


def test_a_mark_counts_only_when_the_config_is_named(cli, hub):
    url = pull(hub, ZOMBIE)["html_url"]
    (failure,) = cli.json("check", url)["failures"]
    cli("mark", failure["fingerprint"], "fixed", "--repo", REPO)
    cli("check", url)
    assert "marked fixed" in cli("check", url, "--config", ".flaketriage.toml", status=1).stdout
