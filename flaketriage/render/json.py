"""Causes and reports as JSON."""

from collections.abc import Sequence

from flaketriage import times
from flaketriage.model.runs import Coverage, Window
from flaketriage.render.document import Json, finding
from flaketriage.triage.causes import Cause
from flaketriage.triage.gate import Blamed, Checked
from flaketriage.triage.report import Detail, Report


def window(period: Window) -> Json:
    return {"since": times.iso(period.since), "until": times.iso(period.until)}


def coverage(held: Coverage) -> Json:
    counts = ("runs", "runs_pending", "failed_jobs", "logs_missing", "unexplained", "green_logs_read")
    moments = {"complete_since": held.complete_since, "fetched_at": held.fetched_at}
    return {key: getattr(held, key) for key in counts} | {key: at and times.iso(at) for key, at in moments.items()}


def cause(each: Cause) -> Json:
    return {
        "fingerprint": each.fingerprint,
        "title": each.title,
        "error": each.example.error,
        "message": each.example.message,
        "phase": each.example.phase,
        "category": each.category,
        "tests": [test for test, _ in each.tests.most_common()],
        "verdict": each.verdict,
        "status": each.status,
        "reasons": list(each.reasons),
        "jobs": len(each.executions),
        "runs": len(each.seen),
        "changes": each.changes,
        "retry_passes": each.retry_passes,
        "opportunities": each.opportunities,
        "only_on": list(each.only_on),
        "minutes_lost": each.minutes_lost,
        "first_seen": times.iso(each.first_seen),
        "last_seen": times.iso(each.last_seen),
        "links": each.links,
    }


def report(whole: Report) -> Json:
    causes = [cause(each) for each in whole.causes]
    return {
        "repo": whole.repo.name,
        "window": window(whole.window),
        "coverage": coverage(whole.coverage),
        "causes": causes,
    }


def detail(shown: Detail) -> Json:
    known = shown.cause.opportunities is not None
    return {
        "repo": shown.repo.name,
        "window": window(shown.window),
        "cause": cause(shown.cause),
        "excerpt": shown.cause.example.excerpt,
        "by_job": [{"job": job, "runs": hit, "opportunities": of if known else None} for job, hit, of in shown.by_job],
        "roams": shown.roams,
        "accompanied_by": [each._asdict() for each in shown.companions],
        "fingerprint_parts": dict(shown.cause.example.parts),
        "other_matches": [each.fingerprint for each in shown.other_matches],
    }


def checked(repo: str, answer: str, results: Sequence[Checked]) -> Json:
    return {"repo": repo, "answer": answer, "failures": [_blamed(each) for run in results for each in run.failures]}


def _blamed(each: Blamed) -> Json:
    judged = {"job": each.job.name, "verdict": each.verdict, "reasons": list(each.reasons), "blame": each.blame}
    return finding(each.finding) | {"source": each.job.url} | judged
