"""The verdict on one cause: the first row of `VERDICTS` that fits, with the numbers behind it."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Literal

from flaketriage import times
from flaketriage.model.commits import SHORT_COMMIT
from flaketriage.model.findings import Category
from flaketriage.model.verdicts import Kind, Tier
from flaketriage.triage import breakage, policy, reasons
from flaketriage.triage.breakage import Breakage
from flaketriage.triage.record import TrackRecord
from flaketriage.triage.sightings import Sighting
from flaketriage.words import counted

# A generator puts off the counting behind them until they are read, which in a large report is seldom.
Reasons = Iterable[str]

_SUGGESTS: dict[Category, str] = {
    "race": "The text looks like a race.",
    "crash": "A crash can come from the code or from timing.",
    "timeout": "A time-out can be a slow runner or a real hang.",
    "network": "It looks like network trouble.",
    "resource": "The runner ran short of something.",
    "dependency": "It looks like a dependency that is missing or has changed.",
    "build": "A build error seldom goes away by itself.",
}


class _Case:
    """A cause that awaits its verdict."""

    def __init__(self, whole: TrackRecord) -> None:
        self.whole = whole
        self.breakages = breakage.find(whole)

    @cached_property
    def outlived_breakages(self) -> bool:
        """Tell whether it was seen well after its breakages were all mended, which is another story."""
        last = self.whole.sightings[-1]
        return bool(self.breakages) and not any(each.explains(last) for each in self.breakages)

    @cached_property
    def record(self) -> TrackRecord:
        """Return its record apart from the breakages that it has outlived."""
        if not self.outlived_breakages:
            return self.whole
        return self.whole.only([each for each in self.whole.sightings if not self._is_breakage(each)])

    def _is_breakage(self, sighting: Sighting) -> bool:
        return any(each.explains(sighting) for each in self.breakages)


@dataclass(frozen=True, slots=True)
class Verdict:
    """One answer to "what kind of cause is this?"."""

    name: str
    reasons_for: Callable[[_Case], Reasons]  # gives none if the verdict does not fit
    tier: Tier  # while the cause is active
    kind: Kind | None  # of a run that it made red
    heading: str  # of its section in a report
    meaning: str  # for a reader who has no manual
    quiet_after: Literal["long silence", "any pass", "its mend"] = "long silence"
    news: str = ""  # how `post` announces it, if it does
    is_excuse: bool = False  # `check` may call a failure a flake when other changes give it this verdict


@dataclass(frozen=True)
class Judgement:
    """A verdict on one cause, and why."""

    verdict: Verdict
    _reasons: Reasons
    record: TrackRecord  # the part of the cause's record that the verdict rests on
    breakages: Sequence[Breakage] = ()

    @cached_property
    def reasons(self) -> list[str]:
        """Return the sentences behind the verdict."""
        return list(self._reasons)

    @property
    def rests_on_breakages(self) -> bool:
        """Tell whether the breakages are the cause's story, and not only its past."""
        return self.verdict.quiet_after == "its mend"

    @property
    def latest_breakage(self) -> Breakage:
        """Return the newest breakage that is not mended, or else the newest of all."""
        return max(self.breakages, key=lambda each: (each.mended_by is None, each.streak[0].index))


def judge(record: TrackRecord) -> Judgement:
    """Return the first verdict that fits."""
    if record.category == "unknown" and record.failed_anything:
        said = "The log gives no reason, so seeing it again shows nothing. Make the step say why."
        return Judgement(UNCLEAR, [said], record)
    case = _Case(record)
    for verdict in VERDICTS:
        if why := verdict.reasons_for(case):
            break
    if case.outlived_breakages:
        last = case.breakages[-1]
        why = [*why, f"It also broke {last.trunk} from {times.day(last.first_bad.created)}; that is left out."]
    return Judgement(verdict, why, case.record, case.breakages)


def _noise(case: _Case) -> list[str]:
    if case.whole.failed_anything:
        return []
    return ["No test or job has failed because of it."]


def _outage(case: _Case) -> list[str]:
    record = case.whole
    if not record.bursts or record.outside_bursts or case.breakages:
        return []
    why = [account_of_burst(record.bursts[-1])]
    if len(record.bursts) > 1:
        why.append("It did so before too, and was never seen at other times.")
    return [*why, *reasons.outside_symptom(record), *reasons.proof(record.sightings)]


def account_of_burst(burst: Sequence[Sighting]) -> str:
    """Say how much a burst hit, and when."""
    length = times.span(burst[-1].started - burst[0].started)
    return f"It hit {reasons.changes(burst)} within {length} on {times.day(burst[0].started)}."


def _broken(case: _Case) -> list[str]:
    if case.outlived_breakages:
        return []
    why = []
    for latest in {each.trunk: each for each in case.breakages}.values():
        why += [_lasted(latest), _began(latest)]
        if latest.mended_by:
            why.append(f"{latest.trunk} passed again at {latest.mended_by.commit[:SHORT_COMMIT]}.")
    return why


def _lasted(broken: Breakage) -> str:
    changes = reasons.changes(broken.streak)
    if broken.relapses:
        came_back = f"it came back {counted(broken.relapses, 'time')} after a pass or two"
        return f"{changes} on {broken.trunk} failed with it, and {came_back}."
    return f"{changes} in a row on {broken.trunk} failed with it, and none passed on a re-run."


def _began(broken: Breakage) -> str:
    good, bad = broken.last_good, broken.first_bad
    first_bad = f"{bad.commit[:SHORT_COMMIT]} ({times.day(bad.created)})"
    if good is None:
        return f"On {broken.trunk}: no pass is stored before; first bad commit {first_bad}."
    if good.commit and good.commit == bad.commit:
        return f"The code did not change: {first_bad} had passed before. Look at dependencies and the runner's image."
    return f"On {broken.trunk}: last good commit {good.commit[:SHORT_COMMIT]}, first bad commit {first_bad}."


def _recurring(case: _Case) -> Reasons:
    record = case.record
    if record.is_deterministic or not _began_in_several_changes(record):
        return []
    if not _goes_away_by_itself(record) and not _lone_legs(record):
        return []
    return _account_of_recurring(record)


def _began_in_several_changes(record: TrackRecord) -> bool:
    changes = set()
    for episode in record.episodes():
        changes.add(episode[0].change)
        if len(changes) >= policy.RECURRING_EPISODES:
            return True
    return False


def _account_of_recurring(record: TrackRecord) -> Iterator[str]:
    episodes, changes = len(list(record.episodes())), reasons.changes(record.outside_bursts)
    yield f"In all stored history it came {episodes:,} separate times, in {changes}."
    yield from _signs_of_chance(record) or _lone_legs(record)
    yield from _bursts_left_out(record)


def _goes_away_by_itself(record: TrackRecord) -> bool:
    return any(_gone_from_trunks(record)) or any(each.proven for each in record.outside_bursts)


def _gone_from_trunks(record: TrackRecord) -> Iterator[Sighting]:
    """Yield its trunk sightings outside bursts. On a trunk that has not passed since, it may be a bug just merged."""
    in_bursts = {each.index for burst in record.bursts for each in burst}
    for episode in record.came_and_went():
        yield from [each for each in episode if each.index not in in_bursts]


def _signs_of_chance(record: TrackRecord) -> list[str]:
    signs = []
    if any(each.proven for each in record.outside_bursts):
        signs += reasons.proof(record.sightings)
    if gone := list(_gone_from_trunks(record)):
        trunks = " and ".join(dict.fromkeys(str(each.trunk) for each in gone))
        signs.append(f"It hit {counted(len(gone), 'run')} on {trunks}, which passed again afterwards.")
    return signs


def _lone_legs(record: TrackRecord) -> list[str]:
    """Look for changes that it hit once while the other legs passed. Push after push is a bug on that leg."""
    times_hit = Counter(each.change for each in record.outside_bursts)
    lone = []
    for sighting in record.outside_bursts:
        endings = record.timeline.history.jobs[sighting.index]
        others = {name for job in sighting.jobs for name in record.timeline.siblings(job)} - sighting.job_names
        if times_hit[sighting.change] == 1 and endings and others & (endings.passed | endings.finished_tests):
            lone.append(sighting)
    if len(lone) < policy.CHANGES_WITHOUT_PROOF or record.trunks_that_have_it:
        return []
    return [f"In {reasons.changes(lone)} it struck once while similar jobs passed; no re-run has confirmed it."]


def _one_off(case: _Case) -> list[str]:
    record = case.record
    if record.is_deterministic or len(list(record.episodes())) != 1 or record.example.ci_fault == "refused":
        return []
    grounds = [*_signs_of_chance(record), *reasons.outside_symptom(record)]
    if not grounds:
        return []
    came = "It came once."
    if len(record.outside_bursts) > 1:
        came = f"It came once, and lasted for {len(record.outside_bursts):,} runs."
    why = [came, *grounds, *_bursts_left_out(record)]
    if record.category in policy.WORTH_WATCHING:
        why.append(f"Worth watching: a {record.category} that has happened once can happen again.")
    return why


def _change(case: _Case) -> list[str]:
    record = case.record
    if record.has_proof or record.trunks_that_have_it or _cannot_be_a_changes_fault(case):
        return []
    why = [*_looks_deterministic(record), *_repeats_across_pushes(record)]
    if not why:
        return []
    return [*why, "No re-run has passed, and no main or release branch has it now."]


def _looks_deterministic(record: TrackRecord) -> list[str]:
    if not record.is_deterministic:
        return []
    if record.category == "build":
        return [f"It is a build or lint error, in {reasons.changes(record.sightings)}."]
    if len(record.sightings) == 1:
        return [f"It failed {record.sightings[0].executions:,} jobs or attempts of one run in the same way."]
    repeated = [each for each in record.sightings if each.executions > 1]
    return [f"It failed several jobs or attempts in {len(repeated):,} of the {len(record.sightings):,} runs it hit."]


def _repeats_across_pushes(record: TrackRecord) -> list[str]:
    pushes = {(each.change, each.run.commit) for each in record.sightings if not each.trunk}
    most_pushes = max(Counter(change for change, _ in pushes).values(), default=0)
    if most_pushes < 2:
        return []
    return [f"It failed {most_pushes:,} pushes of one pull request."]


def _cannot_be_a_changes_fault(case: _Case) -> bool:
    record = case.record
    if record.example.ci_fault == "refused" or _is_new_release(record):
        return True
    return record.category != "build" and any(record.came_and_went())


def _is_new_release(record: TrackRecord) -> bool:
    """Tell whether a dependency failed several changes at once, which none of them can have caused."""
    return record.category == "dependency" and bool(record.simultaneous)


def _unclear(case: _Case) -> list[str]:
    record = case.record
    why = []
    if len(record.sightings) > 1:
        why.append(f"Seen in {len(record.sightings):,} runs, from {reasons.changes(record.sightings)}.")
    why += reasons.proof(record.sightings)
    if record.category in _SUGGESTS:
        why.append(_SUGGESTS[record.category])
    if _is_new_release(record):
        why.append(f"It hit {reasons.changes(record.simultaneous[-1])} at once: look for a new release.")
    return [*why, _what_would_settle(record)]


def _what_would_settle(record: TrackRecord) -> str:
    if record.example.ci_fault == "refused":
        return "GitHub refused to start the job. That is for an owner of the account to settle."
    if record.trunks_that_have_it:
        return f"{record.trunks_that_have_it[0]} has not passed since. A re-run, or its next commit, would tell more."
    if record.has_proof:
        return "Seeing it in another commit or pull request would show whether it came with this one."
    return "A re-run of the same job would show whether it is a flake."


def _bursts_left_out(record: TrackRecord) -> list[str]:
    left_out = len(record.sightings) - len(record.outside_bursts)
    if not left_out:
        return []
    return [f"A burst of {counted(left_out, 'run')} within a few hours is left out of that."]


UNCLEAR = Verdict("unclear", _unclear, Tier.UNCLEAR, "unclear", "Unclear", "too little is known to say")
VERDICTS = (
    Verdict("noise", _noise, Tier.NOISE, None, "Noise", "error output that failed nothing"),
    Verdict(
        "outage", _outage, Tier.URGENT, "outage", "Outage", "it hit many runs within hours, whatever they tested",
        quiet_after="any pass",
    ),
    Verdict(
        "broken", _broken, Tier.URGENT, "broken", "Broken", "it fails a main branch, commit after commit",
        quiet_after="its mend", news="Newly broken",
    ),
    Verdict(
        "recurring", _recurring, Tier.RECURRING, "flake", "Recurring", "a flake that comes and goes",
        news="Newly recurring", is_excuse=True,
    ),
    Verdict("one-off", _one_off, Tier.ONE_OFF, "flake", "One-off", "it came once, and went away"),
    Verdict("change", _change, Tier.OWN_CHANGE, "change", "Caused by their own change", "a pull request's own bug"),
    UNCLEAR,  # always fits
)  # fmt: skip
