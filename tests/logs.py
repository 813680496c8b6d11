"""Logs for tests: recorded ones, and the least that Actions puts around some output."""

from datetime import UTC, datetime
from pathlib import Path

from flaketriage import reading

ROOT = Path(__file__).resolve().parents[1]
SAMPLES = ROOT / "tests" / "samples"
HISTORY = ROOT / "sample_logs"


def sample(name):
    return (SAMPLES / name).read_text(encoding="utf-8")


def recorded(fault, suffix=".log"):
    return min(HISTORY.glob(f"{fault}-*{suffix}")).read_text()


ZOMBIE, SEGFAULT, OWN_BUG, HICCUP = map(recorded, ("zombie", "segfault", "own-bug", "hiccup"))


def step(output, command="make check", status=1):
    title = command.partition("\n")[0]
    text = f"##[group]Run {title}\n{command}\nshell: /usr/bin/bash -e {{0}}\n##[endgroup]\n{output.strip(chr(10))}\n"
    if status:
        return f"{text}##[error]Process completed with exit code {status}.\n"
    return text


def output_of(failed_step):
    return failed_step.partition("##[endgroup]\n")[2].partition("##[error]Process")[0]


def read(text, conclusion="", steps=()):
    if isinstance(text, str):
        text = text.encode()
    return reading.read_log(lambda: [text], conclusion, steps=steps)


def findings(text, conclusion=""):
    return list(read(text, conclusion).findings)


def causes(text, conclusion=""):
    return [each for each in findings(text, conclusion) if each.role == "cause"]


def fingerprints(text):
    return [each.fingerprint for each in causes(text)]


def from_xml(text):
    return list(reading.read_junit([[text if isinstance(text, bytes) else text.encode()]]).findings)


def raising(message, test="test_save", function="save"):
    """A job in which one pytest test fails in a function of the project."""
    return step(
        f"==== FAILURES ====\n____ {test} ____\ntests/test_a.py:4: in {test}\n    {function}()\n"
        f"shop/db.py:9: in {function}\n    commit()\nE   {message}\n==== 1 failed in 0.10s ====",
        "pytest",
    )


def stamped(text, start=0):
    """As Actions stores it, at one line a second from `start`."""
    lines = text.removesuffix("\n").split("\n")
    times = (datetime.fromtimestamp(start + index, UTC) for index in range(len(lines)))
    return "".join(f"{at:%Y-%m-%dT%H:%M:%S}.1234567Z {line}\n" for at, line in zip(times, lines, strict=True))
