"""What is said of one cause. Each phrase explains itself to someone who has not read the manual."""

import math

from flaketriage import times
from flaketriage.model import testids
from flaketriage.model.commits import SHORT_COMMIT
from flaketriage.model.owners import Owned
from flaketriage.model.runs import Window
from flaketriage.model.verdicts import Tier
from flaketriage.render.grouping import distinct
from flaketriage.render.wording.findings import SHORT_ID, headline, joined
from flaketriage.render.wording.overview import length, percent
from flaketriage.triage.breakage import Breakage
from flaketriage.triage.causes import Cause, Rate
from flaketriage.triage.onset import Onset
from flaketriage.triage.report import Detail, FailedJob
from flaketriage.words import counted, listed

SPARK_BINS = 10
NO_BAR, UNKNOWN_BAR = ".", "?"
MOST_JOBS_NAMED = 2  # to be confined to more than these is not telling at a glance
COMPANION_ROLES = {
    "cause": "another failure",
    "retried": "passed when retried",
    "related": "printed with it",
    "noise": "fails no job",
}
_BARS = "▂▃▄▅▆▇█"


def runs_by_bin(cause: Cause, window: Window, bins: int) -> list[int]:
    """Count the runs hit in each equal part of the window."""
    counts = [0] * bins
    for each in cause.seen:
        part = (each.run.created - window.since) * bins // (window.until - window.since + 1)
        counts[min(bins - 1, max(0, part))] += 1
    return counts


def unknown_bins(window: Window, complete: Window | None, bins: int) -> list[int]:
    """Return the parts of the window that are mostly not read. To have no hit there says nothing."""
    if complete is None:
        return list(range(bins))
    seconds = (window.until - window.since) / bins
    middles = [window.since + (part + 0.5) * seconds for part in range(bins)]
    return [part for part, middle in enumerate(middles) if not complete.since <= middle <= complete.until]


def bar(count: int, tallest: int) -> str:
    """Draw one count. A bar is one step high for each run, unless the tallest would not fit."""
    height = math.ceil(count * len(_BARS) / max(tallest, len(_BARS)))
    return (NO_BAR + _BARS)[height]


def sparkline(cause: Cause, window: Window, complete: Window | None, bins: int = SPARK_BINS) -> str:
    """Draw the runs hit in each part of the window."""
    counts = runs_by_bin(cause, window, bins)
    bars = [bar(count, max(counts)) for count in counts]
    for part in unknown_bins(window, complete, bins):
        if not counts[part]:
            bars[part] = UNKNOWN_BAR
    return "".join(bars)


def sparkline_key(window: Window, complete: Window | None, bins: int = SPARK_BINS) -> str:
    """Say how to read a sparkline."""
    part = length(Window(0, (window.until - window.since) // bins))
    key = f'A bar is the runs hit in {part}, oldest first; "{NO_BAR}" is none'
    if unknown_bins(window, complete, bins):
        return f'{key}, "{UNKNOWN_BAR}" is not read.'
    return f"{key}."


def runs_out_of(hit: int, chances: int | None) -> str:
    """Say how many runs were hit, and of how many if that is known."""
    if chances is None:
        return counted(hit, "run")
    return f"{hit:,} of {counted(chances, 'run')}"


def runs_hit(cause: Cause) -> str:
    """Say how many runs it hit, of those in which it could have appeared."""
    return runs_out_of(len(cause.seen), cause.opportunities)


def retries(cause: Cause) -> str:
    """Say how it went when it was tried again, if it was."""
    if cause.reruns:
        return f"{cause.retry_passes:,} of {counted(cause.reruns, 're-run')} passed"
    if in_job := [each for each in cause.executions if each.role == "retried"]:
        return f"passed on a retry in {counted(len(in_job), 'job')}"
    return ""


def state(cause: Cause) -> str:
    """Give its verdict, and its status unless that is `active`."""
    if cause.status == "active":
        return cause.verdict
    return f"{cause.verdict}, {cause.status}"


def breakage(cause: Cause) -> Breakage | None:
    """Return the breakage that its verdict is about, if any."""
    if not cause.judgement.rests_on_breakages:
        return None
    return cause.judgement.latest_breakage


def where(cause: Cause) -> str:
    """Return the most telling thing about where it strikes."""
    if broke := breakage(cause):
        start = broke.first_bad.commit[:SHORT_COMMIT] or times.day(broke.first_bad.created)
        return f"failed {counted(len(broke.streak), 'run')} in a row on {broke.trunk}, from {start}"
    if 0 < len(cause.only_on) <= MOST_JOBS_NAMED:
        return f"only on {listed(cause.only_on)}"
    tests = distinct(testids.name(test) for test, _ in cause.tests.most_common())
    if len(tests) == 1 and tests[0] in cause.title:
        return ""
    return listed(tests, most=1)


def began(cause: Cause, window: Window) -> str:
    """Say that it began within the window, unless `where` does."""
    if not cause.onset or cause.onset.at < window.since or breakage(cause):
        return ""
    return f"{onset_word(cause.onset)} {times.day(cause.onset.at)}"


def onset_word(start: Onset) -> str:
    """Say whether the cause began or came back."""
    if start.is_return:
        return "came back"
    return "began"


def place(cause: Cause) -> str:
    """Name the project's innermost line in its stack."""
    location = cause.example.location
    if location is None:
        return ""
    file_and_line = joined(location.path, str(location.line or ""), by=":")
    return joined(file_and_line, location.function, by=" in ")


def owned_by(owned: Owned) -> str:
    """Say whose the cause's code is, or else its test."""
    if not owned.names:
        return ""
    if owned.through_test:
        return f"Its test is owned by {', '.join(owned.names)}"
    return f"Owned by {', '.join(owned.names)}"


def message(cause: Cause) -> str:
    """Return its newest message, unless its title says as much."""
    if cause.example.message in cause.title:
        return ""
    return cause.example.message


def evidence(cause: Cause) -> str:
    """Return the lines of its newest failure that a person needs to see."""
    return cause.example.excerpt or headline(cause.example)


def how_often(cause: Cause) -> str:
    """Say how many jobs and runs it hit, and what that cost."""
    runs = runs_hit(cause)
    if cause.opportunities:
        runs += f" ({percent(len(cause.seen), cause.opportunities)})"
    said = f"It hit {counted(len(cause.executions), 'job')} in {runs}"
    if not cause.minutes_lost:
        return f"{said}."
    return f"{said}, which cost {counted(cause.minutes_lost, 'runner minute')}."


def onset(cause: Cause) -> list[str]:
    """Say when it began, in which commits, and how often it has come since."""
    start = cause.onset
    if start is None:
        return []
    first = start.first_commit[:SHORT_COMMIT]
    came = "first showed"
    if start.is_return:
        came = "came back"
    sentences = [f"It {came} on {start.trunk} on {times.day(start.at)}, at {first}."]
    if start.clean_commit == start.first_commit:
        sentences.append("That same commit had passed before, so the code did not change.")
    else:
        clean = start.clean_commit[:SHORT_COMMIT]
        sentences.append(f"The commit that brought it is likely after {clean}, up to and including {first}.")
    if cause.rate:
        sentences.append(_rate(cause.rate))
    return sentences


def _rate(rate: Rate) -> str:
    share = f"{runs_out_of(rate.hit, rate.of)} ({percent(rate.hit, rate.of)})"
    if rate.has_ended:
        return f"From {times.day(rate.since)} until it was fixed, it hit {share}."
    return f"Since {times.day(rate.since)} it has hit {share}."


def next_steps(cause: Cause) -> list[tuple[str, str]]:
    """Return the commands that a person may want next, each with what it is for."""
    if not cause.needs_attention:
        return []
    short = cause.fingerprint[:SHORT_ID]
    steps = []
    if cause.judgement.verdict.kind in ("flake", "unclear") and cause.example.phase != "step":
        steps.append((f"flaketriage repro {short}", "to make it happen in your checkout"))
    if cause.tier == Tier.RECURRING and cause.record.has_proof and cause.status != "quarantined":
        steps.append((f"flaketriage mark {short} quarantined", "to retry it until it is fixed"))
    return [*steps, (f"flaketriage mark {short} fixed", "after a fix, to hear if it returns")]


def afterwards(job: FailedJob) -> str:
    """Say what came of trying one failed job again."""
    if job.occurrence.role == "retried":
        return "passed on a retry"
    if job.passed_on_retry:
        return "re-run passed"
    if job.occurrence.ran_again:
        return "re-run did not pass"
    return ""


def roaming(detail: Detail) -> str:
    """Say whether the test in flight varies, where that tells something."""
    if detail.roams is None:
        return ""
    if detail.roams:
        return "It roams between tests, so each may be a bystander."
    return "It is the same test every time."
