"""When a cause began, and which commits can have brought it."""

from dataclasses import dataclass

from flaketriage.model.runs import Repo, Run
from flaketriage.triage import opportunities, policy
from flaketriage.triage.opportunities import Opportunities
from flaketriage.triage.record import TrackRecord
from flaketriage.triage.runset import RunSet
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
    counted_from: int  # the index of the first run that its rate counts


def find(record: TrackRecord, judgement: Judgement, chances: Opportunities) -> Onset | None:
    """Return the cause's onset, or None when the history shows no beginning."""
    repo = record.timeline.history.repo
    if judgement.rests_on_breakages:
        latest = max(judgement.breakages, key=lambda each: (each.mended_by is None, each.streak[0].index))
        return _onset(repo, latest.last_good, latest.streak[0], latest.streak[0].index)
    if not record.by_trunk or not _began_late(record, chances):
        return None
    first = min((each[0] for each in record.by_trunk.values()), key=lambda each: each.index)
    return _onset(repo, _surely_clean(record, chances, str(first.trunk)), first, record.sightings[0].index)


def _began_late(record: TrackRecord, chances: Opportunities) -> bool:
    """Tell whether chance does not explain that all its sightings lie in the last part of its opportunities."""
    start = record.sightings[0].index
    since, before = chances.runs.count(start), chances.runs.count(0, start)

    def is_unlikely(earlier_runs: float) -> bool:
        return (since / (since + earlier_runs)) ** len(record.sightings) < policy.UNLIKELY

    if not is_unlikely(before) or not opportunities.are_known(record, record.sightings):
        return False
    return chances.only_logs_read or is_unlikely(before * _share_of_failures_read(record, start))


def _share_of_failures_read(record: TrackRecord, stop: int) -> float:
    """Weigh the earlier passes. Where the failures among them went unread, they do not show that it was absent."""
    read = unread = 0
    for runs in map(record.timeline.of_job, record.jobs):
        read += runs.ran.count(0, stop) - runs.passed.count(0, stop)
        unread += runs.unread.count(0, stop)
    return (read + 1) / (read + unread + 1)


def _surely_clean(record: TrackRecord, chances: Opportunities, trunk: str) -> Run | None:
    """Go back from the first sighting until the cause, had it been there, would hardly have stayed hidden since."""
    start = record.sightings[0].index
    hits, runs = len(record.sightings), chances.runs.count(start)
    on_trunk: RunSet = record.timeline.runs_of_trunk[trunk]
    stays_hidden = 1.0
    for clean, index in enumerate(chances.runs.before(start), 1):
        # The rate is itself uncertain, and each clean run makes a lower one likelier.
        stays_hidden *= 1 - hits / (runs + clean)
        if stays_hidden < policy.ONSET_DOUBT and index in on_trunk:
            return record.timeline.runs[index]
    return None


def _onset(repo: Repo, clean: Run | None, first: Sighting, counted_from: int) -> Onset | None:
    if clean is None or not clean.commit or not first.run.commit:
        return None
    url = None
    if repo.github_id and clean.commit != first.run.commit:
        url = f"https://{repo.host}/{repo.name}/compare/{clean.commit}...{first.run.commit}"
    return Onset(first.run.created, str(first.trunk), first.run.commit, clean.commit, url, counted_from)
