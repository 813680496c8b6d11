"""Whether a cause still matters."""

from flaketriage import times
from flaketriage.model.config import Mark
from flaketriage.model.runs import Window
from flaketriage.model.verdicts import Status
from flaketriage.triage import exposure
from flaketriage.triage.exposure import Exposure
from flaketriage.triage.sightings import Evidence
from flaketriage.triage.verdict import Judgement
from flaketriage.words import counted


def of(evidence: Evidence, judgement: Judgement, chances: Exposure, mark: Mark | None) -> tuple[Status, list[str]]:
    """With the reasons for any status but `active`."""
    if mark:
        return _decided(evidence, chances, mark)
    if judgement.verdict == "broken":
        still = any(each.mended_by is None for each in judgement.breakages) or evidence.trunks_that_have_it
        return ("active" if still else "quiet"), []
    if judgement.verdict == "outage":
        last = evidence.sightings[-1]
        over = last.proven or evidence.timeline.passed(evidence.places).find(1, last.index + 1) >= 0
        return ("quiet", ["The jobs that it hit have passed since."]) if over else ("active", [])
    if clean := exposure.silence(evidence, chances):
        return "quiet", [f"Not seen in the {clean:,} runs since. That is more than chance, but no proof of a fix."]
    return "active", []


def _decided(evidence: Evidence, chances: Exposure, mark: Mark) -> tuple[Status, list[str]]:
    said = f"Marked {mark.status} on {times.day(mark.at)}" + f" by {mark.commit[:7]}" * bool(mark.commit)
    said += f": {mark.note.rstrip('.')}." if mark.note else "."
    if mark.status == "muted":
        return "muted", [said]
    fixed_at = _when_fixed(evidence, mark)
    if since := [each for each in evidence.sightings if each.trunk and each.run.created > fixed_at]:
        return "returned", [said, f"It has hit {counted(len(since), 'run')} on {since[-1].trunk} since."]
    return "fixed", [said, *_clean_so_far(evidence, chances, fixed_at)]


def _when_fixed(evidence: Evidence, mark: Mark) -> int:
    """When the fixing commit reached a trunk, if that is known; else when the mark was made."""
    timeline = evidence.timeline
    landed = (run.created for run in timeline.runs if run.commit.startswith(mark.commit) and timeline.trunk(run))
    return next(landed, mark.at + 1) - 1 if mark.commit else mark.at


def _clean_so_far(evidence: Evidence, chances: Exposure, fixed_at: int) -> list[str]:
    before = evidence.timeline.span(Window(0, fixed_at))
    earlier = [each for each in evidence.sightings if each.index in before]
    if not earlier or not exposure.is_listed(evidence, earlier[-1:]):
        return []
    stale = len(evidence.sightings) - len(earlier)
    runs = chances.lane.count(1, before.stop)
    expected = runs * len(earlier) / chances.count(before, earlier)
    reasons = [f"{counted(max(0, runs - stale), 'clean run')} since; unfixed, about {expected:.1f} would have failed."]
    return reasons + [f"{counted(stale, 'run')} off the trunk had it since, perhaps without the fix."] * bool(stale)
