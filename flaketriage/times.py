"""Reading and writing times and durations."""

import re
from datetime import UTC, datetime

from flaketriage.errors import FlaketriageError

MINUTE, HOUR, DAY, WEEK = 60, 3600, 86400, 604800
_UNITS = {"m": MINUTE, "h": HOUR, "d": DAY, "w": WEEK}
_DURATION = re.compile(r"([0-9]{1,9}) ?([mhdw])", re.IGNORECASE)
FOREVER = 32_503_680_000  # the year 3000, which every platform can still format


def from_iso(text: str) -> int:
    """Read an ISO time, which is UTC if it names no zone. Raises ValueError."""
    moment = datetime.fromisoformat(text.strip().upper())
    seconds = int(moment.replace(tzinfo=moment.tzinfo or UTC).timestamp())
    return min(max(seconds, 0), FOREVER)


def iso(at: int) -> str:
    """Write a time as ISO, in UTC."""
    return f"{datetime.fromtimestamp(at, UTC):%Y-%m-%dT%H:%M:%SZ}"


def day(at: int) -> str:
    """Write a time's date, in UTC."""
    return iso(at)[:10]


def duration(text: str) -> int:
    """Read a length of time such as `12h` or `14d`, as seconds."""
    found = _DURATION.fullmatch(text.strip())
    if not found:
        raise FlaketriageError(f"{text!r} is not a length of time. Use 90m, 12h, 30d or 2w.")
    number, unit = found.groups()
    if unit == "M":
        raise FlaketriageError(f"{text!r} could be months or minutes. Use {int(number) * 30}d, or {number}m.")
    return int(number) * _UNITS[unit.lower()]


def vagueness(text: str) -> int:
    """Return by how many seconds a moment may be off: `2d` typed twice is meant as one time, though the clock ran."""
    if found := _DURATION.fullmatch(text.strip()):
        return min(_UNITS[found[2].lower()], HOUR) // 2
    return 0


def moment(text: str, now: int, *, end: bool = False) -> int:
    """Read a duration before now, an ISO date or time, or `all`. As an `end`, a date includes its whole day."""
    text = text.strip()
    if text.lower() == "all" and end:
        return FOREVER
    if text.lower() == "all":
        return 0
    if _DURATION.fullmatch(text):
        return max(0, now - duration(text))
    try:
        at = from_iso(text)
    except (ValueError, OverflowError):
        raise FlaketriageError(
            f"{text!r} is not a time. Use 90m, 12h, 30d, 2w, a date such as 2026-01-31, an ISO time, or all."
        ) from None
    if end and len(text) <= len("2026-01-31"):
        return at + DAY - 1
    return at


def span(seconds: int) -> str:
    """Write a length of time in its largest useful unit."""
    if seconds < HOUR:
        return f"{max(seconds, 0) // MINUTE} min"
    if seconds < 2 * DAY:
        return f"{seconds // HOUR} h"
    return f"{seconds // DAY} d"


def ago(at: int, now: int) -> str:
    """Write how long ago a time was."""
    if now - at < MINUTE:
        return "just now"
    return f"{span(now - at)} ago"
