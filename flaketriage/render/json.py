"""Causes, reports and blame as JSON. Keys are added, never renamed or removed."""

from collections.abc import Sequence

from flaketriage import times
from flaketriage.model.runs import Coverage, Window
from flaketriage.render.document import Document, finding_json, location_json
from flaketriage.render.wording.answers import answer
from flaketriage.triage.blame import Blamed, Checked
from flaketriage.triage.by_test import FailingTest
from flaketriage.triage.causes import Cause
from flaketriage.triage.quarantine import Quarantine
from flaketriage.triage.report import Detail, FailedJob, HowItRan, Ownership, Report, failed_jobs
from flaketriage.triage.summary import Tally


def report_json(report: Report) -> Document:
    """Return the document that `report` prints."""
    return {
        "repo": report.repo.name,
        "window": _window(report.window),
        "coverage": coverage_json(report.coverage),
        "summary": _summary(report),
        "days": [{"date": times.day(day.period.since), "runs": day.runs, **day.by_kind} for day in report.days],
        "causes": [_cause(cause, report.ownership) for cause in report.causes],
        "quarantines": [_quarantine(each) for each in report.quarantines],
    }


def by_test_json(report: Report) -> Document:
    """Return the document that `report --by test` prints."""
    return report_json(report) | {"tests": [_test(each) for each in report.tests]}


def detail_json(detail: Detail) -> Document:
    """Return the document that `show` prints."""
    return {
        "repo": detail.repo.name,
        "window": _window(detail.window),
        "cause": _cause(detail.cause, detail.ownership),
        "excerpt": detail.cause.example.excerpt,
        "by_job": _by_job(detail),
        "roams": detail.roams,
        "accompanied_by": [each._asdict() for each in detail.companions],
        "fingerprint_parts": dict(detail.cause.example.parts),
        "other_matches": [each.fingerprint for each in detail.other_matches],
        "sightings": [_sighting(each) for each in failed_jobs(detail.cause)],
        "how_it_ran": _how_it_ran(detail.how_it_ran),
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
        "undecided": coverage.undecided,
        "cancellations_unread": coverage.cancellations_unread,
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


def _summary(report: Report) -> Document:
    if report.previous is None:
        return _tally(report.total) | {"previous": None}
    return _tally(report.total) | {"previous": _tally(report.previous)}


def _tally(tally: Tally) -> Document:
    return {
        "runs": tally.runs,
        "red_runs": tally.red_runs,
        "by_kind": dict(tally.by_kind),
        "flake_minutes": tally.flake_minutes,
    }


def _quarantine(quarantine: Quarantine) -> Document:
    return {
        "fingerprint": quarantine.id,
        "expires": times.iso(quarantine.mark.expires),
        "expired": quarantine.expired,
        "releasable": quarantine.releasable,
        "outdated": quarantine.outdated,
    }


def _test(test: FailingTest) -> Document:
    return {
        "test": test.name,
        "flaky_runs": len(test.flaky),
        "other_runs": len(test.other),
        "opportunities": test.opportunities,
        "fingerprints": list(test.causes),
    }


def _cause(cause: Cause, ownership: Ownership) -> Document:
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
        "onset": _onset(cause),
        "rate": _rate(cause),
        "location": location_json(cause.example.location),
        "owners": list(ownership.of(cause).names),
    }


def _onset(cause: Cause) -> Document | None:
    if cause.onset is None:
        return None
    return {
        "at": times.iso(cause.onset.at),
        "first_commit": cause.onset.first_commit,
        "clean_commit": cause.onset.clean_commit,
        "compare_url": cause.onset.compare_url,
    }


def _rate(cause: Cause) -> float | None:
    if cause.rate is None:
        return None
    return cause.rate.share


def _sighting(job: FailedJob) -> Document:
    run, occurrence = job
    return {
        "at": times.iso(occurrence.ended),
        "run": run.key,
        "job": occurrence.job,
        "attempt": occurrence.attempt,
        "branch": run.branch or None,
        "commit": run.commit or None,
        "test": occurrence.test,
        "url": occurrence.url or None,
        "passed_on_retry": job.passed_on_retry,
    }


def _how_it_ran(ran: HowItRan) -> Document:
    return {"commit": ran.commit or None, "job": ran.job, "command": ran.command or None, "seeds": dict(ran.seeds)}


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
