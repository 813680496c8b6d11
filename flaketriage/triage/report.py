"""What `report` and `show` have to say, ready to be rendered."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from flaketriage.model.runs import Coverage, Repo, Window
from flaketriage.triage import exposure, rules
from flaketriage.triage.causes import Cause, Triage

MOST_COMPANIONS = 5


@dataclass(frozen=True)
class Report:
    repo: Repo
    window: Window
    coverage: Coverage
    causes: Sequence[Cause]
    stored: Window | None  # the first and last run in the store
    now: int

    def only(self, verdicts: Sequence[str], categories: Sequence[str], test: str, limit: int | None) -> "Report":
        """An empty filter lets everything through."""

        def wanted(cause: Cause) -> bool:
            fits = (not verdicts or cause.verdict in verdicts) and (not categories or cause.category in categories)
            return fits and (not test or any(rules.matches(test, each) for each in cause.tests))

        return replace(self, causes=list(filter(wanted, self.causes))[:limit])


class Companion(NamedTuple):
    fingerprint: str
    title: str
    role: str
    jobs: int  # that it shares with the cause


@dataclass(frozen=True)
class Detail:
    repo: Repo
    window: Window
    cause: Cause
    by_job: Sequence[tuple[str, int, int]]  # name, runs hit, chances
    companions: Sequence[Companion]
    other_matches: Sequence[Cause]
    now: int

    @property
    def roams(self) -> bool | None:
        """For a crash or a time-out seen more than once: whether the test in flight varies, as a bystander would."""
        cause = self.cause
        if cause.category not in ("crash", "timeout") or not cause.tests or len(cause.executions) < 2:
            return None
        return max(cause.tests.values()) < len(cause.executions)


def detail_of(triage: Triage, matches: Sequence[Cause], window: Window, now: int) -> Detail:
    cause = matches[0]
    by_job = exposure.by_job(cause.evidence, cause.seen, triage.timeline.span(window))
    return Detail(triage.timeline.history.repo, window, cause, by_job, _companions(triage, cause), matches[1:], now)


def _companions(triage: Triage, cause: Cause) -> list[Companion]:
    """Errors inside the same failures come first; then whatever else the same jobs printed most often."""
    jobs = {hit.job_id for hit in cause.executions}
    found = []
    for subject in triage.subjects:
        shared = {hit.job_id: hit.role for hit in subject.hits if hit.job_id in jobs}
        if shared and subject is not cause.subject and not subject.ignored:
            role = Counter(shared.values()).most_common(1)[0][0]
            found.append(Companion(subject.fingerprint, subject.title, role, len(shared)))
    return sorted(found, key=lambda each: (each.role != "related", -each.jobs, each.fingerprint))[:MOST_COMPANIONS]
