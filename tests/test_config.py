import tomllib

import pytest

from flaketriage import __version__
from tests.logs import HISTORY, ZOMBIE, raising
from tests.quarantine import as_a_step

ALL = ("--since", "all")


@pytest.fixture
def config(home):
    return home / ".flaketriage.toml"


def test_a_rule_turns_a_repeated_warning_into_a_ranked_race(cli, config):
    cli("ingest", HISTORY)
    config.write_text(
        '[[rules]]\nmatch = "more th?n one matching*task"\nname = "Submitted twice"\ncategory = "race"\npromote = true\n'
    )
    cause = cli.causes(*ALL)["Submitted twice"]
    assert (cause["verdict"], cause["category"], cause["runs"]) == ("recurring", "race", 3)
    config.unlink()
    assert "Submitted twice" not in cli.causes(*ALL)


def test_rules_group_and_ignore(cli, config):
    for run, error in enumerate(["KeyError: 'a'", "KeyError: 'b'", "OSError: no"]):
        cli("ingest", "-", "--run", run, stdin=raising(error, "test_save[x]"))
    member = cli.causes()["KeyError"]["fingerprint"]
    config.write_text(
        '[[rules]]\nmatch = "KeyError"\ngroup = "Keys"\n[[rules]]\nmatch = "OSError"\ntest = "save[x]"\nignore = true\n'
    )
    assert [(each["title"], each["runs"]) for each in cli.causes().values()] == [("Keys", 2)]
    assert cli.json("show", member)["cause"]["title"] == "Keys"


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("trunk = []", "trunk: unknown key. Did you mean 'trunks'?"),
        ('token = "x"', "token: unknown key"),
        ('trunks = "dev"', "trunks: must be a list"),
        ('trunks = ["dev", 3.12]', "trunks[2]: must be text in quotes"),
        ("trunks = [", "Invalid value"),
        ('[rules]\nmatch = "a"', "Write [[rules]]"),
        ('[[rules]]\nmatch = "a"\ncategory = "rase"', "rules[1].category: 'rase' is not allowed. Did you mean 'race'?"),
        ("[[rules]]\nignore = true", "rules[1].match"),
        ('[[rules]]\nmatch = "a"', "it does nothing"),
        ('[marks.abc]\nstatus = "fixed"', "whole fingerprint"),
        ('[marks.0123456789ab]\nstatus = "fixed"', "marks.0123456789ab.at: is missing"),
    ],
)
def test_a_mistake_is_reported_with_file_and_key(cli, config, text, words):
    config.write_text(text)
    said = cli.error("report")
    assert ".flaketriage.toml" in said
    assert words in said


@pytest.mark.parametrize("ending", ["\n", "\r\n"])
def test_mark_keeps_peoples_comments(cli, config, ending):
    cli("ingest", "-", stdin=ZOMBIE)
    config.write_bytes('# Ours.\ntrunks = ["dev"]  # the real one\n'.replace("\n", ending).encode())
    cli("mark", "ZombieProcess", "fixed", "--commit", "ABC1234", "--note", "waits first")
    config.write_bytes(
        config.read_bytes()
        + '\n# Why this rule.\n[[rules]]\nmatch = "zzz"\nignore = true\n'.replace("\n", ending).encode()
    )
    assert "commit abc1234: waits first." in " ".join(cli.causes()["ZombieProcess"]["reasons"])
    for decision, status in [("muted", "muted"), ("open", "active")]:
        cli("mark", "ZombieProcess", decision)
        assert cli.causes()["ZombieProcess"]["status"] == status
        text = config.read_bytes().decode()
        assert f'# Ours.{ending}trunks = ["dev"]  # the real one{ending}' in text
        assert f"# Why this rule.{ending}[[rules]]" in text


def test_mark_refuses_to_guess(cli, config):
    for run, key in enumerate("ab"):
        cli("ingest", "-", "--run", run, stdin=raising(f"KeyError: '{key}'"))
    assert "fits 2 causes" in cli.error("mark", "KeyError", "muted")
    assert "No stored cause" in cli.error("mark", "ffffff", "muted")
    assert "not a commit id" in cli.error("mark", "KeyError", "fixed", "--commit", "main")
    assert not config.exists()


def test_only_a_proven_flake_is_quarantined_without_force(cli, config):
    cli("ingest", HISTORY)
    assert "is judged change, not recurring" in cli.error("mark", "TypeError", "quarantined")
    assert "--for is only for a quarantine" in cli.error("mark", "ZombieProcess", "muted", "--for", "3d")
    assert "at most 365 d" in cli.error("mark", "ZombieProcess", "quarantined", "--for", "999w")
    assert not config.exists()
    cli("mark", "ZombieProcess", "quarantined")
    cli("mark", "TypeError", "quarantined", "--force", "--for", "3d")
    marks = tomllib.loads(config.read_text(encoding="utf-8"))["marks"].values()
    assert [(each["expires"] - each["at"]).days for each in marks] == [14, 3]
    assert {cli.causes(*ALL)[error]["status"] for error in ("ZombieProcess", "TypeError")} == {"quarantined"}
    cli("mark", "ZombieProcess", "fixed")
    assert config.read_text(encoding="utf-8").count("expires") == 1


def test_a_failure_with_no_reason_is_never_quarantined(cli):
    log = as_a_step("", 1)
    cli("ingest", "-", stdin=log)
    (silent,) = cli.json("explain", "-", stdin=log)["findings"]
    assert "gives no reason" in cli.error("mark", silent["fingerprint"], "quarantined", "--force")


def test_a_quarantined_group_lists_its_fingerprints(cli, config):
    for run, key in enumerate("ab"):
        cli("ingest", "-", "--run", run, stdin=raising(f"KeyError: '{key}'"))
    members = {each["fingerprint"] for each in cli.json("report")["causes"]}
    config.write_text('[[rules]]\nmatch = "KeyError"\ngroup = "Keys"\n')
    cli("mark", "Keys", "quarantined", "--force")
    (mark,) = tomllib.loads(config.read_text(encoding="utf-8"))["marks"].values()
    assert set(mark["also"]) == members


def test_a_quarantine_warns_of_a_nightly_job_that_would_refuse_it(cli, home):
    cli("ingest", HISTORY)
    cli("init", "--source", "git+https://git.example.org/f@v1", "--issue", 7)
    assert cli("mark", "ZombieProcess", "quarantined").stderr == ""
    workflow = home / ".github/workflows/flaketriage.yml"
    workflow.write_text(workflow.read_text().replace(f"flaketriage {__version__}", "`flaketriage init`"))
    assert "`flaketriage init --force --issue 7`" in cli("mark", "ZombieProcess", "quarantined").stderr
