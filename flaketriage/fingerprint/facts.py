"""The typed facts of a finding. They are set once, so that no later stage matches its message or reads its parts."""

from collections.abc import Iterator
from itertools import pairwise
from typing import TypedDict

from flaketriage.extract.symptoms import categories, clues, rules
from flaketriage.fingerprint import hosts, masks, titles
from flaketriage.fingerprint.hosts import Peer, Where
from flaketriage.fingerprint.stated import Stated
from flaketriage.model.findings import Location
from flaketriage.model.ids import digest

LONGEST_VALUES = 200
_NO_PEER = Peer()


class Facts(TypedDict):
    """The fields of a `Finding` that follow from its others."""

    title: str
    symptom: str | None
    remote_host: str | None
    points_outside: bool
    location: Location | None
    values: str
    is_general: bool


def of(finding: Stated) -> Facts:
    """Return every fact that follows from a finding's words and its parts."""
    symptom = _symptom(finding)
    peer = _peer(finding)
    location = finding.location or _hashed_location(finding.parts)
    return {
        "title": titles.of(finding),
        "symptom": symptom,
        "remote_host": _remote_host(finding, peer),
        "points_outside": _points_outside(finding, symptom, peer),
        "location": location,
        "values": _values(finding),
        "is_general": location is None and _is_general(finding),
    }


def _symptom(finding: Stated) -> str | None:
    shown = categories.symptom_of(finding.error, finding.message, finding.test)
    if shown is None or finding.category == "assertion":
        return None
    return shown.name


def _peer(finding: Stated) -> Peer:
    """A user's rule can make `network` of any error, so one with a link is searched too."""
    if finding.role == "noise" or (finding.category != "network" and "://" not in finding.message):
        return _NO_PEER
    if finding.phase == "step" and not finding.location:
        return hosts.of_a_step(finding.message, finding.excerpt, finding.command)
    peer = hosts.of_an_exception(f"{finding.error or ''}: {finding.message}", finding.excerpt)
    if finding.test and peer.name and rules.has("made-up name", peer.name):
        return Peer(Where.OWN)
    return peer


def _remote_host(finding: Stated, peer: Peer) -> str | None:
    """It counts as evidence when another leg got past the same step, so that leg must have asked the same host."""
    if finding.category != "network" or peer.name is None:
        return None
    if peer.name in finding.command.lower() and rules.has("branching script", finding.command):
        return None
    return peer.name


def _points_outside(finding: Stated, symptom: str | None, peer: Peer) -> bool:
    """With no machine named, a test mostly talks to its own server, and a step to a registry."""
    if peer.where is not Where.UNTOLD:
        return peer.where is Where.REMOTE
    if symptom == "could not resolve host":
        return True
    return finding.phase == "step" and symptom != "connection refused"


def _is_general(finding: Stated) -> bool:
    """Of a failure with no place in the code: whether a quite different bug could look the same."""
    if finding.category == "unknown" or not (finding.message or finding.error):
        return True
    if finding.test:
        return False
    if finding.category == "timeout":
        return True
    return finding.category in ("error", "build") and clues.passes_on(finding.message)


def _values(finding: Stated) -> str:
    """What the fingerprint leaves out of the message, though it need not differ by chance."""
    parts = finding.parts
    if finding.role == "noise" or "symptom" in parts or (finding.category == "crash" and "message" not in parts):
        return ""
    shown = [finding.message]
    if parts.get("error") == "assertion":
        shown += _lines_with_values(finding.excerpt)
    values = " | ".join(dict.fromkeys(masks.mask_chance(each) for each in shown))
    if len(values) > LONGEST_VALUES:
        return f"{values[:LONGEST_VALUES]}… {digest(values)}"
    return values


def _lines_with_values(excerpt: str) -> Iterator[str]:
    """Most runners print an assertion's values in its message, and some on the lines under it."""
    for line, following in pairwise([*excerpt.split("\n"), ""]):
        if rules.has("shown value", line[:200]):
            yield line.removeprefix("E ")
            if line.endswith(":"):
                yield following.removeprefix("E ")


def _hashed_location(parts: dict[str, str]) -> Location | None:
    if "file" not in parts:
        return None
    return Location(parts["file"], function=parts.get("function", ""))
