"""Single runs, for a terminal: what `fetch` found in them, and what `check` makes of them."""

from collections.abc import Mapping, Sequence

from rich.text import Text

from flaketriage import times
from flaketriage.model.findings import Finding
from flaketriage.model.runs import Job, Outcome, Run
from flaketriage.render.grouping import distinct, grouped
from flaketriage.render.screen.findings import failure_lines
from flaketriage.render.screen.layout import BLANK, INDENT, Lines, styled, titled, wrapped
from flaketriage.render.wording.answers import answer, worst_first
from flaketriage.render.wording.findings import headline, joined
from flaketriage.triage.blame import Blamed, Checked
from flaketriage.triage.causes import Cause
from flaketriage.words import counted, listed

ReadJobs = Sequence[tuple[Job, Outcome, Sequence[Finding]]]


def run_lines(repo: str, run: Run, jobs: ReadJobs, causes: Mapping[str, Cause], width: int) -> Lines:
    """Lay out what failed in one run, and whether each failure was seen before. `causes` is by fingerprint."""
    yield _heading(repo, run)
    found = [(job, each) for job, outcome, findings in jobs if outcome != "neutral" for each in findings]
    failures = [(job, each) for job, each in found if _is_failure(job, each)]
    everything = [each for _, each in found]
    for same in grouped(failures, lambda pair: pair[1].fingerprint):
        notes = [f"in {listed(distinct(_job_name(job, run) for job, _ in same))}"]
        if cause := causes.get(same[0][1].fingerprint):
            notes.append(_seen_before(cause, run))
        yield BLANK
        yield from failure_lines([each for _, each in same], everything, width, notes)
    silent = [job.name for job, outcome, findings in jobs if outcome == "unexplained" and not findings]
    if silent:
        yield BLANK
        yield from wrapped(f"Failed, but the log has expired or is missing: {listed(silent)}", width)
    elif not failures:
        yield styled("No failures found.")


def checked_lines(repo: str, results: Sequence[Checked], width: int) -> Lines:
    """Lay out the answer of `check`, and then each failure with its blame."""
    yield styled((answer(results), "bold"))
    for result in results:
        if not result.passed:
            yield BLANK
            yield _heading(repo, result.run)
        for same in worst_first(result.failures):
            yield BLANK
            yield from _blamed(same, width)


def _heading(repo: str, run: Run) -> Text:
    facts = joined(run.workflow_name or run.workflow, f"run {run.key}", run.branch, run.conclusion or "not finished")
    if run.attempt > 1:
        facts += f" at attempt {run.attempt}"
    return styled((repo, "bold"), f" · {facts}")


def _is_failure(job: Job, finding: Finding) -> bool:
    return finding.role == "retried" or (finding.role == "cause" and job.conclusion != "success")


def _job_name(job: Job, run: Run) -> str:
    if run.attempt > 1:
        return f"{job.name} (attempt {job.attempt})"
    return job.name


def _seen_before(cause: Cause, run: Run) -> str:
    others = [each for each in cause.record.sightings if each.run.key != run.key]
    if not others:
        return f"Not seen in any other stored run. Verdict so far: {cause.verdict}."
    since = times.day(others[0].started)
    return f"Seen in {counted(len(others), 'other run')}, since {since}. Verdict: {cause.verdict}."


def _blamed(same: Sequence[Blamed], width: int) -> Lines:
    first = same[0]
    tests = distinct(each.finding.test for each in same)
    jobs = distinct(each.job.name for each in same)
    yield titled(first.finding.fingerprint, first.blame, headline(first.finding), width)
    yield from wrapped(f"{listed(tests, most=2)} in {listed(jobs)}", width, INDENT)
    for reason in first.reasons:
        yield from wrapped(reason, width, INDENT, bullet="- ")
    yield styled(" " * INDENT, (first.job.url, "dim"))
