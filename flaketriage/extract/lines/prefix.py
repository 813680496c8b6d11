"""Learning what stands before every line: times, a container's name, indentation.

No list of prefixes is complete, so a prefix is learnt one field at a time from what the lines share. Output can look
alike too (`ok 1`, `ok 2`), so a field that could be output is only taken with evidence: a line that has nothing else,
or that goes on with indentation or with one of CI's markers.
"""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from enum import Enum, auto
from functools import lru_cache
from typing import NamedTuple

from flaketriage.extract.lines import labels
from flaketriage.patterns import pattern

MOST_FIELDS = 10
MOST_NAMES = 2  # plain words, as of a pod and its container; more are the start of a sentence
MOST_SOURCES = 12  # a field with more values than this counts something, and names no source
FEWEST_LINES = 3  # fewer can begin with the same word by chance
_MOST_BLANK = 0.8  # of the lines; if a prefix leaves nothing of more, it was what they had to say
_WIDTH = 400  # characters looked at

_DAY = r"(?:Mon|Tue|Wed|Thu|Fri|Sat|Sun)[a-z]*+,?"
_MONTH = r"(?:Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)[a-z]*+"
_DATE = rf"\d{{1,4}}[-/.]\d\d?[-/.]\d{{1,4}}|\d\d?[ /-]{_MONTH}[ /-]\d{{4}}|{_MONTH} ++\d\d?(?:,? \d{{4}})?"
_CLOCK = r"\d\d?:\d\d(?::\d\d)?+(?:[.,]\d++)?+(?: ?[AP]M\b)?+(?:Z| ?[+-]\d\d:?\d\d| (?:GMT|UTC|[A-Z]{1,2}[SD]T)\b)?+"
_TIME = rf"(?:{_DAY} )?(?:(?:{_DATE})(?:[T_:]|,?\s++))?{_CLOCK}(?: \d\d[OE]\+?(?!\S))?+"  # GitLab adds the stream
_LEVELS = "TRACE|DEBUG|INFO|WARN|WARNING|ERROR"
# What begins so is output, however many lines share it: an error, a place in a file, a marker, GoogleTest's column.
_OUTPUT = pattern(
    r"(?i)\W*+(?:(?:err|error|fail|failed|fatal|warn|warning|critical|panic)(?![\w-])|\S*\.\w++[:(]\d++[:,)])"
    r"|\w*(?:error|exception)[:>]|##\[|\[(?: ++[a-z]|[=-]{3})"
)
_LEVEL_IN_BRACKETS = pattern(rf"(?i)\[(?:{_LEVELS})\]")
_NUMBERED = pattern(r"[^\W_]*\d[^\W_]*+")
# Mocha, Playwright and dotnet indent all that they print, and their parsers expect it.
_OWN_MARGIN = 2
_KEEPS_A_MARGIN = pattern(r"\d++ (?:passing|failing)\b|\d++ (?:failed|flaky)$|Error Message:")


class _Trust(Enum):
    EVIDENT = auto()  # output does not look like this
    CONSTANT = auto()  # the same on each line, so an evident field after it is evidence too
    DOUBTFUL = auto()


class _Field(NamedTuple):
    source: str  # a regular expression
    trust: _Trust
    least_share: float = 1.0  # of the lines; CI and the program that relays them add some of their own
    names_source: bool = False


_TIME_FIELD = _Field(_TIME, _Trust.EVIDENT, 0.5)
_EVIDENT_FIELDS = (
    _Field(r"[\w@][\w@/.:-]{0,99}+(?: \w[\w@/.:-]{0,99}+)?+ ++[|│](?!\S)", _Trust.EVIDENT, 0.5, names_source=True),
    _Field(r"[\w.-]{0,99}+\[[^\]\n]{1,200}+\]:?+", _Trust.EVIDENT, 0.5, names_source=True),
    _Field(r"(?:\([\w .@/-]{1,99}+\)|\w[\w.@/-]{0,99}+>)(?!\S)", _Trust.EVIDENT, names_source=True),
    _Field(r"[|│┃>»](?![>=])|[:-](?!\S)", _Trust.EVIDENT),
    _Field(r"[#+]?+\d++(?:\.\d++)?+(?:m?s)?+(?!\S)", _Trust.EVIDENT, names_source=True),
)
_DOUBTFUL_FIELDS = (
    _Field(r"\S{1,99}+(?<=[|:>])|[^\s|:>]{1,99}+[|:>]", _Trust.DOUBTFUL, 0.5, names_source=True),
    _Field(r"[^\t\n]{1,200}+(?=\t)", _Trust.DOUBTFUL, names_source=True),
)
_LEVEL_FIELD = _Field(rf"(?:{_LEVELS})(?!\S)", _Trust.DOUBTFUL)
_NAME_FIELD = _Field(r"\S{1,200}+(?!\S)", _Trust.DOUBTFUL, names_source=True)


class _Split(NamedTuple):
    """Some lines, each cut after one more field."""

    field: _Field
    values: list[str]
    rests: list[str]
    left_out: list[str]  # the lines without it

    @property
    def has_sources(self) -> bool:
        count = len(set(self.values))
        return self.field.names_source and 1 < count <= min(MOST_SOURCES, len(self.values) / FEWEST_LINES)


class Prefix:
    """The fields and the margin that stand before the lines of one text."""

    def __init__(self, splits: Sequence[_Split], margin: int) -> None:
        source = _pattern_of(splits, margin)
        self._at_start = pattern(source)
        self._after_newline = pattern(f"\n{source}")  # far quicker to find than the start of a line

    def remove(self, text: str) -> str:
        """Return the text without the prefix, line for line."""
        return self._after_newline.sub("\n", f"\n{text}")[1:]

    def split(self, line: str) -> tuple[str, str]:
        """Return the name of the source that wrote the line, if there are several, and what it wrote."""
        if found := self._at_start.match(line):
            return " ".join(filter(None, found.groups())), line[found.end() :]
        return "", line


def _pattern_of(splits: Sequence[_Split], margin: int) -> str:
    """Build it from the inside out, since a line that lacks one field may still have those before it."""
    source = rf"[ \t]{{0,{margin}}}+"
    for index, split in reversed(list(enumerate(splits))):
        field = f"(?:{split.field.source})"
        if split.has_sources:
            field = f"({field})"
        source = rf"[ \t\ufeff]*+{field}{source}"
        if index and split.left_out:
            source = rf"(?:{source}|[ \t]?)"
    return source


def learn(lines: Sequence[str], *, whole_log: bool) -> Prefix | None:
    """Return the prefix of these lines, if they have one.

    The names of several sources are left in a whole log, for the step that holds them to read each source by itself.
    """
    rests = [line[:_WIDTH].rstrip().lstrip("\ufeff") for line in lines if line.strip()]
    if not rests or (len(rests) < FEWEST_LINES and not whole_log):
        return None
    splits = _trusted(list(_splits(rests, whole_log)), whole_log)
    if splits:
        rests = splits[-1].rests
    margin = _margin(rests, after_field=bool(splits))
    if splits or margin:
        return Prefix(splits, margin)
    return None


def _splits(lines: list[str], whole_log: bool) -> Iterator[_Split]:
    """Cut one field after another off the lines, for as long as they share one."""
    names = 0
    for _ in range(MOST_FIELDS):
        if not any(lines):
            return
        split = _next_split([line for line in lines if line], whole_log)
        if split is None or (whole_log and split.has_sources and not _has_marker(split.rests)):
            return
        names += split.field is _NAME_FIELD
        if names > MOST_NAMES:
            return
        yield split
        lines = split.rests


def _next_split(lines: list[str], whole_log: bool) -> _Split | None:
    """A field that all the lines have comes before one that some lack, unless it is doubtful."""
    best = None
    for field in _candidates(lines):
        if best and field.trust is _Trust.DOUBTFUL:
            break
        split = _split(lines, field)
        if split and _may_be_prefix(split, whole_log):
            if not split.left_out:
                return split
            best = best or split
    return best


def _candidates(lines: list[str]) -> Iterator[_Field]:
    yield _TIME_FIELD
    yield from _EVIDENT_FIELDS
    if len(lines) >= FEWEST_LINES:
        word = lines[len(lines) // 2].split(maxsplit=1)[0]
        shape = r"[^\W_]++".join(map(re.escape, _NUMBERED.split(word)))
        yield _Field(rf"{shape}(?!\S)", _Trust.CONSTANT, 0.9, names_source=True)
        yield _LEVEL_FIELD
        yield from _DOUBTFUL_FIELDS
        yield _NAME_FIELD


@lru_cache(maxsize=128)
def _after_any_space(source: str) -> re.Pattern[str]:
    return pattern(rf"[ \t\ufeff]*+({source})")


def _split(lines: list[str], field: _Field) -> _Split | None:
    match = _after_any_space(field.source).match
    split = _Split(field, [], [], [])
    most_left_out = (1 - field.least_share) * len(lines)
    for line in lines:
        if found := match(line):
            split.values.append(found[1])
            split.rests.append(line[found.end() :])
        else:
            split.left_out.append(line)
            if len(split.left_out) > most_left_out:
                return None
    return split


def _may_be_prefix(split: _Split, whole_log: bool) -> bool:
    values = set(split.values)
    if split.field is _NAME_FIELD and not split.has_sources:
        return False
    if split.field is not _LEVEL_FIELD and any(map(_OUTPUT.match, values)):
        return False
    if any(label.is_sure for label in labels.find(" ".join([*values, ""]))):
        return False  # without it, the secret after it would not be known for one
    if any(map(_LEVEL_IN_BRACKETS.match, values)):  # Maven and sbt begin their own lines so
        return not split.left_out and (whole_log or _stands_alone(split))
    if not split.left_out:
        return True
    if _has_marker(split.left_out):
        return False
    if split.field is _TIME_FIELD:
        return whole_log
    return _stands_alone(split) or all(each.endswith("|") for each in values)


def _trusted(splits: list[_Split], whole_log: bool) -> list[_Split]:
    """Keep the fields up to the last for which there is evidence."""
    kept = 0
    for count, split in enumerate(splits, 1):
        untrusted = {each.field.trust for each in splits[kept:count]}
        is_evident = split.field.trust is _Trust.EVIDENT and _Trust.DOUBTFUL not in untrusted
        is_label = whole_log and untrusted == {_Trust.CONSTANT} and _labels_varied_output(split)
        leaves_output = split.rests.count("") <= _MOST_BLANK * len(split.rests)
        if leaves_output and (is_evident or is_label or _has_evidence(split)):
            kept = count
    return splits[:kept]


def _has_evidence(split: _Split) -> bool:
    if _stands_alone(split) or _has_marker(split.rests):
        return True
    return split.field.trust is _Trust.CONSTANT and len({_indentation(rest) for rest in split.rests}) > 1


def _stands_alone(split: _Split) -> bool:
    """Whether the field is all of one line, and begins another: a program's empty line was given it too."""
    if all(split.rests):
        return False
    shapes = [_NUMBERED.sub("", value) for value in split.values]
    alone = Counter(shape for shape, rest in zip(shapes, split.rests, strict=True) if not rest)
    return any(count < shapes.count(shape) for shape, count in alone.most_common(MOST_SOURCES))


def _labels_varied_output(split: _Split) -> bool:
    openings = {rest.split(maxsplit=1)[0] for rest in split.rests if rest}
    return split.values[0].endswith((":", "|")) and len(openings) >= FEWEST_LINES


def _has_marker(lines: Sequence[str]) -> bool:
    return any(line.lstrip(" \t\ufeff").startswith("##[") for line in lines)


def _indentation(line: str) -> int:
    return len(line) - len(line.lstrip(" \t"))


def _margin(rests: list[str], *, after_field: bool) -> int:
    """Return how many spaces after the fields belong to the prefix."""
    if not after_field and not all(line.startswith((" ", "\t")) for line in rests):
        return 0
    margin = min(_indentation(line) for line in rests if line)
    if margin >= _OWN_MARGIN and any(_KEEPS_A_MARGIN.match(line, margin) for line in rests):
        return margin - _OWN_MARGIN
    return margin
