"""Files as people save and pack them, and bad ones."""

import gzip
import io
import lzma
import tarfile

import pytest

import flaketriage
from flaketriage.inputs import source
from tests.logs import HISTORY, ZOMBIE, causes
from tests.standin import GREEN, zipped
from tests.test_store import query


def tarred(files, mode="w:gz"):
    packed = io.BytesIO()
    with tarfile.open(fileobj=packed, mode=mode) as archive:
        for name, content in files.items():
            entry = tarfile.TarInfo(name)
            entry.size = len(content)
            archive.addfile(entry, io.BytesIO(content))
    return packed.getvalue()


def nested(depth):
    content = zipped({"job.log": RAW})
    for _ in range(depth - 1):
        content = zipped({"inner.zip": content})
    return content


RAW = ZOMBIE.encode()
SET_UP = b"Current runner version: '2.330.0'\n"
SCHEDULED = b"2021-04-02T10:48:28.8052551Z ##[section]Starting: Prepare job test\nEvaluating strategy\n"
DRESSES = {
    "windows.txt": ZOMBIE.replace("\n", "\r\n").encode("utf-16"),
    "big-endian.txt": ("\ufeff" + ZOMBIE).encode("utf-16-be"),
    "returns.log": RAW.replace(b"\n", b"\r"),
    "latin1.log": b"caf\xe9\n" + RAW,
    "from-a-browser.txt": ZOMBIE.replace(" ", "\u00a0").encode(),
    "boms.log": ZOMBIE.replace("\n", "\n\ufeff").encode(),
    "job.log.gz": gzip.compress(RAW),
    "run.ZIP": zipped({"0_test.txt": RAW, "test/2_Run pytest.txt": RAW, "shot.png": b"\x89PNG"}),
    "job.log.xz": lzma.compress(RAW),
    "logs.tar": tarred({"./logs/job.log": RAW}, "w"),
    "logs.tgz": tarred({"job.log.gz": gzip.compress(RAW)}),
    "logs.tar.bz2": tarred({"job.log.1": RAW}, "w:bz2"),
    "zip-in-tar.tar.gz": tarred({"run.zip": zipped({"job.log": RAW})}),
    "tar-in-zip.zip": zipped({"logs.tgz": tarred({"job.log": RAW})}),
    "run.zip.gz": gzip.compress(zipped({"job.log": RAW})),
    "deep.zip": nested(4),
    "only-steps.zip": zipped({"test/10_Run pytest.txt": RAW, "test/1_Set up job.txt": SET_UP}),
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
        ("cut.tgz", tarred({"a.log": RAW})[:300], "cut short"),
        ("cut.tar", tarred({"a.log": RAW}, "w")[:900], "cut short"),
        ("in-a-header.tar", tarred({"a.log": b"ok", "b.log": RAW}, "w")[:1100], "cut short"),
        ("between-files.tar", tarred({"a.log": b"ok", "b.log": RAW}, "w")[:1024], "cut short"),
        ("logs.7z", b"7z\xbc\xaf\x27\x1c" + bytes(99), "7-Zip"),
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


@pytest.mark.parametrize("name", ["job.log.gz", "run.ZIP", "logs.tar", "logs.tgz", "deep.zip"])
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


def test_the_limit_is_for_all_that_an_archive_holds(cli, home, monkeypatch):
    monkeypatch.setattr(source, "MOST_INFLATED", 2 * len(RAW) + 10)
    (home / "logs.zip").write_bytes(zipped({f"{number}.log.gz": gzip.compress(RAW) for number in range(3)}))
    assert "logs.zip!2.log.gz: it inflates to more than" in cli.error("explain", "logs.zip", status=3)


def test_an_archive_that_lies_too_deep_or_is_cut_is_named(cli, home):
    (home / "all.zip").write_bytes(zipped({"a.log": RAW, "cut.zip": nested(1)[:90], "deep.zip": nested(4)}))
    said = cli.error("explain", "all.zip", status=3)
    assert "all.zip!cut.zip: the archive is cut short" in said
    assert "all.zip!deep.zip!inner.zip!inner.zip!inner.zip: it lies inside 4 other archives" in said


@pytest.mark.parametrize("command", ["explain", "ingest"])
def test_what_is_skipped_is_said(cli, home, command):
    (home / "ci" / ".cache").mkdir(parents=True)
    for number in range(30):
        (home / "ci" / f"{number}.png").write_bytes(b"")
    (home / "ci" / "logs.zip").write_bytes(zipped({"job.log": RAW, "results.json": b"{}"}))
    said = cli(command, "ci").stderr
    assert all(words in said for words in ("Skipped 32 items", ".cache", "logs.zip!results.json"))


@pytest.mark.parametrize("packed", [True, False])
def test_a_run_of_github_has_each_job_once(cli, home, packed):
    files = {
        "1_test.txt": RAW,
        "1_test (1).txt": SCHEDULED,
        "test/system.txt": b"Requested labels: ubuntu-latest\n",
        "test/2_Run pytest.txt": RAW,
        "2_leg (1).txt": RAW,
        "lint/1_Set up job.txt": SET_UP,
        "lint/2_Run pytest.txt": GREEN.encode(),
    }
    for name, content in ({"run.zip": zipped(files)} if packed else files).items():
        (home / "ci" / name).parent.mkdir(parents=True, exist_ok=True)
        (home / "ci" / name).write_bytes(content)
    assert not cli("ingest", "ci").stderr
    jobs = query(home / "triage.db", "SELECT job, outcome FROM v_jobs ORDER BY job")
    assert jobs == [("leg (1)", "failed"), ("lint", "passed"), ("test", "failed")]


@pytest.mark.parametrize("width", [0, 70, 5000, 3 * source.CHUNK])
def test_a_file_of_many_chunks_is_read_whole(tmp_path, width):
    line = b"x" * width + b"\n"
    content = line * (3 * source.CHUNK // len(line) + 1) + b"no line end"
    path = tmp_path / "job.log"
    path.write_bytes(content)
    assert b"".join(source.Source("job.log", lambda: path.open("rb")).chunks()) == content
