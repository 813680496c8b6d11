"""Every cause in a window: judged on all history, counted in the window, and ranked."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from flaketriage.model.config import Config, Mark
from flaketriage.model.findings import Category, Finding
from flaketriage.model.history import History, Occurrence
from flaketriage.model.runs import Run, Window
from flaketriage.model.verdicts import Status, Tier
from flaketriage.triage import onset, opportunities, policy, rules, sightings, status, verdicts
from flaketriage.triage.onset import Onset
from flaketriage.triage.opportunities import Opportunities
from flaketriage.triage.record import TrackRecord
from flaketriage.triage.rules import StoredCause
from flaketriage.triage.sightings import Sighting
from flaketriage.triage.status import Standing
from flaketriage.triage.timeline import Timeline
from flaketriage.triage.verdicts import Judgement
from flaketriage.words import counted, listed

MOST_LINKS = 5


@dataclass(frozen=True)
class Scope:
    """What is counted. Verdicts look at everything."""

    window: Window
    workflow: str = ""
    branch: str = ""

    @property
    def is_narrow(self) -> bool:
        """Tell whether it leaves out some runs of its window."""
        return bool(self.workflow or self.branch)

    def narrowed(self, chances: Opportunities) -> Opportunities:
        """Return those of the opportunities that are of the workflow and branch."""
        if not self.is_narrow:
            return chances
        return replace(chances, left_out=chances.left_out | chances.record.timeline.where(self._lacks))

    def _lacks(self, run: Run) -> bool:
        return not self.holds(run)

    def holds(self, run: Run) -> bool:
        """Tell whether the run is of the workflow and branch, whenever it ran."""
        names = (run.workflow, run.workflow.rpartition("/")[2], run.workflow_name)
        in_workflow = not self.workflow or self.workflow.casefold() in (name.casefold() for name in names)
        return in_workflow and self.branch in ("", run.branch)


@dataclass(frozen=True, slots=True)
class Rate:
    """How many of some runs a cause hit."""

    hit: int
    of: int  # that got far enough to show it
    since: int  # when the first of them was created
    has_ended: bool  # they end at its fix or mend

    @property
    def share(self) -> float:
        """Return it as a fraction."""
        return self.hit / self.of


@dataclass(frozen=True)
class Cause:
    """A judged cause, with its counts in one scope."""

    stored: StoredCause
    record: TrackRecord
    judgement: Judgement
    standing: Standing
    mark: Mark | None
    chances: Opportunities  # in the scope's workflow and branch
    span: range  # the runs of the scope's window
    seen: Sequence[Sighting]  # in the scope, oldest first

    @property
    def fingerprint(self) -> str:
        """Return the id that it goes by."""
        return self.stored.fingerprint

    @property
    def ids(self) -> Sequence[str]:
        """Return every id that it answers to, today's first."""
        return self.stored.ids

    @property
    def example(self) -> Finding:
        """Return its newest finding."""
        return self.stored.example

    @cached_property
    def title(self) -> str:
        """Return its short name."""
        return self.stored.title

    @property
    def verdict(self) -> str:
        """Return the name of its verdict."""
        return self.judgement.verdict.name

    @property
    def category(self) -> Category:
        """Return its kind of symptom."""
        return self.record.category

    @property
    def status(self) -> Status:
        """Return whether it still matters."""
        return self.standing.status

    @property
    def fixed_at(self) -> int | None:
        """Return when its fix landed, if it is marked as fixed."""
        return self.standing.fixed_at

    @property
    def tier(self) -> Tier:
        """Return how soon it wants attention."""
        tier = self.judgement.verdict.tier
        if self.status in ("returned", "quarantined"):
            return min(tier, Tier.RECURRING)
        if self.status != "active":
            return max(tier, Tier.AT_REST)
        if self.category == "unknown":
            return max(tier, Tier.UNEXPLAINED)
        return tier

    @property
    def needs_attention(self) -> bool:
        """Tell whether it asks anything of anyone. A report folds the other causes away."""
        return self.tier < Tier.AT_REST

    @cached_property
    def opportunities(self) -> int | None:
        """Count the runs in the scope in which it could have appeared, if they are all stored."""
        if not opportunities.are_known(self.record, self.seen):
            return None
        return self.chances.runs.count(self.span.start, self.span.stop)

    @cached_property
    def onset(self) -> Onset | None:
        """Return when it began, in all stored history, if that shows a beginning."""
        return onset.find(self.judgement, opportunities.find(self.record, self.mark), self._first_run_without_it)

    @cached_property
    def rate(self) -> Rate | None:
        """Return the share of runs that it hit: from its onset, or else in the window, and up to its fix or mend."""
        if self.opportunities is None:
            return None
        start, stop = self.span.start, self._first_run_without_it
        if self.onset:
            start = self.onset.counted_from
        hit = self.record.runs - self.chances.left_out
        if not hit.count(start, stop):  # as when only branches that lack the fix have had it
            start, stop = self.span.start, None
        since = self.record.timeline.runs[start].created
        return Rate(hit.count(start, stop), self.chances.reached.count(start, stop), since, has_ended=stop is not None)

    @cached_property
    def _first_run_without_it(self) -> int | None:
        ended = None
        if self.judgement.rests_on_breakages and (mend := self.judgement.latest_breakage.mended_by):
            ended = mend.created - 1
        elif self.status == "fixed":
            ended = self.fixed_at
        if ended is None:
            return None
        return self.record.timeline.span(Window(0, ended)).stop

    @cached_property
    def only_on(self) -> Sequence[str]:
        """Return the jobs that it is confined to, when chance does not explain that."""
        if not self.record.failed_anything:
            return []
        return opportunities.only_on(self.record)

    @cached_property
    def reasons(self) -> list[str]:
        """Return the sentences behind its verdict, status and counts."""
        return [*self.judgement.reasons, *self.standing.reasons, *self._about_the_counts()]

    def _about_the_counts(self) -> list[str]:
        if self.opportunities is None:
            how = opportunities.how_to_list(self.record.timeline.history.repo)
            return [f"Its runs were stored one by one, which gives no rate. For one: {how}"]
        which = "in which it could have appeared"
        if self.chances.only_logs_read:
            which = "whose logs were read"
        said = [f"In this period it hit {len(self.seen):,} of the {counted(self.opportunities, 'run')} {which}."]
        if not self.chances.only_logs_read and (unread := self.chances.unread.count(self.span.start, self.span.stop)):
            said.append(f"It may have hit more: in {counted(unread, 'other run')}, such a job's failure was not read.")
        if self.chances.jobs_retired:
            said.append("The jobs that it hit no longer run, so all runs of their workflow are counted.")
        if self.only_on:
            said.append(f"It is confined to {listed(self.only_on)}.")
        return said

    @cached_property
    def executions(self) -> list[Occurrence]:
        """Return one occurrence for each job, newest first: one that failed it, if any did."""
        by_job: dict[int, Occurrence] = {}
        for sighting in self.seen:
            for each in sighting.occurrences:
                if each.role == "cause" or by_job.get(each.job_id, each).role != "cause":
                    by_job[each.job_id] = each
        return sorted(by_job.values(), key=lambda each: (-each.ended, each.job))

    @cached_property
    def tests(self) -> Counter[str]:
        """Count the jobs that each test failed in."""
        in_jobs = {(each.job_id, each.test) for sighting in self.seen for each in sighting.occurrences}
        return Counter(sorted(test for _, test in in_jobs if test))

    @property
    def changes(self) -> int:
        """Count the independent changes that it hit."""
        return sightings.count_changes(self.seen)

    @property
    def retry_passes(self) -> int:
        """Count the jobs that passed when they were next run."""
        return len([each for each in self.executions if each.next_passed])

    @property
    def reruns(self) -> int:
        """Count the jobs that were run again, whatever came of that."""
        return len([each for each in self.executions if each.ran_again])

    @property
    def minutes_lost(self) -> int:
        """Add up the runner time of the jobs that it failed."""
        return round(sum(each.ended - each.started for each in self.executions if each.role == "cause") / 60)

    @property
    def first_seen(self) -> int:
        """Return when it first appeared, in all stored history."""
        return min(each.ended for each in self.record.sightings)

    @property
    def last_seen(self) -> int:
        """Return when it last appeared in the scope."""
        return self.executions[0].ended

    @property
    def links(self) -> list[str]:
        """Return the URLs of its newest jobs."""
        return list(dict.fromkeys(each.url for each in self.executions if each.url))[:MOST_LINKS]


class Triage:
    """Judges the causes of one history, under one project's config."""

    def __init__(self, history: History, config: Config, now: int = 0) -> None:
        self.now = now  # by which quarantines have ended
        self.timeline = Timeline(history, config.trunks)
        self.stored_causes = rules.apply(config.rules, history)
        self.marks = dict(config.marks)

    def ranked(self, scope: Scope, among: Iterable[StoredCause] | None = None) -> list[Cause]:
        """Judge and rank the causes seen in the scope: these, or all that no rule ignores."""
        if among is None:
            among = [each for each in self.stored_causes if not each.ignored]
        judged = [self._judged(each, scope) for each in among]
        return sorted((each for each in judged if each), key=_rank)

    def track_record(self, stored: StoredCause) -> TrackRecord:
        """Gather all that is stored of one cause."""
        failures = stored.failures
        seen = sightings.gather(failures or stored.occurrences, self.timeline)
        return TrackRecord(seen, self.timeline, stored.example, stored.category, failed_anything=bool(failures))

    def mark_on(self, stored: StoredCause) -> Mark | None:
        """Return the latest decision about a cause, under any of its ids."""
        marks = [self.marks[each] for each in stored.ids if each in self.marks]
        return max(marks, key=lambda each: each.at, default=None)

    def _judged(self, stored: StoredCause, scope: Scope) -> Cause | None:
        span = self.timeline.span(scope.window)
        if not any(each.run in span for each in stored.occurrences):
            return None
        record = self.track_record(stored)
        seen = [each for each in record.sightings if each.index in span]
        if scope.is_narrow:
            seen = [each for each in seen if scope.holds(each.run)]
        if not seen:
            return None
        mark = self.mark_on(stored)
        judgement, chances = verdicts.judge(record), opportunities.find(record, mark)
        standing = status.decide(record, judgement, chances, mark, self.now)
        chances = scope.narrowed(chances)
        return Cause(stored, record, judgement, standing, mark, chances, span, seen)


def together(causes: Sequence[Cause]) -> list[list[Cause]]:
    """Return the causes as rows, in their order. Many that have only ever come in the same jobs share one."""
    # Only causes that were first seen in one run need their jobs compared.
    began_in = Counter(cause.record.sightings[0].index for cause in causes)
    alike: dict[object, list[Cause]] = defaultdict(list)
    for cause in causes:
        jobs: object = cause.fingerprint
        if began_in[cause.record.sightings[0].index] >= policy.CAUSES_IN_ONE_ROW:
            jobs = frozenset(each.job_id for each in cause.stored.failures or cause.stored.occurrences)
        alike[jobs, cause.verdict, cause.status, cause.tier].append(cause)
    rows: list[list[Cause]] = []
    for companions in alike.values():
        if len(companions) >= policy.CAUSES_IN_ONE_ROW:
            rows.append(companions)
        else:
            rows += [[each] for each in companions]
    place = {cause.fingerprint: index for index, cause in enumerate(causes)}
    return sorted(rows, key=lambda row: place[row[0].fingerprint])


def _rank(cause: Cause) -> tuple[Tier, bool, float, str]:
    last_hit = {each.change: each.ended for each in cause.seen}
    newest = max(last_hit.values())
    weight = sum([0.5 ** ((newest - at) / policy.HALF_LIFE) for at in last_hit.values()])
    # As a logarithm, so that old causes do not all round to zero.
    log_weight = newest / policy.HALF_LIFE + math.log2(weight)
    unremarkable = cause.judgement.verdict.tier == Tier.ONE_OFF and cause.category not in policy.WORTH_WATCHING
    return cause.tier, unremarkable, -log_weight, cause.fingerprint
