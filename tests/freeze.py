"""Freeze a database of today's format, which every later release must open whole: `python -m tests.freeze`.

Run it once the format is final, before the release that brings it. A released format's files are never made again.
"""

import gzip
import json
import sqlite3
import subprocess
import sys
import tempfile
from contextlib import closing
from pathlib import Path

from flaketriage.store.migrations import FORMAT_VERSION
from tests.logs import HISTORY, ROOT

FIXTURES = ROOT / "tests" / "fixtures"
ORCHARD = ("--repo", "example/orchard")


def counts(report):
    """The error of each cause that has one, with its jobs and runs."""
    return sorted([each["error"], each["jobs"], each["runs"]] for each in report["causes"] if each["error"])


def command(path, *arguments):
    line = [sys.executable, "-m", "flaketriage", *arguments, *ORCHARD, "--db", path, "--format", "json"]
    return json.loads(subprocess.run(line, capture_output=True, check=True, timeout=300).stdout)


def views(path):
    """The columns of each view, and how many rows it has."""
    held = {}
    with closing(sqlite3.connect(path)) as db:
        for (view,) in db.execute("SELECT name FROM sqlite_master WHERE type = 'view'").fetchall():
            rows = db.execute(f"SELECT * FROM {view}")
            held[view] = [[column[0] for column in rows.description], len(rows.fetchall())]
    return held


def main():
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "frozen.db")
        command(path, "ingest", HISTORY / "runs.jsonl")
        report = command(path, "report", "--since", "all")
        fingerprints = [each["fingerprint"] for each in report["causes"]]
        held = {"causes": counts(report), "fingerprints": fingerprints, "views": views(path)}
        (FIXTURES / f"format-{FORMAT_VERSION}.db.gz").write_bytes(gzip.compress(path.read_bytes(), mtime=0))
    (FIXTURES / f"format-{FORMAT_VERSION}.json").write_text(json.dumps(held) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
