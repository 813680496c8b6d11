"""Single runs, for a terminal: what `fetch` found in them, and what `check` makes of them."""

from collections.abc import Mapping, Sequence

from rich.text import Text

from flaketriage import times
from flaketriage.model import testids
from flaketriage.model.findings import Finding
from flaketriage.model.runs import Job, Outcome, Run
from flaketriage.render.grouping import distinct, grouped
from flaketriage.render.screen.findings import failure_lines
from flaketriage.render.screen.layout import BLANK, INDENT, Lines, styled, titled, wrapped
from flaketriage.render.wording.answers import MOST_IN_FULL, WORST_FIRST, answer, by_cause, ending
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
    gaps = _not_understood(jobs)
    if not failures and not gaps:
        yield from wrapped(_why_no_failures(run), width)
    for gap in gaps:
        yield BLANK
        yield from wrapped(gap, width, style="yellow")


def checked_lines(repo: str, results: Sequence[Checked], width: int) -> Lines:
    """Lay out the answer of `check`, and then each failure with its blame."""
    said = answer(results)
    yield styled((said.sentence, "bold"))
    yield from wrapped(said.besides, width)
    for result in results:
        if not result.passed:
            yield BLANK
            yield _heading(repo, result.run)
        for blame in WORST_FIRST:
            yield from _blamed_alike(by_cause(result.failures, blame), width)


def _not_understood(jobs: ReadJobs) -> list[str]:
    unread = distinct(job.name for job, outcome, _ in jobs if outcome == "unread")
    silent = distinct(job.name for job, outcome, found in jobs if outcome == "unexplained" and not _has_cause(found))
    gaps = []
    if silent:
        gaps.append(f"Failed, but the log has expired, is missing, or does not say why: {listed(silent)}")
    if unread:
        gaps.append(f"Did not pass, and could not be read: {listed(unread)}")
    return gaps


def _has_cause(findings: Sequence[Finding]) -> bool:
    return any(each.role == "cause" for each in findings)


def _why_no_failures(run: Run) -> str:
    if not run.conclusion:
        return "No job has failed so far, but the run has not finished."
    if run.conclusion == "success":
        return "It passed, and no failures were found."
    return f"The run {ending(run.conclusion)}, and none of its jobs shows a failure."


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


def _blamed_alike(causes: Sequence[Sequence[Blamed]], width: int) -> Lines:
    for same in causes[:MOST_IN_FULL]:
        yield BLANK
        yield from _blamed(same, width)
    if len(causes) > MOST_IN_FULL:
        yield BLANK
    for first, *_ in causes[MOST_IN_FULL:]:
        title = joined(testids.name(first.finding.test or ""), headline(first.finding))
        yield titled(first.finding.fingerprint, first.blame, title, width)


def _blamed(same: Sequence[Blamed], width: int) -> Lines:
    first = same[0]
    tests = distinct(each.finding.test for each in same)
    jobs = distinct(each.job.name for each in same)
    yield titled(first.finding.fingerprint, first.blame, headline(first.finding), width)
    yield from wrapped(f"{listed(tests, most=2)} in {listed(jobs)}", width, INDENT)
    for reason in first.reasons:
        yield from wrapped(reason, width, INDENT, bullet="- ")
    yield from wrapped(first.job.url, width, INDENT, style="dim")
