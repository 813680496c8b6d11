"""Telling which run and job an ingested file belongs to, so that every job is counted, and counted once.

Files come in one batch or one by one, twice, or under other names. All are matched in the same way: against what is
stored, and what came before them in the same command.
"""

import hashlib
from collections import defaultdict, deque
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from itertools import product
from typing import NamedTuple

from flaketriage.inputs import names
from flaketriage.inputs.manifest import Origin
from flaketriage.model.findings import InputKind
from flaketriage.model.inputs import UNDECIDED, Input
from flaketriage.model.runs import Job, Run

CONTENT = "content-"  # begins the key of a run that nobody has numbered


def content_key(digests: Iterable[str]) -> str:
    """Return the key of a run that is known by the content of its files."""
    return CONTENT + hashlib.sha256(" ".join(sorted(digests)).encode()).hexdigest()[:16]


def run_key(origin: Origin, namesakes: Sequence[Run]) -> str:
    """Return the key under which a run is stored, given the runs that already go by its number or its content."""
    for run in namesakes:
        if _is_same_run(origin, run):
            return run.key
    return _unused(origin.run, {run.key for run in namesakes}, origin.workflow)


def _is_same_run(origin: Origin, run: Run) -> bool:
    if run.url:
        return True  # GitHub numbers runs across all workflows
    if not origin.run.startswith(CONTENT):
        return run.workflow == origin.workflow
    same_time = origin.at is None or abs(run.created - origin.at) <= origin.at_give_or_take
    return same_time and (run.workflow, run.commit, run.branch) == (origin.workflow, origin.commit, origin.branch)


def _unused(key: str, taken: set[str], hint: str = "") -> str:
    """Return the key if it is free; else the key with the hint, or with a number."""
    if key not in taken:
        return key
    if hint and f"{key} ({hint})" not in taken:
        return f"{key} ({hint})"
    number = len(taken) + 1
    while f"{key} ({number})" in taken:
        number += 1
    return f"{key} ({number})"


@dataclass
class GivenJob:
    """A job as a command or a line of a manifest describes it."""

    job: Job  # with no key yet; its conclusion is UNDECIDED if nobody said
    inputs: list[Input]  # keyed by their content
    is_named: bool  # by a person, and not after a file
    folder: str = ""  # in which that file lies


@dataclass(eq=False)
class KnownJob:
    """A job of the run, and what the command has for it."""

    job: Job  # its conclusion is UNDECIDED if nobody said
    inputs: list[Input]  # stored and new
    folder: str
    is_fetched: bool = False
    given: list[Input] = field(default_factory=list)

    def has(self, kind: InputKind) -> bool:
        """Tell whether an input of this kind has been read for it."""
        return _has(self.inputs, kind)


class _Content(NamedTuple):
    """A file by which a stored job can be known again."""

    attempt: int
    digest: str
    name: str | None  # of the job, in full or short; None for any
    folder: str | None  # empty if it is not known; None for any


class RunJobs:
    """The jobs of one run."""

    def __init__(self, stored: Iterable[KnownJob], *, is_known_by_content: bool) -> None:
        self._is_known_by_content = is_known_by_content
        self._keys: set[str] = set()
        self._stored: dict[int, list[KnownJob]] = defaultdict(list)  # by attempt
        self._holders: dict[_Content, deque[KnownJob]] = defaultdict(deque)
        self._matched: set[tuple[KnownJob, str]] = set()  # jobs and digests; a second file like that is another job
        self._by_name: dict[tuple[int, str], list[KnownJob]] = defaultdict(list)
        self._without_log: dict[tuple[int, str], deque[KnownJob]] = defaultdict(deque)
        for known in stored:
            job = self._add(known).job
            self._stored[job.attempt].append(known)
            places = {(job.name, None), (names.short(job.name), known.folder), (None, None)}
            for each, place in product(known.inputs, places):
                self._holders[_Content(job.attempt, each.key, *place)].append(known)

    def place(self, given: GivenJob) -> KnownJob:
        """Return the job that this one is, or a new one, with the given inputs added."""
        known = self._holding_its_content(given) or self._waiting_for_it(given) or self._other_half(given)
        if known is None:
            key = _unused(f"{given.job.attempt}/{given.job.name}", self._keys)
            known = self._add(KnownJob(replace(given.job, key=key), [], given.folder))
        elif given.job.conclusion != UNDECIDED and not known.is_fetched:
            known.job = replace(given.job, key=known.job.key, name=known.job.name)
        known.inputs += given.inputs
        known.given += given.inputs
        self._matched.update((known, each.key) for each in given.inputs)
        return known

    def _add(self, known: KnownJob) -> KnownJob:
        self._keys.add(known.job.key)
        self._by_name[known.job.attempt, known.job.name].append(known)
        self._without_log[known.job.attempt, known.job.name].append(known)
        return known

    def _holding_its_content(self, given: GivenJob) -> KnownJob | None:
        """The same job once more. Its log tells, if it has one."""
        digests = [each.key for each in sorted(given.inputs, key=lambda each: each.kind != "log") if each.key]
        if not digests:
            return None
        for place in self._places(given):
            holders = self._holders[_Content(given.job.attempt, digests[0], *place)]
            while holders:
                known = holders.popleft()
                if (known, digests[0]) not in self._matched:
                    return known
        return None

    def _places(self, given: GivenJob) -> list[tuple[str | None, str | None]]:
        """Return the names and folders under which the same content is the same job."""
        if given.is_named:
            return [(given.job.name, None)]
        short = names.short(given.job.name)
        places: list[tuple[str | None, str | None]] = [(short, given.folder), (short, "")]
        if self._is_known_by_content:  # its files may have been renamed or moved
            places.append((None, None))
        return places

    def _waiting_for_it(self, given: GivenJob) -> KnownJob | None:
        """A job of its name, which these inputs complete. A second log is a second job."""
        namesakes: Iterable[KnownJob] = self._by_name[given.job.attempt, given.job.name]
        if _has(given.inputs, "log"):
            namesakes = waiting = self._without_log[given.job.attempt, given.job.name]
            while waiting and not _completes(given, waiting[0]) and waiting[0].has("log"):
                waiting.popleft()  # or thousands of logs under one name would each be compared with all
        return next((known for known in namesakes if _completes(given, known)), None)

    def _other_half(self, given: GivenJob) -> KnownJob | None:
        """A run's only log and its XML need not share a name, if they tell of the same failure."""
        stored = self._stored[given.job.attempt]
        if given.is_named or len(stored) != 1 or stored[0].has("log") == _has(given.inputs, "log"):
            return None
        if _fingerprints(stored[0].inputs) & _fingerprints(given.inputs):
            return stored[0]
        return None


def _has(inputs: Iterable[Input], kind: InputKind) -> bool:
    return any(each.kind == kind and each.state == "read" for each in inputs)


def _completes(given: GivenJob, known: KnownJob) -> bool:
    if known.is_fetched:
        return True
    if _contradict(known.job, given.job) or (known.has("log") and _has(given.inputs, "log")):
        return False
    return given.is_named or not (known.has("junit") and _has(given.inputs, "junit"))


def _contradict(one: Job, other: Job) -> bool:
    """Legs of a matrix can share a name, and so can the tries of a job on some CI systems."""
    conclusions = {one.conclusion, other.conclusion} - {UNDECIDED}
    urls = {one.url, other.url} - {""}
    return len(conclusions) > 1 or len(urls) > 1


def _fingerprints(inputs: Iterable[Input]) -> set[str]:
    return {finding.fingerprint for each in inputs for finding in each.findings if finding.role != "noise"}
