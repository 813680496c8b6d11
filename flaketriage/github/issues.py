"""Issues and their comments, and telling our own from anyone else's."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property
from typing import NamedTuple

from flaketriage.errors import FlaketriageError
from flaketriage.github.client import Client, Json, RefusedError

ACTIONS_BOT = "github-actions[bot]"


class Text(NamedTuple):
    """An issue's body, or a comment."""

    path: str  # where to PATCH it
    issue: int
    body: str
    url: str


class Issues:
    def __init__(self, client: Client, repo: str) -> None:
        self._client, self._repo, self._path = client, repo, f"/repos/{repo}/issues"

    @cached_property
    def _login(self) -> str | None:
        """None for the token of a workflow or an app, which may not ask who it is."""
        try:
            return str(self._client.get("/user")["login"])
        except RefusedError as error:
            if error.status != 403:
                raise
            return None

    def _is_own(self, found: Json, marker: str) -> bool:
        """Anyone can copy a marker, so the author must fit too."""
        author = found.get("user") or {}
        fits = author.get("login") == self._login if self._login else author.get("type") == "Bot"
        return fits and (found.get("body") or "").startswith(marker)

    def own_comments(self, issue: int, marker: str) -> list[Text]:
        """Oldest first."""
        with self._explained(issue):
            found = self._client.items(f"{self._path}/{issue}/comments")
            return [self._comment(each, issue) for each in found if self._is_own(each, marker)]

    def own_issue(self, marker: str) -> Text | None:
        """None only after a complete listing. An app's login cannot be known, so it takes a listing of all."""
        filters = [{"creator": self._login}] if self._login else [{"creator": ACTIONS_BOT}, {}]
        with self._explained(None):
            for narrowed in filters:
                for each in self._client.items(self._path, None, state="all", **narrowed):
                    if "pull_request" not in each and self._is_own(each, marker):
                        return self._issue(each)
        return None

    def create_issue(self, title: str, body: str) -> Text:
        with self._explained(None):
            return self._issue(self._client.send("POST", self._path, {"title": title, "body": body}))

    def add_comment(self, issue: int, body: str) -> Text:
        with self._explained(issue):
            return self._comment(self._client.send("POST", f"{self._path}/{issue}/comments", {"body": body}), issue)

    def edit(self, text: Text, body: str) -> None:
        with self._explained(text.issue):
            self._client.send("PATCH", text.path, {"body": body})

    def _issue(self, found: Json) -> Text:
        return Text(f"{self._path}/{found['number']}", found["number"], found["body"], found["html_url"])

    def _comment(self, found: Json, issue: int) -> Text:
        return Text(f"{self._path}/comments/{found['id']}", issue, found["body"], found["html_url"])

    @contextmanager
    def _explained(self, issue: int | None) -> Iterator[None]:
        try:
            yield
        except RefusedError as error:
            raise FlaketriageError(self._remedy(error, issue)) from None

    def _remedy(self, error: RefusedError, issue: int | None) -> str:
        said, where = error.said.lower(), f"Issue {issue} of {self._repo}"
        if error.status == 410 and (issue is None or "disabled" in said):
            return f"Issues are disabled in {self._repo}. Turn them on under Settings, Features."
        if error.is_gone and issue is not None:
            return (
                f"{where} does not exist, or the token cannot see it. Give another --issue, or none to have one made."
            )
        if error.status == 403 and "locked" in said:
            return f"{where} is locked. Unlock it, or give another --issue."
        if error.status == 403 and "2500" in said.replace(",", ""):
            return f"{where} takes no more comments. Give another --issue."
        if error.status in (403, 404):
            return f"The token may not write issues in {self._repo} ({error.said}). Give it `issues: write`."
        return str(error)
