"""What CI's log says of a failure, beyond the finding: the order of the tests, and the commit. All of it is data."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field

from flaketriage.model import testids
from flaketriage.model.findings import Finding
from flaketriage.patterns import pattern

_ID = r"[^\s:]+\.py::[^\s\[]++(?:\[.*\])?"
_WORD = r"(?:PASSED|FAILED|ERROR|SKIPPED|XFAIL|XPASS|RERUN)"
_BY_A_WORKER = pattern(rf"\[(?P<worker>gw\d++)\] (?:\[[^\]]*+\] )?{_WORD} (?P<test>{_ID})")
_BY_NAME = pattern(rf"(?<!\S)(?P<test>{_ID})(?: <- \S++)? {_WORD}\b")
_BY_FILE = pattern(r"(?<!\S)(?P<test>[^\s:]+\.py) [.sxXFER]++\s*+(?:\[[^\]]*+\])?$")
_SESSION = " test session starts "
_CHECKOUT = pattern(r"HEAD is now at ([0-9a-f]{7,40})\b(?: Merge ([0-9a-f]{40}) into)?")
_HEAD_ASKED = pattern(r"\bgit(?:\.exe\"?)? log -1 --format=")
_SHA = pattern(r"\b[0-9a-f]{40}\b")
_FRAME = pattern(r"([\w./\\-]+\.py)(?::|\", line )(\d{1,7})")


@dataclass(frozen=True)
class Clues:
    """The failure that is wanted, and what is known of the run that had it."""

    finding: Finding
    fingerprints: Collection[str]  # any of which counts: its own, and those that a rule groups with it
    seeds: Mapping[str, str] = field(default_factory=dict)
    order: Sequence[str] = ()  # the tests, or whole files, that its process ran up to it
    commits: Collection[str] = ()  # what CI checked out; of a pull request, the merge and the head

    @property
    def stack(self) -> list[tuple[str, int]]:
        """Return the file and line of each frame in the excerpt, the innermost first."""
        frames = [(path.replace("\\", "/"), int(line)) for path, line in _FRAME.findall(self.finding.excerpt)]
        location = self.finding.location
        if location and location.line:
            frames.append((location.path, location.line))
        return frames[::-1]


def order_before(lines: Iterable[str], test: str | None) -> list[str]:
    """Return what pytest ran in the test's own process, up to the test. Without `-v` it names only files."""
    by_worker: dict[str, list[str]] = defaultdict(list)
    with_its_file: list[str] = []
    for line in lines:
        if _SESSION in line:
            by_worker.clear()
        found = _progress_in(line)
        if found is None:
            continue
        worker, ran = found
        by_worker[worker].append(ran)
        if test and "::" in ran and testids.is_same(ran, test):
            return list(dict.fromkeys(by_worker[worker]))
        if test and test.startswith(f"{ran}::"):
            with_its_file = by_worker[worker][:]
    return list(dict.fromkeys(with_its_file))


def _progress_in(line: str) -> tuple[str, str] | None:
    if ".py" not in line:
        return None
    if found := _BY_A_WORKER.search(line[:1000]):
        return found["worker"], found["test"]
    if found := _BY_NAME.search(line[:1000]) or _BY_FILE.search(line[:1000]):
        return "", found["test"]
    return None


def commits_in(lines: Iterable[str]) -> set[str]:
    """Return the commits that actions/checkout names."""
    commits: set[str] = set()
    was_asked = False
    for line in lines:
        if was_asked:
            commits.update(_SHA.findall(line))
        elif found := _CHECKOUT.search(line):
            commits.update(filter(None, found.groups()))
        was_asked = bool(_HEAD_ASKED.search(line))
    return commits
