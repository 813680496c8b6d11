"""Whether a cause still matters."""

from flaketriage import times
from flaketriage.model.config import Mark
from flaketriage.model.runs import Window
from flaketriage.model.verdicts import Status
from flaketriage.triage import opportunities
from flaketriage.triage.opportunities import Opportunities
from flaketriage.triage.record import TrackRecord
from flaketriage.triage.timeline import Timeline
from flaketriage.triage.verdicts import Judgement
from flaketriage.words import counted

Decision = tuple[Status, list[str]]  # with the reasons, if the verdict's own do not give them


def decide(record: TrackRecord, judgement: Judgement, chances: Opportunities, mark: Mark | None) -> Decision:
    """Return the cause's status."""
    if mark:
        return _as_marked(record, chances, mark)
    if judgement.verdict.name == "broken":
        if record.trunks_that_have_it or any(each.mended_by is None for each in judgement.breakages):
            return "active", []
        return "quiet", []
    if judgement.verdict.name == "outage":
        last = record.sightings[-1]
        if last.proven or record.passes(record.jobs).first_after(last.index) is not None:
            return "quiet", ["The jobs that it hit have passed since."]
        return "active", []
    if clean := opportunities.telling_silence(record, chances):
        return "quiet", [f"Not seen in the {clean:,} runs since. That is more than chance, but no proof of a fix."]
    return "active", []


def _as_marked(record: TrackRecord, chances: Opportunities, mark: Mark) -> Decision:
    said = _describe(mark)
    if mark.status == "muted":
        return "muted", [said]
    fixed_at = _when_fixed(record.timeline, mark)
    if since := [each for each in record.sightings if each.trunk and each.run.created > fixed_at]:
        return "returned", [said, f"It has hit {counted(len(since), 'run')} on {since[-1].trunk} since."]
    return "fixed", [said, *_clean_so_far(record, chances, fixed_at)]


def _describe(mark: Mark) -> str:
    said = f"Marked {mark.status} on {times.day(mark.at)}"
    if mark.commit:
        said += f" by {mark.commit[:7]}"
    if mark.note:
        said += f": {mark.note.rstrip('.')}"
    return f"{said}."


def _when_fixed(timeline: Timeline, mark: Mark) -> int:
    """Return the moment before the fixing commit reached a trunk, if that is known; else when the mark was made."""
    if mark.commit:
        for run in timeline.runs:
            if run.commit.startswith(mark.commit) and timeline.trunk(run):
                return run.created - 1
    return mark.at


def _clean_so_far(record: TrackRecord, chances: Opportunities, fixed_at: int) -> list[str]:
    before = record.timeline.span(Window(0, fixed_at))
    earlier = [each for each in record.sightings if each.index in before]
    if not earlier or not opportunities.are_known(record, earlier[-1:]):
        return []
    stale = len(record.sightings) - len(earlier)
    runs = chances.runs.count(before.stop)
    expected = runs * len(earlier) / chances.count(before, earlier)
    reasons = [f"{counted(max(0, runs - stale), 'clean run')} since; unfixed, about {expected:.1f} would have failed."]
    if stale:
        reasons.append(f"{counted(stale, 'run')} off the trunk had it since, perhaps without the fix.")
    return reasons
