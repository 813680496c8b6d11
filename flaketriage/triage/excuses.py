"""The grounds on which `check` calls a failure a flake. Each is evidence from outside the failure's own words."""

from collections.abc import Sequence
from dataclasses import dataclass

from flaketriage import times
from flaketriage.model import jobnames
from flaketriage.model.runs import Job
from flaketriage.triage import opportunities, policy, reasons, verdicts
from flaketriage.triage.record import TrackRecord
from flaketriage.triage.sightings import Sighting
from flaketriage.triage.suspect import Background, Suspect


@dataclass(frozen=True, slots=True)
class Excuse:
    """Grounds for calling a failure a flake, or why there are none."""

    holds: bool
    reasons: Sequence[str] = ()
    explains_any_number: bool = False  # of legs and attempts
    rests_on_likeness: bool = False  # to earlier failures, which a new bug may only resemble


_NONE = Excuse(holds=False)


def weigh(suspect: Suspect) -> list[Excuse]:
    """Return what each of the grounds makes of the failure, the strongest first."""
    return [grounds(suspect) for grounds in (_outage, _said_by_ci, _remote_host, _known_flake)]


def _outage(suspect: Suspect) -> Excuse:
    others = suspect.background.others
    # Without an outside symptom, a known flake's burst may be a bug that was merged and that looks like it.
    if others.outside_bursts and not others.has_outside_symptom:
        return _NONE
    for burst in others.bursts:
        if burst[0].started - policy.BURST_TAIL <= suspect.job.started <= burst[-1].ended + policy.BURST_SPAN:
            if all(each.run.fork for each in burst):
                return _only_forks()
            why = ["Others failed with it at the same time.", verdicts.account_of_burst(burst)]
            return Excuse(True, why, explains_any_number=not _was_over(burst, suspect), rests_on_likeness=True)
    if others.bursts and not others.outside_bursts:
        return Excuse(False, [f"It was an outage on {times.day(others.bursts[-1][0].started)}, not at this time."])
    return _NONE


def _was_over(burst: Sequence[Sighting], suspect: Suspect) -> bool:
    """Tell whether a run between the burst's last and this one was spared."""
    others, last = suspect.background.others, max(burst, key=lambda each: each.index)
    passes = others.possible_passes(suspect.workflow_job, trunk=None)
    return any(index not in others.left_out for index in passes.after(last.index, suspect.background.work.index))


def _said_by_ci(suspect: Suspect) -> Excuse:
    if suspect.finding.ci_fault == "failed":
        return Excuse(True, ["GitHub itself says that its runner or service failed."])
    return _NONE


def _remote_host(suspect: Suspect) -> Excuse:
    host, step = suspect.finding.remote_host, _failed_step(suspect)
    if not host:
        return _NONE
    for job in suspect.run_jobs:
        if step and _does_the_same(job, suspect) and _got_past(job, step):
            return Excuse(True, [f'{host} failed to answer, while the step "{step}" got through in {job.name}.'])
    return Excuse(False, [f"No other job of this run got through the step that needs {host}: is that name right?"])


def _failed_step(suspect: Suspect) -> str:
    failed = [step.name for step in suspect.job.steps if step.conclusion == "failure"]
    if suspect.finding.step in failed:
        return suspect.finding.step
    if len(failed) == 1:
        return failed[0]
    return ""


def _does_the_same(job: Job, suspect: Suspect) -> bool:
    """Tell whether the job is another leg of the same work. Another shard does not run the test that failed."""
    if suspect.finding.test and jobnames.shard(job.name) != jobnames.shard(suspect.job.name):
        return False
    return jobnames.family(job.name) == jobnames.family(suspect.job.name)


def _got_past(job: Job, step_name: str) -> bool:
    """Tell whether the job passed the step. Unnamed steps can share a name, and then all of them must have."""
    return {step.conclusion for step in job.steps if step.name == step_name} == {"success"}


def _known_flake(suspect: Suspect) -> Excuse:
    background = suspect.background
    apart = background.judgement_of_others
    if apart is None:
        return Excuse(False, [_never_seen_elsewhere(background)])
    if not apart.verdict.is_excuse:
        if background.judgement.verdict.is_excuse:
            return Excuse(False, ["Without this change, too little shows that it comes and goes."])
        return _NONE
    if not _is_vouched_for(apart.record):
        return _only_forks()
    if gone := _had_gone(background):
        return Excuse(False, [gone])
    return Excuse(True, ["It comes and goes without this change.", *apart.reasons], rests_on_likeness=True)


def _never_seen_elsewhere(background: Background) -> str:
    if len(background.own) < len(background.record.sightings):
        return "Elsewhere it has been seen only while this same change was merged."
    if len({each.change for each in background.own}) > 1:
        return f"It has been seen only in {reasons.changes(background.own)} that are all this same change."
    return "It has not been seen in any other commit or pull request."


def _is_vouched_for(record: TrackRecord) -> bool:
    """Tell whether the repository's own branches show it going away. Anyone can make a failure look flaky in a fork."""
    inside = [each for each in record.sightings if not each.run.fork]
    if any(each.proven or each.trunk for each in inside):
        return True
    return bool(inside) and verdicts.judge(record.only(inside)).verdict.is_excuse


def _only_forks() -> Excuse:
    return Excuse(False, ["The evidence that it is flaky comes only from forks."])


def _had_gone(background: Background) -> str:
    """Say how long it had been gone when this change met it, if that is too long for a flake that is still there."""
    start = background.work.index
    earlier = [each for each in background.others.sightings if each.index < start]
    if not earlier:
        return ""
    record = background.others.only(earlier)
    # Failures that went unread may have been this one, but less history must never make `check` more lenient.
    if clean := opportunities.telling_silence(opportunities.find(record), start, weigh_unread=False):
        return f"It had not been seen for {clean:,} runs, which is more than chance. This change may bring it back."
    age = background.here.started - earlier[-1].ended
    if age > policy.OLDEST_UNLISTED_SIGHTING and not opportunities.are_known(record, earlier[-1:]):
        return f"It was last seen on {times.day(earlier[-1].ended)}, and may have been fixed since."
    return ""
