"""What is said of one cause."""

import math

from flaketriage.model import testids
from flaketriage.model.runs import Window
from flaketriage.render.grouping import distinct
from flaketriage.triage.causes import Cause
from flaketriage.triage.report import Detail
from flaketriage.words import counted, listed

SPARK_BINS = 10
_BARS = "▁▂▃▄▅▆▇█"


def sparkline(cause: Cause, window: Window, bins: int = SPARK_BINS, empty: str = " ") -> str:
    """Draw the runs hit in each part of the window. A bar is one run high, unless the tallest would not fit."""
    counts = [0] * bins
    for each in cause.seen:
        part = (each.run.created - window.since) * bins // max(1, window.until - window.since)
        counts[min(bins - 1, max(0, part))] += 1
    runs_a_step = max(1.0, max(counts) / len(_BARS))
    heights = [empty, *_BARS]
    return "".join(heights[math.ceil(count / runs_a_step)] for count in counts)


def runs_hit(cause: Cause) -> str:
    """Say how many runs it hit, and of how many if that is known."""
    if cause.opportunities is None:
        return f"{len(cause.seen):,}"
    return f"{len(cause.seen):,} / {cause.opportunities:,}"


def reruns_passed(cause: Cause) -> str:
    """Say how its re-runs went."""
    if cause.reruns:
        return f"{cause.retry_passes} of {cause.reruns}"
    if in_job := sum(hit.role == "retried" for hit in cause.executions):
        return f"{in_job} in job"
    return "–"


def where(cause: Cause) -> str:
    """Return the most telling thing about where it strikes."""
    if cause.verdict == "broken":
        latest = cause.judgement.breakages[-1]
        return f"{latest.trunk} from {latest.first_bad.commit[:7]}"
    if cause.only_on:
        return f"only on {listed(cause.only_on, most=2)}"
    tests = distinct(testids.name(test) for test, _ in cause.tests.most_common())
    if len(tests) == 1 and tests[0] in cause.title:
        return ""
    return listed(tests, most=1)


def how_often(cause: Cause) -> str:
    """Say how many runs, jobs and changes it hit, and what that cost."""
    count, chances = len(cause.seen), cause.opportunities
    runs = counted(count, "run")
    if chances:
        runs = f"{count:,} of {counted(chances, 'run')} ({count / chances:.1%})"
    facts = [runs, counted(len(cause.executions), "job"), counted(cause.changes, "change")]
    if cause.minutes_lost:
        facts.append(f"{counted(cause.minutes_lost, 'runner minute')} lost")
    return ", ".join(facts)


def roaming(detail: Detail) -> str:
    """Say whether the test in flight varies, where that tells something."""
    if detail.roams is None:
        return ""
    if detail.roams:
        return "It roams between tests, so each may be a bystander."
    return "It is the same test every time."
