"""Opening the database for a command, and choosing the repository that the command is about."""

import os
from collections.abc import Callable, Iterable, Iterator
from contextlib import AbstractContextManager, contextmanager
from pathlib import Path
from typing import NamedTuple, TypeAlias

from sqlite_utils import Database

from flaketriage.errors import FlaketriageError
from flaketriage.flows import remotes
from flaketriage.flows.versions import READER
from flaketriage.github import urls
from flaketriage.github.urls import Target
from flaketriage.store import database, repos
from flaketriage.words import listed

Store: TypeAlias = Database  # for a command, which only hands it on to a flow


class Onlooker(NamedTuple):
    """How a command shows an upgrade, which can take minutes."""

    progress: Callable[[str], AbstractContextManager[Callable[[int, int], None]]]
    warn: Callable[[Iterable[str]], None]


@contextmanager
def store(
    path: Path | None, onlooker: Onlooker | None, *, create: bool = False, write: bool = False
) -> Iterator[Store]:
    """Open the database, and bring what an older release stored in it up to date.

    With no onlooker that is left to the caller.
    """
    path = path or database.default_path()
    with database.opened(path, create=create, write=write, reader_version=READER.overall) as db:
        if onlooker and database.has_stale_inputs(db, READER.overall):
            from flaketriage.flows import upkeep  # it loads the parsers, which a report otherwise does without

            with onlooker.progress("Upgrading the database") as progress:
                done = upkeep.catch_up(db, progress)
            onlooker.warn(done.problems)
        yield db


def current_repo() -> Target | None:
    """Return the repository that the environment names, else the one that this checkout comes from."""
    given = os.environ.get("GH_REPO") or os.environ.get("GITHUB_REPOSITORY")
    if given:
        return urls.parse(given)
    return remotes.main_remote(Path.cwd())


def stored_repo(db: Database, given: str | None, *, or_latest: bool = True) -> int:
    """Return the id of the repository that was given; else of a git remote here; else of the one stored last."""
    if given:
        target = urls.parse(given)
        repo_id = repos.find(db, target.host, target.repo)
        if repo_id is None:
            raise FlaketriageError(f"{given} is not stored. {_stored(db)} Start with: flaketriage fetch {given}")
        return repo_id
    for target in remotes.all_remotes(Path.cwd()):
        if (repo_id := repos.find(db, target.host, target.repo)) is not None:
            return repo_id
    stored = repos.newest_first(db)
    if not stored:
        raise FlaketriageError(f"{_stored(db)} Start with: flaketriage fetch OWNER/REPO")
    if not or_latest:
        raise FlaketriageError(f"Say which repository, with --repo OWNER/REPO. {_stored(db)}")
    return stored[0]


def _stored(db: Database) -> str:
    names = [repos.get(db, each).name for each in repos.newest_first(db)]
    if not names:
        return "Nothing is stored yet."
    return f"Stored: {listed(names, most=8)}."
