"""What the store hands to triage: one repository's runs, and where each fingerprint appeared."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from flaketriage.model.findings import Category, Finding, Phase, Role
from flaketriage.model.runs import Repo, Run


class FirstAttempt(NamedTuple):
    """The names of a run's jobs by how they first ended. People re-run only red jobs, so rates come from here."""

    passed: frozenset[str] = frozenset()
    failed: frozenset[str] = frozenset()  # readably


class Occurrence(NamedTuple):
    """One finding in one executed job."""

    run: int  # index into `History.runs`
    job_id: int
    job: str
    attempt: int
    started: int
    ended: int
    url: str
    role: Role
    test: str | None
    phase: Phase
    category: Category
    ran_again: bool = False
    next_passed: bool = False  # the job's next execution in this run
    passed_at: int | None = None  # when any later execution in this run did


class Listing(NamedTuple):
    """A period in which every run is known. Outside one, having no runs is not silence."""

    workflow: str  # empty for all
    start: int
    end: int


@dataclass(frozen=True)
class History:
    """All that triage knows of one repository."""

    repo: Repo
    runs: Sequence[Run]  # oldest first
    jobs: Sequence[FirstAttempt | None]  # for each run; None if its jobs were never listed
    occurrences: Mapping[str, Sequence[Occurrence]]  # by fingerprint
    examples: Mapping[str, Finding]  # the newest of each fingerprint, a failure if there is one
    listings: Sequence[Listing] = ()
    logs_read: Mapping[str, Sequence[int]] = field(default_factory=dict)  # runs, by job name
    former_ids: Mapping[str, str] = field(default_factory=dict)  # fingerprints that `reindex` replaced, and by what
