"""Fit the weights by which the reason for a failed step is chosen, and say how well they do on unseen projects.

    python -m benchmarks.fit CLONES [--write]

CLONES holds a clone of each repository in `labels.tsv`, as OWNER+NAME/repo. That file names each log, by its path or
by the id of its blob, and gives the lines that are right as its title. The model is a softmax over one step's candidate
lines, fitted to make any right line likely. Only the names of features and their weights are written.

Most failed steps hold few stray complaints, so on them alone the weights would not learn to pass those over. Each log
of Actions is therefore read again as if it were one step, in which the steps that passed print theirs first.
"""

import argparse
import csv
import json
import math
import random
import re
import subprocess
import sys
import zlib
from collections import Counter
from pathlib import Path
from typing import NamedTuple
from unittest import mock

from flaketriage import reading
from flaketriage.extract.lines.text import strip_escapes
from flaketriage.extract.symptoms import features, reasons, rules
from flaketriage.extract.symptoms.candidates import Candidate
from tests.failed_steps import CASES

LABELS = Path(__file__).with_name("labels.tsv")
BLOB = re.compile(r"[\da-f]{40}")
HEADER = re.compile(rb"(?m)^.{0,200}?##\[group\]Run (?s:.*?)##\[endgroup\].*\n")

OWN, ACTIONS, PASSAGES = "our own cases", "Actions", "Travis and Jenkins"
MARK_PASSAGES = ("lacinoire/master-thesis", "labri-progress/cidiff")  # and not which of their lines is the best
TRUST = {OWN: 1.5, ACTIONS: 1, PASSAGES: 0.25}
AS_IT_IS, AS_ONE_STEP = "as it is", "as one step"

FOLDS = 5
EPOCHS = 30
BATCH = 64
RATE = 0.4
PENALTY = 1  # on the square of a weight


class Example(NamedTuple):
    source: str
    project: str
    view: str
    candidates: list[Candidate]
    lines: list[features.Features]
    right: list[int]  # indexes into both; empty if no right line was a candidate


def examples_of(source, project, log, is_right):
    """Read a log in each view, and yield the step that holds a right line. One that a runner explains has none."""
    views = {AS_IT_IS: log}
    if (merged := as_one_step(log)) != log:
        views[AS_ONE_STEP] = merged
    for view, text in views.items():
        with mock.patch.object(reasons, "ranked", wraps=reasons.ranked) as ranked:
            reading.read_log(lambda text=text: [text], "failure")
        if ranked.called:
            yield Example(source, project, view, *step_with_the_reason(ranked.call_args_list, is_right))


def as_one_step(log):
    """Remove the header of each step but the first."""
    if first := HEADER.search(log):
        return log[: first.end()] + HEADER.sub(b"", log[first.end() :])
    return log


def step_with_the_reason(calls, is_right):
    for candidates, end in (call.args for call in calls):
        right = [index for index, each in enumerate(candidates) if is_right(each) and not each.passes_on]
        if right:
            telling = [index for index in right if candidates[index].tells]
            return candidates, features.of(candidates, end), telling or right
    return [], [], []


def labelled_logs(clones):
    with LABELS.open(encoding="utf-8", newline="") as file:
        rows = list(csv.DictReader(file, delimiter="\t"))
    if missing := sorted({row["repository"] for row in rows if not clone_of(row["repository"], clones).is_dir()}):
        sys.exit(f"{clones} lacks {len(missing)} of the clones, each as OWNER+NAME/repo: {', '.join(missing)}")
    for row in rows:
        log = read(clone_of(row["repository"], clones), row["path"])
        source = ACTIONS
        if row["repository"] in MARK_PASSAGES and b"##[group]" not in log:
            source = PASSAGES
        yield from examples_of(source, row["project"], log, is_among(row["lines"], log))


def clone_of(repository, clones):
    return clones / repository.replace("/", "+") / "repo"


def read(clone, path):
    """Return a log as UTF-8. Many were committed by mistake and then deleted, and those are named by their blob."""
    name = path if BLOB.fullmatch(path) else f"HEAD:{path}"
    shown = subprocess.run(["git", "-C", clone, "show", name], capture_output=True, check=False)
    if shown.returncode:
        sys.exit(f"{clone} lacks {path}. The clone must have its whole history.")
    log = shown.stdout
    if log.startswith((b"\xff\xfe", b"\xfe\xff")):
        return log.decode("utf-16", errors="replace").encode()
    return log


def is_among(spans, log):
    """By text, since a relayed step is read apart from its log, with numbers of its own."""
    lines = strip_escapes(log).decode(errors="replace").split("\n")
    right = []
    for span in spans.split(","):
        first, _, last = span.partition("-")
        right += [line.rstrip() for line in lines[int(first) - 1 : int(last or first)]]
    return lambda candidate: any(line.endswith(candidate.text.strip()) for line in right)


def own_cases():
    for name, case in CASES.items():
        yield from (each for each in examples_of(OWN, name, case.log.encode(), holds(case.title)) if each.right)


def holds(title):
    """A line is also right if the one under it, which has the title, is joined to it."""

    def is_right(line):
        is_joined = rules.has("heading", line.text.strip()) or rules.has("sequel", line.below.strip())
        return title in line.text or (title in line.below and is_joined)

    return is_right


def fit(examples):
    """Return the weights, by AdaGrad."""
    examples = [each for each in examples if each.right and len(each.lines) > 1]
    names = sorted({name for each in examples for line in each.lines for name in line})
    weights = dict.fromkeys(names, 0.0)
    squares = dict.fromkeys(names, 0.01)
    sizes = Counter((each.project, each.view) for each in examples)
    shuffler = random.Random(0)
    for epoch in range(EPOCHS):
        rate = RATE * (1 - epoch / EPOCHS)  # so that the last batches do not decide
        shuffler.shuffle(examples)
        for start in range(0, len(examples), BATCH):
            slopes = {name: PENALTY * weight * BATCH / len(examples) for name, weight in weights.items()}
            for each in examples[start : start + BATCH]:
                add_slopes(slopes, weights, each, TRUST[each.source] / math.sqrt(sizes[each.project, each.view]))
            for name, slope in slopes.items():
                squares[name] += slope**2
                weights[name] -= rate * slope / math.sqrt(squares[name])
    return {name: round(weight, 2) for name, weight in weights.items()}


def add_slopes(slopes, weights, example, importance):
    scores = [reasons.score(line, weights) for line in example.lines]
    highest = max(scores)
    odds = [math.exp(score - highest) for score in scores]
    of_all, of_right = sum(odds), sum(odds[index] for index in example.right)
    for index, line in enumerate(example.lines):
        excess = odds[index] / of_all
        if index in example.right:
            excess -= odds[index] / of_right
        for name, value in line.items():
            slopes[name] += importance * excess * value


def is_read_right(example, weights):
    scores = [reasons.score(line, weights) for line in example.lines]
    return bool(scores) and reasons.in_order(example.candidates, scores)[0] in example.right


def cross_validate(examples):
    """Score each project with weights that were fitted without it."""
    right, seen = Counter(), Counter((each.source, each.view) for each in examples)
    for fold in range(FOLDS):
        left_out = {each.project for each in examples if zlib.crc32(each.project.encode()) % FOLDS == fold}
        weights = fit([each for each in examples if each.project not in left_out])
        tried = [each for each in examples if each.project in left_out]
        right.update((each.source, each.view) for each in tried if is_read_right(each, weights))
    for (source, view), count in sorted(seen.items()):
        print(f"{source:20} {view:14} {right[source, view]:4} of {count:4}  {right[source, view] / count:.0%}")


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("clones", type=Path)
    parser.add_argument("--write", action="store_true", help="replace the weights that ship, and do not score")
    options = parser.parse_args()
    examples = [*labelled_logs(options.clones), *own_cases()]
    if options.write:
        reasons.WEIGHTS.write_text(json.dumps(fit(examples), indent=0) + "\n", encoding="utf-8")
    else:
        cross_validate(examples)


if __name__ == "__main__":
    main()
