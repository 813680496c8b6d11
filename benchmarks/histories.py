"""A large stored history, made from a seed."""

import random
import time

from benchmarks.inputs import pytest_report
from flaketriage.model.history import Listing
from flaketriage.model.runs import Repo
from flaketriage.store import database, endings, repos, write

_INSERT_RUN = """
    INSERT INTO runs (id, repo_id, key, created, workflow, workflow_name, event, branch, sha, fork, attempt, conclusion,
                      url, opened_attempt, opened_conclusion)
    VALUES (?, ?, ?, ?, ?, 'CI', ?, ?, ?, '', 1, ?, '', 1, ?)
"""
_INSERT_JOB = """
    INSERT INTO jobs (id, run_id, key, name, attempt, started, ended, conclusion, executed, url, outcome)
    VALUES (?, ?, ?, ?, 1, ?, ?, ?, 1, ?, ?)
"""


def month(path, jobs):
    """A month in runs of ten jobs. One job in ten fails, with one of `jobs / 500` causes, some far more common."""
    rng, now, runs = random.Random(1), int(time.time()), jobs // 10
    with database.opened(path, create=True) as db, database.transaction(db):
        repo = repos.put(db, Repo("github.com", "acme/large", 1, "main"))
        write.put_listing(db, repo, Listing("", 0, now))
        ids = [f"{rng.getrandbits(48):012x}" for _ in range(jobs // 500)]
        db.conn.executemany('INSERT INTO signatures VALUES (?, 1, \'{"function": "save"}\')', zip(ids))
        for run in range(runs):
            at = now - (runs - run) * 29 * 86400 // runs
            event, branch = ("push", "main") if run % 5 == 0 else ("pull_request", f"topic-{run // 3}")
            failed = [rng.random() < 0.1 for _ in range(10)]
            ending = "failure" if any(failed) else "success"
            row = [run, repo, run, at, f"w{run % 4}.yml", event, branch, f"{run:040x}", ending, ending]
            db.conn.execute(_INSERT_RUN, row)
            for leg, fails in enumerate(failed):
                _job(db.conn, run * 10 + leg, at, ids[int(len(ids) * rng.random() ** 2)] if fails else None)
        endings.refresh_all(db)
    return path


def _job(connection, number, at, cause):
    conclusion, outcome = ("failure", "failed") if cause else ("success", "passed")
    url = f"https://github.com/acme/large/actions/runs/{number // 10}/job/{number}"
    row = [number, number // 10, number, f"test (leg {number % 10})", at, at + 300, conclusion, url, outcome]
    connection.execute(_INSERT_JOB, row)
    if cause:
        connection.execute(
            "INSERT INTO inputs (id, job_id, kind, key, state, parser_version) VALUES (?, ?, 'log', '', 'read', 999)",
            [number, number],
        )
        connection.execute(
            """INSERT INTO findings (id, input_id, ordinal, fingerprint, role, phase, category, test, line, count,
                                     error, message, excerpt, title)
               VALUES (?, ?, 0, ?, 'cause', 'call', 'error', ?, 9, 1, 'KeyError', 'key', ?, 'KeyError in save')""",
            [number, number, cause, f"tests/test_a.py::test_{cause}", pytest_report(number)],
        )
