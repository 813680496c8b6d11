"""Whose fault a red run is. Calling a real bug a flake is the worst answer, so doubt goes to a person."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from flaketriage.model import jobnames
from flaketriage.model.findings import Finding
from flaketriage.model.runs import RED, Job, Outcome, Run
from flaketriage.model.verdicts import Blame
from flaketriage.triage import opportunities, policy, verdicts
from flaketriage.triage.causes import Triage
from flaketriage.triage.record import TrackRecord
from flaketriage.triage.sightings import Sighting
from flaketriage.triage.verdicts import Judgement
from flaketriage.words import counted, listed


@dataclass(frozen=True, slots=True)
class Blamed:
    job: Job
    finding: Finding
    verdict: str
    blame: Blame
    reasons: Sequence[str]


@dataclass(frozen=True, slots=True)
class Checked:
    run: Run
    failures: Sequence[Blamed]

    @property
    def passed(self) -> bool:
        return self.run.conclusion in ("success", "skipped", "neutral")

    @property
    def only_flakes(self) -> bool:
        finished_red = bool(self.run.conclusion) and not self.passed
        return finished_red and bool(self.failures) and all(each.blame == "flake" for each in self.failures)

    @property
    def may_rerun(self) -> bool:
        return self.only_flakes and self.run.attempt < policy.LAST_ATTEMPT


Jobs = Sequence[tuple[Job, Outcome, Sequence[Finding]]]


def check(triage: Triage, run: Run, jobs: Jobs, unsure_cancellations: set[str]) -> Checked:
    """`jobs` are those of every attempt. Only the failures that still stand are blamed."""
    if Checked(run, ()).passed:
        return Checked(run, ())
    causes_by_id = {known_as: each for each in triage.stored_causes for known_as in each.ids}
    judged: dict[tuple[str, str], tuple[str, Blame, Sequence[str]]] = {}
    failures = []
    standing = _standing(run, jobs)
    for job, outcome, findings in standing:
        causes = [each for each in findings if each.role == "cause"] if outcome in ("failed", "unexplained") else []
        for finding in causes:
            key = finding.fingerprint, job.name
            judged[key] = judged.get(key) or _blame(
                triage.track_record(causes_by_id[finding.fingerprint]), run, job, finding
            )
            failures.append(Blamed(job, finding, *judged[key]))
        may_have_hung = job.key in unsure_cancellations and not _was_failed_fast(job, standing)
        if not causes and (outcome in ("unexplained", "unread") or may_have_hung):
            failures.append(_unread(job))
    return Checked(run, failures)


def _standing(run: Run, jobs: Jobs) -> Jobs:
    """The last attempt's jobs; for a copy, the execution that it stands for."""
    executed = {(each[0].name, each[0].started): each for each in jobs if each[0].executed}
    last = [each for each in jobs if each[0].attempt == run.attempt]
    return [
        each if each[0].executed else executed.get((each[0].name, each[0].started)) or _lost(each[0]) for each in last
    ]


def _lost(copy: Job) -> tuple[Job, Outcome, Sequence[Finding]]:
    return copy, "unread" if copy.conclusion in RED else "neutral", ()


def _was_failed_fast(job: Job, jobs: Jobs) -> bool:
    legs = (other for other, _, _ in jobs if jobnames.family(other.name) == jobnames.family(job.name))
    return any(other.conclusion in RED and 0 <= job.ended - other.ended <= policy.FAIL_FAST_DELAY for other in legs)


def _unread(job: Job) -> Blamed:
    cancelled = job.conclusion == "cancelled"
    message = "It was cancelled, and its annotations could not be read" if cancelled else "Its log could not be read"
    finding = Finding("0" * 12, "cause", None, None, message, "", "step", "unknown")
    return Blamed(job, finding, "unclear", "unknown", ["Nothing says why this job did not pass."])


def _blame(record: TrackRecord, run: Run, job: Job, finding: Finding) -> tuple[str, Blame, Sequence[str]]:
    whole = verdicts.judge(record)
    if inherited := _from_the_trunk(whole, run):
        return whole.verdict.name, *inherited
    change = record.timeline.change(run)
    own = [each for each in record.sightings if each.change == change]
    others = record.only([each for each in record.sightings if each.change != change])
    excuse, doubt = _excuse(whole, record, others), None
    if excuse and not (doubt := _too_vague(finding) or _too_much(whole, others, own, job)):
        return whole.verdict.name, "flake", excuse
    if whole.verdict.name == "change":
        return whole.verdict.name, "yours", whole.reasons
    return whole.verdict.name, "unknown", [doubt] if doubt else [*_why_no_excuse(whole, others), *whole.reasons]


def _from_the_trunk(whole: Judgement, run: Run) -> tuple[Blame, Sequence[str]] | None:
    for each in whole.breakages:
        if each.first_bad.commit == run.commit and each.first_bad.event != "schedule" and each.last_good:
            return "yours", [f"This is the first commit on {each.trunk} that fails this way, and the next ones do too."]
        if each.was_there_at(run.created):
            mended = f" It passed again at {each.mended_by.commit[:7]}: update the branch." if each.mended_by else ""
            return "inherited", [
                f"{each.trunk} was broken with it at the time, from {each.first_bad.commit[:7]}.{mended}"
            ]
    return None


def _excuse(whole: Judgement, record: TrackRecord, others: TrackRecord) -> Sequence[str]:
    # Anyone can push to a fork, and so can make a failure look flaky there.
    vouched = any(not each.run.fork for each in others.sightings)
    if whole.verdict.name == "outage" and (vouched or record.has_outside_symptom):
        return whole.reasons
    if vouched and (apart := verdicts.judge(others)).verdict.name == "recurring":
        return ["It recurs without this change.", *apart.reasons]
    if record.has_outside_symptom and whole.verdict.name not in ("change", "broken"):
        return verdicts.outside_symptom(record)
    return ()


def _why_no_excuse(whole: Judgement, others: TrackRecord) -> list[str]:
    if not others.sightings:
        return ["It has not been seen in any other change."]
    if whole.verdict.name != "recurring":
        return []
    only_forks = all(each.run.fork for each in others.sightings)
    return [
        "The evidence that it is flaky comes only from forks."
        if only_forks
        else "Without this change, too little shows that it recurs."
    ]


def _too_vague(finding: Finding) -> str | None:
    """A line such as "Some tests failed" is the same whatever is behind it."""
    vague = finding.phase == "step" and finding.category == "error" and finding.location is None
    return "Only one general line identifies it, and a new bug could print the same." if vague else None


def _too_much(whole: Judgement, others: TrackRecord, own: Sequence[Sighting], job: Job) -> str | None:
    """A change can turn a known flake into a certainty, and then it fails more often than its rate explains."""
    if whole.verdict.name == "outage":
        return None
    if others.sightings and (confined := opportunities.only_on(others)) and job.name not in confined:
        return f"It is known only on {listed(confined)}, not on this job."
    hits = sum(each.executions for each in own)
    trials = max(hits, _trials(others, own))
    rate = _rate(others)
    # The chance of so many, given the one that brought us here.
    if hits == 1 or (
        rate and math.log(math.comb(trials - 1, hits - 1)) + (hits - 1) * math.log(rate) >= math.log(policy.UNLIKELY)
    ):
        return None
    usual = f"elsewhere it hits {rate:.1%} of jobs" if rate else "nothing shows how often it comes by itself"
    return f"It hit {counted(hits, 'job')} of this change, and {usual}."


def _trials(others: TrackRecord, own: Sequence[Sighting]) -> int:
    """The executions, in this change's runs, of the jobs that the cause is known to hit."""
    timeline = others.timeline
    jobs = others.jobs | {job for each in own for job in each.jobs}
    runs = {index for workflow, _ in jobs for index in timeline.runs_of(workflow)}
    mine = [index for index in runs if timeline.change(timeline.runs[index]) == own[0].change]
    first_attempts = sum(index in timeline.ran(job) for job in jobs for index in mine)
    return first_attempts + len({hit.job_id for each in own for hit in each.occurrences if hit.attempt > 1})


def _rate(others: TrackRecord) -> float:
    """For one job's first attempt; zero if it is not known."""
    sightings = [each for each in others.outside_bursts if opportunities.are_known(others, [each])]
    hits = len(
        {hit.job_id for each in sightings for hit in each.occurrences if hit.attempt == 1 and hit.role == "cause"}
    )
    return min(1.0, hits / max(1, sum(others.timeline.ran(job).count() for job in others.jobs)))
