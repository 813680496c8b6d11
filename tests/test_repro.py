"""`repro` and `replay`, on small projects with real races."""

import json
import os
import shlex
import shutil
import signal
import subprocess
import sys
import time
from pathlib import Path

import psutil
import pytest

from flaketriage.local.repro import search, shrinking
from tests.checkouts import commit, git, write
from tests.logs import ROOT
from tests.quarantine import as_a_step, finish

pytestmark = pytest.mark.skipif(os.name == "nt", reason="the races and the replay's command line are for POSIX")

PYTEST = [sys.executable, "-m", "pytest"]
RACES = ROOT / "benchmarks/races"


@pytest.fixture(autouse=True)
def quick(monkeypatch, tmp_path_factory):
    """Each run costs a third of a second, so there are fewer of them."""
    monkeypatch.setenv("PYTEST_DISABLE_PLUGIN_AUTOLOAD", "1")
    monkeypatch.setenv("PYTHONPYCACHEPREFIX", str(tmp_path_factory.getbasetemp() / "bytecode"))
    monkeypatch.delenv("PYTHONHASHSEED", raising=False)
    monkeypatch.setattr(shrinking, "CONFIRMATIONS", 2)
    monkeypatch.setattr(shrinking, "SHORTER_WAITS", ())
    for name in ("FIRST_SEEDS", "MORE_SEEDS", "RUNS_UNDER_A_LOAD"):
        monkeypatch.setattr(search, name, 1)


def race(name):
    shutil.copytree(RACES / name, ".", dirs_exist_ok=True)


def project(test, failing_with, command=PYTEST):
    """Write a one-file project, and CI's log from a run with a variable that forces the failure."""
    write(Path(), {"test_it.py": test})
    environment = os.environ | failing_with | {"PYTHONDONTWRITEBYTECODE": "1"}
    done = subprocess.run(command, env=environment, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, encoding="utf-8")
    Path("ci.log").write_text(as_a_step(done.stdout, done.returncode), encoding="utf-8")


def repro(cli, status, given="ci.log", command=PYTEST):
    return json.loads(cli("repro", given, "--format", "json", "--", *command, status=status).stdout)


def replay(found):
    return subprocess.run(shlex.split(found["replay"]), capture_output=True, encoding="utf-8", timeout=120)


def test_from_a_stored_cause_to_a_late_thread_and_its_fix(cli, home, monkeypatch):
    race("outbox")
    commit(home, "Start", {".gitignore": "triage.db*"})
    git(home, "add", ".")
    cli("ingest", "ci.log", "--commit", "abc1234")
    monkeypatch.setenv("VIRTUAL_ENV", sys.prefix)
    files = set(home.rglob("*"))
    result = cli("repro", "IndexError", "--format", "json", status=1)
    found = json.loads(result.stdout)
    assert "CI failed at abc1234" in result.stderr
    assert (found["condition"]["kind"], found["failed"], found["of"]) == ("delay", 2, 2)
    assert found["condition"]["detail"].startswith("when a worker thread reaches outbox/mailer.py:")
    assert set(home.rglob("*")) == files
    assert "IndexError: list index out of range" in replay(found).stdout
    git(home, "apply", "fix.patch")
    assert replay(found).returncode == 0


def test_the_test_that_spoils_it_is_found_from_cis_order(cli):
    race("tariff")
    detail = "after tests/test_export.py::test_export_for_german_accountants"
    assert repro(cli, 1)["condition"] == {"kind": "order", "detail": detail}


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("thumbs", "a child process reaches"),
        ("ringlog", "clean-up at exit reaches"),
        ("apiclient", "apiclient/session.py"),
    ],
)
def test_other_actors_can_be_late(cli, name, words):
    race(name)
    found = repro(cli, 1)
    assert found["condition"]["kind"] in ("delay", "plain")  # a busy machine can show a race by itself
    assert words in found["condition"]["detail"] or found["condition"]["kind"] == "plain"
    assert ("share one fingerprint" in " ".join(found["notes"])) == (name == "ringlog")


def test_a_test_that_relies_on_an_earlier_one(cli):
    project("cart = []\ndef test_add(): cart.append(1)\ndef test_it(): cart.pop()", {}, [*PYTEST, "-k", "not add"])
    condition = repro(cli, 1)["condition"]
    assert (condition["kind"], condition["detail"].startswith("when it runs alone")) == ("order", True)


def test_the_logs_seed_is_tried_and_replayed(cli):
    project("import os\ndef test_it(): assert os.environ.get('CART_SEED') != '41'", {"CART_SEED": "41"})
    Path("ci.log").write_text(Path("ci.log").read_text().replace("##[endgroup]", "env:\n  CART_SEED: 41\n##[endgroup]"))
    found = repro(cli, 1)
    assert found["condition"] == {"kind": "seed", "detail": "with the seed of CART_SEED 41"}
    assert replay(found).returncode == 1


@pytest.mark.parametrize(("prelude", "status"), [("", 1), ("random.seed(1)", 0)], ids=["unseeded", "fixed by a seed"])
def test_random_is_seeded_for_each_test_unless_the_project_does_it(cli, prelude, status):
    test = f"import random\n{prelude}\ndef test_it(): assert random.random() != {0.6229016948897019}"
    write(Path(), {"test_it.py": test})
    done = finish(cli.process("replay", "--seed", "random=5", "--", *PYTEST))
    assert done.returncode == status


def test_a_delay_that_only_passes_a_time_limit_says_so(cli):
    test = """
import os, time
def test_it():
    began = time.monotonic() - float(os.environ.get("SLOW", 0))
    elapsed = time.monotonic() - began
    assert elapsed < 0.2
"""
    project(test, {"SLOW": "1"})
    assert "The test has a time limit" in " ".join(repro(cli, 1)["notes"])


FLAG = "import os\ndef test_it():\n    if os.environ.get('BUG'): raise KeyError('vat')\n"


def test_where_it_cannot_happen_it_is_only_not_reproduced(cli):
    project(FLAG, {"BUG": "1"})
    said = " ".join(cli("repro", "ci.log", "--", *PYTEST).stdout.split())
    assert said.startswith("Not reproduced in ")
    assert all(words in said for words in ("plain repeats", "delays", "load", "no proof that it is gone"))


def test_another_failure_ends_it_early_and_claims_nothing(cli):
    project(FLAG, {"BUG": "1"})
    write(Path(), {"test_it.py": "def test_it(): raise KeyError('price')"})
    found = repro(cli, 0)
    assert (found["reproduced"], found["runs"], found["replay"]) == (False, search.PLAIN_RUNS, None)
    assert [each["message"] for each in found["other_failures"]] == ["'price'"]


@pytest.mark.parametrize(
    ("test", "command", "words"),
    [
        ("def test_other(): pass", PYTEST, "finds no test test_it.py::test_it"),
        ("import absent\ndef test_it(): pass", PYTEST, "No module named 'absent'"),
        ("import pytest\ndef test_it(): pytest.skip()", PYTEST, "is skipped here"),
        (FLAG, [*PYTEST, "--absent"], "unrecognized arguments"),
        (FLAG, ["absent-runner"], "'absent-runner' cannot be started"),
    ],
)
def test_what_cannot_run_here_is_said_at_once(cli, test, command, words):
    project(FLAG, {"BUG": "1"})
    write(Path(), {"test_it.py": test})
    assert words in cli.error("repro", "ci.log", "--", *command)


def test_a_command_from_the_log_is_quoted_and_never_run(cli):
    log = as_a_step("error: the ledger does not balance\n", 1).replace("make test", "touch planted")
    assert "CI ran: touch planted" in cli("repro", "-", stdin=log, status=2).stderr
    assert not Path("planted").exists()


def test_another_language_gets_repeats(cli):
    script = "n=$(cat count 2>/dev/null || echo 0); echo $((n + 1)) > count; [ $((n % 2)) = 0 ] && exit"
    command = ["sh", "-c", f"{script}; echo 'error: the ledger does not balance'; exit 1"]
    Path("ci.log").write_text(as_a_step("error: the ledger does not balance\n", 1))
    found = repro(cli, 1, command=command)
    assert (found["condition"]["kind"], replay(found).returncode) == ("plain", 1)
    assert 0 < found["failed"] < found["of"]


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
def test_an_interrupt_reports_and_leaves_no_process(cli, number):
    project(FLAG, {"BUG": "1"})
    daemon = "subprocess.Popen(['sleep', '600'], start_new_session=True)"
    waits = f"import os, subprocess, time\ndef test_it():\n    pids = {daemon}.pid, os.getpid()\n"
    write(Path(), {"test_it.py": f"{waits}    print(*pids, file=open('pids', 'w'), flush=True)\n    time.sleep(600)"})
    process = cli.process("repro", "ci.log", "--", *PYTEST)
    while process.poll() is None and not (Path("pids").exists() and Path("pids").read_text()):
        time.sleep(0.02)
    started = [psutil.Process(int(pid)) for pid in Path("pids").read_text().split()]
    process.send_signal(number)
    done = finish(process)
    assert (done.returncode, "The search was interrupted." in done.stdout) == (130, True)
    assert all(each.status() == psutil.STATUS_ZOMBIE for each in psutil.wait_procs(started, timeout=3)[1])


def test_a_replay_says_when_its_line_was_not_reached(cli):
    write(Path(), {"test_it.py": FLAG})
    assert (
        "Nothing was delayed at test_it.py:99" in cli("replay", "--delay=test_it.py:99:main:1ms", "--", *PYTEST).stderr
    )
    tests = ["--test=test_it.py::test_gone", "--test=test_it.py::test_it"]
    assert "There is no test test_it.py::test_gone" in cli("replay", *tests, "--", *PYTEST).stderr
    assert "is not like" in cli.error("replay", "--delay=test_it.py:3", "--", *PYTEST)
