"""Every cause in a window: judged on all history, counted in the window, and ranked."""

import math
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from flaketriage.model.config import Config, Mark
from flaketriage.model.findings import Category, Finding
from flaketriage.model.history import History, Occurrence
from flaketriage.model.runs import Run, Window
from flaketriage.model.verdicts import Status, Tier
from flaketriage.triage import opportunities, policy, rules, sightings, status, verdicts
from flaketriage.triage.opportunities import Opportunities
from flaketriage.triage.record import TrackRecord
from flaketriage.triage.rules import StoredCause
from flaketriage.triage.sightings import Sighting
from flaketriage.triage.timeline import Timeline
from flaketriage.triage.verdicts import Judgement
from flaketriage.words import counted, listed

MOST_LINKS = 5
FOLDED = Tier.AT_REST


@dataclass(frozen=True)
class Scope:
    """What is counted. Verdicts look at everything."""

    window: Window
    workflow: str = ""
    branch: str = ""

    def holds(self, run: Run) -> bool:
        """Tell whether the run is of the workflow and branch, whenever it ran."""
        names = (run.workflow, run.workflow.rpartition("/")[2], run.workflow_name)
        in_workflow = not self.workflow or self.workflow.casefold() in (name.casefold() for name in names)
        return in_workflow and self.branch in ("", run.branch)


@dataclass(frozen=True)
class Cause:
    """A judged cause, with its counts in one scope."""

    stored: StoredCause
    record: TrackRecord
    judgement: Judgement
    status: Status
    reasons: Sequence[str]
    seen: Sequence[Sighting]  # in the scope, oldest first
    opportunities: int | None
    only_on: Sequence[str]
    mark: Mark | None

    @property
    def subject(self) -> StoredCause:
        """Return `stored`."""
        return self.stored

    @property
    def evidence(self) -> TrackRecord:
        """Return `record`."""
        return self.record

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
    def tier(self) -> Tier:
        """Return how soon it wants attention."""
        tier = self.judgement.verdict.tier
        if self.status == "returned":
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

    def __init__(self, history: History, config: Config) -> None:
        self.timeline = Timeline(history, config.trunks)
        self.stored_causes = self.subjects = rules.apply(config.rules, history)
        self._marks = dict(config.marks)

    def ranked(self, scope: Scope, among: Iterable[StoredCause] | None = None) -> list[Cause]:
        """Judge and rank the causes seen in the scope: these, or all that no rule ignores."""
        if among is None:
            among = [each for each in self.stored_causes if not each.ignored]
        judged = [self._judged(each, scope) for each in among]
        return sorted((each for each in judged if each), key=_rank)

    def track_record(self, stored: StoredCause) -> TrackRecord:
        """Gather all that is stored of one cause."""
        category, failures = stored.category, stored.failures
        return TrackRecord(
            sightings.gather(failures or stored.occurrences, self.timeline),
            self.timeline,
            category,
            has_outside_symptom=category == "infra" or (category == "network" and stored.example.points_outside),
            failed_anything=bool(failures),
        )

    def mark_on(self, stored: StoredCause) -> Mark | None:
        """Return the latest decision about a cause, under any of its ids."""
        marks = [self._marks[each] for each in stored.ids if each in self._marks]
        return max(marks, key=lambda each: each.at, default=None)

    def _judged(self, stored: StoredCause, scope: Scope) -> Cause | None:
        span = self.timeline.span(scope.window)
        if not any(each.run in span for each in stored.occurrences):
            return None
        record = self.track_record(stored)
        seen = [each for each in record.sightings if each.index in span]
        if scope.workflow or scope.branch:
            seen = [each for each in seen if scope.holds(each.run)]
        if not seen:
            return None
        judgement, chances, mark = verdicts.judge(record), opportunities.find(record), self.mark_on(stored)
        state, why = status.decide(record, judgement, chances, mark)
        count = None
        if opportunities.are_known(record, seen):
            count = self._narrowed(chances, scope).count(span, seen)
        only_on = []
        if record.failed_anything:
            only_on = opportunities.only_on(record)
        reasons = [*judgement.reasons, *why, *self._about_the_rate(chances, len(seen), count, only_on)]
        return Cause(stored, record, judgement, state, reasons, seen, count, only_on, mark)

    def _narrowed(self, chances: Opportunities, scope: Scope) -> Opportunities:
        if not scope.workflow and not scope.branch:
            return chances
        return replace(chances, runs=chances.runs & self.timeline.where(scope, scope.holds))

    def _about_the_rate(self, chances: Opportunities, hit: int, count: int | None, only_on: Sequence[str]) -> list[str]:
        if count is None:
            how = opportunities.how_to_list(self.timeline.history.repo)
            return [f"Its runs were stored one by one, which gives no rate. For one: {how}"]
        which = "in which it could have"
        if chances.only_logs_read:
            which = "whose logs were read"
        reasons = [f"In this window it hit {hit:,} of the {counted(count, 'run')} {which}."]
        if chances.jobs_retired:
            reasons.append("The jobs that it hit no longer run, so all runs of their workflow are counted.")
        if only_on:
            reasons.append(f"It is confined to {listed(only_on)}.")
        return reasons


def group(cause: Cause) -> int:
    """Return `cause.tier`."""
    return cause.tier


def _rank(cause: Cause) -> tuple[Tier, bool, float, str]:
    last_hit = {each.change: each.ended for each in cause.seen}
    newest = max(last_hit.values())
    weight = sum(0.5 ** ((newest - at) / policy.HALF_LIFE) for at in last_hit.values())
    # As a logarithm, so that old causes do not all round to zero.
    log_weight = newest / policy.HALF_LIFE + math.log2(weight)
    unremarkable = cause.verdict == "one-off" and cause.category not in policy.WORTH_WATCHING
    return cause.tier, unremarkable, -log_weight, cause.fingerprint
