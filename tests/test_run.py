"""`run` around scripted commands: what passes through, and that it hides nothing."""

import os
import re
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from flaketriage.flows import rescue
from flaketriage.flows import run as flow
from flaketriage.local.output import lines_of
from flaketriage.local.retry.request import Request
from flaketriage.local.retry.results import Tally, read_results
from tests.logs import SAMPLES
from tests.quarantine import finish, last_line, quarantine_output, run

CONFIG = Path(".flaketriage.toml")
LOCKED, BUG = "OSError: database is locked", "KeyError: 'vat'"
posix_only = pytest.mark.skipif(os.name == "nt", reason="it needs POSIX signals and terminals")

# Prints the next of the prepared outputs, whose first line is its status.
PLAYER = """
import os, sys
name = min(each for each in os.listdir() if each.startswith("attempt-"))
status, _, text = open(name).read().partition("\\n")
os.remove(name)
print(text, end="")
sys.exit(int(status))
"""
PLAY = [sys.executable, "-S", "-c", PLAYER]


def python(code):
    return [sys.executable, "-c", code]


def pytest_output(*fates):
    """One test for each fate: `passed`, `skipped`, or an error."""
    failed = [(f"test_{index}", fate) for index, fate in enumerate(fates) if ":" in fate]
    lines = [f"collected {len(fates)} items", "==== FAILURES ===="]
    for test, error in failed:
        lines += [
            f"____ {test} ____",
            f"tests/test_shop.py:4: in {test}",
            "    save()",
            "shop.py:9: in save",
            "    work()",
        ]
        lines += [f"E   {error}"]
    lines += ["==== short test summary info ====", *(f"FAILED tests/test_shop.py::{test}" for test, _ in failed)]
    counts = f"{len(failed)} failed, {fates.count('passed')} passed, {fates.count('skipped')} skipped"
    return "\n".join([*lines, f"==== {counts} in 0.10s ====", ""])


def prepare(*attempts):
    for each in Path().glob("attempt-*"):
        each.unlink()
    for number, (status, output) in enumerate(attempts):
        Path(f"attempt-{number}").write_text(f"{status}\n{output}")


@pytest.fixture
def flake(cli):
    """A command that fails once with a quarantined cause, and then passes."""
    quarantine_output(cli, pytest_output(LOCKED))
    prepare((1, pytest_output(LOCKED, "passed")), (0, pytest_output("passed", "passed")))
    return PLAY


FATES = st.lists(st.sampled_from(["passed"] * 5 + [LOCKED] * 3 + [BUG, "skipped"]), min_size=3, max_size=3)
MISHAPS = st.sampled_from([None] * 8 + ["crash", "linter", "cut short", "lost status", "unread failure"])


def attempt_with(fates, mishap):
    output, status = pytest_output(*fates), int(any(":" in each for each in fates))
    return {
        None: (status, output),
        "crash": (139, output),
        "linter": (1, f"{output}shop.py:3:1: F401 'json' imported but unused\nFound 1 error.\n"),
        "cut short": (0, "collected 3 items\n"),
        "lost status": (0, pytest_output(*fates, BUG)),
        "unread failure": (1, re.sub(r"\d(?= failed)", "9", output)),
    }[mishap]


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.lists(st.tuples(FATES, MISHAPS), min_size=3, max_size=3))
def test_a_failed_command_ends_in_0_only_if_nothing_but_the_flake_failed_and_that_passed(flake, script):
    attempts = [attempt_with(*each) for each in script]
    prepare(*attempts)
    status = flow.run(Request(flake, 2), None, lambda line: None)
    played = script[: len(script) - len(list(Path().glob("attempt-*")))]
    assert status in (0, attempts[0][0])
    if status == 0 and attempts[0][0]:
        assert all(mishap is None and BUG not in fates for fates, mishap in played)
        assert LOCKED not in played[-1][0]
        assert played[-1][0].count("skipped") <= played[0][0].count("skipped")
    elif [mishap for _, mishap in script[:2]] == [None] * 2 and set(script[0][0] + script[1][0]) == {LOCKED, "passed"}:
        assert status == 0 or LOCKED in script[1][0]


def test_it_needs_no_database(cli, flake, home):
    (home / "triage.db").unlink()
    done = run(cli, flake)
    assert (done.returncode, (home / "triage.db").exists()) == (0, False)
    assert last_line(done).startswith("flaketriage: passed on retry 1, so the status is 0.")


@pytest.mark.parametrize(
    ("old", "new", "why"),
    [
        (r"expires = \d+", "expires = 2001", "ended on 2001-"),
        (r"expires = .*", "", "expires: is missing"),
        (r"\[marks", "[[", ".flaketriage.toml"),
        (r"(?s)marks\.\w+(.*fingerprint_version) = \d+", r"marks.0123456789ab\1 = 0", "Another version of flaketriage"),
        (r"(?s).*", "", "nothing is quarantined"),
    ],
)
def test_without_a_sound_quarantine_the_status_stands(cli, flake, old, new, why):
    CONFIG.write_text(re.sub(old, new, CONFIG.read_text(), count=1))
    done = run(cli, flake)
    assert (done.returncode, why in last_line(done), Path("attempt-1").exists()) == (1, True, True)


def test_a_fault_of_ours_leaves_the_status(flake, monkeypatch):
    monkeypatch.setattr(rescue, "read_attempt", lambda *arguments: 1 / 0)
    said = []
    assert flow.run(Request(flake, 2), None, said.append) == 1
    assert "ZeroDivisionError" in said[0]


def test_a_failure_that_only_the_report_shows_counts(cli, flake):
    report = '<testsuite><testcase name="test_9"><failure message="no vat"/></testcase></testsuite>'
    writing = [*flake[:-1], f"open('out.xml', 'w').write({report!r})\n{PLAYER}"]
    done = run(cli, writing, "--junit", "*.xml")
    assert (done.returncode, "is not quarantined" in last_line(done)) == (1, True)


def test_a_command_that_cannot_start_is_named(cli):
    done = run(cli, ["no-such-runner", "-x"])
    assert (done.returncode, "'no-such-runner' cannot be started" in done.stdout) == (127, True)


def test_streams_pass_through_untouched(cli):
    code = "import sys; sys.stdout.buffer.write(sys.stdin.buffer.read() * 9999); sys.stderr.write('no end')"
    process = cli.process("run", *python(code), stdin=subprocess.PIPE, text=False)
    data = b"\x1b[31m[bold]\xff\r\n::group::x\n"
    assert (process.communicate(data, timeout=60), process.returncode) == ((data * 9999, b"no end"), 0)


def test_a_passing_command_does_not_load_the_reader():
    code = "import sys; from flaketriage.cli import main\ntry: main()\nfinally: print(*sys.modules)"
    done = subprocess.run([*python(code), "run", *python("")], capture_output=True, text=True, check=True)
    assert not {"hyperscan", "rich", "requests", "sqlite_utils", "flaketriage.reading"} & set(done.stdout.split())


@posix_only
def test_a_terminal_stays_a_terminal(cli):
    outside, inside = os.openpty()
    process = cli.process("run", *python("import os; print(os.isatty(1), os.isatty(2))"), stdout=inside, stderr=inside)
    assert (process.wait(60), os.read(outside, 100)) == (0, b"True True\r\n")
    os.close(inside)
    os.close(outside)


@posix_only
def test_a_server_that_is_left_running_is_not_waited_for(cli):
    done = run(cli, ["sh", "-c", "sleep 600 & echo $!"])
    os.kill(int(done.stdout), signal.SIGKILL)
    assert done.returncode == 0


@posix_only
@pytest.mark.parametrize("number", [signal.SIGTERM, signal.SIGINT])
def test_a_signal_reaches_the_command_and_nothing_is_retried(cli, flake, number):
    waits = f"import signal; signal.pthread_sigmask(signal.SIG_BLOCK, [{number}]); open('ready', 'w')\n"
    command = [*flake[:-1], f"{waits}signal.sigwait([{number}])\n{PLAYER}"]
    process = cli.process("run", *command, stderr=subprocess.STDOUT, start_new_session=True)
    while not Path("ready").exists() and process.poll() is None:
        time.sleep(0.01)
    process.send_signal(number)
    done = finish(process)
    assert (done.returncode, last_line(done)) == (1, "flaketriage: status 1 stands: it was interrupted.")


@pytest.mark.parametrize(
    ("sample", "tally"),
    [
        ("cargo/nextest-segfault.log", (1, 2, 1)),
        ("ginkgo/failures.log", (1, 3, 2)),
        ("jest/retry-passes.log", (1, 0, 1)),
        ("maven/failures.log", (2, 2, 0)),
        ("native/ctest.log", (1, 4, 0)),
        ("node/mocha.log", (1, 4, 0)),
        ("node/test-spec.log", (1, 2, 1)),
        ("phpunit/failures.log", (2, 3, 0)),
        ("ruby/minitest.log", (1, 2, 0)),
        ("ruby/rspec.log", (1, 3, 1)),
        ("vitest/color.log", (1, 5, 0)),
    ],
)
def test_recorded_tallies(sample, tally):
    assert list(read_results(lines_of(SAMPLES / sample), []).tallies.values()) == [Tally(*tally)]
