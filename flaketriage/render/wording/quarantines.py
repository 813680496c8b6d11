"""What is said of a quarantine."""

from typing import NamedTuple

from flaketriage import times
from flaketriage.render.wording.findings import SHORT_ID
from flaketriage.triage.quarantine import Quarantine
from flaketriage.words import counted

HEADING = "In quarantine"
MEANING = "flaketriage run retries these, and still asks for a pass"


class Notice(NamedTuple):
    """Where one quarantine stands, and what a person should do about it."""

    id: str
    title: str
    sentence: str
    command: str = ""  # empty if it asks nothing


def notice(quarantine: Quarantine, now: int) -> Notice:
    """Say how long the quarantine lasts, or why it has stopped working, or that it can go."""
    short = quarantine.id[:SHORT_ID]
    title, release = "A cause that is not stored here", f"flaketriage mark {quarantine.id} open"
    if quarantine.cause:
        title, release = quarantine.cause.title, f"flaketriage mark {short} open"
    term = _term(quarantine, now)
    if quarantine.releasable:
        return Notice(short, title, f"{term} It has stopped coming, so it can be released:", release)
    if not quarantine.expired and not quarantine.outdated:
        return Notice(short, title, term)
    if not quarantine.expired:
        term = "Its fingerprint has changed in an upgrade, so it is not retried."
    if quarantine.cause is None:
        return Notice(
            short, title, f"{term} Quarantine the cause under the id that the report gives, and run:", release
        )
    return Notice(short, title, f"{term} To renew it:", f"flaketriage mark {short} quarantined")


def _term(quarantine: Quarantine, now: int) -> str:
    end, left = times.day(quarantine.mark.expires), quarantine.mark.expires - now
    if quarantine.expired:
        return f"Expired on {end}, so it is not retried."
    if left <= 0:  # the report is of an earlier time
        return f"Until {end}."
    if left < times.DAY:
        return f"Until {end}: less than a day left."
    return f"Until {end}: {counted(round(left / times.DAY), 'day')} left."
