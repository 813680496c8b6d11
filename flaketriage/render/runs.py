"""Single runs, for a terminal: what `fetch` found in them, and what `check` makes of them."""

from collections.abc import Mapping, Sequence

from flaketriage import times
from flaketriage.model.findings import Finding
from flaketriage.model.runs import Job, Outcome, Run
from flaketriage.render import findings
from flaketriage.render.screen import BLANK, INDENT, Lines, line, short_id, word, wrapped
from flaketriage.triage.causes import Cause
from flaketriage.triage.gate import Blamed, Checked
from flaketriage.words import clipped, counted, listed

_ANSWERS = {
    "yours": "Yours: this change caused {}.",
    "unknown": "A person is needed: {} cannot be put down to a known flake.",
    "inherited": "Inherited: {} came from a broken trunk, not from this change.",
    "flake": "Not your fault: {} from a known flake, the network or the runner.",
}


def _heading(repo: str, run: Run) -> Lines:
    facts = [run.workflow_name or run.workflow, f"run {run.key}", run.branch, run.conclusion or "not finished"]
    yield line(
        (repo, "bold"),
        "".join(f" · {fact}" for fact in facts if fact),
        f" at attempt {run.attempt}" * (run.attempt > 1),
    )


def fetched(
    repo: str, run: Run, jobs: Sequence[tuple[Job, Outcome, Sequence[Finding]]], causes: Mapping[str, Cause], width: int
) -> Lines:
    yield from _heading(repo, run)
    counted_jobs = [(job, found) for job, outcome, found in jobs if outcome != "neutral"]
    pairs = [(job, each) for job, found in counted_jobs for each in found]
    failures = [
        (job, each)
        for job, each in pairs
        if each.role == "retried" or (each.role == "cause" and job.conclusion != "success")
    ]
    for same in findings.grouped(failures, lambda pair: pair[1].fingerprint):
        names = [job.name + f" (attempt {job.attempt})" * (run.attempt > 1) for job, _ in same]
        cause = causes.get(same[0][1].fingerprint)
        notes = [f"in {listed(list(dict.fromkeys(names)))}", _seen_before(cause, run) if cause else ""]
        yield BLANK
        yield from findings.failure([each for _, each in same], [each for _, each in pairs], width, notes)
    silent = [job.name for job, outcome, found in jobs if outcome == "unexplained" and not found]
    if silent:
        yield BLANK
        yield from wrapped(f"Failed, but the log has expired or is missing: {listed(silent)}", width)
    elif not failures:
        yield line("No failures found.")


def _seen_before(cause: Cause, run: Run) -> str:
    others = [each for each in cause.evidence.sightings if each.run.key != run.key]
    if not others:
        return f"Not seen in any other stored run. Verdict so far: {cause.verdict}."
    return (
        f"Seen in {counted(len(others), 'other run')}, since {times.day(others[0].started)}. Verdict: {cause.verdict}."
    )


def answer(results: Sequence[Checked]) -> str:
    failures = [each for result in results for each in result.failures]
    blames = {each.blame for each in failures}
    if any(not result.run.conclusion for result in results):
        return "Not finished: check again when it is."
    if all(result.passed for result in results):
        return "Passed."
    silent = [result.run.conclusion for result in results if not result.passed and not result.failures]
    if silent and blames <= {"flake"}:
        return f"A person is needed: a run ended as {silent[0]}, with no failure to judge."
    worst = next(blame for blame in _ANSWERS if blame in blames)
    count = len({each.finding.fingerprint for each in failures if each.blame == worst})
    return _ANSWERS[worst].format(counted(count, "failure"))


def checked(repo: str, results: Sequence[Checked], width: int) -> Lines:
    yield line((answer(results), "bold"))
    for result in results:
        worst_first = sorted(result.failures, key=lambda each: list(_ANSWERS).index(each.blame))
        if not result.passed:
            yield BLANK
            yield from _heading(repo, result.run)
        for same in findings.grouped(worst_first, lambda each: (each.finding.fingerprint, each.blame)):
            yield BLANK
            yield from _blamed(same, width)


def _blamed(same: Sequence[Blamed], width: int) -> Lines:
    first = same[0]
    title = clipped(findings.headline(first.finding), max(20, width - INDENT - len(first.blame) - 2))
    yield line(short_id(first.finding.fingerprint), word(first.blame), "  ", (title, "bold"))
    tests = list(dict.fromkeys(each.finding.test for each in same if each.finding.test))
    jobs = list(dict.fromkeys(each.job.name for each in same))
    yield from wrapped(" ".join([listed(tests, most=2), "in", listed(jobs)]), width, INDENT)
    for reason in first.reasons:
        yield from wrapped(reason, width, INDENT, bullet="- ")
    yield line(" " * INDENT, (first.job.url, "dim"))
