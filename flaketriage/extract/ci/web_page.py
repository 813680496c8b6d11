"""Putting back the markers that a copy from a job's page on GitHub has lost."""

import re

from flaketriage.extract.ci import markers
from flaketriage.extract.ci.headers import ACTION
from flaketriage.extract.ci.systems import Event
from flaketriage.patterns import pattern

_SIGNS = (b"Error: Process completed with", b"shell: ", b"with:", b"Post job cleanup", b"Current runner version")
_SIGN = pattern(
    r"(?m)^(?:Error: Process completed with| *+shell: .*\{0\}|Run .*\n *+with:|Post job cleanup|Current runner vers)"
)
_SETTINGS = r"(?:[ \t]*+(?:with|env):\n(?:[ \t]++\S.*\n)++)"
_HEADER = pattern(
    rf"(?m)^Run (?:(?P<first>.++)\n[ \t]*+(?P=first)\n(?:(?!Run ).*+\n){{0,500}}?[ \t]*+shell: .*+\n{_SETTINGS}?"
    rf"|{ACTION}\n{_SETTINGS}*+)"
)
_SETTING = pattern(r"[ \t]*+(?:shell: |with:$|env:$)")
_ANNOTATION = pattern(r"(?m)^(Error|Warning): (.*)")
_POINTS_AT_CODE = pattern(r"\s|\S{1,300}\.\w{1,9}[:(]\d")  # a problem matcher marked it
# An action has no exit code line: it fails with errors as its last words.
_LAST_WORDS = pattern(r"\n(?:(?:Error: |[ \t]).*+\n){0,30}+(?:##\[group\]Run |Post job cleanup|Cleaning up orph|\Z)")


def may_be_copy(head: bytes) -> bool:
    """Return whether a log that begins so may prove to be a copy, once its prefix is gone."""
    return b"##[" not in head and any(sign in head for sign in _SIGNS)


def is_copy(head: bytes) -> bool:
    """Return whether a log that begins so is one of Actions without its markers."""
    return may_be_copy(head) and bool(_SIGN.search(head.decode(errors="replace").replace("\r\n", "\n")))


def with_markers(text: str) -> str:
    """Return the text with its markers, line for line."""
    text = _HEADER.sub(_as_group, text.replace("\r\n", "\n"))
    return _ANNOTATION.sub(_as_annotation, text)


def _as_group(header: re.Match[str]) -> str:
    """The page indents what a group holds, so what is less indented than its settings is output."""
    lines = header[0].removesuffix("\n").split("\n")
    settings = [index for index, line in enumerate(lines) if _SETTING.match(line)]
    if not settings:
        return f"##[group]{header[0]}"
    end = settings[-1] + 1
    margin = lines[end - 1].removesuffix(lines[end - 1].lstrip())
    while end < len(lines) and lines[end].startswith(margin + " "):
        end += 1
    return "##[group]" + "\n".join(lines[:end]) + "\n".join(["##[endgroup]", *lines[end:], ""])


def _as_annotation(line: re.Match[str]) -> str:
    marked = f"##[{line[1].lower()}]{line[2]}"
    marker = markers.read(marked)
    if marker and marker.event is not Event.ERROR_SHOWN:
        return marked
    if _POINTS_AT_CODE.match(line[2]) or (marker and _LAST_WORDS.match(line.string, line.end())):
        return marked
    return line[0]
