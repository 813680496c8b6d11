"""Small inputs written after faults that people have reported, each with its right reading."""

from itertools import combinations

import pytest

import flaketriage
from tests.logs import ROOT

FIELD = ROOT / "tests" / "field"

# Each failure's role, phase, category, the end of its test's id, its error, and words of its message.
READINGS = {
    "bazel-flaky-green.log": [("retried", "call", "error", "//pier/tides:gauge_test", None, "FLAKY")],
    "bazel-two-targets.log": [("cause", "call", "timeout", "//pier/tides:gauge_test", None, "TIMEOUT"), ("cause", "call", "error", "//pier/berths:booking_test", None, "FAILED")],
    "dotnet-hang.log": [("cause", "call", "timeout", "RackTests.RotatesBottles", None, "inactivity time")],
    "go-goleak-1.log": [("cause", "exit", "resource", "", None, "watchFuel on top")],
    "go-late-log-1.log": [("cause", "call", "race", "TestLightsOnDemand", None, "Log in goroutine after")],
    "go-race-bystander.log": [("cause", "call", "race", "TestLightsOnDemand", None, "DATA RACE"), ("cause", "call", "race", "TestKeepsBurnLog", None, "DATA RACE")],
    "go-tempdir-1.log": [("cause", "teardown", "race", "TestKeepsBurnLog", None, "directory not empty")],
    "gradle-exit-value.log": [("cause", "step", "crash", "", "SIGSEGV", "exit value 139")],
    "gtest-tsan-hides-assert.log": [("cause", "call", "race", "Tally.CountsBothDoors", "ThreadSanitizer", "data race"), ("cause", "call", "assertion", "Tally.CountsBothDoors", None, "tally.visitors")],
    "jest-junit-worker-died.xml": [("cause", "collect", "crash", "src/glaze.test.js", "SIGSEGV", "signal=SIGSEGV")],
    "mocha-hook-1.log": [("cause", "setup", "timeout", 'hook for "opens on a valid code"', "Error", "Timeout of 50ms")],
    "playwright-junit.xml": [("cause", "call", "assertion", "basket keeps three loaves", "Error", "toHaveLength")],
    "playwright-locator-1.log": [("cause", "call", "timeout", "a guest can order a cake", "Error", "locator.click")],
    "pytest-gc-leak-1.log": [("cause", "call", "error", "::test_counts_cars", "ResourceWarning", "unclosed <socket")],
    "pytest-internalerror.log": [("cause", "step", "error", "", "DeprecationWarning", "tide_zone")],
    "pytest-rerun.xml": [("retried", "call", "error", "::test_refreshes_from_harbour", None, "")],
    "pytest9-subtests.xml": [("cause", "call", "assertion", "::test_fares", "AssertionError", "6 == 5"), ("cause", "call", "error", "::test_fares", "KeyError", "bicycle")],
    "regrtest-env-changed.log": [("cause", "teardown", "error", "test_spooler", None, "files was modified")],
    "surefire-fork-1.log": [("cause", "call", "crash", "VatScheduleTest", "SIGKILL", "forked VM")],
    "surefire-fork-3.log": [("cause", "call", "crash", "VatScheduleTest", "SIGABRT", "forked VM")],
    "tap-block-stack.log": [("cause", "call", "assertion", "test-kiln-cooling", "AssertionError", "falsy value")],
    "tap-crashed.log": [("cause", "call", "crash", "test-kiln-cooling", "SIGSEGV", "-11")],
    "tap-dotted-name-1.log": [("cause", "call", "timeout", "test-glaze-min-1.2", None, "timeout")],
}  # fmt: skip

# The files of one row show one cause, and no two rows do.
CAUSES = [
    ["playwright-browser-1.log", "playwright-browser-2.log", "playwright-junit.xml"],
    ["playwright-locator-1.log"],
    ["playwright-locator-2.log"],
    ["pytest-gc-leak-1.log", "pytest-gc-leak-2.log"],
    ["surefire-fork-1.log", "surefire-fork-2.log"],
    ["surefire-fork-3.log"],
    ["go-goleak-1.log"],
    ["go-goleak-2.log"],
    ["go-late-log-1.log", "go-late-log-2.log"],
    ["go-tempdir-1.log", "go-tempdir-2.log"],
    ["go-race-bystander.log"],
    ["mocha-hook-1.log", "mocha-hook-2.log"],
    ["jest-worker-died.log", "jest-junit-worker-died.xml"],
    ["gradle-exit-value.log"],
    ["tap-crashed.log"],
    ["tap-dotted-name-1.log"],
    ["tap-dotted-name-2.log"],
    ["guard-frame-1.xml"],
    ["guard-frame-2.xml"],
]


def failures(name):
    return [each for each in flaketriage.explain(FIELD / name) if each.role in ("cause", "retried")]


def fingerprints(names):
    return {each.fingerprint for name in names for each in failures(name)}


@pytest.mark.parametrize(("name", "wanted"), READINGS.items(), ids=READINGS)
def test_reading(name, wanted):
    for found, (role, phase, category, test, error, words) in zip(failures(name), wanted, strict=True):
        assert (found.role, found.phase, found.category, found.error) == (role, phase, category, error)
        assert found.test.endswith(test) if test else found.test is None
        assert words in found.message


def test_one_cause_has_one_fingerprint_and_two_have_two():
    by_cause = {names[0]: fingerprints(names) for names in CAUSES}
    assert [name for name, found in by_cause.items() if len(found) != 1] == []
    assert [(one, other) for one, other in combinations(by_cause, 2) if by_cause[one] == by_cause[other]] == []
