"""Orders of tests in which another test may spoil the failed one. Pure."""

import random
from collections import defaultdict
from collections.abc import Iterator, Sequence

from flaketriage.model import testids

NEAREST = 40  # tests; what spoils a test is most often in its own file, or just before it
MOST_ALONE = 30  # tests of its own file that are each tried by themselves
SHUFFLES = 10


def file_of(test: str) -> str:
    """Return the file in a pytest id."""
    return test.partition("::")[0]


def as_in_ci(logged: Sequence[str], collected: Sequence[str], failed: Sequence[str]) -> list[str]:
    """Return CI's order in this checkout's ids, up to the failed tests. A file that CI names stands for its tests."""
    by_name: dict[str, list[str]] = defaultdict(list)
    for test in collected:
        by_name[testids.key(test)].append(test)
        by_name[file_of(test).rpartition("/")[2]].append(test)
    order = []
    for entry in logged:
        if "::" in entry:
            order += [test for test in by_name[testids.key(entry)] if is_same_path(test, entry)]
        else:
            order += [test for test in by_name[entry.rpartition("/")[2]] if is_same_path(file_of(test), entry)]
    return before(list(dict.fromkeys(order)), failed)


def is_same_path(one: str, other: str) -> bool:
    """Tell whether one path, or id, ends with the other. CI's begin in another machine's folders."""
    return f"/{one}".endswith(f"/{other}") or f"/{other}".endswith(f"/{one}")


def before(order: Sequence[str], failed: Sequence[str]) -> list[str]:
    """Return the tests of an order that come before the failed ones."""
    for index, test in enumerate(order):
        if test in failed:
            return list(order[:index])
    return list(order)


def likeliest(logged: Sequence[str], collected: Sequence[str], failed: Sequence[str]) -> list[list[str]]:
    """Return what to run first: as CI did, else as pytest does here; a long order's nearest part first."""
    order = as_in_ci(logged, collected, failed) or before(collected, failed)
    if len(order) > NEAREST:
        return [order[-NEAREST:], order]
    return [order]


def others(collected: Sequence[str], failed: Sequence[str]) -> Iterator[list[str]]:
    """Yield further things to run first. A test between can undo what another spoils, so parts are tried too."""
    rest = [test for test in collected if test not in failed]
    by_file: dict[str, list[str]] = defaultdict(list)
    for test in rest:
        by_file[file_of(test)].append(test)
    neighbours = by_file.pop(file_of(failed[0]), [])
    yield from (neighbours, neighbours[::-1], rest, rest[::-1])
    yield from ([test] for test in neighbours[:MOST_ALONE])
    yield from by_file.values()
    for _ in range(SHUFFLES):
        yield random.sample(rest, (len(rest) + 1) // 2)
