"""Causes, reports and blame as JSON. Keys are added, never renamed or removed."""

from collections.abc import Sequence

from flaketriage import times
from flaketriage.model.runs import Coverage, Window
from flaketriage.render.document import Document, finding_json
from flaketriage.render.wording.answers import answer
from flaketriage.triage.blame import Blamed, Checked
from flaketriage.triage.causes import Cause
from flaketriage.triage.report import Detail, Report


def report_json(report: Report) -> Document:
    """Return the document that `report` prints."""
    return {
        "repo": report.repo.name,
        "window": _window(report.window),
        "coverage": coverage_json(report.coverage),
        "causes": [_cause(cause) for cause in report.causes],
    }


def detail_json(detail: Detail) -> Document:
    """Return the document that `show` prints."""
    return {
        "repo": detail.repo.name,
        "window": _window(detail.window),
        "cause": _cause(detail.cause),
        "excerpt": detail.cause.example.excerpt,
        "by_job": _by_job(detail),
        "roams": detail.roams,
        "accompanied_by": [each._asdict() for each in detail.companions],
        "fingerprint_parts": dict(detail.cause.example.parts),
        "other_matches": [each.fingerprint for each in detail.other_matches],
    }


def checked_json(repo: str, results: Sequence[Checked]) -> Document:
    """Return the document that `check` prints."""
    failures = [_blamed(each) for result in results for each in result.failures]
    return {"repo": repo, "answer": str(answer(results)), "failures": failures}


def coverage_json(coverage: Coverage) -> Document:
    """Return how much of a window was read."""
    return {
        "runs": coverage.runs,
        "runs_pending": coverage.runs_pending,
        "failed_jobs": coverage.failed_jobs,
        "logs_missing": coverage.logs_missing,
        "unexplained": coverage.unexplained,
        "green_logs_read": coverage.green_logs_read,
        "complete_since": _time(coverage.complete_since),
        "fetched_at": _time(coverage.fetched_at),
    }


def _time(at: int | None) -> str | None:
    if at is None:
        return None
    return times.iso(at)


def _window(window: Window) -> Document:
    return {"since": times.iso(window.since), "until": times.iso(window.until)}


def _cause(cause: Cause) -> Document:
    return {
        "fingerprint": cause.fingerprint,
        "title": cause.title,
        "error": cause.example.error,
        "message": cause.example.message,
        "phase": cause.example.phase,
        "category": cause.category,
        "tests": [test for test, _ in cause.tests.most_common()],
        "verdict": cause.verdict,
        "status": cause.status,
        "reasons": list(cause.reasons),
        "jobs": len(cause.executions),
        "runs": len(cause.seen),
        "changes": cause.changes,
        "retry_passes": cause.retry_passes,
        "opportunities": cause.opportunities,
        "only_on": list(cause.only_on),
        "minutes_lost": cause.minutes_lost,
        "first_seen": times.iso(cause.first_seen),
        "last_seen": times.iso(cause.last_seen),
        "links": cause.links,
    }


def _by_job(detail: Detail) -> list[Document]:
    if detail.cause.opportunities is None:
        return [{"job": job, "runs": hit, "opportunities": None} for job, hit, _ in detail.by_job]
    return [{"job": job, "runs": hit, "opportunities": chances} for job, hit, chances in detail.by_job]


def _blamed(blamed: Blamed) -> Document:
    return finding_json(blamed.finding) | {
        "source": blamed.job.url,
        "job": blamed.job.name,
        "verdict": blamed.verdict,
        "reasons": list(blamed.reasons),
        "blame": blamed.blame,
    }


coverage = coverage_json


def checked(repo: str, answer: str, results: Sequence[Checked]) -> Document:
    return checked_json(repo, results)
