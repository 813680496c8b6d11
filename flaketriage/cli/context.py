"""From options and the environment to a database, a repository, a window and a config."""

import os
import time
from contextlib import AbstractContextManager
from pathlib import Path

from sqlite_utils import Database

from flaketriage import times
from flaketriage.errors import FlaketriageError
from flaketriage.github import urls
from flaketriage.github.urls import Target
from flaketriage.model.config import Config
from flaketriage.model.runs import Window
from flaketriage.project import checkout, config
from flaketriage.store import database, repos
from flaketriage.words import listed


def now() -> int:
    return int(time.time())


def store(path: str | None, *, create: bool = False) -> AbstractContextManager[Database]:
    return database.opened(Path(path).expanduser() if path else database.default_path(), create=create)


def settings(path: str | None) -> Config:
    return config.load(Path(path) if path else None)


def window(since: str, until: str | None, at: int) -> Window:
    """With no `until` it has no end, so that a clock that is behind GitHub's hides nothing."""
    end = times.moment(until, at, end=True) if until else times.FOREVER
    start = times.moment(since, at if end == times.FOREVER else end + 1)
    if start > end:
        raise FlaketriageError(f"--since {since} is after --until {until}. Swap them.")
    return Window(start, end)


def current_repo() -> Target | None:
    given = os.environ.get("GH_REPO") or os.environ.get("GITHUB_REPOSITORY")
    return urls.parse(given) if given else checkout.remote(Path.cwd())


def stored_repo(db: Database, given: str | None, *, or_latest: bool = True) -> int:
    stored = repos.newest_first(db)
    for target in [urls.parse(given)] if given else checkout.remotes(Path.cwd()):
        if (repo_id := repos.find(db, target.host, target.repo)) is not None:
            return repo_id
    if stored and or_latest and not given:
        return stored[0]
    known = (
        f"Stored: {listed([repos.get(db, each).name for each in stored], most=8)}."
        if stored
        else "Nothing is stored yet."
    )
    if given or not stored:
        lack = f"{given} is not stored. " * bool(given)
        raise FlaketriageError(f"{lack}{known} Start with: flaketriage fetch {given or 'OWNER/REPO'}")
    raise FlaketriageError(f"Say which repository, with --repo OWNER/REPO. {known}")
