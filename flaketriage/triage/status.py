"""Whether a cause still matters."""

from collections.abc import Sequence
from dataclasses import dataclass

from flaketriage import times
from flaketriage.model.commits import SHORT_COMMIT
from flaketriage.model.config import Mark
from flaketriage.model.runs import Window
from flaketriage.model.verdicts import Status
from flaketriage.triage import onset, opportunities
from flaketriage.triage.opportunities import Opportunities
from flaketriage.triage.record import TrackRecord
from flaketriage.triage.timeline import Timeline
from flaketriage.triage.verdicts import Judgement
from flaketriage.words import counted


@dataclass(frozen=True, slots=True)
class Standing:
    """A cause's status, and why, if the verdict's own reasons do not say."""

    status: Status
    reasons: Sequence[str] = ()
    fixed_at: int | None = None


def decide(record: TrackRecord, judgement: Judgement, chances: Opportunities, mark: Mark | None, now: int) -> Standing:
    """Return the cause's status."""
    if mark is None:
        return _by_itself(record, judgement, chances)
    if mark.status == "muted":
        return Standing("muted", [_describe(mark)])
    if mark.status == "fixed":
        return _after_fix(record, judgement, chances, mark)
    unmarked = _by_itself(record, judgement, chances)
    if mark.expires <= now:
        return Standing(unmarked.status, [*unmarked.reasons, f"Its quarantine ended on {times.day(mark.expires)}."])
    lasts = f"Until {times.day(mark.expires)}, `flaketriage run` retries it, so only logs that were read show it."
    return Standing("quarantined", [_describe(mark), lasts, *unmarked.reasons])


def _by_itself(record: TrackRecord, judgement: Judgement, chances: Opportunities) -> Standing:
    if judgement.rests_on_breakages:
        if all(each.mended_by for each in judgement.breakages) and not _came_back(record, judgement):
            return Standing("quiet")
        return Standing("active")
    if judgement.verdict.quiet_after == "any pass":
        if record.next_pass(record.sightings[-1], trunk=None) is None:
            return Standing("active")
        return Standing("quiet", ["A job that it hit has passed since."])
    if clean := opportunities.telling_silence(chances):
        said = f"Not seen in the {clean:,} runs since. That is more than chance, but no proof of a fix."
        return Standing("quiet", [said])
    return Standing("active")


def _came_back(record: TrackRecord, judgement: Judgement) -> bool:
    """Tell whether a trunk failed with it again just after the mend, and has not passed since."""
    in_streaks = {each.streak[-1].index for each in judgement.breakages}
    return any(record.by_trunk[trunk][-1].index not in in_streaks for trunk in record.trunks_that_have_it)


def _after_fix(record: TrackRecord, judgement: Judgement, chances: Opportunities, mark: Mark) -> Standing:
    said = _describe(mark)
    fixed_at, trunk = _landing_of_fix(record.timeline, mark)
    if since := [each for each in record.sightings if each.trunk and each.run.created > fixed_at]:
        again = f"It has hit {counted(len(since), 'run')} on {since[-1].trunk} since."
        return Standing("returned", [said, again], fixed_at)
    if judgement.rests_on_breakages:  # one pass settles that, and its reasons tell of it
        return Standing("fixed", [said], fixed_at)
    return Standing("fixed", [said, *_progress_since(fixed_at, trunk, chances)], fixed_at)


def _describe(mark: Mark) -> str:
    said = f"Marked {mark.status} on {times.day(mark.at)}"
    if mark.commit:
        said += f", with commit {mark.commit[:SHORT_COMMIT]}"
    if mark.note:
        said += f": {mark.note.rstrip('.')}"
    return f"{said}."


def _landing_of_fix(timeline: Timeline, mark: Mark) -> tuple[int, str | None]:
    """Return the moment before the fixing commit reached a trunk, and that trunk; or else when the mark was made."""
    if mark.commit:
        for run, trunk in zip(timeline.runs, timeline.trunk_of, strict=True):
            if trunk and run.commit.startswith(mark.commit):
                return run.created - 1, trunk
    return mark.at, None


def _progress_since(fixed_at: int, trunk: str | None, chances: Opportunities) -> list[str]:
    """Say what the runs with a fix show, and count the clean runs that are still wanted."""
    record, timeline = chances.record, chances.record.timeline
    stop = timeline.span(Window(0, fixed_at)).stop
    earlier = [each for each in record.sightings if each.index < stop]
    if not earlier or not opportunities.are_known(record, earlier[-1:]):
        return []
    start = earlier[0].index if onset.began_late(chances, stop) else 0
    with_fix = chances.reached & timeline.with_all_of(trunk)
    clean, stale = (with_fix - record.runs).count(stop), len(record.sightings) - len(earlier)
    expected = with_fix.count(stop) * len(earlier) / chances.reached.count(start, stop)
    said = [f"{counted(clean, 'clean run')} with the fix so far; without it, about {expected:.1f} would have failed."]
    if stale:
        said.append(f"It has hit {counted(stale, 'run')} of other branches since, perhaps without the fix.")
    to_settle = opportunities.silence_needed(earlier, chances, start) - clean
    if to_settle > 0:
        return [*said, f"{counted(to_settle, 'more clean run')} would show that the fix holds."]
    return [*said, "That is enough clean runs to rule out chance."]
