"""What a checkout says of a cause: its repository, its owners, and the commits that may have brought it."""

import os
import shutil

import pytest

from flaketriage.flows import remotes
from flaketriage.project import commits, owners
from tests.checkouts import commit, git, write

RULES = """\
/shop/            @acme/core  # not @acme/former
/shop/net/        @acme/network on-call@example.org
/shop/vendored/
/api/             @acme/api
/web/             @acme/web
tests/            @acme/quality
/my\\ docs/        @acme/writers
"""
FILES = ["api/src/main/java/a/Cart.java", "api/src/test/java/a/CartTest.java", "web/cart.test.ts", "web/lib/pay.ts"]


@pytest.mark.parametrize(
    ("path", "test", "expected"),
    [
        ("shop/cart.py", "tests/test_cart.py::test_total", ["@acme/core"]),
        ("shop\\net\\pool.py", None, ["@acme/network", "on-call@example.org"]),
        ("shop/vendored/six.py", "tests/test_six.py::test_text[a/b.py]", ["@acme/quality"]),
        ("my docs/conf.py", None, ["@acme/writers"]),
        ("Cart.java", None, ["@acme/api"]),
        ("lib/pay.ts", None, ["@acme/web"]),
        (None, "a.CartTest.adds", ["@acme/api"]),
        (None, "cart.test.ts > adds", ["@acme/web"]),
        (None, "TestCart/empty", []),
        ("tools/index.py", None, []),
    ],
)
def test_owners_of_the_location_else_of_the_test(home, path, test, expected):
    commit(home, "Start", {".github/CODEOWNERS": RULES, "CODEOWNERS": "* @acme/unused"} | dict.fromkeys(FILES, ""))
    found = owners.load(home)
    assert (list(found.of(path, test).names), found.problem) == (expected, "")


def test_a_broken_line_costs_only_itself(home):
    write(home, {"CODEOWNERS": "\ufeff* @acme/core\r\nshop/[a @acme/a\r\nshop/ nobody\r\n"})
    found = owners.load(home)
    assert found.of("shop/cart.py", None).names == ["@acme/core"]
    assert found.problem.endswith("left out: 2, 3.")


def test_no_owners_comes_with_a_reason(home):
    assert "no CODEOWNERS" in owners.load(home).problem
    (home / "CODEOWNERS").write_text("* @acme/core\n" * 300_000)
    assert "larger than 3 MB" in owners.load(home).problem
    assert owners.load(home).of("shop/cart.py", None).names == ()


def test_commits_that_touch_the_cause_come_first(home):
    clean = commit(home, "Start", {"shop/cart.py": "", "tests/test_cart.py": ""})
    commit(home, "Cache totals", {"shop/cart.py": "cache = {}"})
    git(home, "switch", "-qc", "topic")
    commit(home, "Draft", {"tests/test_cart.py": "pass"})
    git(home, "switch", "-q", "main")
    git(home, "merge", "-q", "--no-ff", "-m", "Merge the new test", "topic")
    commit(home, "Reword", {"README": "a"})
    first = commit(home, "Reword again", {"README": "b"})
    commit(home, "Later", {"shop/cart.py": ""})
    found = commits.between(home, clean, first, ["cart.py"], ["tests/test_cart.py::test_total"])
    listed = [(each.subject, each.touches) for each in found.commits]
    assert listed == [("Merge the new test", True), ("Cache totals", True), ("Reword again", False), ("Reword", False)]
    assert (found.commits[2].sha, found.commits[2].author) == (first, "Builder")


def test_commits_that_cannot_be_listed_come_with_a_reason(home):
    whole, shallow = home / "whole", home / "shallow"
    clean, first = (commit(whole, name, {name: ""}) for name in "ab")
    git(home, "clone", "-q", "--depth=1", whole.as_uri(), shallow)
    assert "--unshallow" in commits.between(shallow, clean, first, [], []).problem
    assert commits.between(whole, "abc1234", first, [], []).problem.endswith("Run: git fetch")
    assert "no git checkout" in commits.between(home, clean, first, [], []).problem
    assert "do not name" in commits.between(whole, "--output=planted", first, [], []).problem


@pytest.mark.skipif(os.name == "nt" or not shutil.which("ssh"), reason="it needs a shell script around ssh")
@pytest.mark.parametrize(
    ("remote", "host"),
    [
        ("git@work:acme/shop.git", "github.com"),
        ("work:acme/shop", "github.com"),
        ("ssh://git@work:22/acme/shop.git", "github.com"),
        ("git@git.example.org:acme/shop.git", "git.example.org"),
        ("https://work/acme/shop.git", "work"),
    ],
)
def test_an_ssh_alias_stands_for_its_host(home, monkeypatch, remote, host):
    # ssh ignores HOME, so it is handed this config.
    wrapper = f'#!/bin/sh\nexec {shutil.which("ssh")} -F {home}/ssh_config "$@"\n'
    commit(home, "Start", {"ssh_config": "Host work\n  HostName github.com\n", "bin/ssh": wrapper})
    (home / "bin/ssh").chmod(0o755)
    monkeypatch.setenv("PATH", str(home / "bin"), prepend=os.pathsep)
    git(home, "remote", "add", "origin", remote)
    found = remotes.main_remote(home)
    assert (found.host, found.repo) == (host, "acme/shop")
