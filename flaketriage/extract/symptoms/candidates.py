"""One line of unknown output that may say why it failed."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from flaketriage.extract.symptoms import clues, echoes, rules, substance
from flaketriage.extract.symptoms.rules import LineRule
from flaketriage.model.findings import Category
from flaketriage.patterns import pattern

NEAR = 12  # lines; about one message of one tool
FEW_WORDS = 3  # so many can do no more than name what failed

_MARK = pattern(r"##\[(\w++)\]")
# What a build tool puts before the lines of the program that it runs: BuildKit, Compose, Turborepo, concurrently.
_RELAYED = pattern(r"#\d++ (?:\d++\.\d++ )?|\d++\.\d{3} |\s*+[\w.-]++ ++\| (?=\d{4}|[A-Za-z])|\[\d++\] ")
_PLACE = pattern(r"\s*+(?:-->|└─|┌─) \S++:?")
_NOT_PUNCTUATION = pattern(r"[\w./\\@ -]++")
_MAYBE = pattern(r"(?i)\b(?:usually|probably|possibly|perhaps|maybe|likely|(?:may|might|could) (?:be|have))\b")
_PASSING_TROUBLE = ("network", "infra", "resource", "race")
_LETTERS = pattern(r"[^\W\d_]{2}")


@dataclass(frozen=True)
class Candidate:
    """One line that may be the reason."""

    number: int
    text: str  # without CI's mark, or the prefix of a tool that relayed it
    above: str
    below: str
    is_marked: bool  # an action or a problem matcher pointed at it
    is_marked_as_warning: bool
    echo: echoes.Echo | None  # how the step's own script printed it
    clues: Sequence[LineRule]  # the strongest first
    aside: rules.Kind | None  # why its words may not count
    is_trace: bool  # it states the error of a stack trace
    last: int  # the last line of the run of like messages that it opens
    was_last_try: bool = False  # it is network trouble after which a script tried no more
    owns_exit_code: bool = False  # it follows a checker's complaint, but the step ended with its own tool's code

    @property
    def clue(self) -> LineRule | None:
        """Its strongest clue."""
        return self.clues[0] if self.clues else None

    @property
    def category(self) -> Category | None:
        """The category of its strongest clue, if that is a symptom."""
        return self.clues[0].category if self.clues else None

    @cached_property
    def strength(self) -> float:
        """How strongly it states an error of its own."""
        if self.warns or self.passes_on:
            return 0
        if self.clue:
            return clues.strength(self.clue)
        if self.echo == "gives up":
            return clues.SAYS_IT_FAILED
        return 0

    @property
    def states_an_error(self) -> bool:
        """Whether it plainly does, and is no warning or wrapper."""
        return self.aside is None and (self.is_trace or self.strength >= clues.STATES_AN_ERROR)

    @cached_property
    def tells(self) -> bool:
        """Whether it says more than that something failed."""
        if self.category:
            return True
        if self.aside == "wrapper":
            return False
        if self.aside == "account":
            return not self.below
        return bool(self.clues) or self.is_trace or self.is_marked or self.echo == "gives up"

    @property
    def passes_on(self) -> bool:
        """Whether it only reports that something else failed."""
        return self.aside in ("wrapper", "account") and not self.tells

    @cached_property
    def is_vague(self) -> bool:
        """Whether it says that something failed, and hardly why, as the wrappers of tools that no rule knows do."""
        if self.passes_on:
            return True
        said = substance.of(self.text)
        if self.category or self.is_trace or not said.gives_verdict or said.own_words > FEW_WORDS:
            return False
        return not said.finds_fault

    @property
    def gives_a_reason(self) -> bool:
        """Whether it tells something, and is neither vague nor only a warning."""
        return self.tells and self.aside is None and not self.is_vague

    @property
    def says_what_is_wrong(self) -> bool:
        """Whether it has a clue on it, or at least a word such as "no" or "required"."""
        return self.tells or substance.of(self.text).finds_fault

    @property
    def is_harmless(self) -> bool:
        """Whether it is of a kind that is never the reason, such as a passing test or a line of source."""
        if self.is_marked:
            return False
        if self.aside in ("harmless", "chatter"):
            return True
        return rules.has("pointer", self.below[: clues.HEAD]) and not (self.is_trace or self.cites_source)

    @property
    def cites_source(self) -> bool:
        """Whether it is a checker's complaint about code, which the lines under it may show."""
        return self.aside is None and any(rule.cites_source for rule in self.clues)

    @property
    def warns(self) -> bool:
        """Whether it is only a warning or a note."""
        return self.aside == "warning"

    @cached_property
    def outline(self) -> str:
        """Its first punctuation, which the messages of one tool share."""
        return _NOT_PUNCTUATION.sub("w", self.text[:120])[:8]


def has_words(line: str) -> bool:
    """Tell whether a line is more than a rule, a caret or a number."""
    return bool(_LETTERS.search(line, 0, clues.HEAD)) and not line.startswith(("##[group", "##[endgroup"))


def is_place(line: str) -> bool:
    """Tell whether a line only says where the message above it applies, as rustc's and ruff's do."""
    return bool(_PLACE.match(bare(line)))


def is_quotation(text: str) -> bool:
    """Tell whether a line's words are those of a file or a commit, and so are no symptom."""
    return rules.has("quotation", text[: clues.HEAD])


def bare(line: str) -> str:
    """Return a line without CI's mark on it, and without the prefix of a tool that relayed it."""
    for prefix in (_MARK, _RELAYED):
        if found := prefix.match(line):
            line = line[found.end() :]
    return line


def describe(
    number: int, lines: tuple[str, str, str], rows: Sequence[int], is_trace: bool, script: echoes.Echoes
) -> Candidate:
    """Describe the middle one of three lines, on which `clues.matcher` found these rows."""
    above, text, below = map(bare, lines)
    is_marked = lines[1].startswith(("##[error]", "##[warning]", "Error: "))  # the last is how the web page shows it
    searched = f" {text}"  # in the log, something comes before it
    if is_place(below):
        searched += below
    echo, fixed_words = echoes.behind(text, script)
    found, aside = _without_cited(clues.found(searched, rows), text), clues.aside(text)
    if guessed := [rule for rule in found if _is_guessed(rule, text, fixed_words)]:
        found = [rule for rule in found if rule not in guessed]
        aside = aside or "wrapper"
    return Candidate(
        number=number,
        text=text,
        above=above,
        below=below,
        is_marked=is_marked,
        is_marked_as_warning=lines[1].startswith("##[warning]"),
        echo=echo,
        clues=found,
        aside=aside,
        is_trace=is_trace,
        last=number,
    )


def _is_guessed(rule: LineRule, text: str, fixed_words: str) -> bool:
    """Tell whether passing trouble is named in a script's fixed words, which predate the failure, or as a maybe."""
    if rule.category not in _PASSING_TROUBLE:
        return False
    if fixed_words and rule.holds(f" {fixed_words}"):
        return True
    stated, *guess = _MAYBE.split(text[: clues.LONGEST], 1)
    return bool(guess) and not rule.holds(f" {stated}")


def _without_cited(found: list[LineRule], text: str) -> list[LineRule]:
    """A checker's message can quote the code's words for network trouble. One that had such trouble gives the link."""
    if any(rule.category for rule in found) and is_quotation(text):
        return [rule for rule in found if rule.category in (None, "build")]
    if any(rule.cites_source for rule in found) and "://" not in text:
        return [rule for rule in found if rule.category != "network"]
    return found
