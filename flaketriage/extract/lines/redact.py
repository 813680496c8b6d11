"""Removing secrets, before anything is cut, hashed or stored."""

import re
from collections.abc import Iterator

from flaketriage.extract.lines import labels
from flaketriage.extract.lines.labels import Label
from flaketriage.extract.lines.matcher import StringMatcher
from flaketriage.extract.lines.secrets import RULES, Sign
from flaketriage.patterns import pattern

MASK = "***"
KEY_START = "PRIVATE KEY"
LONGEST_KEY = 12_000  # an 8192-bit key with a timestamp on each line
_LONGEST_USER = 4000  # bytes of a link up to the `@` after its user and password
_JUDGED = 300  # characters after a label, by which its value is judged

_COMPILED = [(rule, pattern(rule.pattern)) for rule in RULES]
_BY_PATTERN = [(frozenset(rule.triggers), compiled) for rule, compiled in _COMPILED if rule.triggers]
_BY_LABEL = [(rule.sign, compiled) for rule, compiled in _COMPILED if rule.sign is not Sign.PATTERN]
_OF_PATTERNS = list(dict.fromkeys(trigger for rule in RULES for trigger in rule.triggers))

# A line with none of these holds nothing that `redact` would change, so it need not be looked at.
_IN_ONE_CASE = [*_OF_PATTERNS, *labels.TRIGGERS, KEY_START]
_STRINGS = [*_IN_ONE_CASE, *labels.TRIGGERS_IN_ANY_CASE]
_TRIGGERS = StringMatcher(_IN_ONE_CASE, labels.TRIGGERS_IN_ANY_CASE)
# The value of a label at the end of a line can be on the next.
_NEAR_THE_END = 12  # bytes
_ENDS_WITH_A_NAME = re.compile(rb"[\w\"':=|>-],? *\r?$")

_KEY = pattern(rf"(?s)(BEGIN [A-Z ]{{0,20}}{KEY_START}(?: BLOCK)?-----)((?:(?!-----END).){{0,{LONGEST_KEY}}}+)")
_KEY_MATERIAL = pattern(r"[A-Za-z0-9+/]{24,}+=*|(?<![\w+/])[A-Za-z0-9+/]{2,23}+=+")


def redact(text: str) -> str:
    """Return the text with `***` for each secret, line for line. Doing it again changes nothing."""
    return _redacted(_without_keys(text), {trigger for trigger in _OF_PATTERNS if trigger in text})


def _redacted(text: str, triggers: set[str]) -> str:
    for its_triggers, rule in _BY_PATTERN:
        if not triggers.isdisjoint(its_triggers):
            text = rule.sub(_masked, text)
    pieces, copied = [], 0
    for start, end in _labelled_values(text):
        pieces += [text[copied:start], MASK]
        copied = end
    return "".join([*pieces, text[copied:]])


def redact_bytes(data: bytes) -> bytes:
    """Redact lines of UTF-8. Only those that may hold a secret are decoded."""
    hits = _TRIGGERS.scan(data)
    if not hits:
        return data
    spans = _suspect_lines(data, _worth_a_look(data, hits))
    if not spans:
        return data
    lines = b"\n".join([data[start:end] for start, end in spans]).decode(errors="replace")
    if KEY_START in lines:
        return redact(data.decode(errors="replace")).encode()
    safe = _redacted(lines, {_STRINGS[index] for _, index in hits})
    if safe == lines:
        return data
    pieces, copied = [], 0
    for (start, end), line in zip(spans, safe.encode().split(b"\n"), strict=True):
        pieces += [data[copied:start], line]
        copied = end
    return b"".join([*pieces, data[copied:]])


def _worth_a_look(data: bytes, hits: list[tuple[int, int]]) -> list[int]:
    """An `@` that is not part of a link is a decorator's or a package's."""
    return [end for end, index in hits if _STRINGS[index] != "@" or _follows_a_link(data, end)]


def _follows_a_link(data: bytes, offset: int) -> bool:
    earliest = max(0, offset - _LONGEST_USER)
    return data.find(b"://", max(earliest, data.rfind(b" ", earliest, offset)), offset) >= 0


def _suspect_lines(data: bytes, offsets: list[int]) -> list[tuple[int, int]]:
    spans: list[tuple[int, int]] = []
    end = -1
    for offset in offsets:
        if offset > end:
            end = _end_of_line(data, offset)
            spans.append((data.rfind(b"\n", 0, offset) + 1, end))
        if end - offset < _NEAR_THE_END and end + 1 < len(data) and _ENDS_WITH_A_NAME.search(data, offset - 1, end):
            spans.append((end + 1, _end_of_line(data, end + 1)))
            end = spans[-1][1]
    return spans


def _end_of_line(data: bytes, offset: int) -> int:
    end = data.find(b"\n", offset)
    if end < 0:
        return len(data)
    return end


def _without_keys(text: str) -> str:
    """Blank the body of each private key, and keep its lines so that line numbers hold."""
    if KEY_START not in text:
        return text
    return _KEY.sub(lambda key: key[1] + _KEY_MATERIAL.sub(MASK, key[2]), text)


def _masked(found: re.Match[str]) -> str:
    start, end = found.span("secret")
    return found.string[found.start() : start] + MASK + found.string[end : found.end()]


def _labelled_values(text: str) -> Iterator[tuple[int, int]]:
    hidden = 0
    for label in labels.find(text):
        if label.end > hidden and (span := _value_of(label, text)):
            hidden = span[1]
            yield span


def _value_of(label: Label, text: str) -> tuple[int, int] | None:
    for sign, rule in _BY_LABEL:
        found = rule.match(text, label.end, label.end + _JUDGED)
        if found and _is_secret(label, found, sign):
            whole = rule.match(text, label.end) or found
            return whole.span(_value_group(whole))
    return None


def _value_group(found: re.Match[str]) -> str:
    if found["secret"] is None:
        return "bare"
    return "secret"


def _is_secret(label: Label, found: re.Match[str], sign: Sign) -> bool:
    groups = found.groupdict()
    start, end = found.span(_value_group(found))
    value, quoted = found.string[start:end], bool(groups.get("quote"))
    if ("option" in groups and not label.is_option) or not labels.is_value(value, quoted=quoted):
        return False
    between, rest = found.string[label.end : start], found.string[end : end + 30]
    if sign is Sign.LABEL_AND_LOOKS and not label.is_sure:
        return False
    if label.name.lower() == "key" and not between.startswith("="):  # that of a cache or a mapping
        return False
    if sign is Sign.LABEL_AND_LOOKS or not label.is_sure:
        return labels.looks_random(value)
    return quoted or not labels.is_prose_or_variable(label, between, value, rest)
