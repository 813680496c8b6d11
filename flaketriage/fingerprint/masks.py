"""Taking out of a message what differs between two occurrences of one cause."""

from collections.abc import Sequence
from functools import cache, lru_cache
from pathlib import Path
from typing import NamedTuple

import rtoml

from flaketriage.extract.lines.sweeps import Probe
from flaketriage.extract.symptoms import needles, rules
from flaketriage.patterns import pattern

LONGEST = 800  # characters of a message that are masked
LONGEST_MASKED = 200  # later words mostly list things, and vary

# Whatever number the rows leave is masked, unless the words before it say that it names the cause.
_NUMBER = pattern(
    r"(?i)(\b(?:errno|winerror|signal|status(?:[ _]?code)?|http(?:/[\d.]++)?(?: error)?|code|error|version|exited with"
    r"|returned|respon(?:se|ded with))\W{1,3}+\d++(?:\.\d++)*+|\b[45]\d\d(?= (?-i:[A-Z][a-z]))|[=<>~]=\d[\d.]*+"
    # A version that is part of a name, and a small number in a selector.
    r"|[a-z]{2}\d++(?:\.\d++)++|:[\d.]++(?= not found)|\[[\w-]++=\"[a-z_-]++\d\d?\"\])"
    r"|(?<![a-z\d])[-+]?\d++(?:[.,]\d++)*+(?:e[-+]?\d++)?"
)
_DIGIT = pattern(r"\d")
_LISTS = pattern(r"(<\w++>)(?:['\"]?,? ['\"]?\1)++")
_VALUES = pattern(
    r"(?i)(?<!\w)'[^']*+'|\"[^\"]*+\"|<[^<>]*+>|\[[^\[\]]*+\]|\{[^{}]*+\}|\b(?:true|false|null|nil|undefined)\b|\d++"
)
_COMPARED = pattern(
    r"(?i)\b(got|want(?:ed)?|actual|was|received)\b(?!\))[:=]? ?[^,;]*?(?=[,;]| (?:want|expected|but)\b|$)"
)
_NESTED = pattern(r"[\[{<][^\[\]{}<>]*+[\]}>]")
_CHECKOUT = pattern(r"(?:/(?:home|Users)/\w++/_?work|/__w|\b[A-Z]:[/\\]++a)(?:[/\\]++[\w.-]++){2}[/\\]++")
_COUNTED = pattern(r"(?<=<n>)(?: [A-Za-z]++(?:\(s\))?){1,4}")
_PLURAL = pattern(r"(?:(?<=ss|ch|sh)|(?<=x))es?$|(?<=[a-z]{2}[^isu])s$|\(s\)$")
_SINGULAR = {"children": "child", "are": "is", "were": "was", "was": "was", "have": "has", "do": "does", "does": "does"}


class Mask(NamedTuple):
    """One row of `masks.toml`."""

    name: str
    patterns: Sequence[str]
    by: str
    same: Sequence[Sequence[str]]
    apart: Sequence[Sequence[str]] = ()
    is_value: bool = False
    spares_missing: bool = False


@cache
def table() -> list[Mask]:
    """Read the masks, in order."""
    text = Path(__file__).with_name("masks.toml").read_text(encoding="utf-8")
    return [Mask(name, **fields) for name, fields in rtoml.loads(text).items()]


@cache
def _steps() -> list[tuple[str, Probe, Mask]]:
    """Each pattern in turn, with its needle and its row."""
    return [(needles.of(source), Probe(source), each) for each in table() for source in each.patterns]


def _apply(message: str, *, keep_values: bool) -> str:
    text = " ".join(message[:LONGEST].split())
    for needle, varying, row in _steps():
        applies = needle in text and not (keep_values and row.is_value) and varying.finds(text)
        if applies and not (row.spares_missing and rules.has("something missing", text)):
            text = varying.pattern.sub(row.by, text)
    return text


@lru_cache(maxsize=4096)
def mask(message: str) -> str:
    """Return a message with all that varies between its occurrences replaced by a placeholder."""
    text = _apply(message, keep_values=False)
    if _DIGIT.search(text):
        text = _NUMBER.sub(lambda found: found[1] or "<n>", text)
    text = _LISTS.sub(r"\1", text)
    text = _COUNTED.sub(lambda found: " ".join(map(_singular, found[0].split(" "))), text)
    return text[:LONGEST_MASKED].strip()


def _singular(word: str) -> str:
    """The words after a count agree with it, so "1 child was" and "2 children were" must come out the same."""
    if word in _SINGULAR:
        return _SINGULAR[word]
    if word.endswith("ies"):
        return f"{word[:-3]}y"
    return _PLURAL.sub("", word)


@lru_cache(maxsize=1024)
def mask_chance(message: str) -> str:
    """Return a message without what differs by chance or by machine. Its other numbers and its folders stay."""
    return _CHECKOUT.sub("", _apply(message, keep_values=True))


def mask_values(message: str) -> str:
    """Return an assertion's message without the values that it compared."""
    text = _VALUES.sub("_", mask(message))
    for _ in range(3):
        text = _NESTED.sub("_", text)
    return _COMPARED.sub(r"\1 _", text)
