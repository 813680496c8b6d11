"""`ingest` counts every job, and counts it once."""

import json
import random

import pytest

from tests.logs import SEGFAULT, ZOMBIE, raising, recorded, step
from tests.standin import GREEN
from tests.test_store import query

ZOMBIE_XML = recorded("zombie", ".xml")
BARE = raising("KeyError: 'a'")
TIMED = "".join(f"2026-01-01T00:00:00.1234567Z {line}\n" for line in BARE.splitlines())
CUT = step("collected 9 items\ntests/test_a.py ..", "pytest", status=0)


def write(home, files):
    for name, content in files.items():
        (home / name).parent.mkdir(parents=True, exist_ok=True)
        (home / name).write_text(content, encoding="utf-8")


def lines(*rows):
    return "".join(json.dumps({"run": 1, "job": "unit", "at": "2026-01-01"} | row) + "\n" for row in rows)


def stored(home):
    """The conclusions of the runs, and the outcomes of the jobs."""
    runs = query(home / "triage.db", "SELECT conclusion FROM v_runs ORDER BY 1")
    jobs = query(home / "triage.db", "SELECT outcome FROM v_jobs ORDER BY 1")
    return " ".join(each for (each,) in runs), " ".join(each for (each,) in jobs)


FILES = {
    "a/test.log": ZOMBIE, "a/test.xml": ZOMBIE_XML, "b/test.log": ZOMBIE, "c/test.log": SEGFAULT, "copy.log": ZOMBIE,
    "green.log": GREEN, "junit.xml": ZOMBIE_XML, "passing.xml": recorded("segfault", ".xml"), "cut.log": CUT,
    "nothing.xml": "<testsuites/>", "x/bare.log": BARE, "y/bare.log": BARE, "p/timed.txt": TIMED, "q/timed.txt": TIMED,
}  # fmt: skip
ONE, TWO_JOBS, TWO_RUNS = ("failure", "failed"), ("failure", "failed failed"), ("failure failure", "failed failed")


@pytest.mark.parametrize(
    ("calls", "wanted"),
    [
        ("a; a; ./a/test.log a", ONE),
        ("a/test.log; copy.log", ONE),
        ("a b; a b", TWO_JOBS),
        ("copy.log --commit 1; copy.log --commit 2; copy.log --commit 1", TWO_RUNS),
        ("copy.log --branch x; copy.log --branch y", TWO_RUNS),
        ("copy.log --at 2026-01-01; copy.log --at 2026-01-02; copy.log --at 2026-01-01", TWO_RUNS),
        ("copy.log --at 2d; copy.log --at 2d", ONE),
        ("copy.log --job linux; copy.log --job macos; copy.log --job linux", TWO_JOBS),
        ("copy.log --run 7 --workflow x; copy.log --run 7 --workflow y; copy.log --run 7 --workflow y", TWO_RUNS),
        ("copy.log --run 7; copy.log --run 70", TWO_RUNS),
        ("x/bare.log --run 7; y/bare.log --run 7; x y --run 7; y/../x/bare.log --run 7", TWO_JOBS),
        ("p/timed.txt --run 7; q/timed.txt --run 7", ONE),
        ("a/test.log --run 7; copy.log --run 7", TWO_JOBS),
        ("a/test.log --run 7; c/test.log --run 7; a c --run 7", TWO_JOBS),
        ("a/test.xml --run 7; a/test.log --run 7", ONE),
        ("copy.log --run 7; junit.xml --run 7", ONE),
        ("junit.xml --run 7; copy.log --run 7", ONE),
        ("copy.log --run 7; green.log --run 7", ("failure", "failed passed")),
        ("green.log --run 7 --job x --attempt 2; copy.log --run 7 --job x", ("success", "failed passed")),
        ("a c --run 7; green.log --run 7 --job a/test --attempt 2", ("failure", "failed failed passed")),
        ("passing.xml", ("success", "passed")),
        ("passing.xml --run 7 --job x; c --run 7 --job x", ONE),
        ("nothing.xml", ("unknown", "neutral")),
        ("cut.log green.log", ("unknown", "neutral passed")),
        ("passing.xml --run 7 --job x; cut.log --run 7 --job x", ("unknown", "neutral")),
    ],
)
def test_runs_and_jobs_are_told_apart(cli, home, calls, wanted):
    write(home, FILES)
    for call in calls.split(";"):
        cli("ingest", *call.split())
    assert stored(home) == wanted


@pytest.mark.parametrize(
    ("rows", "wanted"),
    [
        ([{"file": "copy.log", "workflow": "x"}, {"conclusion": "success", "workflow": "y"}], ("failure success", "failed passed")),
        ([{"file": "copy.log", "job": name} for name in "xy"], TWO_JOBS),
        ([{"file": "copy.log"}, {"file": "copy.log"}, {"file": "junit.xml"}], ONE),
        ([{"conclusion": "failure"}, {"file": "copy.log"}], ONE),
        ([{"conclusion": "success"}, {"conclusion": "failure"}], ("failure", "passed unexplained")),
        ([{"file": "green.log", "conclusion": "failure"}], ("failure", "unexplained")),
        ([{"file": "cut.log", "conclusion": "success"}], ("success", "passed")),
        ([{"file": "copy.log", "conclusion": "cancelled"}], ("cancelled", "neutral")),
    ],
)  # fmt: skip
def test_each_line_of_a_manifest_is_a_job(cli, home, rows, wanted):
    write(home, FILES | {"runs.jsonl": lines(*rows)})
    for _ in range(2):
        cli("ingest", "runs.jsonl")
        assert stored(home) == wanted


@pytest.mark.parametrize("path", ["a", "a/runs.jsonl"])
def test_xml_beside_a_listed_log_is_found(cli, home, path):
    write(home, FILES | {"a/runs.jsonl": lines({"file": "test.log"})})
    done = cli("ingest", path)
    assert ("1 job (1 failed), 2 files" in done.stdout, done.stderr) == (True, "")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_each_job_that_gh_prints_of_a_run_is_a_job(cli, home, encoding):
    logs = {"test (3.12)": raising("KeyError: 'a'"), "ci / lint": GREEN, "test (3.13)": raising("KeyError: 'a'")}
    printed = "".join(
        f"{job}\tRun\t2026-01-01T00:00:00.1234567Z {line}\n" for job in logs for line in logs[job].splitlines()
    )
    for _ in range(2):
        cli("ingest", "-", stdin=printed.encode(encoding))
        jobs = query(home / "triage.db", "SELECT job, outcome FROM v_jobs ORDER BY job")
        assert jobs == [("ci _ lint", "passed"), ("test (3.12)", "failed"), ("test (3.13)", "failed")]


@pytest.mark.parametrize(
    ("mended", "wanted"),
    [(BARE, ("failure", "failed passed")), (GREEN, ("success", "passed passed"))],
    ids=["red", "green"],
)
def test_an_unreadable_log_keeps_its_run_from_being_green(cli, home, mended, wanted):
    write(home, {"ci/green.log": GREEN, "ci/test.log": ""})
    assert "test.log: it is empty" in cli.error("ingest", "ci", "--run", 1, status=3)
    assert stored(home) == ("unknown", "neutral passed")
    write(home, {"ci/test.log": mended})
    cli("ingest", "ci", "--run", 1)
    assert stored(home) == wanted
    assert cli.json("report")["coverage"]["logs_missing"] == 0


def test_a_log_that_shows_no_ending_is_said_to_be_neither(cli):
    assert "whether 1 job (unit) passed or failed" in cli("ingest", "-", "--job", "unit", stdin=CUT).stderr
    assert "neither a failure nor" in cli("explain", "-", "--format", "json", stdin=CUT).stderr
    assert "neither" in cli("report").stdout


def history(rng):
    """Jobs as rows of a manifest. Numbers, names and logs all recur."""
    logs = {"red.log": raising("KeyError: 'a'"), "other.log": raising("IndexError: b"), "green.log": GREEN}
    rows = []
    for hour, workflow in enumerate(("nightly", "pulls")):
        for run in range(1, 6):
            facts = {"workflow": workflow, "run": run, "branch": "main", "commit": f"{run:07}", "at": f"2026-01-0{run}T0{hour}:00"}  # fmt: skip
            for job in rng.sample(["linux", "macos"], rng.randint(1, 2)):
                rows.append(facts | {"job": job, "file": "green.log" if run == 1 else rng.choice(list(logs))})
    return logs, rows


@pytest.mark.parametrize("seed", range(4))
def test_every_job_is_counted_once_whether_it_comes_alone_twice_or_in_a_batch(cli, home, seed):
    rng = random.Random(seed)
    logs, rows = history(rng)
    write(home, logs | {"runs.jsonl": lines(*rows)})
    cli("ingest", "runs.jsonl", "--db", "batch.db")
    again = rows + rng.sample(rows, 4)
    for row in rng.sample(again, len(again)):
        cli("ingest", row["file"], *(f"--{key}={value}" for key, value in row.items() if key != "file"))

    def told(db):
        report = cli.json("report", "--since", "all", "--db", db)
        keys = ("fingerprint", "verdict", "status", "jobs", "runs", "opportunities")
        return report["coverage"]["runs"], sorted([each[key] for key in keys] for each in report["causes"])

    assert told("triage.db") == told("batch.db")
    wanted = sorted((row["workflow"], row["job"], "passed" if row["file"] == "green.log" else "failed") for row in rows)
    for db in ("triage.db", "batch.db"):
        assert sorted(query(home / db, "SELECT workflow, job, outcome FROM v_jobs")) == wanted


def test_flags_say_where_a_file_came_from(cli, home):
    for attempt, log in [(1, ZOMBIE), (2, GREEN)]:
        cli(
            "ingest",
            "-",
            "-R",
            "a/b",
            "--run",
            7,
            "--attempt",
            attempt,
            "--job",
            "unit",
            "--branch",
            "x",
            "--at",
            "2d",
            stdin=log,
        )
    zombie = cli.causes("-R", "A/B")["ZombieProcess"]
    assert (zombie["verdict"], zombie["retry_passes"], zombie["opportunities"]) == ("one-off", 1, 1)


def test_green_xml_does_not_make_a_job_green(cli, home):
    (home / "job.log").write_text(SEGFAULT)
    (home / "junit.xml").write_text(recorded("segfault", ".xml"))
    assert cli.json("ingest", ".")["failed_jobs"] == 1


def test_xml_that_comes_later_joins_its_job(cli):
    for text in (ZOMBIE, recorded("zombie", ".xml")):
        cli("ingest", "-", "--run", 1, "--job", "unit", stdin=text)
    assert cli.causes()["ZombieProcess"]["jobs"] == 1


ROW = {"run": 1, "job": "unit", "at": "2026-01-01", "conclusion": "success"}


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("{oops", "one JSON object"),
        ("[]", "not a JSON object"),
        (json.dumps(ROW | {"brnach": "x"}), "Did you mean 'branch'?"),
        (json.dumps(ROW | {"at": "01/02/2026"}), "ISO time"),
        (json.dumps(ROW | {"run": float("nan")}), "whole number"),
        (json.dumps(ROW | {"attempt": 0}), "positive number"),
        (json.dumps(ROW | {"conclusion": "sucess"}), "Did you mean 'success'?"),
        (json.dumps({"job": "unit"}), "lacks 'run' and 'at'"),
    ],
)
def test_a_mistake_in_the_manifest_stores_nothing(cli, home, line, words):
    (home / "runs.jsonl").write_text(f"{json.dumps(ROW)}\n{line}\n")
    said = cli.error("ingest", ".")
    assert "runs.jsonl, line 2" in said
    assert words in said
    assert not (home / "triage.db").exists()
