"""The group with which Actions opens a step: the script or the action, and its settings."""

import re
from functools import cached_property

from flaketriage.extract.lines import redact, text
from flaketriage.patterns import pattern

ACTION = r"(?:[\w.-]++/[\w./-]++@\S++|\./\S*+|docker://\S++)"

_ACTION = pattern(f"{ACTION}$")
_SHELL = re.compile(rb"\n(?:\xef\xbb\xbf)?(?:\d{4}-[\d:.T-]++Z )?[ \t]*+shell: (.*)")


def names_an_action(title: str) -> bool:
    """Return whether the title is that of a published action, which no script would give to a group."""
    return "@" in title and bool(_ACTION.match(title))


class Header:
    """What a step was told to do."""

    def __init__(self, title: str, body: bytes) -> None:
        self.title = title  # the action, or the first line of the script
        self._body = b"\n" + body
        self._shell = _line_of_the_shell(self._body)
        self.is_action = not self._shell and bool(_ACTION.match(title))  # and not a script

    @property
    def is_genuine(self) -> bool:
        """Whether it opens a step. A script's own `::group::Run tests` looks the same, and holds output."""
        if self._shell and b"{0}" in self._shell[1]:
            return True
        first_line = self._body.split(b"\n", 2)[1]
        if self.is_action and first_line.rstrip().endswith((b"with:", b"env:")):
            return True
        if self._shell:
            return _clean(first_line) == self.title
        return self._body.count(b"\n") <= 2 and _clean(first_line) in ("", self.title)

    @cached_property
    def script(self) -> str:
        """The whole script; or the action's name."""
        if self._shell is None:
            return self.title
        return _clean(self._body[: self._shell.start()]) or self.title

    @cached_property
    def settings(self) -> str:
        """The action's inputs, and the environment."""
        if self._shell is None:
            return _clean(self._body)
        return _clean(self._body[self._shell.end() :])


def _line_of_the_shell(body: bytes) -> re.Match[bytes] | None:
    """The word is found far more quickly than the pattern."""
    word = body.find(b"shell: ")
    if word < 0:
        return None
    return _SHELL.search(body, body.rfind(b"\n", 0, word))


def _clean(body: bytes) -> str:
    return "\n".join(map(str.rstrip, text.unstamped_lines(redact.redact_bytes(body)))).strip()
