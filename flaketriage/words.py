"""Small helpers for sentences."""

from collections.abc import Sequence

from flaketriage.patterns import pattern

_PLACE = pattern(r" - at `\$\.?(.*)`$")
_ITEM = pattern(r"(\w+)\[(\d+)\]")
_UNKNOWN_KEY = pattern(r"Object contains unknown field `((?s:.*))`$")
_MISSING_KEY = pattern(r"Object missing required field `(.*)`$")
_WRONG_CHOICE = pattern(r"Invalid enum value '(.*)'$")
_WRONG_TYPE = pattern(r"Expected `([^`]*)`, got ")
_TYPES = {
    "array": "a list",
    "object": "a table of keys and values",
    "str": "text in quotes",
    "bool": "true or false",
    "int": "a whole number",
    "float": "a number",
}


def counted(number: int, noun: str) -> str:
    """Put a number before its noun: `1 run`, `1,200 runs`."""
    if number == 1:
        return f"1 {noun}"
    return f"{number:,} {noun}s"


def listed(names: Sequence[str], most: int = 3) -> str:
    """Join the first few names, and count the others."""
    shown = ", ".join(names[:most])
    if len(names) > most:
        return f"{shown} and {len(names) - most:,} more"
    return shown


def clipped(text: str, width: int) -> str:
    """Cut a text to a width, with an ellipsis where it was cut."""
    if len(text) <= width:
        return text
    return text[: width - 1] + "…"


def suggestion(word: str, known: Sequence[str]) -> str:
    """Offer the known word that a mistyped one is closest to, or else all of them."""
    import difflib  # only a mistake needs it

    close = difflib.get_close_matches(word.lower(), known, n=1)
    if close:
        return f"Did you mean {close[0]!r}?"
    return f"Known: {', '.join(known)}."


def reworded(complaint: str, keys: Sequence[str], choices: Sequence[str] = ()) -> tuple[str, str]:
    """Turn msgspec's complaint about a table into the key at fault, and what to tell the person who typed it.

    `keys` are those that the table may have, and `choices` the values of its key that takes one of a few.
    """
    key = ""
    if place := _PLACE.search(complaint):
        key, complaint = place[1], complaint[: place.start()]
    if item := _ITEM.fullmatch(key):
        key = f"{item[1]}[{int(item[2]) + 1}]"  # people count from 1
    if unknown := _UNKNOWN_KEY.match(complaint):
        return unknown[1], f"unknown key. {suggestion(unknown[1], keys)}"
    if missing := _MISSING_KEY.match(complaint):
        return missing[1], "is missing."
    if chosen := _WRONG_CHOICE.match(complaint):
        return key, f"{chosen[1]!r} is not allowed. {suggestion(chosen[1], choices)}"
    if wanted := _WRONG_TYPE.match(complaint):
        allowed = [_TYPES.get(each, each) for each in wanted[1].split(" | ") if each != "null"]
        return key, f"must be {', or '.join(allowed)}."
    return key, complaint
