"""What `show` and the report add from the checkout, the stored log and the config."""

from pathlib import Path

import pytest

from tests import checkouts, ledger
from tests.logs import raising, step

LOCKED = "sqlite3.OperationalError: database is locked"


def flake(seed=1):
    return raising(LOCKED).replace(
        "==== FAILURES", f"==== test session starts ====\nUsing --randomly-seed={seed}\n==== FAILURES"
    ), None


@pytest.fixture
def broken(cli, home):
    """Main broke between two runs, with three commits between them."""
    files = {"CODEOWNERS": "/shop/ @acme/storage\n", "shop/db.py": "", "tests/test_a.py": ""}
    commits = [checkouts.commit(home, "Start", files)] * 6
    checkouts.commit(home, "Save in one go", {"shop/db.py": "changed"})
    checkouts.commit(home, "Reword the manual", {"README": "changed"})
    commits += [checkouts.commit(home, f"Add page {number}", {"page": str(number)}) for number in range(4)]
    ledger.ingest(cli, [None] * 6 + [raising("KeyError: 'price'")] * 4, commit=commits.__getitem__)
    return commits


@pytest.mark.parametrize("form", ["table", "markdown"])
def test_the_commits_of_an_onset_come_likeliest_first(cli, broken, form):
    text = cli("show", "KeyError", "--format", form).stdout
    assert text.index("Save in one go") < text.index("Add page 0") < text.index("Reword the manual")
    assert "Add page 1" not in text
    assert "it has hit 4 of 4 runs (100%)" in " ".join(text.split())
    assert "@acme/storage" in text


def test_owners_are_in_every_form_and_never_ping(cli, broken):
    (cause,) = cli.json("report")["causes"]
    assert (cause["owners"], cause["location"]) == (
        ["@acme/storage"],
        {"path": "shop/db.py", "line": 9, "function": "save"},
    )
    assert (cause["onset"]["clean_commit"], cause["onset"]["first_commit"], cause["rate"]) == (broken[5], broken[6], 1)
    assert all("@acme/storage" in cli("report", "--format", form).stdout for form in ("table", "html"))
    markdown = cli("report", "--format", "markdown").stdout
    assert markdown.count("@acme/storage") == markdown.count("`@acme/storage`") > 0


def test_another_repositorys_checkout_gives_no_owners_or_commits(cli, home, broken):
    checkouts.git(home, "remote", "add", "origin", "https://github.com/acme/other.git")
    text = cli("show", "KeyError").stdout
    assert "a checkout of acme/other, not of acme/shop" in text
    assert "@acme/storage" not in text
    assert "Save in one go" not in text


@pytest.mark.parametrize("form", ["table", "markdown", "html", "json"])
def test_a_report_mentions_a_broken_codeowners_and_only_show_a_missing_one(cli, home, broken, form):
    (home / "CODEOWNERS").write_text("/shop/ storage team\n", encoding="utf-8")
    assert "cannot be read" in cli("report", "--format", form).output
    (home / "CODEOWNERS").unlink()
    assert "CODEOWNERS" not in cli("report", "--format", form).output
    assert "no CODEOWNERS" in cli("show", "KeyError").stdout


def test_the_owners_of_a_test_are_not_shown_as_those_of_the_code(cli, home, broken):
    (home / "CODEOWNERS").write_text("/tests/ @acme/quality\n", encoding="utf-8")
    assert "Its test is owned by @acme/quality" in cli("show", "KeyError").stdout


def test_a_history_of_failures_alone_gives_no_share(cli):
    ledger.ingest(cli, [raising(LOCKED)] * 3)
    text = cli("report", "--verdict", "recurring").stdout
    for words in ("3 of the 3 stored runs", "No passing job is stored", "only verdict recurring"):
        assert words in text


def test_sightings_and_how_it_ran(cli):
    ledger.ingest(cli, [None, flake(11), None, flake(22)[0], None])
    shown = cli.json("show", "OperationalError")
    assert [(each["run"], each["passed_on_retry"], each["url"]) for each in shown["sightings"]] == [
        ("3", False, "https://ci.example.org/3/1"),
        ("1", True, "https://ci.example.org/1/1"),
    ]
    ran = shown["how_it_ran"]
    assert (ran["commit"], ran["job"], ran["command"], list(ran["seeds"].values())) == (
        ledger.sha(3),
        "test",
        "pytest",
        ["22"],
    )
    assert "$ pytest" in cli("show", "OperationalError").stdout


def test_the_log_is_the_latest_and_keeps_its_markers_only_outside_a_job(cli, monkeypatch):
    for name in ("CI", "TF_BUILD", "TEAMCITY_VERSION"):
        monkeypatch.delenv(name, raising=False)
    ledger.ingest(cli, [flake(11), None, flake(22)])
    log = cli("show", "OperationalError", "--log").stdout
    assert "seed=22" in log
    assert cli.json("explain", "-", stdin=log)["findings"][0]["message"] == "database is locked"
    assert "##[error]" in log
    monkeypatch.setenv("GITHUB_ACTIONS", "true")
    assert "##[" not in cli("show", "OperationalError", "--log").stdout


def test_a_pruned_log_is_an_error_that_says_why(cli):
    ledger.ingest(cli, [flake(), None], hours=200)
    cli("prune", "--before", "1d")
    assert "pruned" in cli.error("show", "OperationalError", "--log")


@pytest.mark.parametrize("form", ["table", "markdown", "html"])
def test_quarantines_are_listed_with_what_they_ask(cli, form):
    ledger.ingest(cli, [None, flake(), None, flake(), None])
    short = cli.json("report")["causes"][0]["fingerprint"][:6]
    assert f"flaketriage mark {short} quarantined" in cli("show", short).stdout
    cli("mark", short, "quarantined", "--for", "3d")
    assert "3 days left" in cli("report", "--format", form).stdout
    (listed,) = cli.json("report", "--since", "1m")["quarantines"]
    config = Path(".flaketriage.toml")
    config.write_text(
        config.read_text(encoding="utf-8").replace(listed["expires"][:10], "2020-01-01"), encoding="utf-8"
    )
    text = cli("report", "--format", form).stdout
    assert "Expired on 2020-01-01" in text
    assert f"flaketriage mark {short} quarantined" in text


@pytest.mark.parametrize("form", ["table", "markdown", "html"])
def test_an_unexplained_failure_is_said_under_the_summary(cli, form):
    ledger.ingest(cli, [None, step(""), None])
    assert "No cause is known for 1 of 1 failed job" in cli("report", "--format", form).stdout
