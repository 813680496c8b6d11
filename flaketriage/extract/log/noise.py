"""Error and warning lines that failed nothing."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice

from flaketriage.extract.cursor import Line
from flaketriage.extract.failure import Failure
from flaketriage.extract.symptoms import clues
from flaketriage.patterns import pattern

TRIGGERS = ("ERROR", "WARN", "CRITICAL")
MOST_TRACKED = 500
MOST_KEPT = 12
REPEATED = 3  # a warning is only worth keeping when it comes again and again

# What comes before the word is tested after it, since a pattern that opens with plain text is found far sooner.
_WORDS = "|".join(rf"{word}(?<![\w/=-]{word})" for word in TRIGGERS)
_LEVEL = pattern(rf"(?:{_WORDS})(?:(?<=WARN)ING)?[\]:\s-]++(?=\S)")
_DIGITS = b"0123456789"


@dataclass(slots=True)
class _Kind:
    first: Line
    message: str
    is_error: bool
    count: int = 0


class Noise:
    """A tally of the kinds of error and warning line in one log."""

    def __init__(self) -> None:
        self._kinds: dict[bytes, _Kind] = {}

    def note(self, hit: Line) -> None:
        """Count a line, if it has a log level and a message."""
        level = _LEVEL.search(hit.text, 0, 300)
        if not level:
            return
        message = hit.text[level.end() : level.end() + 1000].strip()
        # Masking every line would be slow; this is close enough until the fingerprints are made.
        shape = message[:200].encode().translate(None, _DIGITS)
        if shape not in self._kinds and len(self._kinds) < MOST_TRACKED and any(map(str.isalpha, message)):
            self._kinds[shape] = _Kind(hit, message, not level[0].startswith("WARN"))
        if kind := self._kinds.get(shape):
            kind.count += 1

    def loudest(self) -> Iterator[tuple[Failure, int]]:
        """Yield the most frequent kinds, each with its count."""
        kinds = [kind for kind in self._kinds.values() if kind.is_error or kind.count >= REPEATED]
        in_order = sorted(kinds, key=lambda kind: -kind.count)[: 4 * MOST_KEPT]
        own = (kind for kind in in_order if not kind.message.startswith("at ") and not clues.passes_on(kind.first.text))
        for kind in islice(own, MOST_KEPT):
            yield Failure(kind.message, kind.first.text.strip()[:1000], kind.first.number, phase="step"), kind.count
