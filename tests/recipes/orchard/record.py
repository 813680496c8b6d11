"""Records the sample history: runs the toy project for each job that has a log, and writes runs.jsonl.

The output is real, but for its paths. The calendar, commits, branches and links around it are made up.
It needs Linux, curl, pytest and psutil: python tests/recipes/orchard/record.py
"""

import hashlib
import json
import os
import shutil
import subprocess
import sys
import sysconfig
import tempfile
import threading
from datetime import UTC, datetime, timedelta
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path

PROJECT = Path(__file__).resolve().parent
SAMPLES = PROJECT.parents[2] / "sample_logs"
LEGS = ["test (3.11)", "test (3.12)", "test (3.13)"]
RUNS_A_DAY = 4
RUNS = range(-124, 120)  # October and November; even runs are on main, odd ones are pull requests
START = datetime(2026, 11, 1, 2, tzinfo=UTC)

PYTEST = "python -m pytest tests --junitxml=junit.xml"
COMMANDS = {
    "hiccup": "curl -fsS -O http://files.example.org/orchard/fixtures.tar.gz",
    "outage": "python -m pip --isolated install --no-cache-dir --disable-pip-version-check --retries 0 "
    "http://packages.example.org/crates-1.0-py3-none-any.whl",
}

# Fault, the runs that it hits, the legs that it hits in turn (None for all), and the runs in which a re-run passes.
PLAN = [
    ("segfault", [6, 17, 29, 44, 53, 66, 75, 88, 97, 104, 109], [0], [17, 53, 75, 104, 109]),
    (
        "zombie",
        [-109, -86, -63, -37, -20, -7, 12, 39, 58, 81, 99, 111],
        [1, 2, 0],
        [-109, -63, -37, -7, 12, 39, 81, 111],
    ),
    ("reset", [-95, -52, 34, 70, 102], [2, 1], [-95, 70]),
    ("loader", [47, 93], [1, 0], [47, 93]),
    ("child", [85], [2], [85]),
    ("hiccup", [78], [1], [78]),
    ("outage", [21, 23, 25], None, [21, 25]),
    ("own-bug", [61], None, []),
    ("unclear", [107], [1], []),
    ("broken-main", [114, 116, 118], None, []),
    ("double-submit", [50, 90, 112], [1], []),
]
WITHIN_AN_HOUR = {23: 21, 25: 21}


class Unavailable(BaseHTTPRequestHandler):
    """The proxy that every download goes through, so that nothing leaves this machine."""

    def do_GET(self):
        self.send_error(502 if "fixtures" in self.path else 503)

    def log_message(self, *_):
        pass


def record(fault, name, proxy):
    """Writes the log, and the XML if there is any. Returns whether the job passed."""
    command = COMMANDS.get(fault, PYTEST)
    with tempfile.TemporaryDirectory() as scratch:
        work, script = shutil.copytree(PROJECT, Path(scratch, "orchard")), Path(scratch, "step.sh")
        script.write_text(f"{command}\nexit $?\n")
        path = f"{Path(sys.executable).parent}:{os.defpath}"
        environment = {"PATH": path, "FAULT": fault, "http_proxy": proxy, "COLUMNS": "80", "HOME": scratch}
        output = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "text": True}
        done = subprocess.run(["bash", "-e", script], cwd=work, env=environment, check=False, **output)
        ending = f"##[error]Process completed with exit code {done.returncode}.\n" * bool(done.returncode)
        log = f"##[group]Run {command}\n{command}\n##[endgroup]\n{done.stdout}{ending}Post job cleanup.\n"
        (SAMPLES / f"{name}.log").write_text(as_on_a_runner(log, work))
        if (work / "junit.xml").exists():
            (SAMPLES / f"{name}.xml").write_text(as_on_a_runner((work / "junit.xml").read_text(), work))
    return not done.returncode


def as_on_a_runner(text, work):
    python = "/opt/hostedtoolcache/Python/x64/lib/python3"
    for here, there in {
        str(work): "/home/runner/work/orchard/orchard",
        str(work.parent): "/home/runner/work/_temp",
        sysconfig.get_path("purelib"): f"{python}/site-packages",
        os.path.relpath(sysconfig.get_path("purelib"), work): f"{python}/site-packages",
        sysconfig.get_path("stdlib"): python,
        f'hostname="{os.uname().nodename}"': 'hostname="runner"',
    }.items():
        text = text.replace(here, there)
    return text.replace("../" * (len(work.parts) - 1) + "opt", "/opt")


def rows_of(index, proxy):
    slot = WITHIN_AN_HOUR.get(index, index)
    at = START + timedelta(hours=slot * 24 / RUNS_A_DAY, minutes=10 * (index - slot))
    run = {
        "repo": "example/orchard",
        "run": 1000 + index,
        "branch": f"topic-{index % 1000}" if index % 2 else "main",
        "commit": hashlib.sha1(str(index).encode()).hexdigest()[:12],
    }
    jobs = {leg: {**run, "job": leg, "at": f"{at:%Y-%m-%dT%H:%MZ}", "conclusion": "success"} for leg in LEGS}
    again = []
    for fault, runs, legs, rerun in (each for each in PLAN if index in each[1]):
        name = f"{fault}-{run['run']}"
        passed = record(fault, name, proxy)
        for leg in [LEGS[legs[runs.index(index) % len(legs)]]] if legs else LEGS:
            later = f"{at + timedelta(minutes=50):%Y-%m-%dT%H:%MZ}"
            again += [{**jobs[leg], "at": later, "attempt": 2}] * (index in rerun)
            jobs[leg] |= {"conclusion": "success" if passed else "failure", "minutes": 6, "file": f"{name}.log"}
    rows = [*jobs.values(), *again]
    return [
        row | {"url": f"https://ci.example.org/orchard/{run['run']}/{number}"} for number, row in enumerate(rows, 1)
    ]


def main():
    for old in [*SAMPLES.glob("*.log"), *SAMPLES.glob("*.xml")]:
        old.unlink()
    with HTTPServer(("127.0.0.1", 0), Unavailable) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        rows = [row for index in RUNS for row in rows_of(index, f"http://127.0.0.1:{server.server_port}")]
        server.shutdown()
    (SAMPLES / "runs.jsonl").write_text("".join(json.dumps(row) + "\n" for row in rows))


if __name__ == "__main__":
    main()
