"""What the store hands to triage: one repository's runs, and where each fingerprint appeared."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from msgspec import Struct

from flaketriage.model.findings import Category, Finding, Role
from flaketriage.model.runs import Repo, Run

NO_WORKFLOW = "-"  # in a listing of ingested runs that name none


@dataclass(frozen=True, eq=False)
class JobEndings:
    """The names of a run's jobs by how they ended. Runs that ended alike share one of these.

    People re-run only red jobs, so rates come from the first attempt, which all but `passed_later` describe.
    """

    passed: frozenset[str] = frozenset()
    failed: frozenset[str] = frozenset()  # readably
    unread: frozenset[str] = frozenset()  # red or hung, and nothing read so far says why
    finished_tests: frozenset[str] = frozenset()  # those of `failed` whose tests ran to their end
    passed_and_read: frozenset[str] = frozenset()  # those of `passed` whose log or XML was read
    passed_later: frozenset[str] = frozenset()  # on a re-run

    @cached_property
    def names(self) -> frozenset[str]:
        """Return the names of all jobs that passed or failed at the first attempt."""
        return self.passed | self.failed | self.unread


class Occurrence(Struct, array_like=True, gc=False):
    """One finding in one executed job. A `Struct`, since a report builds a hundred thousand of them."""

    run: int  # index into `History.runs`
    finding_id: int
    job_id: int
    job: str
    attempt: int
    started: int
    ended: int
    url: str
    role: Role
    test: str | None
    category: Category
    values: str  # what its assertion showed
    ran_again: bool = False
    next_passed: bool = False  # the job's next execution in this run
    passed_at: int | None = None  # when any later execution in this run did

    @property
    def is_proof(self) -> bool:
        """Tell whether the same code passed too: on a re-run of the job, or inside it."""
        return self.passed_at is not None or self.role != "cause"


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
    jobs: Sequence[JobEndings | None]  # for each run; None if its jobs were never listed
    occurrences: Mapping[str, Sequence[Occurrence]]  # by fingerprint
    examples: Mapping[str, Finding]  # the newest of each fingerprint, a failure if there is one
    listings: Sequence[Listing] = ()
    former_ids: Mapping[str, str] = field(default_factory=dict)  # fingerprints that `reindex` replaced, and by what
