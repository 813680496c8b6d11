"""What a Rust test printed under `--nocapture`, where nothing gathers it under the test's name."""

from flaketriage.extract import search
from flaketriage.extract.cursor import Cursor, Line
from flaketriage.extract.cursor.backlog import Backlog
from flaketriage.extract.failure import Failure, Standing, phase_of
from flaketriage.extract.stacks import rust
from flaketriage.extract.symptoms import categories
from flaketriage.patterns import pattern

_LOOK_BACK = 1000  # lines
_THREADS_OF_NO_TEST = ("main", "<unnamed>")

# Tests that run one at a time are named before their output, and the verdict stands alone after it.
_BEGUN = pattern(r"test (?P<test>\S++)(?: - should panic)? \.\.\. (?!(?:ok|FAILED|ignored)\b)")
_BETWEEN_TESTS = pattern(r"(?:test .+ \.\.\. )?(?:ok|FAILED|ignored\b.*)\s*+$|\S++ --- FAILED|running \d++ tests?$")


class LiveOutput:
    """Finds a failed test's own output among the lines before its verdict."""

    def __init__(self) -> None:
        self._panics: dict[str, Failure] = {}  # the last of each test; another's verdict can come before its own
        self._stray: Failure | None = None  # the last of a thread that is no test's
        self._backlog = Backlog(_LOOK_BACK)

    def note(self, panic: Failure) -> Failure:
        """Remember a panic in running output, and return it as a stack trace that no verdict has owned yet."""
        test = panic.test
        if test in _THREADS_OF_NO_TEST or "-" in (test or ""):  # as tokio names its workers, and no test can be named
            test = None
        panic = panic._replace(test=test, phase=phase_of(test), standing=Standing.LOOSE)
        if test:
            self._panics[test] = panic
        else:
            self._stray = panic
        return panic

    def end_program(self) -> None:
        """Forget the threads of a test program that has ended."""
        self._stray = None

    def of_lone_verdict(self, hit: Line, cursor: Cursor) -> tuple[str, list[Failure]] | None:
        """Return the test that a bare `FAILED` is for, and why it failed."""
        lines = self._since_the_last_verdict(hit, cursor)
        for index, begun in search.matches(_BEGUN, lines)[-1:]:
            test = begun["test"]
            self._panics.pop(test, None)
            output = [lines[index][begun.end() :], *lines[index + 1 :]]
            return test, _as_printed(rust.reasons(output, test), hit.number - len(output), test)
        return None

    def of_verdict(self, hit: Line, test: str, cursor: Cursor) -> list[Failure]:
        """Return why a test failed that ran beside others."""
        lines = self._since_the_last_verdict(hit, cursor)
        own = self._panics.pop(test, None)
        first_line = hit.number - len(lines)
        if own and (own.line or 0) < first_line:
            return self._with_stray(_as_printed([own], 0, test), test)
        lines = ["" if rust.thread_of(line) in self._panics else line for line in lines]  # those are other tests'
        reasons = rust.reasons(lines, test)
        if reasons and reasons[-1].assertion and reasons[-1].test == test:
            reasons = reasons[-1:]  # it needs no other reason, and a thread with no name may be another test's
        return self._with_stray(_as_printed(reasons, first_line, test), test)

    def _with_stray(self, reasons: list[Failure], test: str) -> list[Failure]:
        """A test that only gave up waiting may have waited for a worker that died before another's verdict."""
        if self._stray and [categories.of(each) for each in reasons] == ["timeout"]:
            return [*_as_printed([self._stray._replace(is_further=True)], 0, test), *reasons]
        return reasons

    def _since_the_last_verdict(self, hit: Line, cursor: Cursor) -> list[str]:
        lines = self._backlog.take(cursor, hit.number)
        return lines[after_the_last_verdict(lines) :]


def after_the_last_verdict(lines: list[str]) -> int:
    """Return the index at which the output of the latest test can begin."""
    verdict = search.last(lines, lambda line: _BETWEEN_TESTS.match(line, 0, search.LONGEST_MATCHED))
    if verdict is None:
        return 0
    return verdict + 1


def _as_printed(failures: list[Failure], first_line: int, test: str) -> list[Failure]:
    placed = [each.placed(first_line, test, standing=Standing.LOOSE) for each in failures]
    return [each._replace(precedes_verdict=True) for each in placed]
