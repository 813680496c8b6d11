"""When a cause began, and which commits can have brought it."""

from dataclasses import dataclass

from flaketriage.model.runs import Run
from flaketriage.triage import opportunities, policy
from flaketriage.triage.opportunities import Opportunities
from flaketriage.triage.record import TrackRecord
from flaketriage.triage.sightings import Sighting
from flaketriage.triage.verdicts import Judgement


@dataclass(frozen=True, slots=True)
class Onset:
    """The commit that brought a cause is after `clean_commit`, up to and including `first_commit`."""

    at: int
    trunk: str
    first_commit: str
    clean_commit: str
    compare_url: str | None
    is_return: bool  # that trunk had had it before
    counted_from: int  # the index of the first run that its rate counts


def find(judgement: Judgement, chances: Opportunities, stop: int | None) -> Onset | None:
    """Return the cause's onset, or None when the history shows no beginning. Runs from `stop` on have its fix."""
    record = chances.record
    if judgement.rests_on_breakages:
        latest = judgement.latest_breakage
        return _onset(record, latest.last_good, latest.streak[0], latest.streak[0].index)
    if not record.by_trunk or not began_late(chances, stop):
        return None
    first = min((each[0] for each in record.by_trunk.values()), key=lambda each: each.index)
    return _onset(record, _surely_clean(chances, str(first.trunk), stop), first, record.sightings[0].index)


def began_late(chances: Opportunities, stop: int | None) -> bool:
    """Tell whether chance does not explain that all its sightings lie in the last part of its opportunities."""
    record = chances.record
    start = record.sightings[0].index
    hits, since, before = (
        record.runs.count(0, stop),
        chances.reached.count(start, stop),
        chances.reached.count(0, start),
    )

    def is_unlikely(earlier_runs: float) -> bool:
        return hits > 0 and (since / (since + earlier_runs)) ** hits < policy.UNLIKELY

    if not is_unlikely(before) or not opportunities.are_known(record, record.sightings):
        return False
    return is_unlikely(before * chances.share_of_failures_read(0, start))


def _surely_clean(chances: Opportunities, trunk: str, stop: int | None) -> Run | None:
    """Go back from the first sighting until the cause, had it been there, would hardly have stayed hidden since."""
    timeline, start = chances.record.timeline, chances.record.sightings[0].index
    hits, runs = chances.record.runs.count(0, stop), chances.reached.count(start, stop)
    stays_hidden = 1.0
    for clean, index in enumerate(chances.reached.before(start), 1):
        # The rate is itself uncertain, and each clean run makes a lower one likelier.
        stays_hidden *= 1 - hits / (runs + clean)
        if stays_hidden < policy.ONSET_DOUBT and timeline.trunk_of[index] == trunk:
            return timeline.runs[index]
    return None


def _onset(record: TrackRecord, clean: Run | None, first: Sighting, counted_from: int) -> Onset | None:
    if clean is None or not clean.commit or not first.run.commit:
        return None
    repo, trunk, url = record.timeline.history.repo, str(first.trunk), None
    if repo.github_id and clean.commit != first.run.commit:
        url = f"https://{repo.host}/{repo.name}/compare/{clean.commit}...{first.run.commit}"
    is_return = record.by_trunk[trunk][0].index < first.index
    return Onset(first.run.created, trunk, first.run.commit, clean.commit, url, is_return, counted_from)
