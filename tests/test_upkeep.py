"""`reindex` and `prune`, and the reindex that follows an upgrade by itself."""

import zlib
from dataclasses import replace

import pytest

from flaketriage import fingerprint, reading
from flaketriage.extract.log import evidence
from flaketriage.model.ids import digest
from tests.logs import HISTORY, SAMPLES, ZOMBIE, raising, step
from tests.test_store import query


def as_if_upgraded(home):
    query(home / "triage.db", "UPDATE inputs SET parser_version = 1")


def change_fingerprints(monkeypatch, rename):
    def renamed(failure, role, count=1):
        finding = fingerprint.to_finding(failure, role, count)
        return replace(finding, fingerprint=digest(rename(finding)))

    monkeypatch.setattr(reading.logs, "to_finding", renamed)


def test_old_ids_and_marks_survive_two_changes_of_fingerprint(cli, monkeypatch):
    cli("ingest", "-", stdin=ZOMBIE)
    old = cli.json("mark", "ZombieProcess", "muted")["fingerprint"]
    for salt in "ab":
        change_fingerprints(monkeypatch, lambda finding, salt=salt: finding.fingerprint + salt)
        assert cli.json("reindex")["changed"] == 1
        cause = cli.json("show", old[:6])["cause"]
        assert (cause["fingerprint"] != old, cause["status"]) == (True, "muted")
    cli("mark", old, "open")
    assert cli.causes()["ZombieProcess"]["status"] == "active"


def test_after_a_split_the_old_id_follows_the_largest_part(cli, monkeypatch):
    for run, test in enumerate(["test_rare", "test_often", "test_often"]):
        cli("ingest", "-", "--run", run, stdin=raising("KeyError: 'a'", test))
    old = cli.causes()["KeyError"]["fingerprint"]
    change_fingerprints(monkeypatch, lambda finding: finding.test)
    cli("reindex")
    assert cli.json("show", old)["cause"]["tests"] == ["tests/test_a.py::test_often"]


def test_prune_drops_old_evidence_and_no_finding(cli, home, monkeypatch):
    for run, age in enumerate(["100d", "1d"]):
        cli("ingest", "-", "--run", run, "--at", age, stdin=ZOMBIE + age)
    assert cli.json("prune")["inputs"] == 1
    assert query(home / "triage.db", "SELECT count(*) FROM blobs") == [(1,)]
    change_fingerprints(monkeypatch, lambda finding: finding.fingerprint)
    cli("reindex")
    assert cli.causes("--since", "all")["ZombieProcess"]["jobs"] == 2


@pytest.mark.parametrize(("before", "dropped"), [("9999w", 0), ("1960-01-01", 0), ("1d", 1), ("all", 1)])
def test_prune_drops_only_what_is_older(cli, before, dropped):
    cli("ingest", "-", "--at", "2d", stdin=ZOMBIE)
    assert cli.json("prune", "--before", before)["inputs"] == dropped


def test_a_capital_m_is_not_minutes(cli):
    assert "Use 90d, or 3m" in cli.error("prune", "--before", "3M")


def test_with_the_same_reader_nothing_changes(cli, home, monkeypatch):
    cli("ingest", HISTORY, SAMPLES / "pytest")
    monkeypatch.setattr(evidence, "LARGEST", 500)
    noise = "".join(f"WARNING: slow mirror {digest(str(number))}\n" for number in range(5000))
    cli("ingest", "-", stdin=step(noise, status=0) + ZOMBIE)
    done = cli.json("reindex")
    assert (done["inputs"] > 50, done["changed"], done["renamed"]) == (True, 0, {})


def test_a_new_reader_reindexes_by_itself(cli, home, monkeypatch):
    cli("ingest", "-", "--run", 1, stdin=ZOMBIE)
    old = cli.json("mark", "ZombieProcess", "muted")["fingerprint"]
    change_fingerprints(monkeypatch, lambda finding: finding.fingerprint)
    as_if_upgraded(home)
    cli("ingest", "-", "--run", 2, stdin=ZOMBIE)
    cause = cli.json("show", old)["cause"]
    assert (cause["fingerprint"] != old, cause["runs"], cause["status"]) == (True, 2, "muted")


def test_reindex_reports_what_an_upgrade_changes(cli, home, monkeypatch):
    cli("ingest", "-", stdin=raising("KeyError: 'a'"))
    old = cli.causes()["KeyError"]["fingerprint"]
    change_fingerprints(monkeypatch, lambda finding: finding.fingerprint)
    as_if_upgraded(home)
    assert cli.json("reindex") == {"schema": 1, "inputs": 1, "changed": 1, "renamed": {old: digest(old)}}


def test_a_cause_whose_evidence_was_pruned_is_known_again_under_its_new_id(cli, home, monkeypatch):
    cli("ingest", "-", "--run", 1, stdin=raising("KeyError: 'a'"))
    old = cli.json("mark", "KeyError", "muted")["fingerprint"]
    cli("prune", "--before", "all")
    change_fingerprints(monkeypatch, lambda finding: finding.fingerprint)
    as_if_upgraded(home)
    assert cli.json("show", old)["cause"]["fingerprint"] == old
    cli("ingest", "-", "--run", 2, stdin=raising("KeyError: 'b'"))
    cli("ingest", "-", "--run", 3, stdin=raising("KeyError: 'a'", "test_another"))
    cause = cli.json("show", old)["cause"]
    assert (cause["fingerprint"], cause["runs"], cause["status"]) == (digest(old), 2, "muted")


@pytest.mark.parametrize("damage", ["x'00'", "substr(content, 1, 200)", "'text'"])
def test_damaged_evidence_is_named_and_costs_no_finding(cli, home, damage):
    cli("ingest", "-", "--job", "unit", stdin=ZOMBIE)
    query(home / "triage.db", f"UPDATE blobs SET content = {damage}")
    cli("ingest", "-", stdin=raising("KeyError: 'a'"))
    done = cli("reindex", status=3)
    assert "Read 1 input again: 0 changed" in done.stdout
    assert "The stored log of unit cannot be read" in done.stderr
    assert set(cli.causes()) == {"ZombieProcess", "KeyError"}
    cli("reindex")


@pytest.mark.parametrize("pruned", [False, True])
def test_an_upgrade_leaves_no_byte_of_what_is_a_secret_by_now(cli, home, monkeypatch, pruned):
    """The older reader is today's with a blind spot: the secret is stored in disguise, and unveiled in the file."""
    secret, disguise = "ghp_" + "qwzxqwzxq" * 4, "ghq_" + "qwzxqwzxq" * 4
    log = raising(f"KeyError: rejected {disguise}")
    read = reading.read_log(lambda: [log.encode()], keep=True)
    findings = [replace(each, message=each.message.replace(disguise, secret), excerpt=secret, parts=(("message", secret),)) for each in read.findings]  # fmt: skip
    leaky = replace(read, findings=tuple(findings), evidence=zlib.compress(log.replace(disguise, secret).encode(), 0))
    with monkeypatch.context() as patch:
        patch.setattr(reading, "read_log", lambda *_, **__: leaky)
        cli("ingest", "-", stdin=log)
    if pruned:
        cli("prune", "--before", "all")
    as_if_upgraded(home)
    assert secret.encode() in (home / "triage.db").read_bytes()
    assert cli.causes()["KeyError"]["message"] == "rejected ***"
    assert not any(b"qwzxqwzxq" in path.read_bytes() for path in home.glob("triage.db*"))


def test_a_log_that_an_older_reader_took_for_green_turns_red(cli, home, monkeypatch):
    with monkeypatch.context() as patch:
        read = reading.read_log(lambda: [ZOMBIE.encode()], keep=True)
        patch.setattr(reading, "read_log", lambda *_, **__: replace(read, findings=(), shows_pass=True))
        assert cli.json("ingest", "-", stdin=ZOMBIE)["failed_jobs"] == 0
    as_if_upgraded(home)
    assert "ZombieProcess" in cli.causes()
    assert query(home / "triage.db", "SELECT conclusion FROM v_runs") == [("failure",)]
