"""The verdict on one cause: the first row of `VERDICTS` that fits, with the numbers behind it."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property

from flaketriage import times
from flaketriage.model.findings import Category
from flaketriage.model.verdicts import Tier
from flaketriage.triage import breakage, policy
from flaketriage.triage.breakage import Breakage
from flaketriage.triage.record import TrackRecord
from flaketriage.triage.sightings import Sighting, count_changes
from flaketriage.words import counted

_SUGGESTS: dict[Category, str] = {
    "race": "The text looks like a race.",
    "crash": "A crash can come from the change or from timing.",
    "timeout": "A time-out can be a slow runner or a real hang.",
    "network": "It looks like network trouble.",
    "resource": "The runner ran short of something.",
    "dependency": "It looks like a dependency that is missing or has changed.",
    "build": "A build error seldom goes away by itself.",
}
_PROOF_BY_ROLE = {
    "cause": "In {} the same job passed on a re-run.",
    "retried": "In {} it passed when retried inside the job.",
    "noise": "In {} it failed nothing, but a project rule counts it.",
}


class _Case:
    """A cause that awaits its verdict."""

    def __init__(self, whole: TrackRecord) -> None:
        self.whole = whole

    @cached_property
    def breakages(self) -> list[Breakage]:
        if not self.whole.failed_anything or _outage(self):
            return []
        return breakage.find(self.whole)

    @cached_property
    def record(self) -> TrackRecord:
        """Leave out the breakages, if it was seen well after they were all mended: that is another story."""
        mends = [each.mended_by.created for each in self.breakages if each.mended_by]
        if not mends or len(mends) < len(self.breakages):
            return self.whole
        over = max(mends) + policy.STALE_MERGES
        if since := [each for each in self.whole.sightings if each.run.created > over]:
            return self.whole.only(since)
        return self.whole


@dataclass(frozen=True, slots=True)
class Verdict:
    """One answer to "what kind of cause is this?"."""

    name: str
    reasons_for: Callable[[_Case], list[str]]  # gives none if the verdict does not fit
    tier: Tier  # while the cause is active
    heading: str  # of its section in a report


@dataclass(frozen=True, slots=True)
class Judgement:
    """A verdict on one cause, and why."""

    verdict: Verdict
    reasons: Sequence[str]
    breakages: Sequence[Breakage] = ()


def judge(record: TrackRecord) -> Judgement:
    """Return the first verdict that fits."""
    if record.category == "unknown" and record.failed_anything:
        return Judgement(UNCLEAR, ["The log gives no reason, so seeing it again shows nothing. Make the step say why."])
    case = _Case(record)
    for verdict in VERDICTS:
        if reasons := verdict.reasons_for(case):
            break
    if case.record is not case.whole:
        last = case.breakages[-1]
        reasons.append(f"It also broke {last.trunk} from {times.day(last.first_bad.created)}; that is left out.")
    return Judgement(verdict, reasons, case.breakages)


def _noise(case: _Case) -> list[str]:
    if case.whole.failed_anything:
        return []
    return ["It never failed anything."]


def _outage(case: _Case) -> list[str]:
    record = case.whole
    if not record.bursts or record.outside_bursts:
        return []
    burst = record.bursts[-1]
    length = times.span(burst[-1].started - burst[0].started)
    reasons = [f"It hit {counted(count_changes(burst), 'change')} within {length} on {times.day(burst[0].started)}."]
    if len(record.bursts) > 1:
        reasons.append("It did so once before, and was never seen in between.")
    return [*reasons, *outside_symptom(record), *_proof(record.sightings)]


def _broken(case: _Case) -> list[str]:
    if case.record is not case.whole:
        return []
    reasons = []
    for trunk in dict.fromkeys(each.trunk for each in case.breakages):
        on_trunk = [each for each in case.breakages if each.trunk == trunk]
        reasons += _account_of(max(on_trunk, key=lambda each: (not each.mended_by, each.streak[-1].index)))
    return reasons


def _account_of(latest: Breakage) -> list[str]:
    trunk, bad = latest.trunk, latest.first_bad
    good = "no pass is stored before;"
    if latest.last_good:
        good = f"last good commit {latest.last_good.commit[:7]},"
    reasons = [
        f"{counted(count_changes(latest.streak), 'change')} in a row on {trunk} failed with it, "
        "and none passed on a re-run.",
        f"On {trunk}: {good} first bad commit {bad.commit[:7]} ({times.day(bad.created)}).",
    ]
    if latest.mended_by:
        reasons.append(f"{trunk} passed again at {latest.mended_by.commit[:7]}.")
    return reasons


def _recurring(case: _Case) -> list[str]:
    record = case.record
    sightings = record.outside_bursts
    changes = count_changes(sightings)
    if record.is_deterministic or record.episodes < policy.RECURRING_EPISODES or changes < 2:
        return []
    grounds = _grounds_for_recurring(record)
    if not grounds:
        return []
    episodes = f"It came in {record.episodes} separate episodes, from {counted(changes, 'change')}."
    return [episodes, *grounds, *_bursts_left_out(record)]


def _grounds_for_recurring(record: TrackRecord) -> list[str]:
    grounds = []
    if any(each.proven for each in record.outside_bursts):
        grounds += _proof(record.sightings)
    # On a trunk that has not passed since, it may be a bug that was just merged.
    if on_trunk := [each for each in record.outside_bursts if record.trunk_passed_after(each)]:
        runs = counted(len(on_trunk), "run")
        grounds.append(f"It hit {runs} on {on_trunk[-1].trunk}, which passed again afterwards.")
    if grounds or record.trunks_that_have_it:
        return grounds
    lone = _count_lone_legs(record)
    if lone < policy.CHANGES_WITHOUT_PROOF:
        return []
    return [f"In {lone} changes it struck once while the other legs passed; no re-run has confirmed it."]


def _count_lone_legs(record: TrackRecord) -> int:
    """Count the changes that it hit once while the other legs passed. Push after push is a bug on that leg."""
    times_hit = Counter(each.change for each in record.outside_bursts)
    count = 0
    for sighting in record.outside_bursts:
        ended = record.timeline.history.jobs[sighting.index]
        others = {name for job in sighting.jobs for name in record.timeline.siblings(job)} - sighting.job_names
        if times_hit[sighting.change] == 1 and ended and others & ended.passed and not others & ended.failed:
            count += 1
    return count


def _one_off(case: _Case) -> list[str]:
    record = case.record
    sightings = record.outside_bursts
    if record.is_deterministic or record.episodes != 1:
        return []
    grounds = [*_proof(sightings), *outside_symptom(record)]
    if len(sightings) == 1 and record.trunk_passed_after(sightings[0]):
        grounds.append(f"It was on {sightings[0].trunk}, which has passed since.")
    if not grounds:
        return []
    reasons = [f"One episode, of {counted(len(sightings), 'run')}.", *grounds, *_bursts_left_out(record)]
    if record.category in policy.WORTH_WATCHING:
        reasons.append(f"Worth watching: a {record.category} that has happened once can happen again.")
    return reasons


def _change(case: _Case) -> list[str]:
    record = case.record
    sightings = record.sightings
    if record.has_proof or record.trunks_that_have_it or _is_new_release(record):
        return []
    reasons = []
    if record.is_deterministic and record.category == "build":
        reasons.append(f"It is a build or lint error, in {counted(count_changes(sightings), 'change')}.")
    elif record.is_deterministic:
        repeated = [each for each in sightings if each.executions > 1]
        reasons.append(f"It failed several legs or attempts in {len(repeated)} of {counted(len(sightings), 'run')}.")
    pushes = {(each.change, each.run.commit) for each in sightings if not each.trunk}
    most_pushes = max(Counter(change for change, _ in pushes).values(), default=0)
    if most_pushes > 1:
        reasons.append(f"It failed {most_pushes} pushes of one pull request.")
    if not reasons:
        return []
    return [*reasons, "It never passed on a re-run, and no trunk has it now."]


def _is_new_release(record: TrackRecord) -> bool:
    """Tell whether a dependency failed several changes at once, which none of them can have caused."""
    return record.category == "dependency" and bool(record.simultaneous)


def _unclear(case: _Case) -> list[str]:
    record = case.record
    sightings = record.sightings
    reasons = [f"Seen in {counted(len(sightings), 'run')}, from {counted(count_changes(sightings), 'change')}."]
    reasons += _proof(sightings)
    if record.category in _SUGGESTS:
        reasons.append(_SUGGESTS[record.category])
    if _is_new_release(record):
        at_once = count_changes(record.simultaneous[-1])
        reasons.append(f"It hit {at_once} changes at once: look for a new release of a dependency.")
    return [*reasons, _what_would_settle(record)]


def _what_would_settle(record: TrackRecord) -> str:
    if record.trunks_that_have_it:
        return f"{record.trunks_that_have_it[0]} has not passed since. A re-run, or its next commit, would settle it."
    if record.has_proof:
        return "Seeing it in another change would settle whether it came with this one."
    return "A re-run of the same job would settle it."


def _proof(sightings: Sequence[Sighting]) -> list[str]:
    runs_by_role: Counter[str] = Counter()
    for sighting in sightings:
        if sighting.proven:
            runs_by_role.update({each.role for each in sighting.occurrences if each.passed_at or each.role != "cause"})
    runs_by_role["noise"] += runs_by_role["related"]
    return [
        said.format(counted(runs_by_role[role], "run")) for role, said in _PROOF_BY_ROLE.items() if runs_by_role[role]
    ]


def outside_symptom(record: TrackRecord) -> list[str]:
    """Say where the symptom points, if that is away from the code."""
    if not record.has_outside_symptom:
        return []
    if record.category == "infra":
        return ["The symptom points at the runner, not at the code."]
    return ["The symptom points at the network, not at the code."]


def _bursts_left_out(record: TrackRecord) -> list[str]:
    left_out = len(record.sightings) - len(record.outside_bursts)
    if not left_out:
        return []
    return [f"{counted(left_out, 'run')} in a burst of a few hours are not counted as episodes."]


UNCLEAR = Verdict("unclear", _unclear, Tier.UNCLEAR, "Unclear")
VERDICTS = (
    Verdict("noise", _noise, Tier.NOISE, "Noise"),
    Verdict("outage", _outage, Tier.URGENT, "Outage"),
    Verdict("broken", _broken, Tier.URGENT, "Broken"),
    Verdict("recurring", _recurring, Tier.RECURRING, "Recurring"),
    Verdict("one-off", _one_off, Tier.ONE_OFF, "One-off"),
    Verdict("change", _change, Tier.OWN_CHANGE, "Caused by their own change"),
    UNCLEAR,  # always fits
)
