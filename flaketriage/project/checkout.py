"""The git checkout that the command is run in."""

import os
import subprocess
from pathlib import Path

from flaketriage.errors import FlaketriageError

GIT_SECONDS = 10

# As with `gh`: in a fork's clone, CI runs at `upstream`.
_PREFERRED_REMOTES = ("upstream", "origin")


def top() -> Path:
    """Return the top of the checkout, else the current folder."""
    here = Path.cwd()
    for folder in (here, *here.parents):
        if (folder / ".git").exists():
            return folder
    return here


def git(folder: Path, *arguments: str) -> str | None:
    """Return what a git command prints, or None if it fails or there is no git."""
    try:
        done = subprocess.run(["git", *arguments], cwd=folder, capture_output=True, timeout=GIT_SECONDS, check=True)
    except (OSError, subprocess.SubprocessError):
        return None
    return done.stdout.decode(errors="replace").strip()


def remote_urls(folder: Path) -> list[str]:
    """Return the addresses of the checkout's remotes, the likeliest home of its CI first."""
    preferred: dict[str, list[str]] = {name: [] for name in _PREFERRED_REMOTES}
    others: list[str] = []
    for line in (git(folder, "remote", "-v") or "").splitlines():
        name, *rest = line.split()
        preferred.get(name, others).extend(rest[:1])
    return [url for urls in (*preferred.values(), others) for url in urls]


def replace_file(path: Path, text: str) -> None:
    """Write a file whole, or leave it as it is."""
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
