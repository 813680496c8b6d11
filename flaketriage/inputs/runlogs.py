"""The archive of a run's logs that GitHub offers, packed or unpacked.

It holds each job whole as `1_job.txt`, and again step by step as `job/1_step.txt`. Either can be missing.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace

from flaketriage.errors import UnreadableError
from flaketriage.inputs.source import Source, as_file
from flaketriage.patterns import pattern

_NUMBERED = pattern(r"(?P<number>-?\d{1,20})_(?P<name>.*)\.txt")
_FIRST_STEP = "1_Set up job.txt"
_ABOUT_SCHEDULING = "system.txt"
_SCHEDULING_WORDS = (b"Starting: Prepare job", b"Waiting for a runner to pick up", b"Requested labels:")
_RUNNING_WORDS = (b"Current runner version", b"##[error]")


def one_for_each_job(sources: Sequence[Source], inside: str = "") -> list[Source]:
    """Return the sources with each job's log once, and nothing that only says how a job was scheduled.

    `inside` is what all their names begin with, if they come from an archive.
    """
    by_folder: dict[str, dict[str, Source]] = defaultdict(dict)
    for source in sources:
        folder, _, name = source.name.removeprefix(inside).replace("\\", "/").rpartition("/")
        by_folder[folder][name] = source
    whole = set(_whole_jobs(by_folder))
    dropped: set[Source] = set()
    joined: list[Source] = []
    for folder, files in by_folder.items():
        dropped.update(source for name, source in files.items() if _is_about_scheduling(name, source))
        steps = _steps(files)
        parent, _, job = folder.rpartition("/")
        if folder and (parent, job.strip()) in whole:
            dropped.update(steps)
        elif folder and _FIRST_STEP in files:
            dropped.update(steps)
            joined.append(_joined(inside + folder, steps))
    return [*(each for each in sources if each not in dropped), *joined]


def _whole_jobs(by_folder: dict[str, dict[str, Source]]) -> Iterator[tuple[str, str]]:
    """Yield the folder and the name of each job whose whole log is there."""
    for folder, files in by_folder.items():
        for name, source in files.items():
            found = _NUMBERED.fullmatch(name)
            if found and not _is_about_scheduling(name, source):
                yield folder, found["name"].strip()


def _steps(files: dict[str, Source]) -> list[Source]:
    numbers = {source: int(found["number"]) for name, source in files.items() if (found := _NUMBERED.fullmatch(name))}
    return sorted(numbers, key=numbers.__getitem__)


def _is_about_scheduling(name: str, source: Source) -> bool:
    """The name does not settle it: `1_test (1).txt` can also be a leg of a matrix."""
    if name != _ABOUT_SCHEDULING and not name.endswith(").txt"):
        return False
    with suppress(UnreadableError):  # that is said when it is read
        content = next(source.chunks(), b"")
        was_scheduled = any(words in content for words in _SCHEDULING_WORDS)
        return was_scheduled and not any(words in content for words in _RUNNING_WORDS)
    return False


def _joined(name: str, steps: Sequence[Source]) -> Source:
    def chunks() -> Iterator[bytes]:
        for step in steps:
            yield from step.chunks()
            yield b"\n"

    return replace(steps[0], name=name, open=lambda: as_file(chunks()))
