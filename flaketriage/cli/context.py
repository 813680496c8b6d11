"""From the values of options to a database, a window and a config."""

import time
from contextlib import AbstractContextManager
from pathlib import Path

from flaketriage import times
from flaketriage.cli import terminal
from flaketriage.errors import FlaketriageError
from flaketriage.flows import opening
from flaketriage.model.config import Config
from flaketriage.model.runs import Window
from flaketriage.project import config


def now() -> int:
    """Return the time, in seconds since the epoch."""
    return int(time.time())


def store(path: str | None, *, create: bool = False, write: bool = False) -> AbstractContextManager[opening.Store]:
    """Open the database that `--db` names. A command that changes it says `create` or `write`."""
    return opening.store(_path(path), opening.Onlooker(terminal.progress, terminal.warn), create=create, write=write)


def store_as_it_is(path: str | None) -> AbstractContextManager[opening.Store]:
    """Open the database that `--db` names, for a command that brings it up to date itself."""
    return opening.store(_path(path), None, write=True)


def settings(path: str | None) -> Config:
    """Load the config that `--config` names, else the checkout's."""
    return config.load(_path(path))


def _path(given: str | None) -> Path | None:
    if not given:
        return None
    return Path(given).expanduser()


def window(since: str, until: str | None, at: int) -> Window:
    """Return the period asked for. With no `until` it has no end, so a clock that is behind GitHub's hides nothing."""
    end = times.moment(until or "all", at, end=True)
    if end != times.FOREVER:
        at = end + 1
    start = times.moment(since, at)
    if start > end:
        raise FlaketriageError(f"--since {since} is after --until {until}. Swap them.")
    return Window(start, end)
