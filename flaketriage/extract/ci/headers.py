"""The group with which Actions opens a step: the script or the action, and its settings."""

from functools import cached_property

from flaketriage.extract.lines import redact, text
from flaketriage.patterns import pattern

ACTION = r"(?:[\w.-]++/[\w./-]++@\S++|\./\S*+|docker://\S++)"

_ACTION = pattern(f"{ACTION}$")
_SHELL = pattern(r"(?m)^(?:\ufeff*+\d{4}-[\d:.T-]++Z )?[ \t]*+shell: (.*)")


def names_an_action(title: str) -> bool:
    """Return whether the title is that of a published action, which no script would give to a group."""
    return "@" in title and bool(_ACTION.match(title))


class Header:
    """What a step was told to do."""

    def __init__(self, title: str, body: bytes) -> None:
        self.title = title  # the action, or the first line of the script
        self._body = body.decode(errors="replace")
        self._shell = _SHELL.search(self._body)

    @property
    def is_action(self) -> bool:
        """Whether it runs an action, and not a script."""
        return not self._shell and bool(_ACTION.match(self.title))

    @property
    def is_genuine(self) -> bool:
        """Whether it opens a step. A script's own `::group::Run tests` looks the same, and holds output."""
        if self._shell and "{0}" in self._shell[1]:
            return True
        first = redact.redact_bytes(self._body.partition("\n")[0].encode()).decode()
        first = text.unstamped(first).strip()
        if self._shell:
            return first == self.title
        if self._body.count("\n") <= 1 and first in ("", self.title):
            return True
        return self.is_action and first in ("with:", "env:")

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


def _clean(body: str) -> str:
    return "\n".join(map(str.rstrip, text.unstamped_lines(redact.redact_bytes(body.encode())))).strip()
