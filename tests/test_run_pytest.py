"""`run` around the real pytest: what it rescues, and what it must not."""

import json
import os
import shlex
import sys
from pathlib import Path

import pytest

from tests.checkouts import write
from tests.quarantine import JOURNAL, as_a_step, last_line, quarantine, run, visits

PYTEST = [sys.executable, "-m", "pytest", "-p", "no:cacheprovider"]
ODD = "$(touch planted); a[0] - 'b' *"
PROJECT = {
    "pytest.ini": "[pytest]\npythonpath = .\n",
    "shop.py": """
import atexit, json, os, signal
from pathlib import Path
import pytest

HERE = Path(__file__).parent

def visit(place):
    with (HERE / "journal").open("a") as journal:
        print(place, file=journal)
    earlier = (HERE / "journal").read_text().split().count(place) - 1
    for fate in json.loads((HERE / "plan").read_text()).get(place, "").split()[earlier:][:1]:
        globals()[fate]()

def fine(): pass
def locked(): raise OSError("database is locked")
def bug(): raise KeyError("vat")
def skip(): pytest.skip("no database")
def xfail(): pytest.xfail("known")
def leave(): pytest.exit("enough", returncode=0)
def vanish(): os._exit(0)
def complain_at_exit(): atexit.register(print, "1 connection is left")
def crash_at_exit(): atexit.register(signal.raise_signal, signal.SIGSEGV)
""",
    "tests/test_shop.py": f"""
import pytest
from shop import visit

@pytest.fixture
def server():
    yield
    visit("server")

def test_open(): visit("open")
@pytest.mark.parametrize("text", [{ODD!r}])
def test_save(text): visit("save")
def test_total(server): visit("total")
""",
}
ALL_ONCE = ["open", "save", "server", "total"]
posix_only = pytest.mark.skipif(os.name == "nt", reason="it needs sh and POSIX signals")


def plan(**fates):
    Path("plan").write_text(json.dumps(fates))


@pytest.fixture
def flake(cli, home, monkeypatch):
    """The fingerprint of `locked`, which is in quarantine."""
    monkeypatch.setenv("PYTEST_DISABLE_PLUGIN_AUTOLOAD", "1")
    write(home, PROJECT)
    plan(save="locked")
    (fingerprint,) = quarantine(cli, PYTEST)
    return fingerprint


def roles(cli, log):
    found = cli.json("explain", "-", stdin=log)["findings"]
    return {(each["role"], each["fingerprint"]) for each in found if each["role"] in ("cause", "retried")}


@pytest.mark.parametrize("options", [["tests"], ["-q"], ["-p", "xdist", "-n", "2"]], ids=" ".join)
def test_only_the_flaky_test_runs_again_and_the_log_reads_back(cli, flake, options):
    done = run(cli, PYTEST + options)
    assert (done.returncode, visits()) == (0, sorted([*ALL_ONCE, "save"]))
    assert roles(cli, done.stdout) == roles(cli, as_a_step(done.stdout, 0)) == {("retried", flake)}


def test_from_a_folder_below_the_root(cli, flake, monkeypatch):
    monkeypatch.chdir("tests")
    done = run(cli, PYTEST, "--config", "../.flaketriage.toml")
    assert (done.returncode, "Retry 1 of 2: 1 test." in done.stdout) == (0, True)


def test_a_test_that_has_passed_is_not_run_a_third_time(cli, flake):
    plan(save="locked", open="locked locked")
    assert (run(cli, PYTEST).returncode, visits()) == (0, sorted([*ALL_ONCE, "save", "open", "open"]))


@pytest.mark.parametrize(
    ("fates", "options", "why"),
    [
        ({"save": "locked", "total": "bug"}, [], "is not quarantined"),
        ({"save": "locked", "server": "bug"}, [], "is not quarantined"),
        ({"save": "locked bug"}, [], "in retry 1, "),
        ({"save": "locked locked locked"}, [], "did not in 3 attempts"),
        ({"save": "locked skip"}, [], "was not seen to pass"),
        ({"save": "locked xfail"}, [], "was not seen to pass"),
        ({"save": "locked vanish"}, [], "was not seen to pass"),
        ({"save": "locked", "total": "bug"}, ["-x"], "in retry 1, "),
        ({"save": "locked skip"}, ["-x"], "skipped more tests"),
        ({"save": "locked", "total": "leave"}, ["-x"], "stopped early"),
        ({"save": "locked", "total": "vanish"}, ["-x"], "stopped early"),
        ({"save": "locked", "total": "vanish"}, ["-xq"], "finished 0 of 2 tests"),
        ({"save": "locked", "total": "bug"}, ["-xq", "-p", "cacheprovider", "--lf"], "in retry 1, "),
    ],
)
def test_the_status_stands_with_its_reason(cli, flake, fates, options, why):
    plan(**fates)
    done = run(cli, PYTEST + options)
    assert done.returncode == 1
    assert last_line(done).startswith("flaketriage: status 1 stands: ")
    assert why in last_line(done)
    assert ("cause", flake) in roles(cli, as_a_step(done.stdout, 1))


def test_after_an_early_stop_every_test_runs_and_others_may_be_skipped(cli, flake):
    plan(save="locked", total="skip")
    assert (run(cli, [*PYTEST, "-x"]).returncode, visits()) == (0, sorted([*ALL_ONCE, "open", "save"]))


def test_after_words_beyond_the_tally_the_whole_command_runs_again(cli, flake):
    plan(save="locked", open="complain_at_exit")
    assert (run(cli, PYTEST).returncode, visits()) == (0, sorted(ALL_ONCE * 2))


@posix_only
def test_a_second_session_that_dies_once_is_not_rescued(cli, flake):
    plan(save="locked", open="fine vanish")
    done = run(cli, ["sh", "-c", f"{shlex.join(PYTEST)} || {{ {shlex.join(PYTEST)}; exit 1; }}"])
    assert (done.returncode, "Retry" in done.stdout) == (1, False)


def test_with_coverage_the_whole_command_runs_again(cli, flake, home):
    write(home, {"conftest.py": "def pytest_addoption(parser): parser.addoption('--cov')"})
    assert (run(cli, [*PYTEST, "--cov=shop"]).returncode, visits()) == (0, sorted(ALL_ONCE * 2))


@posix_only
@pytest.mark.parametrize(("then", "status"), [("&& echo done", 0), ("&& exit 4", 1), ("; exit 7", 7)])
def test_a_wrapper_runs_again_whole(cli, flake, then, status):
    assert run(cli, ["sh", "-c", f"{shlex.join(PYTEST)} {then}"]).returncode == status
    assert visits() == sorted(ALL_ONCE * 2)


@posix_only
def test_a_crash_after_the_tests(cli, flake):
    plan(open="crash_at_exit")
    assert run(cli, PYTEST).returncode == 139
    JOURNAL.unlink()
    (crash,) = quarantine(cli, PYTEST)
    done = run(cli, PYTEST)
    assert (done.returncode, visits()) == (0, sorted(ALL_ONCE * 2))
    assert roles(cli, done.stdout) == {("retried", crash)}


@pytest.mark.parametrize("options", [["--junit", "out/*.xml"], []], ids=["named", "unnamed"])
def test_the_first_report_is_kept(cli, flake, options):
    done = run(cli, [*PYTEST, "--junitxml=out/job.xml"], *options)
    assert done.returncode == 0
    cases = {path.name: path.read_text(encoding="utf-8").count("<testcase") for path in Path("out").iterdir()}
    assert cases == {"job.xml": 3, "job.retry-1.xml": 1}
    Path("out/job.log").write_text(as_a_step(done.stdout, 0), encoding="utf-8")
    assert [each["role"] for each in cli.json("explain", "out")["findings"]] == ["retried"]
