"""Which line of unknown output says why it failed.

A line's score is the sum of the weights of its `features`. `benchmarks/fit.py` fits those on labelled logs, and they
ship fixed, so that one log always gives one answer.
"""

import json
from collections.abc import Sequence
from functools import cache
from pathlib import Path

from flaketriage.extract.symptoms import features
from flaketriage.extract.symptoms.candidates import Candidate
from flaketriage.extract.symptoms.features import Features

WEIGHTS = Path(__file__).with_name("weights.json")


def ranked(candidates: Sequence[Candidate], end: int) -> list[Candidate]:
    """Return the candidates, the likeliest reason first. `end` is the line after the output."""
    scores = [score(each, _weights()) for each in features.of(candidates, end)]
    return [candidates[index] for index in in_order(candidates, scores)]


def in_order(candidates: Sequence[Candidate], scores: Sequence[float]) -> list[int]:
    """Return the candidates' indexes, the best first. Beside a line that tells anything, a wrapper is never first."""
    indexes = sorted(range(len(candidates)), key=lambda index: -scores[index])
    if any(each.tells and not each.warns for each in candidates):
        indexes.sort(key=lambda index: candidates[index].passes_on)
    return indexes


def score(line: Features, weights: Features) -> float:
    """Add up the weights of one line's features."""
    return sum(weights[name] * value for name, value in line.items() if name in weights)


@cache
def _weights() -> Features:
    weights: Features = json.loads(WEIGHTS.read_text(encoding="utf-8"))
    return weights
