"""The line with which a shell, make or cargo reports that its child died of a signal."""

from collections.abc import Iterator

from flaketriage.extract.cursor import Cursor, Line, progress, signals
from flaketriage.extract.excerpt import ending
from flaketriage.extract.failure import Failure
from flaketriage.patterns import pattern

_WORDS = "|".join(words for words in signals.BY_WORDS if words[0].isupper())
TRIGGERS = (*signals.BY_WORDS, "(signal: ")

_REPORT = pattern(
    rf"(?:: line \d++: ++\d++ |^make(?:\[\d++\])?: \*\*\* \[[^\]]*+\] )"
    rf"((?:{_WORDS})\b(?:: \d++)?(?: ++\(core dumped\))?)"
    rf"|^((?:{_WORDS})(?:: \d++)?(?: \(core dumped\))?)\s*+$"
)
_CARGO = pattern(r"process didn't exit successfully: .*\((signal: \d++, (SIG[A-Z]++).*)\)")


def parse(hit: Line, cursor: Cursor) -> Iterator[Failure]:
    """Read the report of a death, which may come after a test's unfinished line."""
    text = hit.text[-2000:]
    if report := _REPORT.search(text):
        message = report[1] or report[2]
        signal, unfinished = signals.named_in(message[:30]), text[: report.start()]
    elif report := _CARGO.search(text):
        message, signal, unfinished = report[1], report[2], ""
    else:
        return
    before = cursor.behind(hit.number, progress.LOOK_BACK)
    shown = ending([*before[-4:], hit.text])
    state = progress.at_end_of([*before, unfinished])
    yield signals.crash(signal, " ".join(message.split()), shown, hit.number, state)
