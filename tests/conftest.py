import json
import os
import socket
import subprocess
import sys

import pytest
from click.testing import CliRunner
from hypothesis import settings

from flaketriage.cli import program
from flaketriage.github import limits, transport
from tests.standin import TOKEN, Hub

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=60)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """Each test has its own folder and database, and an API address at which nothing answers."""
    for name in [
        name for name in os.environ if name.upper().startswith(("GH_", "GITHUB_", "XDG_")) or "PROXY" in name.upper()
    ]:
        monkeypatch.delenv(name)
    with socket.socket() as unanswered:
        unanswered.bind(("127.0.0.1", 0))
        monkeypatch.setenv("GITHUB_API_URL", f"http://127.0.0.1:{unanswered.getsockname()[1]}")
        monkeypatch.setenv("HOME", str(tmp_path))
        monkeypatch.setenv("FLAKETRIAGE_DB", str(tmp_path / "triage.db"))
        monkeypatch.setenv("COLUMNS", "100")
        monkeypatch.setattr(transport, "BACKOFF", (0.01,) * len(transport.BACKOFF))
        monkeypatch.setattr(limits, "WRITE_INTERVAL", 0)
        monkeypatch.chdir(tmp_path)
        yield tmp_path


@pytest.fixture
def hub(monkeypatch):
    server = Hub()
    monkeypatch.setenv("GITHUB_API_URL", server.url)
    monkeypatch.setenv("GH_TOKEN", TOKEN)
    yield server
    server.close()


class Cli:
    def __call__(self, *arguments, status=0, stdin=None):
        result = CliRunner().invoke(program, [str(each) for each in arguments], input=stdin, catch_exceptions=False)
        allowed = status if isinstance(status, tuple) else (status,)
        assert result.exit_code in allowed, result.output
        return result

    def json(self, *arguments, **how):
        return json.loads(self(*arguments, "--format", "json", **how).stdout)

    def error(self, *arguments, status=2):
        return self(*arguments, status=status).stderr

    def causes(self, *arguments):
        """By error, or by title where there is none."""
        listed = self.json("report", *arguments)["causes"]
        return {
            (each["error"] or each["title"]).rpartition(".")[2]: each for each in listed if each["verdict"] != "noise"
        }

    def process(self, *arguments, **how):
        command = [sys.executable, "-m", "flaketriage", *map(str, arguments)]
        return subprocess.Popen(command, **{"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True, **how})


@pytest.fixture
def cli():
    return Cli()


def pytest_make_parametrize_id(val, argname):
    """Archives hold the time, so their bytes would give each worker other test ids."""
    if isinstance(val, bytes):
        return argname
    return None
