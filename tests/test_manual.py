"""The manual says what the program does, and the code keeps its shape."""

import os
import re
import subprocess
import sys

import pytest

from tests import reference
from tests.logs import HISTORY, ROOT

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def page(name):
    return (ROOT / name).read_text(encoding="utf-8")


def test_the_command_reference_is_current():
    assert page("docs/commands.md") == reference.text(), "run: make docs"


def test_the_readme_shows_real_output(cli, monkeypatch):
    monkeypatch.setenv("COLUMNS", "80")
    cli("ingest", HISTORY)
    printed = cli("report", "--since", "30d", "--until", "2026-11-30").stdout
    assert re.search(r"(?s)```text\n(.*?)```", page("README.md"))[1].removesuffix("…\n") in printed


def test_every_json_key_is_documented(cli):
    def keys(value):
        if isinstance(value, dict):
            inner = (each for name, each in value.items() if name != "fingerprint_parts")
            return set(value).union(*map(keys, inner))
        return set().union(*map(keys, value)) if isinstance(value, list) else set()

    commands = [
        ["ingest", HISTORY],
        ["explain", HISTORY],
        ["report", "--since", "all"],
        ["show", "SIGSEGV"],
        ["prune"],
        ["reindex"],
    ]
    commands += [["mark", "SIGSEGV", "muted"], ["init", "--source", "git+https://git.example.org/f"]]
    documented = set(re.findall(r"`(\w+)`", page("docs/json.md")))
    assert keys([cli.json(*command) for command in commands]) <= documented


def test_the_documented_config_is_accepted(cli, home):
    (home / ".flaketriage.toml").write_text(re.search(r"(?s)```toml\n(.*?)```", page("docs/configuration.md"))[1])
    cli("ingest", HISTORY)
    assert cli.causes("--since", "all")["Job submitted twice"]["category"] == "race"


@pytest.mark.parametrize("path", PAGES, ids=lambda path: path.name)
def test_links_lead_somewhere(path):
    targets = re.findall(r"\]\((?!https?:)([^)#]+)", path.read_text(encoding="utf-8"))
    assert [each for each in targets if not (path.parent / each).exists()] == []


def test_shell_completion():
    asking = {
        "_FLAKETRIAGE_COMPLETE": "bash_complete",
        "COMP_WORDS": "flaketriage report --verdict rec",
        "COMP_CWORD": "3",
    }
    done = subprocess.run(
        [sys.executable, "-m", "flaketriage"], env=os.environ | asking, capture_output=True, text=True
    )
    assert done.stdout == "plain,recurring\n"


def test_help_imports_nothing_heavy():
    code = "import sys, flaketriage.cli as cli; cli.program(['--help'], standalone_mode=False); print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout.split()
    assert not {"rich", "requests", "sqlite_utils", "hyperscan", "junitparser", "tomlkit"} & set(loaded)
    assert "flaketriage.cli.upkeep" in loaded
