"""One module for each test runner, and for each way in which a process dies."""

from collections.abc import Iterable
from typing import Protocol

from flaketriage.extract.cursor import Cursor, Line
from flaketriage.extract.failure import Failure
from flaketriage.extract.runners import (
    cargo,
    ctest,
    doctest,
    dotnet,
    ginkgo,
    go,
    go_json,
    gradle,
    gtest,
    jest,
    mocha,
    nextest,
    node,
    others,
    precommit,
    pytest,
    pytest_summary,
    python_dumps,
    regrtest,
    rspec,
    sanitizers,
    shell,
    surefire,
    tracebacks,
    unittest,
    vitest,
)


class Runner(Protocol):
    @property
    def TRIGGERS(self) -> tuple[str, ...]:
        """Plain strings, of which one occurs on each line that `parse` can use."""

    def parse(self, hit: Line, cursor: Cursor) -> Iterable[Failure]:
        """The failures that begin at this line, if any. Lines claimed through the cursor reach no other reader."""


# A line goes to the first that takes it, so the general ones come last.
RUNNERS: tuple[Runner, ...] = (
    *(python_dumps, shell, pytest, pytest_summary, unittest, regrtest, doctest),
    *(go_json, go, ginkgo, nextest, cargo, jest, vitest, mocha, node, surefire, gradle, ctest, gtest, rspec, dotnet),
    *(sanitizers, precommit, others, tracebacks),
)
