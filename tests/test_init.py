"""`init`: what it writes, and when it refuses."""

import json
import re
import shutil
import subprocess
from importlib import metadata
from pathlib import Path

import pytest
import yaml

from tests.checkouts import write
from tests.logs import ROOT

SOURCE = "git+https://git.example.org/tools/flaketriage@v1"
WORKFLOW = Path(".github/workflows/flaketriage.yml")
FOR_PULLS = Path(".github/workflows/flaketriage-pull-requests.yml")


def test_it_is_not_overwritten_without_force(cli):
    cli("init", "--source", SOURCE)
    assert "--force" in cli.error("init", "--source", SOURCE, "--issue", 7)
    assert "--issue" not in WORKFLOW.read_text()
    cli("init", "--source", SOURCE, "--issue", 7, "--force")
    assert "post --since 30d --issue 7" in WORKFLOW.read_text()


@pytest.mark.parametrize(
    ("origin", "source", "warns"),
    [
        (
            {"url": "https://me:pw@git.example.org/f", "vcs_info": {"vcs": "git", "commit_id": "abc"}},
            "git+https://git.example.org/f@abc",
            False,
        ),
        ({"url": "file:///nowhere/f", "dir_info": {}}, "file:///nowhere/f", True),
    ],
)
def test_it_installs_from_where_this_copy_came(cli, home, monkeypatch, origin, source, warns):
    (home / "direct_url.json").write_text(json.dumps(origin))
    monkeypatch.setattr(metadata, "distribution", lambda name: metadata.PathDistribution(home))
    assert ("--source" in cli("init").stderr) == warns
    assert f"pip install {source}\n" in WORKFLOW.read_text()


def test_it_follows_the_workflows_that_run_on_pull_requests(cli, home):
    files = {
        "a.yml": "\ufeffname: C++ [fast] # of two\r\non: [push, pull_request]\r\n",
        "b.yaml": "'on':\n  pull_request_target:\n",
        "c.yml": "name: 'Lint: \"all\" ✓'\non: pull_request\n",
        "release.yml": "name: Release\non: {push: {tags: ['v*']}, pull_request_review: {}}\n",
        "torn.yml": "name: [",
    }
    write(home / WORKFLOW.parent, files)
    cli("init", "--source", SOURCE)
    assert "torn.yml cannot be read" in cli("init", "--pull-requests", "--source", SOURCE).stderr
    written = yaml.load(FOR_PULLS.read_bytes(), yaml.BaseLoader)
    assert written["on"]["workflow_run"]["workflows"] == [
        r"C\+\+ \[fast\]",
        ".github/workflows/b.yaml",
        'Lint: "all" ✓',
    ]


def test_with_nothing_to_follow_it_writes_nothing(cli):
    assert "No workflow in" in cli.error("init", "--pull-requests", "--source", SOURCE)
    assert "--issue is for the nightly" in cli.error("init", "--pull-requests", "--issue", 7)
    assert not FOR_PULLS.exists()


def test_nothing_of_a_pull_request_is_checked_out_or_pasted(cli, home):
    write(home / WORKFLOW.parent, {"ci.yml": "on: pull_request"})
    cli("init", "--pull-requests", "--source", SOURCE)
    text = FOR_PULLS.read_text(encoding="utf-8")
    assert "actions/checkout" not in text
    assert set(re.findall(r"\$\{\{ github\.event\.(\S+)", text)) == {"workflow_run.id", "workflow_run.head_sha"}


@pytest.mark.skipif(not shutil.which("actionlint"), reason="actionlint is not installed")
def test_actionlint_accepts_every_workflow(cli, home):
    write(home / WORKFLOW.parent, {"ci.yml": "name: C++\non: pull_request"})
    cli("init", "--source", SOURCE, "--issue", 7)
    cli("init", "--pull-requests", "--source", SOURCE)
    command = ["actionlint", WORKFLOW, FOR_PULLS, ROOT / ".github/workflows/tests.yml"]
    done = subprocess.run(command, capture_output=True, encoding="utf-8", check=False)
    assert (done.stdout, done.returncode) == ("", 0)
