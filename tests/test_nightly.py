"""`init`, and the workflow that it writes."""

import json
import os
import shutil
import subprocess
import sys
from importlib import metadata
from pathlib import Path

import pytest
import yaml

from tests.logs import SEGFAULT, ZOMBIE
from tests.standin import GREEN, REPO

SOURCE = "git+https://git.example.org/tools/flaketriage@v1"
WORKFLOW = Path(".github/workflows/flaketriage.yml")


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


@pytest.mark.skipif(os.name == "nt", reason="the workflow's steps are for bash")
def test_three_nights(cli, hub, home):
    cli("init", "--source", SOURCE)
    job = yaml.safe_load(WORKFLOW.read_text())["jobs"]["report"]
    scripts = [step["run"] for step in job["steps"] if step.get("name") in ("Fetch", "Post")]
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    environment = os.environ | job["env"] | {"GH_REPO": REPO, "GITHUB_STEP_SUMMARY": "summary.md", "PATH": path}

    def night(limit):
        hub.limit, hub.requests = limit, []
        for script in scripts:
            subprocess.run(["bash", "-e", "-c", script], env=environment, check=True, capture_output=True)
        (issue,) = hub.issues.values()
        return issue["body"]

    for index in range(90):
        hub.rerun(hub.add_run(700 - index * 7, {"test": ZOMBIE}, f"topic-{index}"), {"test": GREEN})
    assert "Partly read" in night(limit=150)
    assert not hub.comments
    for age in (9, 0.01):
        hub.rerun(hub.add_run(age, {"test": SEGFAULT}, f"topic-{age}"), {"test": GREEN})
    assert "Partly read" not in night(limit=1000)
    shutil.rmtree(home / "flaketriage-data")
    assert "90\u00a0/\u00a092" in night(limit=1000)
    assert ["SIGSEGV" in each["body"] for each in hub.comments.values()] == [True]
    assert (home / "summary.md").read_text().count("## CI failures") == 3
