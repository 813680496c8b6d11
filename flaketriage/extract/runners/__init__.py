"""One module for each test runner, and for each way in which a process dies.

A runner reads the log through the cursor, and yields what it sees. It may remember things in `cursor.step.memory`, but
it never looks at or changes what has been yielded: `log/merge.py` decides what one statement means for another.
"""

import json
from collections.abc import Iterable
from functools import cache
from importlib import import_module
from pathlib import Path
from typing import Protocol

from flaketriage.extract.cursor import Cursor, Line
from flaketriage.extract.failure import Failure


class Runner(Protocol):
    """What each module here provides."""

    @property
    def TRIGGERS(self) -> tuple[str, ...]:
        """Plain strings, of which one occurs on each line that `parse` can use."""

    def parse(self, hit: Line, cursor: Cursor) -> Iterable[Failure]:
        """Yield the failures that begin at this line. Lines claimed through the cursor reach no other runner."""


# A line goes to the first that takes it. A death can interrupt any runner's line, so those come first.
NAMES = (
    "python_dumps",
    "aborts",
    "shell",
    "bazel",
    "pytest",
    "pytest_summary",
    "unittest",
    "django",
    "regrtest",
    "doctest",
    "go_json",
    "go",
    "ginkgo",
    "nextest",
    "cargo",
    "playwright",
    "jest",
    "vitest",
    "mocha",
    "jasmine",
    "bun",
    "deno",
    "ava",
    "web_test_runner",
    "node",
    "tap",
    "surefire_forks",
    "surefire",
    "gradle",
    "ctest",
    "gtest",
    "catch2",
    "doctest_cpp",
    "boost",
    "harnesses",
    "xcode",
    "gherkin",
    "robot",
    "prove",
    "rspec",
    "dotnet",
    "dart",
    "sanitizers",
    "precommit",
    "retries",
    "tallies",
    "others",
    "tracebacks",  # what no runner has claimed
)
# A copy of each module's `TRIGGERS`, written by `make samples`, so that a log imports only the runners it needs.
INDEX = Path(__file__).with_name("triggers.json")


def triggers() -> dict[str, list[str]]:
    """Return each runner's triggers by its name, in order."""
    index: dict[str, list[str]] = json.loads(INDEX.read_bytes())
    return index


@cache
def called(name: str) -> Runner:
    """Import and return one runner."""
    runner: Runner = import_module(f"{__name__}.{name}")
    return runner
