"""Removing secrets, before anything is cut, hashed or stored."""

import re
from collections.abc import Iterator

from flaketriage.extract.lines import labels
from flaketriage.extract.lines.labels import Label
from flaketriage.extract.lines.secrets import IN_A_URL, RULES, Sign
from flaketriage.patterns import pattern

MASK = "***"
KEY_START = "PRIVATE KEY"
LONGEST_KEY = 12_000  # an 8192-bit key with a timestamp on each line
_JUDGED = 300  # characters after a label, by which its value is judged

_BY_PATTERN = [(rule.triggers, pattern(rule.pattern)) for rule in RULES if rule.sign is Sign.PATTERN]
_BY_LABEL = [(rule.sign, pattern(rule.pattern)) for rule in RULES if rule.sign is not Sign.PATTERN]

# A line holds nothing that `redact` would change unless it has one of these or of the labels' triggers, or is among
# `urls_with_users`.
_OF_RULES = dict.fromkeys(trigger for rule in RULES for trigger in rule.triggers if trigger != IN_A_URL)
TRIGGERS = (*_OF_RULES, *labels.TRIGGERS, KEY_START)

_KEY = pattern(rf"(?s)(BEGIN [A-Z ]{{0,20}}{KEY_START}(?: BLOCK)?-----)((?:(?!-----END).){{0,{LONGEST_KEY}}}+)")
_KEY_MATERIAL = pattern(r"[A-Za-z0-9+/]{24,}+=*|(?<![\w+/])[A-Za-z0-9+/]{2,23}+=+")


def redact(text: str) -> str:
    """Return the text with `***` for each secret, line for line. Doing it again changes nothing."""
    text = redact_keys(text)
    for triggers, rule in _BY_PATTERN:
        if any(trigger in text for trigger in triggers):
            text = rule.sub(_masked, text)
    pieces, copied = [], 0
    for start, end in _labelled_values(text):
        pieces += [text[copied:start], MASK]
        copied = end
    return "".join([*pieces, text[copied:]])


def urls_with_users(data: bytes) -> Iterator[int]:
    """Yield an offset in each line that has a URL with `@` in it. As a trigger, one byte would slow all the others."""
    end = 0
    while (at := data.find(b"@", end)) >= 0:
        start = data.rfind(b"\n", end, at) + 1 or end
        end = data.find(b"\n", at) + 1 or len(data)
        if (url := data.find(b"://", start, end)) >= 0 and data.find(b"@", url, end) >= 0:
            yield at + 1


def redact_keys(text: str) -> str:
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
