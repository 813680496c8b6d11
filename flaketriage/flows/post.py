"""`post`: one report, edited in place, and a comment only for news."""

from dataclasses import dataclass

from flaketriage.github.issues import Issues, Text
from flaketriage.render import issue as render
from flaketriage.render import marker
from flaketriage.render.marker import Marker
from flaketriage.triage import news
from flaketriage.triage.report import Report

TITLE = "CI failures, ranked by flaketriage"


@dataclass(frozen=True, slots=True)
class Posted:
    action: str  # created, updated or unchanged
    url: str | None  # None if it does not exist yet
    body: str
    comment: str | None


def post(issues: Issues, report: Report, number: int | None, *, dry_run: bool) -> Posted:
    """The comment goes first and carries its own marker, so that stopping at any point repeats nothing."""
    existing, comments = _find(issues, number)
    notable = news.notable(report.causes)
    previous = marker.read(existing.body) if existing else None
    fresh = news.fresh(notable, previous.announced, previous.as_of) if previous else []
    if fresh and existing and number is None:
        comments = issues.own_comments(existing.issue, marker.PREFIX)
    said = {key for each in comments if each.body.startswith(marker.NEWS) for key in marker.read(each.body).announced}
    unsaid = news.fresh(fresh, said, 0)
    announced = dict.fromkeys([*(item.keys[0] for item in notable), *(previous.announced if previous else ())])
    as_of = max(report.coverage.fetched_at or report.now, previous.as_of if previous else 0)
    body = render.report(report, fresh, marker.write(marker.REPORT, Marker(as_of, tuple(announced))))
    comment = render.news(unsaid, existing.url) if existing and unsaid else None
    action = "created" if not existing else "unchanged" if existing.body == body else "updated"
    if not dry_run:
        existing = _write(issues, number, existing, body, comment)
    return Posted(action, existing.url if existing else None, body, comment)


def _find(issues: Issues, number: int | None) -> tuple[Text | None, list[Text]]:
    if number is None:
        return issues.own_issue(marker.REPORT), []
    comments = issues.own_comments(number, marker.PREFIX)
    return next((each for each in comments if each.body.startswith(marker.REPORT)), None), comments


def _write(issues: Issues, number: int | None, existing: Text | None, body: str, comment: str | None) -> Text:
    if existing is None:
        return issues.create_issue(TITLE, body) if number is None else issues.add_comment(number, body)
    if comment:
        issues.add_comment(existing.issue, comment)
    if existing.body != body:
        issues.edit(existing, body)
    return existing
