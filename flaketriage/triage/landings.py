"""Recognising one piece of work under its several runs: a pull request, its merge, its revert and its Reapply.

Only titles tie these together. A tie too many costs `check` some evidence, and a tie too few can excuse a real bug, so
doubt ties them.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cache, partial

from flaketriage.model.runs import Run
from flaketriage.patterns import pattern
from flaketriage.triage import policy
from flaketriage.triage.timeline import Timeline

_WORD = pattern(r"#\d++|[^\W_]++")
_MERGE = ["merge", "pull", "request"]
_UNDOING = ("revert", "reverts", "rollback", "backout")
# Words around a title that say what is being done with it.
_LEADING = (*_UNDOING, "reapply", "reland", "redo", "re", "land", "apply")
# A Reapply may know only the pull request's title, and the merge only its number.
_LONGEST_CHAIN = 2


@dataclass(frozen=True, slots=True)
class _Described:
    """What one run says of its change. Each text is words in lower case, with a space before and after."""

    change: str
    names: frozenset[str]  # that it goes by: its title, its number, its branch, its commit
    mentions: str  # all that it says


class Landings:
    """Finds the changes of one history that are the same work."""

    def __init__(self, timeline: Timeline) -> None:
        self._timeline = timeline
        self._described = cache(partial(_described, timeline))

    def same_work(self, index: int, among: Iterable[int]) -> set[str]:
        """Return the change of one run, and the changes among some others that are the same work."""
        changes = {self._timeline.change_of[index]}
        others = {self._described(each) for each in (index, *among) if self._timeline.runs[each].event != "schedule"}
        for _ in range(_LONGEST_CHAIN):
            known = [each for each in others if each.change in changes]
            names = frozenset().union(*(each.names for each in known))
            mentions = "|".join(each.mentions for each in known)
            changes |= {
                each.change for each in others if _quotes(each.mentions, names) or _quotes(mentions, each.names)
            }
        return changes


def undoes(run: Run) -> bool:
    """Tell whether the run's commit takes an earlier one back. The revert of a revert does not."""
    title = _own_title(run)
    return bool(title) and title[0] in _UNDOING and not set(title[1:2]) & set(_UNDOING)


def _quotes(text: str, names: Iterable[str]) -> bool:
    return any(name in text for name in names)


def _described(timeline: Timeline, index: int) -> _Described:
    run = timeline.runs[index]
    first_line = _words(run.title.partition("\n")[0])
    names = [[word] for word in first_line if word.startswith("#")]
    if len(title := _bare(_own_title(run))) >= policy.SHORTEST_TITLE:
        names.append(title)
    elif title:  # too common to be looked for inside other titles
        names.append(["titled", *title])
    if run.pull:
        names.append([f"#{run.pull}"])
    if run.commit:
        names.append([run.commit])
    if run.event == "pull_request":
        owner = (run.fork or timeline.history.repo.name).partition("/")[0]
        names.append(["from", *_words(owner), *_words(run.branch), "|"])
    spelled = frozenset(map(_spelled, names))
    lines = [_spelled([*_words(line), "|"]) for line in run.title.splitlines()]
    return _Described(timeline.change_of[index], spelled, "|".join([*lines, *sorted(spelled)]))


def _own_title(run: Run) -> list[str]:
    """Return the words of its title. A merge commit has its pull request's on the line after its own."""
    for line in map(_words, run.title.splitlines()):
        if line and line[: len(_MERGE)] != _MERGE:
            return line
    return []


def _bare(title: Sequence[str]) -> list[str]:
    words = [word for word in title if not word.startswith("#")]
    while words and words[0] in _LEADING:
        del words[0]
    return words


def _words(text: str) -> list[str]:
    return _WORD.findall(text.casefold())


def _spelled(words: Iterable[str]) -> str:
    return f" {' '.join(words)} "
