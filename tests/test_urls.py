import os

import pytest

from flaketriage.errors import FlaketriageError
from flaketriage.github import auth, urls
from flaketriage.github.urls import Target

SHOP = "https://github.com/acme/shop"


@pytest.mark.parametrize(
    ("path", "place"),
    [
        ("", ("repo",)),
        (".git", ("repo",)),
        ("/actions?query=is%3Afailure", ("repo",)),
        ("/actions/workflows/ci.yml", ("workflow", "ci.yml")),
        ("/actions/runs/5/", ("run", "5")),
        ("/actions/runs/5/attempts/2", ("run", "5", 2)),
        ("/actions/runs/5/job/6?pr=9#step:3:1", ("job", "6")),
        ("/actions/runs/5/jobs/6", ("run", "5", None, "6")),
        ("/actions/workflows/dependabot/dependabot-updates", ("workflow", "dependabot-updates")),
        ("/runs/6?check_suite_focus=true", ("job", "6")),
        ("/pull/9/checks?check_run_id=6", ("job", "6", None, "", Target("github.com", "acme/shop", "pull", "9"))),
        ("/pull/9/checks", ("pull", "9")),
        ("/pull/9/checks?sha=abc1234", ("commit", "abc1234")),
        ("/commit/ABC1234/checks", ("commit", "abc1234")),
    ],
)
def test_every_form_of_url(path, place):
    assert (
        urls.parse(SHOP + path)
        == urls.parse(SHOP.removeprefix("https://") + path)
        == Target("github.com", "acme/shop", *place)
    )


def test_short_forms_and_remotes():
    assert urls.parse("acme/shop.js") == Target(None, "acme/shop.js")
    assert urls.parse("git@ghe.example.org:acme/shop.git") == Target("ghe.example.org", "acme/shop")
    for remote in ("ssh://git@ssh.github.com:443", "git+ssh://git@github.com:22", "https://me@GitHub.com:443"):
        assert urls.parse(f"{remote}/acme/shop.git") == Target("github.com", "acme/shop")


@pytest.mark.parametrize(
    "text",
    ["shop", f"{SHOP}/wiki", f"{SHOP}/actions/runs/x", "a/..", "https://[/a/b", "https://me:hunter2@a.example/b"],
)
def test_anything_else_says_what_to_give(text):
    with pytest.raises(FlaketriageError, match="Give OWNER/REPO") as caught:
        urls.parse(text)
    assert "hunter2" not in str(caught.value)


@pytest.mark.parametrize(
    ("host", "base"),
    [("acme.ghe.com", "https://api.acme.ghe.com"), ("ghe.example.org", "https://ghe.example.org/api/v3")],
)
def test_the_api_url_of_the_environment_is_only_for_its_own_host(host, base):
    assert auth.api_base(host) == base
    assert auth.api_base("github.com") == os.environ["GITHUB_API_URL"]


@pytest.fixture
def gh(home, monkeypatch):
    """A `gh` that, like the real one, prefers the environment's token to what it has stored."""
    program = home / "gh"
    program.write_text('#!/bin/sh\n[ "$4" = known.example ] && echo stored && exit\necho "${GH_ENTERPRISE_TOKEN:?}"\n')
    program.chmod(0o755)
    monkeypatch.setenv("PATH", str(home))
    for name, value in {"GH_TOKEN": "cloud", "GITHUB_TOKEN": "second", "GH_ENTERPRISE_TOKEN": "server"}.items():
        monkeypatch.setenv(name, value)


@pytest.mark.skipif(os.name == "nt", reason="the stand-in for gh is a shell script")
def test_tokens_go_only_to_hosts_that_the_user_has_named(gh, monkeypatch):
    assert (auth.token("github.com"), auth.token("known.example")) == ("cloud", "stored")
    with pytest.raises(FlaketriageError, match=r"No token for pasted\.example"):
        auth.token("pasted.example")
    monkeypatch.setenv("GH_HOST", "pasted.example")
    assert auth.token("pasted.example") == "server"
