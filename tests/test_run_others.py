"""`run` around the real `go test`, cargo, Jest, Vitest and unittest.

Each toy project has a steady test and a flaky one. FLAKY says what that does on its second visit.
"""

import os
import shutil
import sys
from pathlib import Path

import pytest
from platformdirs import user_cache_path

from tests.checkouts import write
from tests.quarantine import JOURNAL, last_line, quarantine, run, visits

GO = {
    "go.mod": "module shop\n\ngo 1.20\n",
    "shop_test.go": """package shop

import ("os"; "strings"; "testing")

func visit(name string) int {
	before, _ := os.ReadFile("journal")
	os.WriteFile("journal", append(before, name+"\\n"...), 0o644)
	return strings.Count(string(before), name)
}

func TestSave(t *testing.T) {
	t.Run("a (b)", func(t *testing.T) {
		if visit("flaky") == 0 { t.Fatal("database is locked") }
		if os.Getenv("FLAKY") == "skips" { t.Skip() }
	})
}

func TestSaveTwice(t *testing.T) { visit("steady") }
""",
}
RUST_VISIT = """
fn visit(name: &str) -> usize {
    static TURN: std::sync::Mutex<()> = std::sync::Mutex::new(());
    let _turn = TURN.lock();
    let before = std::fs::read_to_string("journal").unwrap_or_default();
    std::fs::write("journal", format!("{before}{name}\\n")).unwrap();
    before.matches(name).count()
}
"""
CARGO = {
    "Cargo.toml": '[package]\nname = "shop"\nversion = "0.1.0"\nedition = "2021"\n[lib]\ndoctest = false\n',
    "src/lib.rs": f"""#![cfg(test)]{RUST_VISIT}
#[test] fn save() {{ if visit("flaky") == 0 {{ panic!("database is locked") }} }}
#[test] fn save_twice() {{ visit("steady"); }}
""",
}
SCRIPT = """
const visit = (name) => {
  fs.appendFileSync("journal", name + "\\n");
  return fs.readFileSync("journal", "utf8").split(name).length - 2;
};
const skips = process.env.FLAKY === "skips" && fs.existsSync("journal");
describe("a cart (new)", () => {
  (skips ? test.skip : test)("saves $1 [x]", () => { if (!visit("flaky")) throw new Error("database is locked"); });
  test("saves $1 [x] twice", () => { visit("steady"); });
});
"""
JEST = {"package.json": "{}", "cart.test.js": f'const fs = require("fs");{SCRIPT}'}
VITEST = {"package.json": "{}", "cart.test.mjs": f'import fs from "fs";{SCRIPT}'}
UNITTEST = {
    "test_shop.py": """
import os, pathlib, unittest

def visit(name):
    with open("journal", "a") as journal:
        print(name, file=journal)
    return pathlib.Path("journal").read_text().count(name) - 1

class Shop(unittest.TestCase):
    def test_save(self):
        if not visit("flaky"): raise OSError("database is locked")
        if os.environ.get("FLAKY") == "skips": self.skipTest("no database")
    def test_total(self): visit("steady")
"""
}
ONLY_THE_FLAKE = ["flaky", "flaky", "steady"]
EVERYTHING = ["flaky", "flaky", "steady", "steady"]


# Toolchains look under HOME, which is each test's own. Go would build its whole library again.
TOOLCHAINS = {
    "GOCACHE": os.environ.get("GOCACHE", str(user_cache_path() / "go-build")),
    "GOTOOLCHAIN": "local",
    "RUSTUP_HOME": os.environ.get("RUSTUP_HOME", str(Path.home() / ".rustup")),
}


@pytest.fixture(autouse=True)
def toolchains(monkeypatch):
    for name, value in TOOLCHAINS.items():
        monkeypatch.setenv(name, value)


def project(cli, home, files, command):
    if os.name == "nt" or not shutil.which(command[0]):
        pytest.skip(f"it needs {command[0]}, on a POSIX system")
    write(home, files)
    quarantine(cli, command)


@pytest.mark.parametrize(
    ("files", "command", "ran"),
    [
        (GO, ["go", "test", "./..."], ONLY_THE_FLAKE),
        (GO, ["go", "test", "-json", "./..."], ONLY_THE_FLAKE),
        (GO, ["go", "test", "-failfast", "./..."], ONLY_THE_FLAKE),
        (GO, ["go", "test", "-cover", "./..."], EVERYTHING),
        (JEST, ["jest"], ONLY_THE_FLAKE),
        (VITEST, ["vitest", "run", "--globals"], ONLY_THE_FLAKE),
        (UNITTEST, [sys.executable, "-m", "unittest"], EVERYTHING),
    ],
    ids=["go", "go -json", "go -failfast", "go -cover", "jest", "vitest", "unittest"],
)
def test_a_pass_rescues_and_a_skip_does_not(cli, home, monkeypatch, files, command, ran):
    project(cli, home, files, command)
    done = run(cli, command)
    assert (done.returncode, visits()) == (0, ran), done.stdout
    JOURNAL.unlink()
    monkeypatch.setenv("FLAKY", "skips")
    done = run(cli, command)
    assert done.returncode == 1
    assert "not seen to pass" in last_line(done) or "skipped" in last_line(done)


@pytest.mark.parametrize(
    ("later_test", "status", "ran"),
    [
        ('fn total() { visit("later"); }', 0, ["flaky", "flaky", "later", "steady"]),
        ('fn total() { panic!("no vat") }', 101, ONLY_THE_FLAKE),
        ('fn save_twice() { panic!("no vat") }', 101, ["flaky", *EVERYTHING]),
        ("fn save_twice() {}", 0, ["flaky", *EVERYTHING]),
    ],
    ids=["passes", "fails", "fails under a name that passed", "passes under it"],
)
def test_cargo_goes_on_to_the_programs_that_it_had_not_reached(cli, home, later_test, status, ran):
    command = ["cargo", "test", "--offline"]
    project(cli, home, CARGO | {"tests/later.rs": f"{RUST_VISIT}#[test] {later_test}"}, command)
    done = run(cli, command)
    assert (done.returncode, visits()) == (status, ran), done.stdout


@pytest.mark.parametrize(
    ("options", "later_test"),
    [([], "os.Exit(1)"), (["-json"], "os.Exit(1)"), (["-test.failfast"], 't.Fatal("no vat")')],
)
def test_go_tests_that_the_first_attempt_never_finished_are_not_hidden(cli, home, options, later_test):
    project(cli, home, GO, ["go", "test", "./..."])
    write(home, {"shop_test.go": f"{GO['shop_test.go']}func TestTotal(t *testing.T) {{ {later_test} }}"})
    assert run(cli, ["go", "test", "./...", *options]).returncode == 1
