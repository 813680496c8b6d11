import pytest

from tests.logs import HISTORY, ZOMBIE, raising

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
    assert "by abc1234: waits first." in " ".join(cli.causes()["ZombieProcess"]["reasons"])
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
