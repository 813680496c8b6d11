"""The verdict on one cause: the first rule that fits, with the numbers behind it."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from flaketriage import times
from flaketriage.model.findings import Category
from flaketriage.model.verdicts import Verdict
from flaketriage.triage import breakage, policy
from flaketriage.triage.breakage import Breakage
from flaketriage.triage.sightings import Evidence, Sighting, changes
from flaketriage.words import counted

WORTH_WATCHING: tuple[Category, ...] = ("race", "crash")
_SUGGESTS: dict[Category, str] = {
    "race": "The text looks like a race",
    "crash": "A crash can come from the change or from timing",
    "timeout": "A time-out can be a slow runner or a real hang",
    "network": "It looks like network trouble",
    "resource": "The runner ran short of something",
    "dependency": "It looks like a dependency that is missing or has changed",
    "build": "A build error seldom goes away by itself",
}


@dataclass(frozen=True, slots=True)
class Judgement:
    verdict: Verdict
    reasons: Sequence[str]
    breakages: Sequence[Breakage] = ()


def judge(evidence: Evidence) -> Judgement:
    if evidence.category == "unknown":
        return Judgement(
            "unclear", ["The log gives no reason, so seeing it again shows nothing. Make the step say why."]
        )
    if outage := _outage(evidence):
        return outage
    breakages = breakage.find(evidence)
    since = _since_mended(evidence, breakages)
    if breakages and not since:
        return Judgement("broken", _account_of(breakages), breakages)
    evidence = evidence.only(since) if since else evidence
    rules: list[Callable[[Evidence], Judgement | None]] = [_recurring, _one_off, _change]
    found = next(filter(None, (rule(evidence) for rule in rules)), None) or _unclear(evidence)
    earlier = [
        f"It also broke {each.trunk} from {times.day(each.first_bad.created)}; that is left out."
        for each in breakages[-1:]
    ]
    return Judgement(found.verdict, [*found.reasons, *earlier], breakages)


def _outage(evidence: Evidence) -> Judgement | None:
    if not evidence.bursts or evidence.outside_bursts:
        return None
    burst = evidence.bursts[-1]
    length = times.span(burst[-1].started - burst[0].started)
    reasons = [f"It hit {counted(changes(burst), 'change')} within {length} on {times.day(burst[0].started)}."]
    reasons += ["It did so once before, and was never seen in between."] * (len(evidence.bursts) > 1)
    return Judgement("outage", [*reasons, *symptom(evidence), *_proof(evidence.sightings)])


def _since_mended(evidence: Evidence, breakages: Sequence[Breakage]) -> list[Sighting]:
    """What was seen well after every breakage was mended is another story."""
    mends = [each.mended_by for each in breakages]
    if not mends or None in mends:
        return []
    over = max(run.created for run in mends if run) + policy.STALE_MERGES
    return [each for each in evidence.sightings if each.run.created > over]


def _account_of(breakages: Sequence[Breakage]) -> list[str]:
    reasons = []
    for trunk in dict.fromkeys(each.trunk for each in breakages):
        latest = max(
            (each for each in breakages if each.trunk == trunk),
            key=lambda each: (not each.mended_by, each.streak[-1].index),
        )
        good = f"last good commit {latest.last_good.commit[:7]}, " if latest.last_good else "no pass is stored before; "
        streak, bad = counted(changes(latest.streak), "change"), latest.first_bad
        reasons += [
            f"{streak} in a row on {trunk} failed with it, and none passed on a re-run.",
            f"On {trunk}: {good}first bad commit {bad.commit[:7]} ({times.day(bad.created)}).",
        ]
        reasons += [f"{trunk} passed again at {latest.mended_by.commit[:7]}."] if latest.mended_by else []
    return reasons


def _recurring(evidence: Evidence) -> Judgement | None:
    sightings = evidence.outside_bursts
    if evidence.deterministic or evidence.episodes < policy.RECURRING_EPISODES or changes(sightings) < 2:
        return None
    # On a trunk that has not passed since, it may be a bug that was just merged.
    on_trunk = [each for each in sightings if each.trunk and evidence.next_trunk_pass(each) is not None]
    reasons = [f"It came in {evidence.episodes} separate episodes, from {counted(changes(sightings), 'change')}."]
    reasons += _proof(evidence.sightings) if _proof(sightings) else []
    if on_trunk:
        reasons.append(
            f"It hit {counted(len(on_trunk), 'run')} on {on_trunk[-1].trunk}, which passed again afterwards."
        )
    if len(reasons) == 1:
        lone = _lone_legs(evidence)
        if lone < policy.CHANGES_WITHOUT_PROOF or evidence.trunks_that_have_it:
            return None
        reasons.append(f"In {lone} changes it struck once while the other legs passed; no re-run has confirmed it.")
    return Judgement("recurring", [*reasons, *_bursts_left_out(evidence)])


def _lone_legs(evidence: Evidence) -> int:
    """A change that fails on push after push is broken on that leg, so it does not count."""
    times_hit = Counter(each.change for each in evidence.outside_bursts)

    def others_passed(sighting: Sighting) -> bool:
        jobs = evidence.timeline.history.jobs[sighting.index]
        others = {name for place in sighting.places for name in evidence.timeline.siblings(place)} - sighting.jobs
        return bool(jobs and others & jobs.passed and not others & jobs.failed)

    return sum(times_hit[each.change] == 1 and others_passed(each) for each in evidence.outside_bursts)


def _one_off(evidence: Evidence) -> Judgement | None:
    sightings = evidence.outside_bursts
    if evidence.deterministic or evidence.episodes != 1:
        return None
    grounds = [*_proof(sightings), *symptom(evidence)]
    if len(sightings) == 1 and evidence.next_trunk_pass(sightings[0]) is not None:
        grounds.append(f"It was on {sightings[0].trunk}, which has passed since.")
    if not grounds:
        return None
    watch = [f"Worth watching: a {evidence.category} that has happened once can happen again."]
    reasons = [f"One episode, of {counted(len(sightings), 'run')}.", *grounds, *_bursts_left_out(evidence)]
    return Judgement("one-off", reasons + watch * (evidence.category in WORTH_WATCHING))


def _change(evidence: Evidence) -> Judgement | None:
    sightings = evidence.sightings
    if evidence.proofs or evidence.trunks_that_have_it or (evidence.category == "dependency" and evidence.crowds):
        return None
    pushes = Counter(change for change, _ in {(each.change, each.run.commit) for each in sightings if not each.trunk})
    most_pushes = max(pushes.values(), default=0)
    wide = sum(each.executions > 1 for each in sightings)
    reasons = []
    if evidence.deterministic and evidence.category == "build":
        reasons.append(f"It is a build or lint error, in {counted(changes(sightings), 'change')}.")
    elif evidence.deterministic:
        reasons.append(f"It failed several legs or attempts in {wide} of {counted(len(sightings), 'run')}.")
    if most_pushes > 1:
        reasons.append(f"It failed {most_pushes} pushes of one pull request.")
    return Judgement("change", [*reasons, "It never passed on a re-run, and no trunk has it now."]) if reasons else None


def _unclear(evidence: Evidence) -> Judgement:
    sightings = evidence.sightings
    reasons = [
        f"Seen in {counted(len(sightings), 'run')}, from {counted(changes(sightings), 'change')}.",
        *_proof(sightings),
    ]
    reasons += [f"{_SUGGESTS[evidence.category]}."] if evidence.category in _SUGGESTS else []
    if evidence.category == "dependency" and evidence.crowds:
        reasons.append(
            f"It hit {changes(evidence.crowds[-1])} changes at once: look for a new release of a dependency."
        )
    if stuck := evidence.trunks_that_have_it:
        reasons.append(f"{stuck[0].trunk} has not passed since. A re-run, or its next commit, would settle it.")
    elif evidence.proofs:
        reasons.append("Seeing it in another change would settle whether it came with this one.")
    else:
        reasons.append("A re-run of the same job would settle it.")
    return Judgement("unclear", reasons)


def _proof(sightings: Sequence[Sighting]) -> list[str]:
    roles = [
        {hit.role for hit in each.hits if hit.passed_at or hit.role != "cause"} for each in sightings if each.proven
    ]
    wording = {
        "cause": "In {} the same job passed on a re-run.",
        "retried": "In {} it passed when retried inside the job.",
        "noise": "In {} it failed nothing, but a project rule counts it.",
    }
    counts: Counter[str] = Counter("noise" if role == "related" else role for each in roles for role in each)
    return [text.format(counted(counts[role], "run")) for role, text in wording.items() if counts[role]]


def symptom(evidence: Evidence) -> list[str]:
    source = "the runner" if evidence.category == "infra" else "the network"
    return [f"The symptom points at {source}, not at the code."] if evidence.external else []


def _bursts_left_out(evidence: Evidence) -> list[str]:
    left_out = len(evidence.sightings) - len(evidence.outside_bursts)
    return [f"{counted(left_out, 'run')} in a burst of a few hours are not counted as episodes."] if left_out else []
