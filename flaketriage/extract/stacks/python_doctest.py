"""A failed doctest example, from doctest itself or from pytest."""

from collections.abc import Sequence
from itertools import pairwise

from flaketriage.extract import search
from flaketriage.extract.excerpt import around
from flaketriage.extract.failure import Failure, Frame
from flaketriage.extract.stacks import python

_RAISED = ("Exception raised:", "UNEXPECTED EXCEPTION:")
_OUTCOMES = ("Expected:", "Expected nothing", "Differences (", *_RAISED)
_LONGEST_EXAMPLE = 200  # lines above its outcome


def parse(lines: Sequence[str]) -> Failure | None:
    """Return what the example raised, or else the example, as an assertion."""
    if not search.all_holding(">>> ", lines) and "Failed example:" not in lines:  # as in most reports
        return None
    at = search.first(lines, search.starting(*_OUTCOMES), stop=_LONGEST_EXAMPLE)
    if at is None:
        return None
    example = _example(lines[: at + 1])
    if example is None:
        return None
    if lines[at].startswith(_RAISED) and (raised := python.parse(lines[at + 1 :])):
        return raised.shifted(at + 1)
    return Failure(
        message=f"Failed example: {example}",
        excerpt=around(lines, at, before=3, after=20),
        line=at,
        frame=Frame("", source=example),
        assertion=True,
    )


def _example(lines: Sequence[str]) -> str | None:
    """doctest prints it under a heading. pytest prints the docstring up to it."""
    under_heading = [line for above, line in pairwise(lines) if above == "Failed example:"]
    prompted = [line.partition(">>> ")[2] for line in lines[:-1] if ">>> " in line]
    if examples := under_heading or prompted:
        return examples[-1].strip()
    return None
