"""Running only the failed tests again, for the runners that allow it. A new runner is one module and one row here."""

import shutil
from collections.abc import Callable, Sequence
from pathlib import Path

from flaketriage.local import commands
from flaketriage.local.retry.attempt import Attempt
from flaketriage.local.retry.narrowing import cargo, go, javascript, pytest
from flaketriage.local.retry.narrowing.retry import Retry, Wanted
from flaketriage.model.findings import Finding
from flaketriage.patterns import pattern

LONGEST_COMMAND = 30_000  # characters; Windows takes 32,767

# By the words that start the runner. Each returns None where it cannot be sure, and then the whole command is run.
RUNNERS: dict[tuple[str, ...], Callable[[Wanted], Retry | None]] = {
    ("pytest",): pytest.narrowed,
    ("py.test",): pytest.narrowed,
    ("go", "test"): go.narrowed,
    ("cargo", "test"): cargo.narrowed,
    ("jest",): javascript.narrowed_jest,
    ("vitest",): javascript.narrowed_vitest,
}

_GATE_OPTION = pattern(r"--?(?:cov|collect-?[cC]overage)")
_GATE_OUTPUT = pattern(
    r"[-=_ ]*+(?:tests )?coverage\b|Required test coverage|File\s++\| % Stmts"
    r"|[\s%=]*+Coverage (?:report|enabled|summary)|Jest: .*threshold"
)


def plan(command: Sequence[str], first: Attempt, failures: Sequence[Finding], scratch: Path) -> Retry:
    """Choose how to retry these failures: their tests alone where that proves as much, else the whole command."""
    narrow = _narrower(command)
    is_safe = _are_ordinary(failures) and not first.unfinished and not _goes_through_a_shell(command)
    if narrow and is_safe and not _has_gate(command, first):
        tests = sorted({each.test for each in failures if each.test})
        retry = narrow(Wanted(command, first, tests, scratch))
        if retry and sum(len(word) + 1 for word in retry.command) <= LONGEST_COMMAND:
            return retry
    return whole(command, first, failures, scratch)


def whole(command: Sequence[str], first: Attempt, failures: Sequence[Finding], scratch: Path) -> Retry:
    """Retry the command as it is, asking the runners inside it for what will show that the failures have passed."""
    variables = pytest.variables_for_a_whole_retry(first, scratch) | go.variables_to_name_passes(failures)
    return Retry(command, variables, is_whole=True)


def _narrower(command: Sequence[str]) -> Callable[[Wanted], Retry | None] | None:
    words = commands.without_launcher(command)
    return RUNNERS.get(tuple(words[:1])) or RUNNERS.get(tuple(words[:2]))


def _are_ordinary(failures: Sequence[Finding]) -> bool:
    """Only a test can be picked out, and a crash may have kept other tests from running."""
    in_tests = all(each.test and each.phase in ("setup", "call", "teardown") for each in failures)
    return in_tests and not any(each.category == "crash" for each in failures)


def _has_gate(command: Sequence[str], first: Attempt) -> bool:
    """Coverage is of the whole suite, so a part of it would fail the gate, or overwrite its figures."""
    return any(map(_GATE_OPTION.match, command)) or any(map(_GATE_OUTPUT.match, first.lines()))


def _goes_through_a_shell(command: Sequence[str]) -> bool:
    """Windows hands a batch file's arguments to its shell, and a test's name must never get there."""
    return (shutil.which(command[0]) or "").lower().endswith((".cmd", ".bat"))
