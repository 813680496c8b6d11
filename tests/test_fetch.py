import time

import pytest

from flaketriage.times import HOUR, iso
from tests.logs import HICCUP, OWN_BUG, SEGFAULT, ZOMBIE, recorded, step
from tests.standin import GREEN, REPO, WEB, Work, refusal

DOWNLOADS = r"/(logs|zip)$"
CANCELLED = step("tests/test_a.py::test_drain ", status=0) + "##[error]The operation was canceled.\n"
RETRIED = step("tests/a.py::test_a RERUN\n==== 1 passed, 1 rerun in 1s ====", status=0)


def errors(cli, url):
    return [each["error"] for each in cli.json("explain", url)["findings"] if each["role"] == "cause"]


def test_the_main_job(cli, hub):
    runs = [
        hub.add_run(50 - index, {"test": log}, f"topic-{index}") for index, log in enumerate([ZOMBIE, HICCUP, ZOMBIE])
    ]
    for run in runs:
        hub.rerun(run, {"test": GREEN})
    assert "Not seen in any other stored run" in cli("fetch", runs[0]["html_url"]).stdout
    assert "Seen in 1 other run" in cli("fetch", *(run["html_url"] for run in runs[1:])).stdout
    assert [(each["category"], each["verdict"]) for each in cli.causes().values()] == [
        ("race", "recurring"),
        ("network", "one-off"),
    ]
    assert f"flaketriage fetch {REPO}" in cli("report", "--since", "30d").stdout
    assert not hub.leaks


@pytest.mark.parametrize(
    "form", ["actions/runs/{run}/attempts/1", "actions/runs/{run}/job/{job}", "runs/{job}", "pull/9", "commit/{short}"]
)
def test_every_url_leads_to_its_run(cli, hub, form):
    run = hub.add_run(1, {"test": ZOMBIE}, "topic", pull=9)
    url = f"{WEB}/" + form.format(run=run["id"], job=hub.jobs[run["id"]][0]["id"], short=run["head_sha"][:9])
    assert "ZombieProcess" in cli("explain", url).stdout
    assert cli.json("fetch", url)["fetched"][0]["findings"][0]["job"] == "test"


def test_a_renamed_repository_keeps_its_history(cli, hub):
    hub.add_run(1, {"test": ZOMBIE})
    cli("fetch", "acme/old-shop")
    assert cli.json("report", "--repo", "acme/old-shop")["repo"] == REPO


@pytest.mark.parametrize("older_upload", ["", "Artifact results has been successfully uploaded!\n"])
def test_xml_explains_a_job_whose_log_does_not(cli, hub, older_upload):
    run = hub.add_run(
        1, {"test": Work(step("", "pytest -q > /dev/null") + older_upload, xml=recorded("zombie", ".xml"))}
    )
    cli("fetch", run["html_url"])
    assert list(cli.causes()) == ["ZombieProcess"]


def test_a_repeat_downloads_nothing_and_a_late_rerun_is_found(cli, hub):
    run = hub.add_run(24 * 20, {"test": Work(ZOMBIE, xml=recorded("zombie", ".xml")), "other": OWN_BUG}, "topic")
    cli("fetch", REPO)
    hub.requests.clear()
    cli("fetch", REPO)
    assert len(hub.requests) == 2
    hub.rerun(run, {"test": GREEN})
    cli("fetch", REPO)
    assert not hub.asked(DOWNLOADS), "the copy of the other failed job did not execute"
    found = cli.causes()
    assert [(found[name]["jobs"], found[name]["retry_passes"]) for name in ("ZombieProcess", "TypeError")] == [
        (1, 1),
        (1, 0),
    ]


def test_a_run_that_was_ingested_is_still_fetched_whole(cli, hub):
    run = hub.add_run(1, {"test": ZOMBIE, "other": OWN_BUG}, "topic")
    cli("ingest", "-", "--repo", REPO, "--run", run["id"], "--job", "test", stdin=ZOMBIE)
    cli("fetch", REPO)
    assert [each["runs"] for each in cli.causes("--branch", "topic").values()] == [1, 1]


def test_a_listing_goes_past_the_cap(cli, hub):
    for index in range(1150):
        hub.add_run(1 + index // 2 * 0.5, {"test": GREEN})
    assert cli.json("fetch", REPO, "--green-runs", 0)["fetched"][0]["coverage"]["runs"] == 1150


def test_one_workflow(cli, hub):
    hub.add_run(1, {"test": ZOMBIE})
    hub.add_run(1, {"test": SEGFAULT}, workflow="nightly")
    cli("fetch", f"{WEB}/actions/workflows/nightly.yml")
    assert list(cli.causes()) == ["SIGSEGV"]
    assert "ci.yml, nightly.yml" in cli.error("fetch", REPO, "--workflow", "nope")


def test_why_each_job_ended(cli, hub):
    hub.add_run(
        2,
        {
            "hang": Work(CANCELLED, "cancelled", "The job has exceeded the maximum execution time of 30m0s"),
            "fail-fast": Work(CANCELLED, "cancelled", 'The strategy configuration was canceled because "x" failed'),
            "lost": Work(404, annotation="The hosted runner lost communication with the server."),
            "cut short": Work(
                step("error: a passing remark", status=0), "failure", "The runner lost communication with the server"
            ),
            "expired": Work(410, annotation="Process completed with exit code 1."),
            "all-green": Work(step("", "exit 1"), delay=300, seconds=3),
        },
    )
    cli("fetch", REPO)
    report = cli.json("report")
    assert sorted((each["category"], each["jobs"]) for each in report["causes"]) == [("infra", 2), ("timeout", 1)]
    assert [report["coverage"][key] for key in ("failed_jobs", "logs_missing", "unexplained")] == [4, 2, 1]
    assert "Hang in test_drain" in cli("report").stdout


def test_an_unfinished_run_is_read_when_it_has_finished(cli, hub):
    run = hub.add_run(1, {"test": ZOMBIE})
    job, finished = hub.jobs[run["id"]][0], {"status": "completed", "conclusion": "failure"}
    for each in (run, job):
        each |= {"status": "in_progress", "conclusion": None}
    assert "has not finished" in cli.error("fetch", run["html_url"], status=3)
    for each in (run, job):
        each |= finished
    cli("fetch", REPO)
    assert "ZombieProcess" in cli.causes()


def test_in_job_retries_make_it_read_more_green_runs(cli, hub):
    for index in range(12):
        hub.add_run(index + 1, {"test": RETRIED if index % 4 == 0 else GREEN})
    cli("fetch", REPO, "--green-runs", 1)
    (cause,) = cli.causes().values()
    assert (cause["verdict"], cause["runs"], cause["opportunities"]) == ("recurring", 3, 12)


def test_the_green_jobs_that_a_quarantined_cause_hits_are_read_from_its_mark_on(cli, hub, home):
    hub.add_run(100, {"test": ZOMBIE, "lint": GREEN})
    cli("fetch", REPO)
    fingerprint, now = cli.causes()["ZombieProcess"]["fingerprint"], int(time.time())
    mark = f'[marks.{fingerprint}]\nstatus = "quarantined"\nat = {iso(now - 50 * HOUR)}\nexpires = {iso(now + HOUR)}\n'
    (home / ".flaketriage.toml").write_text(mark, encoding="utf-8")
    for age in (70, 60, 40, 30, 20):
        hub.add_run(age, {"test": GREEN, "lint": GREEN})
    hub.add_run(10, {"test": GREEN, "lint": OWN_BUG})
    hub.add_run(1, {"test": GREEN}, workflow="docs")
    hub.requests.clear()
    cli("fetch", REPO, "--green-runs", 1)
    assert len(hub.asked("/logs")) == 4 + 2, "four of `test`, and the red job and the newest green run"


def test_with_few_requests_every_run_gets_one_leg_first(cli, hub):
    for index in range(12):
        hub.add_run(index + 1, {f"test ({leg})": OWN_BUG for leg in range(6)}, f"topic-{index}")
    hub.limit = 50
    assert "rate limit" in cli.error("fetch", REPO, status=3)
    assert cli.causes()["TypeError"]["runs"] == 12
    assert "Partly read" in cli("report").stdout


def test_bad_input_says_what_to_do(cli, hub, home, monkeypatch):
    assert "cannot find the repository acme/nope" in cli.error("fetch", "acme/nope")
    assert not (home / "triage.db").exists()
    assert "cannot find run 5" in cli.error("fetch", f"{WEB}/actions/runs/5")
    assert "no GitHub remote" in cli.error("fetch")
    assert "neither a number" in cli.error("fetch", REPO, "--green-runs", "some")
    monkeypatch.setenv("GH_TOKEN", "wrong")
    assert "rejected the token" in cli.error("fetch", REPO)
    monkeypatch.delenv("GH_TOKEN")
    monkeypatch.setenv("PATH", str(home))
    assert "Set GH_TOKEN" in cli.error("fetch", REPO)


def test_one_bad_target_does_not_stop_the_others(cli, hub):
    run = hub.add_run(1, {"test": ZOMBIE})
    result = cli("fetch", f"{WEB}/actions/runs/5", run["html_url"], status=3)
    assert "ZombieProcess" in result.stdout


def test_a_token_that_may_not_read_logs(cli, hub):
    hub.add_run(1, {"test": ZOMBIE})
    hub.trouble = lambda method, path, reply: (
        refusal(403, "Must have admin rights") if path.endswith("/logs") else reply
    )
    assert "actions: read" in cli.error("fetch", REPO)


def test_the_token_goes_nowhere_else(cli, hub, home):
    (home / ".netrc").write_text("machine 127.0.0.1 login someone password other\n")
    hub.add_run(1, {"test": ZOMBIE})
    cli("fetch", REPO)

    def link_elsewhere(method, path, reply):
        reply.headers["Link"] = f'<{hub.storage}/page>; rel="next"'
        return reply

    hub.trouble = link_elsewhere
    assert "not under" in cli.error("fetch", REPO)
    assert not hub.leaks


def test_explain_reads_only_the_job_that_a_url_names(cli, hub):
    old_url = f"{WEB}/actions/runs/1000/jobs/77"
    run = hub.add_run(1, {"test": ZOMBIE, "other": Work(OWN_BUG, fields={"html_url": old_url}), "lint": GREEN})
    hub.rerun(run, {"test": GREEN})
    copy = next(job for job in hub.jobs[run["id"]] if (job["name"], job["run_attempt"]) == ("other", 2))
    for url in (old_url, f"{run['html_url']}/job/{copy['id']}"):
        assert errors(cli, url) == ["TypeError"]
    assert len(hub.asked("/logs")) == 2
    assert len(errors(cli, f"{run['html_url']}/jobs/78")) == 2


def test_explain_of_an_attempt_holds_the_failures_that_it_left_standing(cli, hub):
    run = hub.add_run(1, {"test": ZOMBIE, "other": OWN_BUG})
    hub.rerun(run, {"test": GREEN})
    assert errors(cli, f"{run['html_url']}/attempts/2") == ["TypeError"]
    assert "has no attempt 3" in cli.error("explain", f"{run['html_url']}/attempts/3")
