"""The GitHub repositories that a checkout's remotes point at."""

from pathlib import Path

from flaketriage.errors import FlaketriageError
from flaketriage.github import urls
from flaketriage.github.urls import Target
from flaketriage.project import checkout, ssh


def all_remotes(folder: Path) -> list[Target]:
    """Return the remotes that name a repository on a host, the likeliest home of its CI first."""
    found = []
    for url in dict.fromkeys(checkout.remote_urls(folder)):
        try:
            target = urls.parse(ssh.with_real_host(url))
        except FlaketriageError:
            continue
        if target.host:
            found.append(target)
    return found


def main_remote(folder: Path) -> Target | None:
    """Return the likeliest home of the checkout's CI."""
    return next(iter(all_remotes(folder)), None)
