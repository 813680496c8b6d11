"""Telling which run and job an ingested file belongs to, so that every job is counted, and counted once.

Files come in one batch or one by one, twice, or under other names. All are matched in the same way: against what is
stored, and what came before them in the same command.
"""

import hashlib
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace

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


@dataclass(eq=False)
class KnownJob:
    """A job of the run, and what the command has for it."""

    job: Job  # its conclusion is UNDECIDED if nobody said
    inputs: list[Input]  # stored and new
    is_fetched: bool = False
    given: list[Input] = field(default_factory=list)

    def has(self, kind: InputKind) -> bool:
        """Tell whether an input of this kind has been read for it."""
        return _has(self.inputs, kind)


class RunJobs:
    """The jobs of one run."""

    def __init__(self, stored: Iterable[KnownJob], *, is_known_by_content: bool) -> None:
        self._is_known_by_content = is_known_by_content
        self._keys: set[str] = set()
        self._by_attempt: dict[int, list[KnownJob]] = defaultdict(list)
        self._by_name: dict[tuple[int, str], list[KnownJob]] = defaultdict(list)
        # The jobs that hold some content, and have not yet been matched with a file that has it.
        self._unmatched: dict[tuple[int, str, str], list[KnownJob]] = defaultdict(list)
        for known in stored:
            self._index(known)
            for each in known.inputs:
                self._unmatched[self._content_place(known.job, each, by_name=True)].append(known)
                self._unmatched[self._content_place(known.job, each, by_name=False)].append(known)
        self._matched: set[tuple[KnownJob, str]] = set()
        self._stored = {attempt: list(jobs) for attempt, jobs in self._by_attempt.items()}

    def place(self, given: GivenJob) -> KnownJob:
        """Return the job that this one is, or a new one, with the given inputs added."""
        known = self._holding_its_content(given) or self._waiting_for_it(given) or self._other_half(given)
        if known is None:
            key = _unused(f"{given.job.attempt}/{given.job.name}", self._keys)
            known = self._index(KnownJob(replace(given.job, key=key), []))
        elif given.job.conclusion != UNDECIDED and not known.is_fetched:
            known.job = replace(given.job, key=known.job.key, name=known.job.name)
        known.inputs += given.inputs
        known.given += given.inputs
        self._matched.update((known, each.key) for each in given.inputs)
        return known

    def _index(self, known: KnownJob) -> KnownJob:
        self._keys.add(known.job.key)
        self._by_attempt[known.job.attempt].append(known)
        self._by_name[known.job.attempt, known.job.name].append(known)
        return known

    def _content_place(self, job: Job, held: Input, *, by_name: bool) -> tuple[int, str, str]:
        if by_name:
            return job.attempt, held.key, names.short(job.name)
        return job.attempt, held.key, ""

    def _holding_its_content(self, given: GivenJob) -> KnownJob | None:
        """The same job once more. In a run that is known by its content, its files may have been renamed."""
        telling = sorted((each for each in given.inputs if each.key), key=lambda each: each.kind != "log")
        if not telling:
            return None
        places = [self._content_place(given.job, telling[0], by_name=True)]
        if self._is_known_by_content and not given.is_named:
            places.append(self._content_place(given.job, telling[0], by_name=False))
        for place in places:
            for known in self._unmatched.get(place, ()):
                is_namesake = not given.is_named or known.job.name == given.job.name
                if is_namesake and (known, telling[0].key) not in self._matched:
                    return known
        return None

    def _waiting_for_it(self, given: GivenJob) -> KnownJob | None:
        """A job of its name, which these inputs complete. A second log is a second job."""
        for known in self._by_name.get((given.job.attempt, given.job.name), ()):
            if known.is_fetched:
                return known
            if _contradict(known.job, given.job) or (known.has("log") and _has(given.inputs, "log")):
                continue
            if given.is_named or not (known.has("junit") and _has(given.inputs, "junit")):
                return known
        return None

    def _other_half(self, given: GivenJob) -> KnownJob | None:
        """A run's only log and its XML need not share a name, if they tell of the same failure."""
        stored = self._stored.get(given.job.attempt, [])
        if given.is_named or len(stored) != 1 or stored[0].has("log") == _has(given.inputs, "log"):
            return None
        if _fingerprints(stored[0].inputs) & _fingerprints(given.inputs):
            return stored[0]
        return None


def _has(inputs: Iterable[Input], kind: InputKind) -> bool:
    return any(each.kind == kind and each.state == "read" for each in inputs)


def _contradict(one: Job, other: Job) -> bool:
    """Legs of a matrix can share a name, and so can the tries of a job on some CI systems."""
    conclusions = {one.conclusion, other.conclusion} - {UNDECIDED}
    urls = {one.url, other.url} - {""}
    return len(conclusions) > 1 or len(urls) > 1


def _fingerprints(inputs: Iterable[Input]) -> set[str]:
    return {finding.fingerprint for each in inputs for finding in each.findings if finding.role != "noise"}
