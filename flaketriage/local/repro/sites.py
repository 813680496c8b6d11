"""Where to delay, likeliest first, from the lines that one recorded run executed. Pure."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from flaketriage.local.repro.orders import is_same_path
from flaketriage.model.conditions import Actor, Delay, Site

USUAL_WAIT = 250  # milliseconds: longer than the sleeps that tests use in place of a lock, and well within time limits
LONG_WAIT = 1200
SHORT_WAIT = 30  # a late actor can also miss the window altogether
MOST_WAITS = 8  # at one site in one run, so that a loop does not reach a time limit

RUNS_IN_A_ROUND = 40  # beyond this many sites, one run tries several
LARGEST_BATCH = 8


@dataclass
class Visited:
    """A site that the recorded run reached."""

    site: Site
    function: str
    passes: int = 0
    has_company: bool = False  # another thread, or an event loop, was running


def visited(notes: Iterable[Sequence[Any]]) -> list[Visited]:
    """Gather the probe's notes by site, in the order of their first passes."""
    found: dict[Site, Visited] = {}
    for place, function, passes, has_company in notes:
        each = found.setdefault(Site(*place), Visited(Site(*place), function))
        each.passes = max(each.passes, passes)
        each.has_company |= has_company
    return list(found.values())


def ranked(sites: Sequence[Visited], stack: Sequence[tuple[str, int]]) -> tuple[list[Visited], list[Visited]]:
    """Return the sites at which a delay can reorder something, and the others; each likeliest first."""
    has_children = any(each.site.actor == "child" for each in sites)
    is_concurrent = has_children or any(each.has_company for each in sites)
    on_stack = {(each.site.path, each.function) for each in sites if _depth_in(stack, each.site) is not None}
    seen_in_function: Counter[tuple[str, str, Actor]] = Counter()
    ranks = {}
    for each in sites:
        function = (each.site.path, each.function, each.site.actor)
        seen_in_function[function] += 1
        depth = _depth_in(stack, each.site)
        if depth is not None:
            ranks[each.site] = (0, depth)
        elif each.site.actor != "main":  # one line of every function, before a second of any
            ranks[each.site] = (1, seen_in_function[function])
        elif function[:2] in on_stack:
            ranks[each.site] = (2, seen_in_function[function])
        else:
            ranks[each.site] = (3, seen_in_function[function])
    in_order = sorted(sites, key=lambda each: ranks[each.site])
    likely = {each.site for each in sites if each.has_company or (is_concurrent and ranks[each.site][0] < 3)}
    return [each for each in in_order if each.site in likely], [each for each in in_order if each.site not in likely]


def _depth_in(stack: Sequence[tuple[str, int]], site: Site) -> int | None:
    for depth, (path, line) in enumerate(stack):
        if is_same_path(path, site.path) and line == site.line:
            return depth
    return None


def first_round(sites: Sequence[Visited]) -> Iterator[tuple[Delay, ...]]:
    """Yield delays at each site: the first time, which parts two threads, and every time, which slows a loop."""
    for batch in _batches(sites):
        yield tuple(Delay(each.site, USUAL_WAIT) for each in batch)
        if repeated := [each for each in batch if each.passes > 1]:
            last_pass = max(2, MOST_WAITS // len(repeated))
            yield tuple(Delay(each.site, USUAL_WAIT, 1, last_pass) for each in repeated)


def later_rounds(sites: Sequence[Visited]) -> Iterator[tuple[Delay, ...]]:
    """Yield longer delays, then ones on a site's last pass, then short ones on many passes."""
    for batch in _batches(sites):
        yield tuple(Delay(each.site, LONG_WAIT) for each in batch)
    for batch in _batches([each for each in sites if each.passes > 1]):
        yield tuple(Delay(each.site, USUAL_WAIT, each.passes, each.passes) for each in batch)
    for batch in _batches(sites):
        yield tuple(Delay(each.site, SHORT_WAIT, 1, max(each.passes, MOST_WAITS)) for each in batch)


def _batches(sites: Sequence[Visited]) -> Iterator[list[Visited]]:
    """The likeliest go alone. A batch holds one actor's sites, since delaying both sides of a race changes nothing."""
    alone = RUNS_IN_A_ROUND // 2
    yield from ([each] for each in sites[:alone])
    size = min(LARGEST_BATCH, math.ceil(len(sites[alone:]) / alone))
    waiting: dict[Actor, list[Visited]] = defaultdict(list)
    for each in sites[alone:]:
        waiting[each.site.actor].append(each)
        if len(waiting[each.site.actor]) == size:
            yield waiting.pop(each.site.actor)
    yield from waiting.values()
