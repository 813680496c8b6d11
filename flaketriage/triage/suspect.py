"""One failure that `check` must blame, with its cause's history split into this change's part and the rest."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from msgspec.structs import replace

from flaketriage.model.config import Mark
from flaketriage.model.findings import Finding
from flaketriage.model.runs import Job, Run
from flaketriage.triage import verdicts
from flaketriage.triage.landings import Landings, undoes
from flaketriage.triage.record import TrackRecord
from flaketriage.triage.sightings import Sighting
from flaketriage.triage.timeline import Timeline, WorkflowJob
from flaketriage.triage.verdicts import Judgement

# With this many independent changes, a further tie between two of them changes no answer.
_MOST_CHANGES_TIED = 8


class Work:
    """The change under test, with its earlier and later landings."""

    def __init__(self, timeline: Timeline, run: Run) -> None:
        self.timeline, self.run = timeline, run
        indexes = [index for index, each in enumerate(timeline.runs) if each.workflow == run.workflow]
        self.index = next(index for index in indexes if timeline.runs[index].key == run.key)
        self.landings = Landings(timeline)
        self.changes = self.landings.same_work(self.index, indexes)
        self.runs = [index for index in indexes if timeline.change_of[index] in self.changes]

    def spells_on_trunk(self, record: TrackRecord) -> list[range]:
        """Return the runs from each of its merges until the revert, or else until the cause had left that trunk."""
        runs = self.timeline.runs
        on_trunk = [index for index in self.runs if self.timeline.trunk_of[index]]
        reverts = [index for index in on_trunk if undoes(runs[index])]
        spells = []
        for merge in on_trunk:
            if merge not in reverts and runs[merge].event != "schedule":
                later_reverts = [index for index in reverts if index > merge]
                spells.append(range(merge, min(later_reverts, default=self._end_of_episode(merge, record))))
        return spells

    def _end_of_episode(self, merge: int, record: TrackRecord) -> int:
        if merge not in record.by_run:
            return merge
        sighting = record.by_run[merge]
        return record.next_pass(sighting, sighting.trunk) or len(self.timeline.runs)


class Background:
    """What is known of one cause, as seen from the change under test."""

    def __init__(self, record: TrackRecord, work: Work, mark: Mark | None) -> None:
        self.record, self.work, self.mark = record, work, mark
        self.judgement = verdicts.judge(record)
        self.here = record.by_run[work.index]
        self.own = [each for each in record.sightings if each.change in work.changes]

    @cached_property
    def others(self) -> TrackRecord:
        """Return the record without what this change did, or may have done to others while it was merged."""
        spells = self.work.spells_on_trunk(self.record)
        rest = [each for each in self.record.sightings if each.change not in self.work.changes]
        independent = [each for each in rest if not any(each.index in spell for spell in spells)]
        return self.record.only(_with_landings_tied(independent, self.work.landings))

    @cached_property
    def judgement_of_others(self) -> Judgement | None:
        """Return the verdict that the cause would have without this change, if it was seen elsewhere."""
        if not self.others.sightings:
            return None
        return verdicts.judge(self.others)

    @property
    def usual(self) -> TrackRecord:
        """Return the record of how it behaves elsewhere, apart from any breakage."""
        if self.judgement_of_others:
            return self.judgement_of_others.record
        return self.others


@dataclass(frozen=True)
class Suspect:
    """One finding in one red job."""

    finding: Finding
    job: Job
    run_jobs: Sequence[Job]  # of every attempt
    log_was_read: bool
    background: Background

    @property
    def workflow_job(self) -> WorkflowJob:
        """Return its job as the workflow defines it."""
        return WorkflowJob(self.background.work.run.workflow, self.job.name)


def _with_landings_tied(sightings: Sequence[Sighting], landings: Landings) -> list[Sighting]:
    """Give another pull request and its merge one change, so that a bug which was merged red does not recur."""
    tied_to: dict[str, str] = {}
    runs = [each.index for each in sightings]
    for sighting in sightings:
        if sighting.change not in tied_to and len(set(tied_to.values())) < _MOST_CHANGES_TIED:
            for change in landings.same_work(sighting.index, runs):
                tied_to.setdefault(change, sighting.change)
    return [replace(each, change=tied_to.get(each.change, each.change)) for each in sightings]
