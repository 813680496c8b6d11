"""One repository on GitHub, and looking things up in it."""

from http import HTTPStatus
from typing import TypeVar

from flaketriage.errors import FlaketriageError
from flaketriage.github.client import Client
from flaketriage.github.errors import RefusedError
from flaketriage.github.replies import RepoReply
from flaketriage.model.runs import Repo

T = TypeVar("T")


class NotFoundError(FlaketriageError):
    """What a person named is not there."""


class Repository:
    """Making one looks the repository up, which also follows a rename."""

    def __init__(self, client: Client, name: str) -> None:
        self.client, self.given_name = client, name
        found = self._find(f"/repos/{name}", RepoReply, f"the repository {name}")
        self.repo = Repo(client.host, found.full_name, found.id, found.default_branch)
        self.name, self.path = found.full_name, f"/repos/{found.full_name}"

    def find(self, path: str, shape: type[T], what: str) -> T:
        """Return something that a person named. `what` is how a message calls it."""
        return self._find(f"{self.path}/{path}", shape, f"{what} in {self.name}")

    def _find(self, path: str, shape: type[T], what: str) -> T:
        try:
            return self.client.get(path, shape)
        except RefusedError as error:
            if not error.is_absent and error.status != HTTPStatus.UNPROCESSABLE_ENTITY:
                raise
            raise NotFoundError(
                f"{self.client.host} cannot find {what}. Check the spelling, and that the token may read it; "
                "GitHub also deletes runs after 90 days or fewer."
            ) from None
