"""The lines of unknown output that may say why it failed, and the rules by which some are ruled out."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from flaketriage.extract.symptoms import clues, rules
from flaketriage.extract.symptoms.rules import LineRule
from flaketriage.model.findings import Category
from flaketriage.patterns import pattern

NEAR = 12  # lines; about one message of one tool
ONE_BUILD = 400  # a compiler that has failed goes on printing for about so long

_MARK = pattern(r"##\[(\w++)\]")
# What a build tool puts before the lines of the program that it runs: BuildKit, Compose, Turborepo, concurrently.
_RELAYED = pattern(r"#\d++ (?:\d++\.\d++ )?|\d++\.\d{3} |\s*+[\w.-]++ ++\| (?=\d{4}|[A-Za-z])|\[\d++\] ")
_PLACE = pattern(r"\s*+(?:-->|└─|┌─) \S++:?")
_NOT_PUNCTUATION = pattern(r"[\w./\\@ -]++")
_LETTERS = pattern(r"[^\W\d_]{2}")


@dataclass(frozen=True)
class Candidate:
    """One line that may be the reason."""

    number: int
    text: str  # without CI's mark, or the prefix of a tool that relayed it
    above: str
    below: str
    is_marked: bool  # an action or a problem matcher pointed at it
    clues: Sequence[LineRule]  # the strongest first
    aside: LineRule | None  # why its words may not count
    is_trace: bool  # it states the error of a stack trace
    last: int  # the last line of the run of like messages that it opens

    @property
    def clue(self) -> LineRule | None:
        """Its strongest clue."""
        return self.clues[0] if self.clues else None

    @property
    def category(self) -> Category | None:
        """The category of its strongest clue, if that is a symptom."""
        return self.clues[0].category if self.clues else None

    @property
    def strength(self) -> float:
        """How strongly it states an error of its own."""
        if self.clue is None or self.warns or self.passes_on:
            return 0
        return clues.strength(self.clue)

    @property
    def states_an_error(self) -> bool:
        """Whether it plainly does, and is no warning or wrapper."""
        return self.aside is None and (self.is_trace or self.strength >= clues.STATES_AN_ERROR)

    @property
    def tells(self) -> bool:
        """Whether it says more than that something failed."""
        if self.category:
            return True
        if self._is("wrapper"):
            return False
        return bool(self.clues) or self.is_trace or self.is_marked

    @property
    def passes_on(self) -> bool:
        """Whether it only reports that something else failed."""
        return self._is("wrapper") and not self.tells

    @property
    def is_harmless(self) -> bool:
        """Whether it is of a kind that is never the reason, such as a passing test or a line of source."""
        return self._is("harmless") and not self.is_marked

    @property
    def warns(self) -> bool:
        """Whether it is only a warning or a note."""
        return self._is("warning")

    @cached_property
    def outline(self) -> str:
        """Its first punctuation, which the messages of one tool share."""
        return _NOT_PUNCTUATION.sub("w", self.text[:120])[:8]

    def _is(self, kind: rules.Kind) -> bool:
        return self.aside is not None and self.aside.kind == kind


def has_words(line: str) -> bool:
    """Tell whether a line is more than a rule, a caret or a number."""
    return bool(_LETTERS.search(line, 0, clues.HEAD)) and not line.startswith(("##[group", "##[endgroup"))


def is_place(line: str) -> bool:
    """Tell whether a line only says where the message above it applies, as rustc's and ruff's do."""
    return bool(_PLACE.match(bare(line)))


def bare(line: str) -> str:
    """Return a line without CI's mark on it, and without the prefix of a tool that relayed it."""
    for prefix in (_MARK, _RELAYED):
        if found := prefix.match(line):
            line = line[found.end() :]
    return line


def describe(number: int, lines: tuple[str, str, str], rows: Sequence[int], is_trace: bool) -> Candidate:
    """Describe the middle one of three lines, on which `clues.matcher` found these rows."""
    above, text, below = map(bare, lines)
    is_marked = lines[1].startswith(("##[error]", "##[warning]", "Error: "))  # the last is how the web page shows it
    searched = f" {text}"  # in the log, something comes before it
    if is_place(below):
        searched += below
    return Candidate(
        number=number,
        text=text,
        above=above,
        below=below,
        is_marked=is_marked,
        clues=clues.found(searched, rows),
        aside=clues.aside(text),
        is_trace=is_trace,
        last=number,
    )


def plausible(lines: Iterable[Candidate]) -> list[Candidate]:
    """Return those of a step's lines, which come in order, that can be the reason."""
    return _settle_network(_openers(each for each in lines if not each.is_harmless))


def _openers(candidates: Iterable[Candidate]) -> list[Candidate]:
    """Return one line for each run of like messages: its first, since later errors often follow from that."""
    kept: list[Candidate] = []
    latest: dict[str, int] = {}  # by a clue's name, the index of the last line kept for it
    for each in candidates:
        name = _kind_of_message(each)
        if name in latest and _continues(kept[latest[name]], each):
            kept[latest[name]] = replace(kept[latest[name]], last=each.number)
            continue
        if name:
            latest[name] = len(kept)
        kept.append(each)
    return kept


def _kind_of_message(line: Candidate) -> str:
    if line.clue and line.tells and not line.is_trace:
        return line.clue.name
    if rules.has("only a file", line.text[: clues.HEAD]):
        return "only a file"
    return ""


def _continues(run: Candidate, line: Candidate) -> bool:
    gap = line.number - run.last
    if run.aside is not line.aside:
        return False
    if line.category == "build":
        return gap <= ONE_BUILD
    if not line.clues:
        return gap == 1
    return gap <= 2 and run.outline == line.outline and run.text.split()[:1] == line.text.split()[:1]


def _settle_network(candidates: Sequence[Candidate]) -> list[Candidate]:
    """Drop the network trouble that was survived, and the errors that only follow from trouble that was not.

    This is no matter for weights: a blip that took the blame for a real error would have it called a flake.
    """
    blips = [each for each in candidates if each.category == "network"]
    fatal = [blip for blip in blips if not any(_outlives(blip, other) for other in candidates)]
    kept = [each for each in candidates if each.category != "network" or each in fatal]
    # An installer warns of the network, and then blames the package.
    blamed = {number for blip in fatal for number in range(blip.last + 1, blip.last + NEAR + 1)}
    return [each for each in kept if each.category != "dependency" or each.number not in blamed]


def _outlives(blip: Candidate, other: Candidate) -> bool:
    """Whether the step went on after a blip, and met an error of another kind."""
    if other.last <= blip.last or not other.states_an_error or other.category == "network":
        return False
    was_retried = blip.warns or "retry" in blip.below.lower()
    if other.category == "build" or (was_retried and other.category != "dependency"):
        return True
    return other.last - blip.last > 2 * NEAR
