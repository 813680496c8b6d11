"""What `report` and `show` have to say, ready to be rendered."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from flaketriage.model.runs import Coverage, Repo, Window
from flaketriage.triage import opportunities, rules
from flaketriage.triage.causes import Cause, Triage
from flaketriage.triage.opportunities import JobCount

MOST_COMPANIONS = 5


@dataclass(frozen=True)
class Report:
    """The ranked causes of one window."""

    repo: Repo
    window: Window
    coverage: Coverage
    causes: Sequence[Cause]
    stored: Window | None  # the first and last run in the store
    now: int
    filtered: bool = False  # some causes of the window were left out on request

    def only(self, verdicts: Sequence[str], categories: Sequence[str], test: str, limit: int | None) -> "Report":
        """Return the report with only the causes that fit. An empty filter lets everything through."""

        def wanted(cause: Cause) -> bool:
            fits = (not verdicts or cause.verdict in verdicts) and (not categories or cause.category in categories)
            return fits and (not test or any(rules.matches(test, each) for each in cause.tests))

        causes = list(filter(wanted, self.causes))[:limit]
        return replace(self, causes=causes, filtered=self.filtered or len(causes) < len(self.causes))


class Companion(NamedTuple):
    """Something else that a cause's jobs printed."""

    fingerprint: str
    title: str
    role: str
    jobs: int  # that it shares with the cause


@dataclass(frozen=True)
class Detail:
    """One cause in full."""

    repo: Repo
    window: Window
    cause: Cause
    by_job: Sequence[JobCount]
    companions: Sequence[Companion]
    other_matches: Sequence[Cause]
    now: int

    @property
    def roams(self) -> bool | None:
        """Tell whether the test in flight varies, as a bystander would, for a crash or time-out seen twice or more."""
        cause = self.cause
        if cause.category not in ("crash", "timeout") or not cause.tests or len(cause.executions) < 2:
            return None
        return max(cause.tests.values()) < len(cause.executions)


def detail_of(triage: Triage, matches: Sequence[Cause], window: Window, now: int) -> Detail:
    """Describe the first of the causes that matched."""
    cause = matches[0]
    by_job = opportunities.by_job(cause.record, cause.seen, triage.timeline.span(window))
    return Detail(triage.timeline.history.repo, window, cause, by_job, _companions(triage, cause), matches[1:], now)


def _companions(triage: Triage, cause: Cause) -> list[Companion]:
    """Errors inside the same failures come first; then whatever else the same jobs printed most often."""
    jobs = {each.job_id for each in cause.executions}
    found = []
    for other in triage.stored_causes:
        shared = {each.job_id: each.role for each in other.occurrences if each.job_id in jobs}
        if shared and other is not cause.stored and not other.ignored:
            role = Counter(shared.values()).most_common(1)[0][0]
            found.append(Companion(other.fingerprint, other.title, role, len(shared)))
    return sorted(found, key=lambda each: (each.role != "related", -each.jobs, each.fingerprint))[:MOST_COMPANIONS]
