"""Large inputs, made from a seed."""

import random
import time

from flaketriage.history import Listing
from flaketriage.model import Repo
from flaketriage.store import database, repos, write
from tests.logs import ZOMBIE

ROUTINE = (
    ["tests/unit/test_part{0}.py::test_case_{1}[{0}] PASSED [ 41%]"] * 800
    + ["INFO worker-{0} finished batch {1} in 0.{0}s"] * 199
    + ["ERROR request {1} timed out, trying the next server"]
)


def stamped(lines):
    return "".join(f"2026-03-04T05:06:07.{number % 10**7:07}Z {line}\n" for number, line in enumerate(lines)).encode()


def routine_log(path, megabytes):
    """Passing tests and chatter, with one real failure in the middle."""
    rng = random.Random(1)
    block = stamped(rng.choice(ROUTINE).format(rng.randrange(400), rng.randrange(10**5)) for _ in range(12_000))
    half = [block] * round(megabytes * 1e6 / len(block) / 2)
    with path.open("wb") as file:
        file.writelines([*half, stamped(ZOMBIE.splitlines()), *half])
    return path


def _report(number):
    return (
        f"tests/test_{number // 50}.py:4: in test_{number}\n    save(order)\n"
        f"shop/store.py:9: in save_{number % 97}\n    raise KeyError(key)\nE   KeyError: 'field_{number}'"
    )


def failing_log(path, failures):
    reports = [f"{f' test_{number} ':_^80}\n{_report(number)}" for number in range(failures)]
    summary = [f"FAILED tests/test_{number // 50}.py::test_{number} - KeyError" for number in range(failures)]
    text = "\n".join(["==== FAILURES ====", *reports, "==== short test summary info ====", *summary])
    path.write_bytes(stamped([*text.split("\n"), "##[error]Process completed with exit code 1."]))
    return path


def junit_file(path, megabytes):
    """One case in a hundred fails."""
    output = "<system-out>" + "a line that the test printed\n" * 6 + "</system-out>"
    with path.open("w") as file:
        file.write('<testsuites><testsuite name="pytest">')
        size = number = 0
        while size < megabytes * 1e6:
            inside = output if number % 100 else f'<failure message="KeyError">{_report(number)}</failure>'
            size += file.write(
                f'<testcase classname="tests.test_{number // 50}" name="test_{number}">{inside}</testcase>'
            )
            number += 1
        file.write("</testsuite></testsuites>")
    return path


def history(path, jobs):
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
            db.conn.execute("INSERT INTO runs VALUES (?, ?, ?, ?, ?, 'CI', ?, ?, ?, '', NULL, 1, ?, '', 1, ?)", row)
            for leg, fails in enumerate(failed):
                _job(db.conn, run * 10 + leg, at, ids[int(len(ids) * rng.random() ** 2)] if fails else None)
    return path


def _job(connection, number, at, cause):
    endings = ("failure", "failed") if cause else ("success", "passed")
    url = f"https://github.com/acme/large/actions/runs/{number // 10}/job/{number}"
    row = [number, number // 10, number, f"test (leg {number % 10})", at, at + 300, endings[0], url, endings[1]]
    connection.execute("INSERT INTO jobs VALUES (?, ?, ?, ?, 1, ?, ?, ?, 1, ?, ?)", row)
    if cause:
        connection.execute("INSERT INTO inputs VALUES (?, ?, 'log', '', 'read', 1, NULL)", [number, number])
        connection.execute(
            "INSERT INTO findings VALUES (?, ?, 0, ?, 0, 'cause', 'call', 'error', ?, 9, 1, 'KeyError', 'key', ?)",
            [number, number, cause, f"tests/test_a.py::test_{cause}", _report(number)],
        )
