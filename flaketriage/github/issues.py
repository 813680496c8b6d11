"""Issues and comments, and telling our own from anyone else's."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import cached_property
from http import HTTPStatus
from itertools import chain, islice
from typing import NamedTuple, TypeVar

from flaketriage.errors import FlaketriageError
from flaketriage.github.client import Client
from flaketriage.github.errors import RefusedError
from flaketriage.github.replies import CommentReply, IssueReply, UserReply, WritingReply

ACTIONS_BOT = "github-actions[bot]"
PAGES_FOR_AN_APP = 3  # of the issues updated last; ours is edited every night, so it is among them

W = TypeVar("W", bound=WritingReply)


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

    def _own(self, listed: Iterable[W], stamp: str) -> list[W]:
        """Anyone can copy a stamp, so the author must fit too. An app's login cannot be known: it comes last."""
        by_login, by_an_app = [], []
        for each in listed:
            if each.user is None or not (each.body or "").startswith(stamp):
                continue
            if each.user.login == (self._login or ACTIONS_BOT):
                by_login.append(each)
            elif not self._login and each.user.type == "Bot" and each.performed_via_github_app:
                by_an_app.append(each)
        return by_login or by_an_app

    def own_comments(self, issue: int, stamp: str) -> list[Writing]:
        """Return our comments that start with the stamp, oldest first."""
        with self._explained(issue):
            listed = self._client.items(f"{self._path}/{issue}/comments", list[CommentReply])
            return [self._comment(each, issue) for each in self._own(listed, stamp)]

    def own_issue(self, stamp: str) -> Writing | None:
        """Return our issue that starts with the stamp; None only after a complete listing of its author's."""
        with self._explained(None):
            for page in self._pages_that_may_hold_ours():
                if own := self._own((each for each in page if each.pull_request is None), stamp):
                    return self._issue(own[0])
        return None

    def _pages_that_may_hold_ours(self) -> Iterator[list[IssueReply]]:
        by_author = self._client.pages(self._path, list[IssueReply], state="all", creator=self._login or ACTIONS_BOT)
        if self._login:
            return by_author
        by_anyone = self._client.pages(self._path, list[IssueReply], state="all", sort="updated")
        return chain(by_author, islice(by_anyone, PAGES_FOR_AN_APP))

    def create_issue(self, title: str, body: str) -> Writing:
        """Open an issue."""
        with self._explained(None):
            return self._issue(self._client.write("POST", self._path, {"title": title, "body": body}, IssueReply))

    def add_comment(self, issue: int, body: str) -> Writing:
        """Comment on an issue, which notifies those who follow it."""
        with self._explained(issue):
            made = self._client.write("POST", f"{self._path}/{issue}/comments", {"body": body}, CommentReply)
            return self._comment(made, issue)

    def edit(self, writing: Writing, body: str) -> None:
        """Replace a text of ours, which notifies nobody."""
        with self._explained(writing.issue):
            kept = self._client.write("PATCH", writing.path, {"body": body}, WritingReply).body or ""
        # GitHub can answer 200 to a body that it finds too long, and keep the old one.
        if kept.split() == writing.body.split() != body.split():
            raise FlaketriageError(
                f"GitHub kept the old text of {writing.url}, as it does with one that is too long. "
                "Delete that text, and run this again to see why."
            )

    def _issue(self, found: IssueReply) -> Writing:
        return Writing(f"{self._path}/{found.number}", found.number, found.body or "", found.html_url)

    def _comment(self, found: CommentReply, issue: int) -> Writing:
        path = f"{self._path}/comments/{found.id}"
        if found.url.startswith(f"{self._client.base}/"):  # its issue may have been transferred to another repository
            path = found.url.removeprefix(self._client.base)
        return Writing(path, issue, found.body or "", found.html_url)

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


class Conversations(Issues):
    """The comments on pull requests. They have an issue's endpoints, but need another permission."""

    def _remedy(self, error: RefusedError, issue: int | None) -> str:
        if error.status not in (HTTPStatus.FORBIDDEN, HTTPStatus.NOT_FOUND):
            return str(error)
        return (
            f"GitHub refused the comment on pull request {issue} of {self._repo} ({error.said.rstrip('.')}). "
            "It needs `pull-requests: write`, which no token has in a fork's `pull_request` run, and a conversation "
            "that is not locked."
        )
