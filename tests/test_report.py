"""`report` and `show` on the sample history."""

import shutil
import subprocess

import pytest

from flaketriage.cli import program
from flaketriage.triage.verdicts import VERDICTS
from tests.logs import HISTORY, ZOMBIE

NOVEMBER = ("--since", "30d", "--until", "2026-11-30")


@pytest.fixture(scope="module")
def stored(tmp_path_factory):
    path = tmp_path_factory.mktemp("history") / "history.db"
    program(["ingest", str(HISTORY), "--db", str(path)], standalone_mode=False)
    return path


@pytest.fixture(autouse=True)
def history(stored, home):
    shutil.copy(stored, home / "triage.db")


def test_the_demo_shows_every_verdict_and_ranks_races_above_the_hiccup(cli):
    causes = cli.json("report", *NOVEMBER)["causes"]
    assert {each["verdict"] for each in causes} == {each.name for each in VERDICTS}
    titles = [each["title"] for each in causes]
    assert titles[:4] == [
        "KeyError in price",
        "SIGSEGV after all tests passed",
        "ZombieProcess in wait_children",
        "ConnectionResetError in close",
    ]
    assert any("502" in title for title in titles[4:])


@pytest.mark.parametrize("columns", [80, 160])
def test_the_table_fits_and_folds_what_needs_nobody(cli, monkeypatch, columns):
    monkeypatch.setenv("COLUMNS", str(columns))
    table, everything = cli("report", *NOVEMBER).stdout, cli("report", *NOVEMBER, "--all").stdout
    assert max(map(len, everything.splitlines())) <= columns
    assert "\x1b" not in table
    assert "1 past outage, 1 caused by their own change" in table
    assert ("TypeError" in table, "TypeError" in everything) == (False, True)


@pytest.mark.parametrize(
    ("filters", "wanted"),
    [
        (("--verdict", "change", "--verdict", "unclear"), ["IndexError", "TypeError"]),
        (("--category", "crash"), ["SIGSEGV"]),
        (("--test", "sub_*cleanup"), ["ZombieProcess"]),
        (("--branch", "topic-61"), ["TypeError"]),
        (("--limit", 1), ["KeyError"]),
        (("--workflow", "other"), []),
    ],
)
def test_filters(cli, filters, wanted):
    assert list(cli.causes(*NOVEMBER, *filters)) == wanted


def test_a_branch_narrows_the_counts_but_not_the_verdict(cli):
    crash = cli.causes(*NOVEMBER, "--branch", "main")["SIGSEGV"]
    assert (crash["runs"], crash["opportunities"], crash["verdict"]) == (5, 60, "recurring")


def test_until_hides_what_came_later(cli):
    assert cli.causes("--until", "2026-11-04")["SIGSEGV"]["verdict"] == "one-off"


def test_an_empty_window_says_which_dates_are_stored(cli):
    assert "Stored: 2026-10-01 to 2026-11-30" in cli("report", "--until", "2020-01-01").stdout


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (("report", "--since", "banana"), "'banana' is not a time"),
        (("report", "--since", "2026-02-01", "--until", "2026-01-01"), "Swap them"),
        (("report", "--repo", "a/b"), "Stored: example/orchard"),
        (("report", "--db", "none.db"), "Nothing is stored yet"),
        (("show", "nothing like it"), "flaketriage report"),
        (("report", "--verdict", "flaky"), "'recurring'"),
        (("report", "--category", "slow"), "'timeout'"),
        (("show", "KeyError", "--log", "--format", "json"), "takes no --format"),
        (("post",), "Say which repository"),
    ],
)
def test_bad_input_says_what_to_do(cli, arguments, words):
    assert words in cli.error(*arguments)


def test_the_git_remote_is_preferred_to_the_repository_stored_last(cli):
    cli("ingest", "-", "--repo", "a/b", stdin=ZOMBIE)
    assert cli.json("report")["repo"] == "a/b"
    for command in (["init", "-q"], ["remote", "add", "origin", "git@github.com:example/orchard.git"]):
        subprocess.run(["git", *command], check=True)
    assert cli.json("report")["repo"] == "example/orchard"


def test_show_finds_a_cause_by_id_error_test_or_message(cli):
    zombie = cli.causes(*NOVEMBER)["ZombieProcess"]["fingerprint"]
    for wanted in (zombie[:6], "zombieprocess", "test_sub_proc_cleanup", "it's a zombie"):
        assert cli.json("show", wanted, *NOVEMBER)["cause"]["fingerprint"] == zombie
    assert cli.json("show", "matching task", *NOVEMBER)["cause"]["verdict"] == "noise"


def test_show_gives_the_evidence(cli):
    text = cli("show", "ZombieProcess", *NOVEMBER).stdout
    for words in (
        "12 separate times",
        "2 of 120 runs  test (3.11)",
        "E   psutil.ZombieProcess",
        "ConnectionResetError in close",
        "procs.py",
    ):
        assert words in text


def test_the_bug_report(cli):
    text = cli("show", "SIGSEGV", *NOVEMBER, "--format", "markdown").stdout
    for words in ("11 of 120 runs", "**Only on:** `test (3.11)`", "first seen 2026-11-02", "5 of 5 re-runs", "```text"):
        assert words in text
