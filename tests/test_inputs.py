"""`explain` and `ingest` on files as people save them, and on bad ones."""

import gzip
import json

import pytest

import flaketriage
from flaketriage.inputs import source
from tests.logs import HISTORY, SEGFAULT, ZOMBIE, causes, recorded
from tests.standin import GREEN, zipped

RAW = ZOMBIE.encode()
DRESSES = {
    "windows.txt": ZOMBIE.replace("\n", "\r\n").encode("utf-16"),
    "big-endian.txt": ("\ufeff" + ZOMBIE).encode("utf-16-be"),
    "returns.log": RAW.replace(b"\n", b"\r"),
    "latin1.log": b"caf\xe9\n" + RAW,
    "from-a-browser.txt": ZOMBIE.replace(" ", "\u00a0").encode(),
    "boms.log": ZOMBIE.replace("\n", "\n\ufeff").encode(),
    "job.log.gz": gzip.compress(RAW),
    "run.ZIP": zipped({"0_test.txt": RAW, "test/2_Run pytest.txt": RAW, "shot.png": b"\x89PNG"}),
    "long-line": b"." * 3_000_000 + b"\n" + RAW,
}


def fingerprints(document):
    return [each["fingerprint"] for each in document["findings"] if each["role"] == "cause"]


@pytest.mark.parametrize("name", DRESSES)
def test_the_same_log_in_any_dress(cli, home, name):
    (home / name).write_bytes(DRESSES[name])
    wanted = [causes(ZOMBIE)[0].fingerprint]
    assert (
        fingerprints(cli.json("explain", name)) == fingerprints(cli.json("explain", "-", stdin=DRESSES[name])) == wanted
    )
    assert not (home / "triage.db").exists()


@pytest.mark.parametrize(
    ("name", "content", "words"),
    [
        ("absent.log", None, "no such file"),
        ("empty.log", b"", "is empty"),
        ("shot.png", b"\x89PNG\r\n\x1a\n" + bytes(range(256)) * 9, "not text"),
        ("cut.zip", zipped({"a.log": RAW})[:90], "cut short"),
        ("cut.gz", gzip.compress(RAW)[:90], "cut short"),
        ("pictures.zip", zipped({"a.png": b""}), "holds no logs"),
    ],
)
def test_a_bad_file_is_named_and_does_not_stop_the_good_ones(cli, home, name, content, words):
    if content is not None:
        (home / name).write_bytes(content)
    (home / "good.log").write_text(ZOMBIE)
    for command in ("explain", "ingest"):
        assert f"{name}: " in (said := cli.error(command, name)) and words in said
        assert words in cli.error(command, name, "good.log", status=3)
    assert "ZombieProcess" in cli.causes()


@pytest.mark.parametrize("name", ["job.log.gz", "run.ZIP"])
def test_an_archive_that_inflates_too_far_is_refused(cli, home, monkeypatch, name):
    monkeypatch.setattr(source, "MOST_INFLATED", 100)
    (home / name).write_bytes(DRESSES[name])
    assert "inflates to more than" in cli.error("explain", name)


def test_the_python_api():
    assert sorted(flaketriage.__all__) == ["Finding", "FlaketriageError", "__version__", "explain"]
    found = flaketriage.explain(min(HISTORY.glob("zombie-*.log")))
    assert isinstance(found[0], flaketriage.Finding)
    assert found[0].error == "psutil.ZombieProcess"
    with pytest.raises(flaketriage.FlaketriageError, match="absent"):
        flaketriage.explain("absent.log")


def test_the_same_content_is_stored_once_under_any_name(cli, home):
    for name in ("a.log", "b.log"):
        (home / name).write_text(ZOMBIE)
        cli("ingest", name)
    assert cli.causes()["ZombieProcess"]["jobs"] == 1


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
