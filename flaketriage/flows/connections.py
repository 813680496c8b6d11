"""The open connections of one command."""

from typing import Self

from flaketriage.github import auth
from flaketriage.github.client import Client
from flaketriage.github.repository import Repository
from flaketriage.github.urls import Target


class Connections:
    """A context manager: one client for each host, and one look-up of each repository."""

    def __init__(self) -> None:
        self._clients: dict[str, Client] = {}
        self._repos: dict[tuple[str, str], Repository] = {}

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        for client in self._clients.values():
            client.close()

    def open(self, target: Target) -> Repository:
        """Return the repository that a target is in."""
        host = target.host or auth.default_host()
        if host not in self._clients:
            self._clients[host] = Client(host)
        if (host, target.repo) not in self._repos:
            self._repos[host, target.repo] = Repository(self._clients[host], target.repo)
        return self._repos[host, target.repo]
