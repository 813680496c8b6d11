"""Issues and their comments, and telling our own from anyone else's."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property
from http import HTTPStatus
from typing import NamedTuple

from flaketriage.errors import FlaketriageError
from flaketriage.github.client import Client
from flaketriage.github.errors import RefusedError
from flaketriage.github.replies import CommentReply, IssueReply, UserReply

ACTIONS_BOT = "github-actions[bot]"


class Writing(NamedTuple):
    """An issue's body, or a comment."""

    path: str  # where to PATCH it
    issue: int
    body: str
    url: str


class Issues:
    """One repository's issues, with the remedy in each refusal."""

    def __init__(self, client: Client, repo: str) -> None:
        self._client, self._repo, self._path = client, repo, f"/repos/{repo}/issues"

    @cached_property
    def _login(self) -> str | None:
        """None for the token of a workflow or an app, which may not ask who it is."""
        try:
            return self._client.get("/user", UserReply).login
        except RefusedError as error:
            if error.status != HTTPStatus.FORBIDDEN:
                raise
            return None

    def _is_own(self, found: IssueReply | CommentReply, marker: str) -> bool:
        """Anyone can copy a marker, so the author must fit too."""
        if found.user is None or not (found.body or "").startswith(marker):
            return False
        if self._login:
            return found.user.login == self._login
        return found.user.type == "Bot"

    def own_comments(self, issue: int, marker: str) -> list[Writing]:
        """Return our comments that start with the marker, oldest first."""
        with self._explained(issue):
            found = self._client.items(f"{self._path}/{issue}/comments", list[CommentReply])
            return [self._comment(each, issue) for each in found if self._is_own(each, marker)]

    def own_issue(self, marker: str) -> Writing | None:
        """Return our issue that starts with the marker; None only after a complete listing."""
        filters = [{"creator": ACTIONS_BOT}, {}]  # an app's login cannot be known, so it takes a listing of all
        if self._login:
            filters = [{"creator": self._login}]
        with self._explained(None):
            for narrowed in filters:
                for each in self._client.items(self._path, list[IssueReply], state="all", **narrowed):
                    if each.pull_request is None and self._is_own(each, marker):
                        return self._issue(each)
        return None

    def create_issue(self, title: str, body: str) -> Writing:
        """Open an issue."""
        with self._explained(None):
            return self._issue(self._client.create(self._path, {"title": title, "body": body}, IssueReply))

    def add_comment(self, issue: int, body: str) -> Writing:
        """Comment on an issue, which notifies those who follow it."""
        with self._explained(issue):
            made = self._client.create(f"{self._path}/{issue}/comments", {"body": body}, CommentReply)
            return self._comment(made, issue)

    def edit(self, writing: Writing, body: str) -> None:
        """Replace a text of ours, which notifies nobody."""
        with self._explained(writing.issue):
            self._client.send("PATCH", writing.path, {"body": body})

    def _issue(self, found: IssueReply) -> Writing:
        return Writing(f"{self._path}/{found.number}", found.number, found.body or "", found.html_url)

    def _comment(self, found: CommentReply, issue: int) -> Writing:
        return Writing(f"{self._path}/comments/{found.id}", issue, found.body or "", found.html_url)

    @contextmanager
    def _explained(self, issue: int | None) -> Iterator[None]:
        try:
            yield
        except RefusedError as error:
            raise FlaketriageError(self._remedy(error, issue)) from None

    def _remedy(self, error: RefusedError, issue: int | None) -> str:
        said, where = error.said.lower(), f"Issue {issue} of {self._repo}"
        if error.status == HTTPStatus.GONE and (issue is None or "disabled" in said):
            return f"Issues are disabled in {self._repo}. Turn them on under Settings, Features."
        if error.is_absent and issue is not None:
            return (
                f"{where} does not exist, or the token cannot see it. Give another --issue, or none to have one made."
            )
        if error.status == HTTPStatus.FORBIDDEN and "locked" in said:
            return f"{where} is locked. Unlock it, or give another --issue."
        if error.status == HTTPStatus.FORBIDDEN and "2500" in said.replace(",", ""):
            return f"{where} takes no more comments. Give another --issue."
        if error.status in (HTTPStatus.FORBIDDEN, HTTPStatus.NOT_FOUND):
            return f"The token may not write issues in {self._repo} ({error.said}). Give it `issues: write`."
        return str(error)
