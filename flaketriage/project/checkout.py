"""The git checkout that the command is run in."""

import os
import subprocess
from pathlib import Path

from flaketriage.errors import FlaketriageError
from flaketriage.github import urls
from flaketriage.github.urls import Target


def top() -> Path:
    """The top of the checkout, else the current folder."""
    here = Path.cwd()
    return next((folder for folder in (here, *here.parents) if (folder / ".git").exists()), here)


def git(folder: Path, *arguments: str) -> str | None:
    try:
        done = subprocess.run(["git", *arguments], cwd=folder, capture_output=True, timeout=10, check=False)
    except (OSError, subprocess.TimeoutExpired):
        return None
    return done.stdout.decode(errors="replace").strip() if done.returncode == 0 else None


def remotes(folder: Path) -> list[Target]:
    """`upstream` first, as with `gh`: in a fork's clone, that is where CI runs."""
    rows = [line.split() for line in (git(folder, "remote", "-v") or "").splitlines()]
    found = []
    for row in sorted(
        (row for row in rows if len(row) > 1), key=lambda row: (row[0] != "upstream", row[0] != "origin")
    ):
        try:
            found.append(urls.parse(row[1]))
        except FlaketriageError:
            continue
    return [each for each in found if each.host]


def remote(folder: Path) -> Target | None:
    return next(iter(remotes(folder)), None)


def replace_file(path: Path, text: str) -> None:
    """Whole or not at all."""
    path = path.resolve()
    draft = path.with_name(f"{path.name}.{os.getpid()}.tmp")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        draft.write_bytes(text.encode(errors="replace"))
        draft.replace(path)
    except OSError as error:
        if draft.is_file():
            draft.unlink()
        raise FlaketriageError(f"{path} cannot be written: {error.strerror}. It was left as it is.") from None
