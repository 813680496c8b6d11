"""`post`: one report, edited in place, and a comment only for news."""

from collections.abc import Sequence
from contextlib import AbstractContextManager, closing
from typing import NamedTuple

from sqlite_utils import Database

from flaketriage.flows import opening, reports
from flaketriage.github.client import Client
from flaketriage.github.issues import Issues, Writing
from flaketriage.model.config import Config
from flaketriage.model.runs import Window
from flaketriage.render.markdown import stamp
from flaketriage.render.markdown.issue import news_markdown, report_markdown
from flaketriage.render.markdown.stamp import Announcements
from flaketriage.render.wording.posted import PostAction, Posted
from flaketriage.triage import news
from flaketriage.triage.causes import Scope
from flaketriage.triage.report import Report

TITLE = "CI failures, ranked by flaketriage"


class Order(NamedTuple):
    """What `post` is asked for."""

    repo: str | None
    config: Config
    window: Window
    now: int
    issue: int | None  # to comment on; None for an issue of its own
    dry_run: bool


def post(store: AbstractContextManager[Database], order: Order) -> Posted:
    """Report on what is stored, and keep that report on an issue."""
    with store as db:
        repo_id = opening.stored_repo(db, order.repo, or_latest=False)
        report = reports.report(db, repo_id, order.config, Scope(order.window), order.now)
    with closing(Client(report.repo.host)) as client:
        issues = Issues(client, report.repo.name)
        existing = _own_report(issues, order.issue)
        body, comment = _texts(issues, report, existing)
        action = _action(existing, body)
        if not order.dry_run:
            existing = _write(issues, order.issue, existing, body, comment)
    url = existing.url if existing else None
    return Posted(report.repo.name, order.dry_run, action, url, body, comment)


def _own_report(issues: Issues, number: int | None) -> Writing | None:
    if number is None:
        return issues.own_issue(stamp.REPORT)
    return next(iter(issues.own_comments(number, stamp.REPORT)), None)


def _texts(issues: Issues, report: Report, existing: Writing | None) -> tuple[str, str | None]:
    """The report, and the comment if there is news. A first post has none."""
    notable = news.notable(report.causes)
    if existing is None:
        return report_markdown(report, [], _next_stamp(report, notable, Announcements(0, ()))), None
    previous = stamp.announcements_in(existing.body)
    fresh = news.fresh(notable, previous.announced, previous.as_of)
    body = report_markdown(report, fresh, _next_stamp(report, notable, previous))
    if fresh and (unsaid := news.fresh(fresh, _said_in_comments(issues, existing.issue), 0)):
        return body, news_markdown(unsaid, existing.url)
    return body, None


def _next_stamp(report: Report, notable: Sequence[news.Item], previous: Announcements) -> str:
    announced = dict.fromkeys([*(item.keys[0] for item in notable), *previous.announced])
    as_of = max(report.coverage.fetched_at or report.now, previous.as_of)
    return stamp.stamp_line(stamp.REPORT, Announcements(as_of, tuple(announced)))


def _said_in_comments(issues: Issues, issue: int) -> set[str]:
    comments = issues.own_comments(issue, stamp.NEWS)
    return {key for each in comments for key in stamp.announcements_in(each.body).announced}


def _action(existing: Writing | None, body: str) -> PostAction:
    if existing is None:
        return "created"
    if existing.body == body:
        return "unchanged"
    return "updated"


def _write(issues: Issues, number: int | None, existing: Writing | None, body: str, comment: str | None) -> Writing:
    """The comment goes first and carries its own stamp, so that stopping at any point repeats nothing."""
    if existing is None and number is not None:
        return issues.add_comment(number, body)
    if existing is None:
        return issues.create_issue(TITLE, body)
    if comment:
        issues.add_comment(existing.issue, comment)
    if existing.body != body:
        issues.edit(existing, body)
    return existing
