"""Whose fault a red run is. Calling a real bug a flake is the worst answer, so doubt goes to a person."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from flaketriage.model.commits import SHORT_COMMIT
from flaketriage.model.findings import Finding
from flaketriage.model.ids import ID_LENGTH
from flaketriage.model.runs import RED, Job, Outcome, Run
from flaketriage.model.verdicts import Blame
from flaketriage.triage import doubts, excuses, policy
from flaketriage.triage.breakage import Breakage
from flaketriage.triage.causes import Triage
from flaketriage.triage.suspect import Background, Suspect, Work

Answer = tuple[Blame, Sequence[str]]  # with its reasons

_STOPPED = ("cancelled", "skipped")
_NO_CAUSE_BY_CONCLUSION = {
    **dict.fromkeys(RED, "Its log could not be read"),
    "cancelled": "It was cancelled, and its annotations could not be read",
    "action_required": "It waits for someone's approval",
    "": "GitHub does not say yet how it ended",
}


class _Result(NamedTuple):
    job: Job
    outcome: Outcome
    findings: Sequence[Finding]


@dataclass(frozen=True, slots=True)
class Blamed:
    """One failure in one job, and whose it is."""

    job: Job
    finding: Finding
    verdict: str
    blame: Blame
    reasons: Sequence[str]


@dataclass(frozen=True, slots=True)
class Checked:
    """One run, with the failures that stand in it."""

    run: Run
    failures: Sequence[Blamed]
    is_superseded: bool = False  # its branch has been pushed to since
    allowed_to_fail: Sequence[str] = ()  # the red jobs of a run that passed
    unread: str = ""  # a clause: what of the run could not be read

    @property
    def passed(self) -> bool:
        """Tell whether CI says that the run needs nothing."""
        return self.run.conclusion in ("success", "skipped", "neutral")

    @property
    def only_flakes(self) -> bool:
        """Tell whether the run ended red and was read whole, and its failures are each a flake."""
        if not self.run.conclusion or self.passed or self.unread:
            return False
        return bool(self.failures) and all(each.blame == "flake" for each in self.failures)

    @property
    def why_not_rerun(self) -> str:
        """Say why a run that only flakes have failed is left alone, if it is."""
        if self.only_flakes and self.run.attempt >= policy.LAST_ATTEMPT:
            return f"it is already at attempt {self.run.attempt}"
        # In a concurrency group, the re-run would cancel the newer run.
        if self.only_flakes and self.is_superseded:
            return "a newer push has replaced it"
        return ""


def check(
    triage: Triage, run: Run, jobs: Sequence[tuple[Job, Outcome, Sequence[Finding]]], without_log: Collection[str]
) -> Checked:
    """Blame each failure that still stands in the run.

    `jobs` are those of every attempt, and `without_log` the keys of those whose log was not read.
    """
    if Checked(run, ()).passed:
        return Checked(run, ())
    results = [_Result(*each) for each in jobs]
    examiner = _Examiner(triage, run, [each.job for each in results], without_log)
    failures = []
    for job, outcome, findings in _standing(results, run):
        causes = [each for each in findings if each.role == "cause"]
        if outcome in ("failed", "unexplained") and causes:
            failures += [examiner.blamed(job, each) for each in causes]
        elif outcome not in ("passed", "neutral") or _is_undecided(job, run):
            failures.append(_unexplained(job))
    return Checked(run, failures, _is_superseded(examiner.work))


def placeholder(message: str, excerpt: str = "") -> Finding:
    """Make a finding for a failure that no input explains."""
    return Finding("0" * ID_LENGTH, "cause", None, None, message, excerpt, "step", "unknown", title=message)


def _standing(results: Sequence[_Result], run: Run) -> list[_Result]:
    """Return each job's latest result. A re-run that skipped or stopped the job leaves the one before standing."""
    executed = {_execution(each.job): each for each in results if each.job.executed}
    by_name: dict[str, dict[int, list[_Result]]] = defaultdict(dict)  # and by attempt; names can collide
    for result in sorted(results, key=lambda each: each.job.attempt):
        job = result.job
        if not job.executed:
            result = executed.get(_execution(job)) or _copy_of_a_lost_job(job)
        was_stopped = result.outcome == "neutral" and job.conclusion in _STOPPED
        if not was_stopped and not (job.is_reporter and job.attempt != run.attempt):
            by_name[job.name].setdefault(job.attempt, []).append(result)
    return [each for attempts in by_name.values() for each in attempts[max(attempts)]]


def _copy_of_a_lost_job(copy: Job) -> _Result:
    if copy.conclusion in (*RED, "cancelled"):
        return _Result(copy, "unread", ())
    return _Result(copy, "neutral", ())


def _execution(job: Job) -> tuple[str, int, int, str]:
    """Identify what a job and its copies share. Names alone can collide."""
    return job.name, job.started, job.ended, job.conclusion


def _is_undecided(job: Job, run: Run) -> bool:
    """Tell whether a finished run has a job that neither passed, failed nor was stopped, as when it awaits approval."""
    return bool(run.conclusion) and job.conclusion not in ("success", "neutral", *RED, *_STOPPED)


def _unexplained(job: Job) -> Blamed:
    message = _NO_CAUSE_BY_CONCLUSION.get(job.conclusion, f"It ended as {job.conclusion}")
    if job.is_reporter:
        message = "A test reporter says that something failed"
    return Blamed(job, placeholder(message), "unclear", "unknown", ["Nothing says why this job did not pass."])


def _is_superseded(work: Work) -> bool:
    timeline, run = work.timeline, work.run
    if run.event not in ("pull_request", "pull_request_target", "push"):
        return False
    pushes = [index for index in work.runs if timeline.change_of[index] == timeline.change_of[work.index]]
    return any(index > work.index and timeline.runs[index].commit != run.commit for index in pushes)


class _Examiner:
    """Blames the failures of one run."""

    def __init__(self, triage: Triage, run: Run, jobs: Sequence[Job], without_log: Collection[str]) -> None:
        self.work = Work(triage.timeline, run)
        self._triage, self._jobs, self._without_log = triage, jobs, without_log
        self._causes = {known_as: each for each in triage.stored_causes for known_as in each.ids}
        self._backgrounds: dict[str, Background] = {}
        self._answers: dict[tuple[object, ...], Answer] = {}

    def blamed(self, job: Job, finding: Finding) -> Blamed:
        """Blame one failure. The many tests that one cause fails in one job get one answer."""
        background = self._background(finding)
        alike = (job.key, finding.fingerprint, finding.values, finding.step, finding.remote_host, finding.ci_fault)
        if alike not in self._answers:
            suspect = Suspect(finding, job, self._jobs, job.key not in self._without_log, background)
            self._answers[alike] = _answer(suspect)
        return Blamed(job, finding, background.judgement.verdict.name, *self._answers[alike])

    def _background(self, finding: Finding) -> Background:
        stored = self._causes[finding.fingerprint]
        if stored.fingerprint not in self._backgrounds:
            record = self._triage.track_record(stored)
            self._backgrounds[stored.fingerprint] = Background(record, self.work, self._triage.mark_on(stored))
        return self._backgrounds[stored.fingerprint]


def _answer(suspect: Suspect) -> Answer:
    judgement = suspect.background.judgement
    if suspect.finding.ci_fault == "refused":
        return "unknown", ["GitHub refused to start the job. No change or re-run mends that: the account's owner can."]
    if from_trunk := _from_the_trunk(judgement.breakages, suspect.background.work):
        return from_trunk
    weighed = excuses.weigh(suspect)
    doubted = []
    for excuse in [each for each in weighed if each.holds]:
        doubt = doubts.find(suspect, excuse)
        if doubt is None:
            return "flake", excuse.reasons
        doubted.append(doubt)
    lacking = [reason for each in weighed for reason in each.reasons]
    if judgement.verdict.kind == "change":
        return "yours", judgement.reasons
    return "unknown", [*dict.fromkeys(doubted or lacking), *judgement.reasons]


def _from_the_trunk(breakages: Sequence[Breakage], work: Work) -> Answer | None:
    run = work.run
    for each in breakages:
        if each.trunk not in work.timeline.trunks.beneath(run):
            continue
        first_bad = each.first_bad.commit[:SHORT_COMMIT]
        if _was_broken_by(each, work):
            return "yours", [f"{each.trunk} began to fail this way with this change, at {first_bad}."]
        if each.was_there_at(run.created):
            why = [f"{each.trunk} was broken with it at the time, from {first_bad}."]
            if each.mended_by:
                why.append(f"It passed again at {each.mended_by.commit[:SHORT_COMMIT]}: update the branch.")
            return "inherited", why
    return None


def _was_broken_by(breakage: Breakage, work: Work) -> bool:
    """Tell whether the run under test is the first bad one, of a new commit that followed a pass."""
    bad, good = breakage.first_bad, breakage.last_good
    return good is not None and good.commit != bad.commit == work.run.commit and bad.event != "schedule"
