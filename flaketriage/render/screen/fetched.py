"""What `fetch` prints."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from flaketriage import times
from flaketriage.model.findings import Finding
from flaketriage.model.runs import Coverage, Job, Outcome, Run, Window
from flaketriage.render.document import Document, finding_json
from flaketriage.render.json import coverage_json
from flaketriage.render.screen.layout import BLANK, Lines, styled, wrapped
from flaketriage.render.screen.runs import run_lines
from flaketriage.triage.causes import Cause
from flaketriage.words import counted


class FetchedRun(NamedTuple):
    run: Run
    jobs: Sequence[tuple[Job, Outcome, Sequence[Finding]]]
    causes: Mapping[str, Cause]  # by fingerprint


class FetchedWindow(NamedTuple):
    window: Window
    coverage: Coverage
    logs_read: int  # by this fetch
    logs_missing: int


@dataclass(frozen=True, slots=True)
class FetchedTarget:
    """What is stored of one target: single runs, or a window."""

    repo: str
    is_complete: bool
    requests: int
    runs: Sequence[FetchedRun] = ()
    history: FetchedWindow | None = None


def fetched_lines(targets: Sequence[FetchedTarget], width: int) -> Lines:
    """Yield what failed in single runs, and one sentence for each window."""
    for target in targets:
        if target.history:
            yield from wrapped(_window_sentence(target, target.history), width)
        for each in target.runs:
            yield from run_lines(target.repo, each.run, each.jobs, each.causes, width)
            yield BLANK
    yield styled((f"Next: flaketriage report --repo {targets[-1].repo}", "dim"))


def _window_sentence(target: FetchedTarget, history: FetchedWindow) -> str:
    held, since = history.coverage, times.day(history.window.since)
    stored = f"{counted(held.runs, 'run')} since {since}, with {counted(held.failed_jobs, 'failed job')}"
    logs = f"{counted(history.logs_read, 'new log')} read"
    if history.logs_missing:
        logs += f", {history.logs_missing:,} expired or missing"
    return f"{target.repo}: {stored}. {logs}; {counted(target.requests, 'request')}."


def fetched_json(targets: Sequence[FetchedTarget]) -> Document:
    """Return the JSON document of `fetch`."""
    return {"fetched": [_target_json(each) for each in targets]}


def _target_json(target: FetchedTarget) -> Document:
    return {
        "repo": target.repo,
        "complete": target.is_complete,
        "requests": target.requests,
        "coverage": target.history and coverage_json(target.history.coverage),
        "findings": [finding for each in target.runs for finding in _findings_json(each)],
    }


def _findings_json(fetched: FetchedRun) -> list[Document]:
    found = []
    for job, outcome, findings in fetched.jobs:
        if outcome != "neutral":
            found += [finding_json(each) | {"source": job.url, "job": job.name} for each in findings]
    return found
