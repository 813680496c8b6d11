"""Why a Go package failed, other than by a failed test. Both the text and the JSON form of `go test` use this."""

from flaketriage.extract import search, stacks
from flaketriage.extract.cursor import Line, signals
from flaketriage.extract.excerpt import ending, quoted
from flaketriage.extract.failure import Failure, phase_of
from flaketriage.extract.stacks import exits, go
from flaketriage.extract.symptoms import categories, clues
from flaketriage.patterns import pattern

_COMPILER = pattern(r"\S+\.go:\d++(?::\d++)?: ")
_LOGGED = pattern(r"\d{4}/\d\d/\d\d \d\d:\d\d:\d\d")
_LEAKS = "goleak: Errors on successful test run"
_TELLING_END = 30  # lines


def ended_badly(lines: list[str], running: str | None) -> list[Failure]:
    """Return the death or the leaks that a package's output ends with. `running` is a test that got no verdict."""
    last = len(lines) - 1
    said = search.text_at(lines[last:], 0)
    stopped = Failure(message=said, excerpt=ending(lines[-8:]), line=last, test=running, phase=phase_of(running))
    if said.startswith("signal: ") and exits.of_exit(said):
        return [signals.death(stopped, "go test", said)]
    killed = search.last(lines, search.starting("*** Test killed"), start=last - 2)
    if killed is not None:
        return [stopped._replace(message=lines[killed], line=killed).as_time_limit()]
    start = search.end(lines, search.starting(_LEAKS))
    return [each.shifted(start)._replace(phase="exit") for each in go.parse_all(lines[start:])]


def cut_short_at(lines: list[str]) -> int | None:
    """Return where the output of the last test begins, past its own reports, if the process exited mid-run."""
    turn = search.last(lines, search.starting("--- FAIL: ", "--- PASS: ", "--- SKIP: ", "=== ", "ok  \t", "?   \t"))
    after = 0 if turn is None else turn + 1
    if "FAIL" in lines[after:] or "PASS" in lines[after:]:  # the word by itself ends a whole run
        return None
    return search.end(lines, search.is_unindented, after)


def last_words(lines: list[str], running: str | None) -> Failure:
    """Return why a package exited mid-run, from its lines since then and its verdict. `log.Fatal` speaks last."""
    said = search.last(lines, lambda line: line.strip() and not line.startswith(("exit status ", "FAIL")))
    if said is None:
        silent = Failure("The test program exited in the middle of its run", quoted(lines), category="unknown")
        return silent.placed(len(lines) - 1, running, phase_of(running))
    if _LOGGED.match(lines[said]):
        return guess(lines[said : said + 1], running).shifted(said)._replace(excerpt=ending(lines[-10:]))
    return guess(lines, running)


def guess(lines: list[str], running: str | None) -> Failure:
    """Return the most telling of a package's last lines, for when nothing else explains its failure."""
    skipped = max(0, len(lines) - _TELLING_END - 1)
    return stacks.plain(lines[skipped:]).placed(skipped, running, phase_of(running))


def unbuilt(verdict: Line, package: str, before: list[str]) -> Failure:
    """Return the compiler's first error for a package, or else what the go command said last."""
    heading = search.last(before, search.starting(f"# {package}")) or 0
    start = search.end(before, _COMPILER.match, heading)
    shown = [*filter(_COMPILER.match, before[start : start + 12]), verdict.text]
    if start == len(before):
        said = search.last(before, lambda line: not line.startswith(("FAIL", "ok ", "? ", "go: downloading")))
        if said is not None and clues.most_telling([before[said]]) is not None:
            start, shown = said, [before[said], verdict.text]
    line = verdict.number - len(before) + start
    failure = Failure(message=shown[0], excerpt=quoted(shown), line=line, phase="step")
    return failure._replace(category=categories.of_a_checker(failure))
