"""A Perl test script that died, and `prove`'s summary. The checks that a script failed are a row of `formats.py`."""

import re
from collections.abc import Iterator, Sequence

from flaketriage.extract import search, stacks
from flaketriage.extract.cursor import Cursor, Line, signals
from flaketriage.extract.cursor.backlog import Backlog
from flaketriage.extract.excerpt import ending
from flaketriage.extract.failure import Failure, Frame, Standing, line_number, named
from flaketriage.extract.runners import tallies
from flaketriage.extract.stacks import exits
from flaketriage.extract.symptoms import clues
from flaketriage.patterns import pattern

_NOTICES = ("# Looks like your test exited with ", "# Tests were run but no plan was declared")
_SUMMARY = "Test Summary Report"
TRIGGERS = (*_NOTICES, _SUMMARY)

_DIED = pattern(
    r"(?!BEGIN failed--|Compilation failed in require)"  # these only pass an error on
    r"(?P<said>[^#\s].*) at (?P<file>\S++) line (?P<line>\d++)(?:, <\S*+ \w++ \d++)?(?:\.$|, near |, at EOF)"
)
_SEARCH_PATH = " (@INC "
_LISTED = pattern(
    r"(?P<script>\S++) ++\(Wstat: (?P<status>\d{1,5})(?: \([^)]*+\))? Tests: \d++ Failed: (?P<failed>\d{1,9})\)"
)
_STARTS_SCRIPT = pattern(r"(?:\[[\d:]++\] )?(\S++) \.{2,}+(?: |$)")
_ENDS_SCRIPT = pattern(r"(?:\S++ \.{2,}+ )?(?:ok$|skipped: |Failed \d++/|All \d++ subtests passed|No subtests run)")
_PARSE_ERRORS = "Parse errors: "
_SIGNAL_BITS = 0x7F  # of a wait status
_LAST_WORDS = 10  # lines
_LOOK_BACK = 20_000


class _Memory:
    def __init__(self) -> None:
        self.deaths: set[int] = set()  # the lines of the last words that have been read
        self.backlog = Backlog(_LOOK_BACK)


def parse(hit: Line, cursor: Cursor) -> Iterator[Failure]:
    """Read the words that a script died with, above Test::More's notice; or the summary."""
    if hit.text.startswith(_NOTICES):
        before = cursor.behind(hit.number, _LAST_WORDS)
        if death := _last_words([*before, hit.text]):
            death = death.placed(hit.number - len(before), phase="step")
            cursor.step.memory(_Memory).deaths.add(death.line or 0)
            yield death
    elif hit.text == _SUMMARY:
        yield from _summary(hit, cursor)


def _last_words(lines: Sequence[str]) -> Failure | None:
    since = search.last(lines, _ENDS_SCRIPT.match) or 0
    for at, died in search.matches(_DIED, lines, since)[-1:]:
        frame = Frame(died["file"], line=line_number(died["line"]))
        return Failure(died["said"].partition(_SEARCH_PATH)[0], ending(lines[at:]), at, frame=frame)
    return None


def _summary(hit: Line, cursor: Cursor) -> Iterator[Failure]:
    """Yield each script that was killed, or that failed with no failed check; and then the count of failed checks."""
    memory = cursor.step.memory(_Memory)
    run = memory.backlog.take(cursor, hit.number)
    outputs = _outputs(run, hit.number - len(run))
    lines = cursor.section(lambda line: not (line.startswith((" ", "-")) or _LISTED.match(line)))
    entries = search.matches(_LISTED, lines)
    for at, entry in entries:
        verdict = named(entry["script"], hit.number + 1 + at, lines[at], Standing.FAILED)
        if signal := exits.BY_NUMBER.get(int(entry["status"]) & _SIGNAL_BITS):
            yield signals.death(verdict._replace(message=f"Ended by {signal}"), "test", signal)
        elif complaint := _complaint(entry, search.text_at(lines, at + 1)):
            span = outputs.get(entry["script"], range(0))
            if memory.deaths.isdisjoint(span):
                yield _why(verdict._replace(message=complaint), cursor.behind(span.stop, len(span)), span.start)
    if count := sum(int(entry["failed"]) for _, entry in entries):
        yield tallies.of(count, hit.number, entries[0][1][0])


def _complaint(entry: re.Match[str], remark: str) -> str:
    """Return what is held against a script with no failed check. One is also listed if a TODO test passed."""
    if entry["failed"] != "0":
        return ""
    if remark.startswith(_PARSE_ERRORS):
        return remark.removeprefix(_PARSE_ERRORS)
    if entry["status"] != "0":
        return f"Exited with {int(entry['status']) >> 8}"
    return ""


def _outputs(run: Sequence[str], first_line: int) -> dict[str, range]:
    """Return the numbers of each script's lines. What it wrote to stderr can come before its name."""
    outputs, start, script = {}, 0, ""
    for at, line in enumerate(run):
        if starts := _STARTS_SCRIPT.match(line):
            script = starts[1]
        if script and _ENDS_SCRIPT.match(line):
            outputs[script] = range(first_line + start, first_line + at)
            start, script = at + 1, ""
    return outputs


def _why(verdict: Failure, output: Sequence[str], first_line: int) -> Failure:
    """Return a script's last words, or else the verdict on it."""
    if death := _last_words(output):
        return death.placed(first_line, phase="step")
    own = ["" if line.startswith(("Dubious, ", "ok ")) or _STARTS_SCRIPT.match(line) else line for line in output]
    if clues.most_telling(own) is None:
        return verdict
    return stacks.plain(own).placed(first_line, verdict.test).under(verdict.excerpt)
