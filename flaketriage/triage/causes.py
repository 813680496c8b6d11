"""Every cause in a window: judged on all history, counted in the window, and ranked."""

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from flaketriage.model.config import Config, Mark
from flaketriage.model.findings import Category, Finding
from flaketriage.model.history import History, Hit
from flaketriage.model.runs import Run, Window
from flaketriage.model.verdicts import Status, Verdict
from flaketriage.triage import exposure, policy, rules, status, verdict
from flaketriage.triage.rules import Subject
from flaketriage.triage.sightings import Evidence, Sighting, changes, is_external, sightings_of
from flaketriage.triage.timeline import Timeline
from flaketriage.triage.verdict import Judgement
from flaketriage.words import counted, listed

MOST_LINKS = 5
FOLDED = 5


@dataclass(frozen=True)
class Scope:
    """What is counted. Verdicts look at everything."""

    window: Window
    workflow: str = ""
    branch: str = ""

    def holds(self, run: Run) -> bool:
        names = (run.workflow, run.workflow.rpartition("/")[2], run.workflow_name)
        in_workflow = not self.workflow or self.workflow.casefold() in (name.casefold() for name in names)
        return in_workflow and self.branch in ("", run.branch)


@dataclass(frozen=True)
class Cause:
    subject: Subject
    evidence: Evidence
    judgement: Judgement
    status: Status
    reasons: Sequence[str]
    seen: Sequence[Sighting]  # in the scope, oldest first
    opportunities: int | None
    only_on: Sequence[str]
    mark: Mark | None

    @property
    def fingerprint(self) -> str:
        return self.subject.fingerprint

    @property
    def example(self) -> Finding:
        return self.subject.example

    @property
    def verdict(self) -> Verdict:
        return self.judgement.verdict

    @property
    def category(self) -> Category:
        return self.evidence.category

    @cached_property
    def title(self) -> str:
        return self.subject.title

    @cached_property
    def executions(self) -> list[Hit]:
        """One hit for each job, newest first."""
        by_job = {
            hit.job_id: hit for each in self.seen for hit in sorted(each.hits, key=lambda hit: hit.role == "cause")
        }
        return sorted(by_job.values(), key=lambda hit: (-hit.ended, hit.job))

    @cached_property
    def tests(self) -> Counter[str]:
        """By how many jobs each failed in."""
        return Counter(
            sorted(test for _, test in {(hit.job_id, hit.test) for each in self.seen for hit in each.hits} if test)
        )

    @property
    def changes(self) -> int:
        return changes(self.seen)

    @property
    def retry_passes(self) -> int:
        return sum(hit.next_passed for hit in self.executions)

    @property
    def reruns(self) -> int:
        """The jobs that were run again, whatever came of that."""
        return sum(hit.ran_again for hit in self.executions)

    @property
    def minutes_lost(self) -> int:
        return round(sum(hit.ended - hit.started for hit in self.executions if hit.role == "cause") / 60)

    @property
    def first_seen(self) -> int:
        """In all stored history."""
        return min(each.ended for each in self.evidence.sightings)

    @property
    def last_seen(self) -> int:
        return self.executions[0].ended

    @property
    def links(self) -> list[str]:
        return list(dict.fromkeys(hit.url for hit in self.executions if hit.url))[:MOST_LINKS]


class Triage:
    def __init__(self, history: History, config: Config) -> None:
        self.timeline = Timeline(history, config.trunks)
        self.subjects = rules.subjects(history, config.rules)
        self._marks = dict(config.marks)

    def ranked(self, scope: Scope, subjects: Sequence[Subject] | None = None) -> list[Cause]:
        """Of these subjects, or of all that no rule ignores."""
        subjects = [each for each in self.subjects if not each.ignored] if subjects is None else subjects
        return sorted(filter(None, (self.cause(subject, scope) for subject in subjects)), key=_rank)

    def evidence(self, subject: Subject) -> Evidence:
        category = subject.category
        sightings = sightings_of(subject.failing_hits or subject.hits, self.timeline)
        return Evidence(sightings, category, is_external(subject.example, category), self.timeline)

    def cause(self, subject: Subject, scope: Scope) -> Cause | None:
        """None if it was not seen in the scope."""
        span = self.timeline.span(scope.window)
        if not any(hit.run in span for hit in subject.hits):
            return None
        evidence, narrowed = self.evidence(subject), bool(scope.workflow or scope.branch)
        seen = [each for each in evidence.sightings if each.index in span and (not narrowed or scope.holds(each.run))]
        if not seen:
            return None
        judgement = (
            verdict.judge(evidence) if subject.failing_hits else Judgement("noise", ["It never failed anything."])
        )
        chances = exposure.of(evidence)
        mark = max(filter(None, map(self._marks.get, subject.members)), key=lambda each: each.at, default=None)
        state, why = status.of(evidence, judgement, chances, mark)
        if narrowed:
            chances = replace(chances, lane=self.timeline.both(chances.lane, self.timeline.where(scope, scope.holds)))
        opportunities = chances.count(span, seen) if exposure.is_listed(evidence, seen) else None
        only_on = exposure.only_on(evidence) if judgement.verdict != "noise" else []
        reasons = [*judgement.reasons, *why, *self._about_the_rate(chances, seen, opportunities, only_on)]
        return Cause(subject, evidence, judgement, state, reasons, seen, opportunities, only_on, mark)

    def _about_the_rate(
        self, chances: exposure.Exposure, seen: Sequence[Sighting], opportunities: int | None, only_on: Sequence[str]
    ) -> list[str]:
        if opportunities is None:
            how = exposure.how_to_list(self.timeline.history.repo)
            return [f"Its runs were stored one by one, which gives no rate. For one: {how}"]
        among = "whose logs were read" if chances.hidden else "in which it could have"
        reasons = [f"In this window it hit {len(seen):,} of the {counted(opportunities, 'run')} {among}."]
        reasons += ["The jobs that it hit no longer run, so all runs of their workflow are counted."] * chances.retired
        return reasons + [f"It is confined to {listed(only_on)}."] * bool(only_on)


def group(cause: Cause) -> int:
    """The ranks in order of urgency; from `FOLDED` on, a cause asks nothing of anyone."""
    if cause.status == "returned":
        return 0 if cause.verdict in ("broken", "outage") else 1
    if cause.verdict == "noise":
        return FOLDED + 2
    if cause.status != "active" or cause.verdict == "change":
        return FOLDED + (cause.verdict == "change")
    return (
        4
        if cause.category == "unknown"
        else {"broken": 0, "outage": 0, "recurring": 1, "unclear": 2}.get(cause.verdict, 3)
    )


def _rank(cause: Cause) -> tuple[int, bool, float, str]:
    latest = {each.change: each.ended for each in cause.seen}
    # As a logarithm, so that old causes do not all round to zero.
    newest = max(latest.values())
    weight = sum(0.5 ** ((newest - at) / policy.HALF_LIFE) for at in latest.values())
    unremarkable = cause.verdict == "one-off" and cause.category not in verdict.WORTH_WATCHING
    return group(cause), unremarkable, -newest / policy.HALF_LIFE - math.log2(weight), cause.fingerprint
