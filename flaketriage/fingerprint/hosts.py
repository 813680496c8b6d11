"""Which machine a failure could not talk to. In doubt it is the job's own, which the change may have broken."""

import ipaddress
from enum import Enum, auto
from typing import NamedTuple

from flaketriage.extract.symptoms import categories, rules
from flaketriage.patterns import pattern

LONGEST = 2000  # characters of a message or a command that are searched
NEXT_LINES = 4  # of one tool's message

_DOTTED_NAME = pattern(r"(?:[a-z\d-]++\.)++[a-z]{2,}+")
_WITH_PORT = pattern(r"(?<![\w./:-])([a-z][\w-]*+):\d{2,5}+(?![\w:.])")
_EXCEPTION_LINE = pattern(r"(?:E\s++|Caused by: )?[\w.]*(?:Error|Exception|Timeout)\b[:(]")
_BETWEEN_COMMANDS = pattern(r"&&|\|\|?|;|(?<!\\)\n")
_PROGRAM = pattern(r"\s*+(?:\w++=\S*+\s++|sudo\s++)*+(?:\S*/)?([\w.-]++)")
_VARIABLE_HOST = pattern(r"://\$|\s[\"']?\$\{?\w*(?:URL|HOST)")


class Where(Enum):
    """How far away a machine is."""

    UNTOLD = auto()
    OWN = auto()  # this machine, or a service of the job
    REMOTE = auto()


class Peer(NamedTuple):
    """The other end of a connection."""

    where: Where = Where.UNTOLD
    name: str | None = None  # only a remote machine's, and never a bare address


def of_an_exception(message: str, excerpt: str) -> Peer:
    """Return the machine that an exception names. A socket's own error names none, but those around it may."""
    peer = _in_message(message)
    if peer.where is Where.UNTOLD:
        peer = _in_wrappers(excerpt)
    return peer


def of_a_step(message: str, excerpt: str, command: str) -> Peer:
    """Return the machine that a step with no stack trace could not talk to."""
    peer = _in_message(message)
    if peer.where is Where.UNTOLD:
        peer = _in_next_lines(excerpt, message)
    if peer.where is Where.UNTOLD:
        peer = _in_command(command, message)
    return peer


def _in_message(message: str) -> Peer:
    """Return the first machine that a message names, unless it names this one anywhere."""
    text = message[:LONGEST].lower()
    for link in rules.find_all("link to a manual", text):
        text = text.replace(link, "")
    for link in rules.find_all("through a proxy", text):
        text = link
    if rules.has("this machine", text):
        return Peer(Where.OWN)
    return next(iter(_named(text)), Peer())


def _in_wrappers(excerpt: str) -> Peer:
    for line in excerpt.split("\n"):
        if _EXCEPTION_LINE.match(line) and _is_network_trouble(line):
            peer = _in_message(line)
            if peer.where is not Where.UNTOLD:
                return peer
    return Peer()


def _in_next_lines(excerpt: str, message: str) -> Peer:
    """Return the machine that a tool names just under its error's first line, as npm does."""
    for line in excerpt.partition(message)[2].split("\n")[1:NEXT_LINES]:
        if _is_network_trouble(line) and (peer := _in_message(line)).where is not Where.UNTOLD:
            return peer
    return Peer()


def _in_command(command: str, message: str) -> Peer:
    """Return the one machine that the failed command talks to, if it is plain which."""
    text = _part_that_spoke(command[:LONGEST], message)
    if rules.has("this machine", text) or _VARIABLE_HOST.search(text):
        return Peer(Where.OWN)
    peers = set(_named(text.lower()))
    if len(peers) == 1:
        return peers.pop()
    if Peer(Where.OWN) in peers:
        return Peer(Where.OWN)
    return Peer()


def _part_that_spoke(script: str, message: str) -> str:
    """A script may download a tool and then try the project's own server, so only the program that failed counts."""
    commands = [command for command in _BETWEEN_COMMANDS.split(script) if command.strip()]
    if len(commands) == 1:
        return script
    said = message.lower()
    spoke = []
    for command in commands:
        program = _PROGRAM.match(command)
        if program and f"{program[1]}:" in said:
            spoke.append(command)
    return "\n".join(spoke)


def _is_network_trouble(line: str) -> bool:
    symptom = categories.symptom(None, line)
    return symptom is not None and symptom.category == "network"


def _named(text: str) -> list[Peer]:
    """The machines that a text names, in order. A plain word after "connect to" may be no name, and is taken as one."""
    peers = [_peer(name.strip("[].")) for name in rules.find_all("host", text) if not rules.has("no host", name)]
    if not peers and _WITH_PORT.search(text):
        return [Peer(Where.OWN)]
    return peers


def _peer(name: str) -> Peer:
    if _DOTTED_NAME.fullmatch(name) and not rules.has("private name", name):
        return Peer(Where.REMOTE, name)
    try:
        if ipaddress.ip_address(name).is_global:
            return Peer(Where.REMOTE)
    except ValueError:
        pass  # a name without a dot, such as a service container's
    return Peer(Where.OWN)
