"""Fit the weights by which the reason for a failed step is chosen, and say how well they do on unseen projects.

    python -m benchmarks.fit CLONES [--write]

CLONES holds a clone of each repository in `labels.tsv`, as OWNER+NAME/repo. That file gives, for each log, the lines
that are right as its title. The model is a softmax over one step's candidate lines, fitted to make any right line
likely. Only the names of features and their weights are written.
"""

import argparse
import csv
import json
import math
import random
import re
import subprocess
import zlib
from collections import Counter
from pathlib import Path
from typing import NamedTuple
from unittest import mock

from flaketriage import reading
from flaketriage.extract.symptoms import reasons
from tests.failed_steps import CASES

LABELS = Path(__file__).with_name("labels.tsv")
OWN = "our own cases"
ESCAPE = re.compile(r"\x1b\[[\d;?]*[A-Za-z]")

FOLDS = 5
EPOCHS = 25
BATCH = 16
RATE = 0.25
PENALTY = 0.5  # on the square of a weight
SMALLEST = 0.02  # a smaller weight is not written
# Our own cases are few for each kind. The other two mark a whole passage, and not which of its lines is the best.
TRUST = {OWN: 1.5, "lacinoire/master-thesis": 0.6, "labri-progress/cidiff": 0.6}


class Example(NamedTuple):
    source: str
    project: str
    lines: list[reasons.Features]
    right: list[int]  # indexes into `lines`; empty if no right line was a candidate


def example(source, project, log, is_right):
    """Read a log as the product does, and return the step that holds a right line."""
    with mock.patch.object(reasons, "ranked", wraps=reasons.ranked) as ranked:
        reading.read_log(lambda: [log], "failure")
    for candidates, end in (call.args for call in ranked.call_args_list):
        right = [index for index, each in enumerate(candidates) if is_right(each) and not each.passes_on]
        if right:
            telling = [index for index in right if candidates[index].tells]
            return Example(source, project, list(reasons.features_of(candidates, end)), telling or right)
    if ranked.called:
        return Example(source, project, [], [])
    return None  # a test runner explains it


def labelled_logs(clones):
    with LABELS.open(encoding="utf-8", newline="") as file:
        for row in csv.DictReader(file, delimiter="\t"):
            clone = clones / row["repository"].replace("/", "+") / "repo"
            log = subprocess.check_output(["git", "-C", clone, "show", f"HEAD:{row['path']}"])
            yield example(row["repository"], row["project"], log, is_among(row["lines"], log))


def is_among(spans, log):
    """By text, since a relayed step is read apart from its log, with numbers of its own."""
    lines = ESCAPE.sub("", log.decode(errors="replace")).split("\n")
    right = []
    for span in spans.split(","):
        first, _, last = span.partition("-")
        right += [line.rstrip() for line in lines[int(first) - 1 : int(last or first)]]
    return lambda candidate: any(line.endswith(candidate.text.strip()) for line in right)


def own_cases():
    for name, case in CASES.items():
        found = example(OWN, name, case.log.encode(), holds(case.title))
        if found and found.right:
            yield found


def holds(title):
    return lambda line: title in line.text or (title in line.below and line.text.endswith(":"))


def fit(examples):
    """Return the weights, by AdaGrad."""
    examples = [each for each in examples if each.right]
    weights = dict.fromkeys(sorted({name for each in examples for line in each.lines for name in line}), 0.0)
    squares = dict.fromkeys(weights, 0.01)
    sizes = Counter(each.project for each in examples)
    shuffler = random.Random(0)
    for _ in range(EPOCHS):
        shuffler.shuffle(examples)
        for start in range(0, len(examples), BATCH):
            slopes = {name: PENALTY * weight * BATCH / len(examples) for name, weight in weights.items()}
            for each in examples[start : start + BATCH]:
                add_slopes(slopes, weights, each, TRUST.get(each.source, 1) / math.sqrt(sizes[each.project]))
            for name, slope in slopes.items():
                squares[name] += slope**2
                weights[name] -= RATE * slope / math.sqrt(squares[name])
    return {name: round(weight, 2) for name, weight in weights.items() if abs(weight) >= SMALLEST}


def add_slopes(slopes, weights, example, importance):
    scores = [reasons.score(features, weights) for features in example.lines]
    highest = max(scores)
    odds = [math.exp(score - highest) for score in scores]
    of_all, of_right = sum(odds), sum(odds[index] for index in example.right)
    for index, features in enumerate(example.lines):
        excess = odds[index] / of_all
        if index in example.right:
            excess -= odds[index] / of_right
        for name, value in features.items():
            slopes[name] += importance * excess * value


def is_read_right(example, weights):
    scores = [reasons.score(features, weights) for features in example.lines]
    return bool(scores) and scores.index(max(scores)) in example.right


def cross_validate(examples):
    """Score each project with weights that were fitted without it."""
    right, seen = Counter(), Counter(each.source for each in examples)
    for fold in range(FOLDS):
        left_out = {each.project for each in examples if zlib.crc32(each.project.encode()) % FOLDS == fold}
        weights = fit([each for each in examples if each.project not in left_out])
        right.update(each.source for each in examples if each.project in left_out and is_read_right(each, weights))
    for source, count in sorted(seen.items()):
        print(f"{source:28} {right[source]:4} of {count:4}  {right[source] / count:.0%}")


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("clones", type=Path)
    parser.add_argument("--write", action="store_true", help="replace the weights that ship, and do not score")
    options = parser.parse_args()
    examples = [each for each in (*labelled_logs(options.clones), *own_cases()) if each]
    if options.write:
        reasons.WEIGHTS.write_text(json.dumps(fit(examples), indent=0) + "\n", encoding="utf-8")
    else:
        cross_validate(examples)


if __name__ == "__main__":
    main()
