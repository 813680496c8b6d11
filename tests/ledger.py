"""Histories for `ingest`: a folder of logs with its runs.jsonl."""

import hashlib
import json
import time
from pathlib import Path

from flaketriage.times import HOUR, iso


def sha(run):
    return hashlib.sha1(str(run).encode()).hexdigest()


def ingest(cli, runs, hours=6, folder="history", **facts):
    """Store one run on main for each item, the last an hour ago.

    An item is None for a pass, a log for a failure, or a tuple of such for its attempts. A fact is a value of
    runs.jsonl, or a function that gives one for a run's number.
    """
    folder = Path(folder)
    folder.mkdir()
    rows = []
    for run, attempts in enumerate(runs):
        start = int(time.time()) - HOUR - (len(runs) - 1 - run) * hours * HOUR
        for attempt, log in enumerate(attempts if isinstance(attempts, tuple) else [attempts], 1):
            row = {"run": run, "attempt": attempt, "job": "test", "branch": "main", "commit": sha(run), "minutes": 5}
            row |= {
                "at": iso(start + 600 * attempt),
                "url": f"https://ci.example.org/{run}/{attempt}",
                "conclusion": "success",
            }
            if log:
                row |= {"conclusion": "failure", "file": f"{run}-{attempt}.log"}
                (folder / row["file"]).write_text(log, encoding="utf-8")
            rows.append(row | {name: fact(run) if callable(fact) else fact for name, fact in facts.items()})
    (folder / "runs.jsonl").write_text("".join(json.dumps(row) + "\n" for row in rows), encoding="utf-8")
    cli("ingest", folder, "--repo", "acme/shop")


def words(number):
    """A name for a number, which no mask will take for one."""
    return "".join(chr(ord("g") + int(digit)) for digit in str(number))
