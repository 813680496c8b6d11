"""What a busy repository meets on its first day."""

import pytest

from flaketriage.flows import artifacts
from tests.logs import OWN_BUG, ZOMBIE, recorded, step
from tests.standin import GREEN, REPO, WEB, Reply, Work, refusal, reporter, untroubled

TIME_LIMIT = "The job has exceeded the maximum execution time of 30m0s"
HANG = Work(
    step("tests/test_a.py::test_drain ", status=0) + "##[error]The operation was canceled.\n", "cancelled", TIME_LIMIT
)
NO_PERMISSION = refusal(403, "Resource not accessible by personal access token")
DEPENDABOT = {"event": "dynamic", "path": "dynamic/dependabot/dependabot-updates"}


def test_large_runs_are_listed_in_smaller_pages(cli, hub):
    for age in range(12):
        hub.add_run(age + 1, {f"shard {number}": ZOMBIE if number == 87 else GREEN for number in range(88)})
    too_large = []

    def time_out(method, path, reply):
        if path.endswith("/jobs") and len(reply.body["jobs"]) > 30:
            too_large.append(path)
            return refusal(502, "Server Error")
        return reply

    hub.trouble = time_out
    cli("fetch", REPO)
    assert cli.causes()["ZombieProcess"]["jobs"] == 12
    assert len(too_large) <= 8, "only those that were asked for before the first answer came"


def test_a_reporters_check_run_is_no_job(cli, hub):
    hub.add_run(2, {"test": ZOMBIE, "JUnit report": reporter("failure", "psutil.ZombieProcess: gone")})
    hub.add_run(1, {"test": GREEN, "JUnit report": reporter("success")})
    cli("fetch", REPO)
    coverage = cli.json("report")["coverage"]
    assert [coverage[key] for key in ("failed_jobs", "logs_missing", "unexplained", "runs_pending")] == [1, 0, 0, 0]
    assert (len(hub.asked("/logs")), hub.asked("/annotations")) == (2, [])


def test_a_reporter_that_alone_is_red_keeps_the_run_red(cli, hub):
    run = hub.add_run(1, {"test": GREEN, "JUnit report": reporter("failure", "AssertionError: 7 != 8")}, "topic")
    (failure,) = cli.json("check", run["html_url"], status=1)["failures"]
    assert "7 != 8" in failure["message"]
    assert not hub.asked("/logs")


def test_each_dependabot_update_is_judged_by_itself(cli, hub):
    for day in range(20):
        hub.add_run(501 - day * 24, {"Dependabot": GREEN}, name=f"npm in /. - Update #{day}1", **DEPENDABOT)
        log = GREEN if day < 14 else step("error: the update of psutil could not be resolved")
        pip = hub.add_run(500 - day * 24, {"Dependabot": log}, name=f"pip in /. - Update #{day}2", **DEPENDABOT)
    cli("fetch", f"{WEB}/actions/workflows/dependabot/dependabot-updates")
    (cause,) = cli.causes().values()
    assert (cause["verdict"], cause["runs"], cause["opportunities"]) == ("broken", 6, 20)
    assert cli.json("check", pip["html_url"], "--db", "other.db", status=1)["failures"][0]["verdict"] == "broken"


@pytest.mark.parametrize("conclusion", ["startup_failure", "failure"])
def test_a_workflow_that_could_not_start_is_a_failure(cli, hub, conclusion):
    run = hub.add_run(1, {}, "topic", conclusion=conclusion, name=".github/workflows/ci.yml")
    url, run["updated_at"] = run["html_url"], run["created_at"]
    assert "could not start" in cli("explain", url).stdout
    assert "could not start" in cli("check", url, status=1).stdout
    cli("fetch", REPO, "--db", "other.db")
    assert [each["category"] for each in cli.causes("--db", "other.db").values()] == ["build"]


def test_a_job_that_was_refused_for_billing_is_nobodys_fault_and_has_no_log_to_wait_for(cli, hub):
    refused = Work(404, annotation="The job was not started because recent account payments have failed.", seconds=2)
    url = hub.add_run(1, {"test (a)": refused, "test (b)": refused}, "topic")["html_url"]
    assert {each["blame"] for each in cli.json("check", url, status=1)["failures"]} == {"unknown"}
    cli("fetch", url)
    assert len(hub.asked("/logs")) == 2


def test_refused_annotations_leave_cancellations_unread_until_a_better_token_comes(cli, hub):
    for age in range(20):
        hub.add_run(age + 1, {"test": HANG})
    hub.spoil("/annotations", NO_PERMISSION)
    for _ in range(6):
        hub.requests.clear()
        assert cli("fetch", REPO).stderr.count("checks: read") == 1
        assert len(hub.asked("/annotations")) <= 8
    assert cli.json("report")["coverage"]["runs_pending"] == 20
    assert "annotation" in cli("report").stdout
    hub.trouble = untroubled
    cli("fetch", REPO)
    assert [(each["category"], each["jobs"]) for each in cli.causes().values()] == [("timeout", 20)]


def queue(hub, hours_ago, number):
    return hub.add_run(
        hours_ago, {"test": ZOMBIE}, f"gh-readonly-queue/main/pr-{number}-{'b' * 40}", event="merge_group"
    )


def test_a_merge_queues_run_belongs_to_its_pull_request(cli, hub):
    hub.rerun(hub.add_run(50, {"test": ZOMBIE}, "patch-1", fork=True, pull=9), {"test": GREEN})
    queue(hub, 40, 9)
    hub.closed.add(9)
    for _ in range(2):
        cli("fetch", REPO)
        assert [(each["runs"], each["changes"]) for each in cli.causes().values()] == [(2, 1)]
    assert len(hub.asked("/pulls/9")) == 1


def test_a_merge_queue_needs_no_permission_for_pull_requests(cli, hub):
    queue(hub, 40, 9)
    hub.spoil("/pulls/", NO_PERMISSION)
    assert "pull-requests: read" in cli("fetch", REPO).stderr
    assert "ZombieProcess" in cli.causes()


def test_runs_that_the_search_index_lacks_are_found(cli, hub):
    green = hub.add_run(1, {"test": GREEN}, "topic", pull=9)
    red = hub.add_run(1, {"test": OWN_BUG}, "topic", "docs", head_sha=green["head_sha"])
    hub.unindexed.add(red["id"])
    cli("fetch", REPO)
    assert "TypeError" in cli.causes()
    assert "TypeError" in cli("check", f"{WEB}/pull/9", "--db", "other.db", status=1).stdout


def test_a_listing_that_is_cut_off_goes_on_by_time(cli, hub):
    for index in range(2150):
        hub.add_run(1 + index // 2 * 0.5, {})
    hub.unindexed = set(list(hub.runs)[:50])
    listing = hub._listing

    def capped(request, workflow=""):
        reply = listing(request, workflow)
        if request.query.get("page") == "10":
            reply.headers.pop("Link", None)
        return reply

    hub._listing = capped
    assert cli.json("fetch", REPO, "--green-runs", 0)["fetched"][0]["coverage"]["runs"] == 2150


def test_a_listing_stops_where_the_window_does(cli, hub):
    for index in range(450):
        hub.add_run(index + 0.5, {})
    coverage = cli.json("fetch", REPO, "--since", "5d", "--green-runs", 0)["fetched"][0]["coverage"]
    assert (coverage["runs"], len(hub.asked("/runs$"))) == (120, 2)


def test_a_clock_that_is_behind_githubs_hides_no_run(cli, hub):
    hub.add_run(-0.1, {"test": ZOMBIE})
    cli("fetch", REPO)
    assert "ZombieProcess" in cli.causes()


def test_an_artifact_may_be_one_bare_file(cli, hub):
    log = step("", "pytest -q > /dev/null")
    run = hub.add_run(1, {"test": Work(log, xml="<x/>")})
    hub.spoil("/zip-", Reply(body=recorded("zombie", ".xml").encode()))
    cli("fetch", run["html_url"])
    assert list(cli.causes()) == ["ZombieProcess"]


@pytest.mark.parametrize(
    "name", ["junit-ubuntu-latest", "test-results-3.12", "TestResults", "pytest_report", "results.xml", "surefire-logs", "unittests", "artifact"]
)  # fmt: skip
def test_artifacts_that_may_hold_junit(name):
    assert artifacts.may_hold_junit(name, 9000)
    assert not artifacts.may_hold_junit(name, 1 << 30)


@pytest.mark.parametrize(
    "name", ["dist-ubuntu-latest", "attestations", "community-docs", "coverage.xml", "playwright-report", "test-logs", "junit-report.html", "test-dist"]
)  # fmt: skip
def test_artifacts_that_hold_something_else(name):
    assert not artifacts.may_hold_junit(name, 9000)


def test_null_is_no_error_where_github_documents_it(cli, hub):
    nulls = dict.fromkeys(("name", "head_branch", "head_commit", "pull_requests", "status"))
    job = Work(ZOMBIE, fields=dict.fromkeys(("html_url", "runner_id", "completed_at")))
    hub.add_run(1, {"test \ud83d": job}, display_title="half an emoji \ud83d", **nulls)
    cli("fetch", REPO)
    assert "ZombieProcess" in cli.causes()


def test_a_run_that_is_completed_with_no_conclusion_has_not_passed(cli, hub):
    cli("check", hub.add_run(1, {"test": GREEN}, conclusion=None)["html_url"], status=3)


def test_an_undocumented_conclusion_is_no_pass(cli, hub):
    hub.add_run(1, {"test": Work(OWN_BUG, "exploded")}, conclusion="exploded")
    cli("fetch", REPO)
    assert "TypeError" in cli.causes()
