"""Whether the values that a failure showed are like those that its cause has shown before."""

from collections import Counter
from collections.abc import Sequence

from flaketriage.patterns import pattern
from flaketriage.triage import policy

_NUMBER = pattern(r"\d++(?:\.\d++)?+(?:e[+-]?\d++)?+")


def are_unlike(values: str, earlier: Sequence[str]) -> bool:
    """Tell whether the values differ from all earlier ones, of which there is one for each run, in a steady respect."""
    if not values or not earlier or values in earlier:
        return False
    if _are_steady(earlier):
        return True
    # As with a duration, new values are the rule. Their form and their size can still be steady.
    of_same_form = [each for each in earlier if _form(each) == _form(values)]
    if not of_same_form:
        return _are_steady([_form(each) for each in earlier])
    if len(of_same_form) == 1:
        return False
    by_position = zip(*map(_numbers, of_same_form), strict=True)
    return any(_is_far_from(number, seen) for number, seen in zip(_numbers(values), by_position, strict=True))


def _are_steady(earlier: Sequence[object]) -> bool:
    """Tell whether at least half are repeats. A single one cannot show that they vary."""
    seen_once = [each for each, count in Counter(earlier).items() if count == 1]
    return len(seen_once) <= 1 or 2 * len(seen_once) <= len(earlier)


def _form(values: str) -> tuple[str, ...]:
    return tuple(_NUMBER.split(values))


def _numbers(values: str) -> list[float]:
    return [float(each) for each in _NUMBER.findall(values)]


def _is_far_from(number: float, seen: Sequence[float]) -> bool:
    if min(seen) == max(seen):
        return number != seen[0]
    return not min(seen) / policy.FAR_FROM_USUAL <= number <= max(seen) * policy.FAR_FROM_USUAL
