"""Putting like things together, to say them once."""

from collections.abc import Callable, Hashable, Iterable
from typing import TypeVar

T = TypeVar("T")


def grouped(items: Iterable[T], key: Callable[[T], Hashable]) -> list[list[T]]:
    """Return the items in lists of equal key, in the order in which each key first came."""
    groups: dict[Hashable, list[T]] = {}
    for item in items:
        groups.setdefault(key(item), []).append(item)
    return list(groups.values())


def distinct(names: Iterable[str | None]) -> list[str]:
    """Return each name once, in order, and none that is empty."""
    return list(dict.fromkeys(name for name in names if name))
