"""What `report` and `show` have to say, ready to be rendered."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

from flaketriage.model.commits import Suspects
from flaketriage.model.history import Occurrence
from flaketriage.model.owners import Owned
from flaketriage.model.runs import Coverage, Repo, Run, Window
from flaketriage.triage import rules
from flaketriage.triage.by_test import FailingTest, failing_tests
from flaketriage.triage.causes import Cause, Scope, Triage
from flaketriage.triage.opportunities import JobCount
from flaketriage.triage.quarantine import Quarantine
from flaketriage.triage.summary import Tally, added_up

MOST_COMPANIONS = 5
UNLISTED_SHARE = 20  # a window that lacks under a twentieth of its length at one end still counts as covered


class Ownership(NamedTuple):
    """Who owns which cause, as far as a checkout says."""

    of: Callable[[Cause], Owned]
    problem: str = ""  # why owners may be missing
    is_broken: bool = False  # the problem is in the file, not that there is none; only that is worth a report's line


class Filters(NamedTuple):
    """Which causes, or tests, a person asked for. An empty filter lets everything through."""

    verdicts: Sequence[str] = ()
    categories: Sequence[str] = ()
    test: str = ""
    limit: int | None = None

    def fit(self, cause: Cause) -> bool:
        """Tell whether the cause passes every filter."""
        if self.verdicts and cause.verdict not in self.verdicts:
            return False
        if self.categories and cause.category not in self.categories:
            return False
        return not self.test or any(rules.matches(self.test, each) for each in cause.tests)


NO_FILTERS = Filters()


@dataclass(frozen=True)
class Report:
    """How CI did in one window, and its ranked causes."""

    repo: Repo
    scope: Scope  # its window has two real ends, even for `all`
    coverage: Coverage
    complete: Window | None  # the part of the window in which every run is listed and read
    stored: Window | None  # the first and last run in the store
    days: Sequence[Tally]
    before: Tally | None  # the window before, if that is fully read
    has_passes: bool  # a history of failures alone was most likely chosen for them
    all_causes: Sequence[Cause]
    quarantines: Sequence[Quarantine]  # all in the config, seen in the window or not
    ownership: Ownership
    now: int
    filters: Filters = NO_FILTERS

    @property
    def window(self) -> Window:
        """Return the period that is reported on."""
        return self.scope.window

    @property
    def is_covered(self) -> bool:
        """Tell whether all runs are listed and read, from about the start of the window to about its end."""
        window, complete = self.window, self.complete
        if complete is None or self.coverage.runs_pending:
            return False
        slack = (window.until - window.since) // UNLISTED_SHARE
        return complete.since <= window.since + slack and complete.until >= window.until - slack

    @property
    def has_shares(self) -> bool:
        """Tell whether the stored runs stand for all runs, so that a share of them means something."""
        return self.complete is not None and self.has_passes

    @property
    def previous(self) -> Tally | None:
        """Return the window before, if this one can be compared with it."""
        if self.is_covered and self.has_shares and self.total.runs:
            return self.before
        return None

    @cached_property
    def total(self) -> Tally:
        """Return the tally of the whole window. Filters on causes do not change it."""
        return added_up(self.days)

    @cached_property
    def causes(self) -> list[Cause]:
        """Return the causes that were asked for, in rank order."""
        return list(filter(self.filters.fit, self.all_causes))[: self.filters.limit]

    @cached_property
    def tests(self) -> list[FailingTest]:
        """Return the failing tests that were asked for, the flakiest first."""
        tests = failing_tests(list(filter(self.filters.fit, self.all_causes)), self.scope)
        if self.filters.test:
            tests = [each for each in tests if rules.matches(self.filters.test, each.name)]
        return tests[: self.filters.limit]

    def only(self, filters: Filters) -> "Report":
        """Return the report with only the causes and tests that fit."""
        return replace(self, filters=filters)


class Companion(NamedTuple):
    """Something else that a cause's jobs printed."""

    fingerprint: str
    title: str
    role: str
    jobs: int  # that it shares with the cause


class FailedJob(NamedTuple):
    """One job in which a cause appeared, with its run."""

    run: Run
    occurrence: Occurrence

    @property
    def passed_on_retry(self) -> bool:
        """Tell whether it passed when it was next tried, inside the job or in a re-run."""
        return self.occurrence.next_passed or self.occurrence.role == "retried"


class HowItRan(NamedTuple):
    """What it takes to run a failed job's tests as CI did."""

    commit: str
    job: str
    command: str
    seeds: Mapping[str, str]


@dataclass(frozen=True)
class Detail:
    """One cause in full."""

    repo: Repo
    window: Window
    complete: Window | None  # as in a report
    cause: Cause
    by_job: Sequence[JobCount]
    companions: Sequence[Companion]
    other_matches: Sequence[Cause]
    how_it_ran: HowItRan
    ownership: Ownership
    suspects: Suspects  # the commits in its onset's range
    now: int

    @property
    def roams(self) -> bool | None:
        """Tell whether the test in flight varies, as a bystander would, for a crash or time-out seen twice or more."""
        cause = self.cause
        if cause.category not in ("crash", "timeout") or not cause.tests or len(cause.executions) < 2:
            return None
        return max(cause.tests.values()) < len(cause.executions)


def failed_jobs(cause: Cause) -> list[FailedJob]:
    """Return each job in which the cause appeared in its scope, newest first."""
    return [FailedJob(cause.record.timeline.runs[each.run], each) for each in cause.executions]


def companions(triage: Triage, cause: Cause) -> list[Companion]:
    """Return the errors inside the same failures, and then whatever else the same jobs printed most often."""
    jobs = {each.job_id for each in cause.executions}
    found = []
    for other in triage.stored_causes:
        shared = {each.job_id: each.role for each in other.occurrences if each.job_id in jobs}
        if shared and other is not cause.stored and not other.ignored:
            role = Counter(shared.values()).most_common(1)[0][0]
            found.append(Companion(other.fingerprint, other.title, role, len(shared)))
    return sorted(found, key=lambda each: (each.role != "related", -each.jobs, each.fingerprint))[:MOST_COMPANIONS]
