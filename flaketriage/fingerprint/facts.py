"""The typed facts of a finding. They are set once, so that no later stage matches its message or reads its parts."""

from dataclasses import replace

from flaketriage.extract.symptoms import categories, clues, rules
from flaketriage.fingerprint import hosts, masks, titles
from flaketriage.fingerprint.hosts import Peer, Where
from flaketriage.model.findings import Finding, Location
from flaketriage.model.ids import digest

LONGEST_VALUES = 200


def described(finding: Finding) -> Finding:
    """Return the finding with every fact that follows from its words and its parts.

    This needs no log, so it also serves for a stored finding whose evidence is gone.
    """
    symptom = _symptom(finding)
    peer = _peer(finding)
    location = finding.location or _hashed_location(dict(finding.parts))
    return replace(
        finding,
        title=titles.of(finding),
        symptom=symptom,
        remote_host=peer.name if finding.category == "network" else None,
        points_outside=_points_outside(finding, symptom, peer),
        location=location,
        values=_values(finding),
        is_general=location is None and _is_general(finding),
    )


def _symptom(finding: Finding) -> str | None:
    shown = categories.symptom_of(finding.error, finding.message, finding.test)
    if shown is None or finding.category == "assertion":
        return None
    return shown.name


def _peer(finding: Finding) -> Peer:
    """A user's rule can make `network` of any error, so one with a link is searched too."""
    if finding.role == "noise" or (finding.category != "network" and "://" not in finding.message):
        return Peer()
    peer = hosts.in_message(f"{finding.error or ''}: {finding.message}")
    if peer.where is not Where.UNTOLD:
        return peer
    if finding.phase != "step" or finding.location:
        return hosts.in_wrappers(finding.excerpt)
    return hosts.in_command(finding.command, finding.message)


def _points_outside(finding: Finding, symptom: str | None, peer: Peer) -> bool:
    """With no machine named, a test mostly talks to its own server, and a step to a registry."""
    if peer.where is not Where.UNTOLD:
        return peer.where is Where.REMOTE
    if symptom == "could not resolve host":
        return True
    return finding.phase == "step" and symptom != "connection refused"


def _is_general(finding: Finding) -> bool:
    """Of a failure with no place in the code: whether a quite different bug could look the same."""
    if finding.category == "unknown" or not (finding.message or finding.error):
        return True
    if finding.test:
        return False
    if finding.category == "timeout":
        return True
    return finding.category in ("error", "build") and clues.passes_on(finding.message)


def _values(finding: Finding) -> str:
    """Most runners print the values in the message, and some on the lines under it."""
    if finding.role == "noise" or dict(finding.parts).get("error") != "assertion":
        return ""
    shown = [finding.message]
    lines = finding.excerpt.split("\n")
    for line, following in zip(lines, [*lines[1:], ""], strict=True):
        if rules.has("shown value", line[:200]):
            shown.append(line.removeprefix("E "))
            if line.endswith(":"):
                shown.append(following.removeprefix("E "))
    values = " | ".join(dict.fromkeys(masks.mask_ids(each) for each in shown))
    if len(values) > LONGEST_VALUES:
        return f"{values[:LONGEST_VALUES]}… {digest(values)}"
    return values


def _hashed_location(parts: dict[str, str]) -> Location | None:
    if "file" not in parts:
        return None
    return Location(parts["file"], function=parts.get("function", ""))
