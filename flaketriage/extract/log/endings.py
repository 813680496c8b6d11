"""What failed a step, decided when it ends."""

from flaketriage.extract.cursor import Cursor, progress, signals, unannotated
from flaketriage.extract.excerpt import ending, stacked
from flaketriage.extract.failure import Failure, Standing
from flaketriage.extract.log import fallback
from flaketriage.extract.log.merge import merged

_NEAR_THE_END = 40  # lines; a background process that is killed earlier did not stop the step


def settle(cursor: Cursor, end: int, exit_code: int | None = None) -> list[Failure]:
    """The step's failures, none of them NAMED or CRASH any more."""
    step = cursor.step
    step.failures = _with_crashes_settled(cursor, merged(step.failures, step.recovered), end, exit_code)
    if step.result == "passed" or any(each.standing is Standing.FAILED for each in step.failures):
        return step.failures
    cause = _unowned_cause(cursor, end, exit_code)
    return [*(each for each in step.failures if each.line != cause.line), cause] if cause else step.failures


def _with_crashes_settled(cursor: Cursor, failures: list[Failure], end: int, exit_code: int | None) -> list[Failure]:
    crashes = [each for each in failures if each.standing is Standing.CRASH]
    signal = signals.BY_EXIT_CODE.get(exit_code or 0)
    if not crashes and not signal:
        return failures
    tail = cursor.behind(end, progress.LOOK_BACK)
    tallies = [end - len(tail) + index for index, line in enumerate(tail) if progress.TALLY.match(line[:500])]
    fatal = [each for each in crashes if _was_fatal(each, end, max(tallies, default=0), signal)]
    survived = [each._replace(standing=Standing.LOOSE) for each in crashes[-100:] if each not in fatal[-100:]]
    if signal and not fatal:
        shown = ending([*tail[-8:], unannotated(cursor.line(end))])
        message = f"Exit code {exit_code}: ended by {signal}"
        fatal = [signals.crash(signal, message, shown, end, progress.at_end_of(tail))]
    others = [each for each in failures if each.standing is not Standing.CRASH]
    return [*others, *survived, *_distinct(fatal, others)]


def _was_fatal(crash: Failure, end: int, last_tally: int, signal: str | None) -> bool:
    line = crash.line or 0
    if crash.error in ("SIGKILL", "SIGTERM"):
        return crash.error == signal or (end - line <= _NEAR_THE_END and line > last_tally and crash.error == "SIGKILL")
    return line > last_tally or crash.error == signal or (crash.error or "").endswith("Sanitizer")


def _distinct(crashes: list[Failure], others: list[Failure]) -> list[Failure]:
    """The shell reports again what the dying process, or its runner, has already said."""
    kept: list[Failure] = []
    owned = any(each.standing is Standing.FAILED and each.category == "crash" for each in others)
    for crash in crashes[:100]:
        if crash.frame is None and kept:
            kept[-1] = kept[-1]._replace(excerpt=stacked(kept[-1].excerpt, crash.excerpt.rpartition("\n")[2]))
        elif crash.frame or not owned:
            kept.append(crash)
    return [each._replace(standing=Standing.FAILED) for each in kept]


def _unowned_cause(cursor: Cursor, end: int, exit_code: int | None) -> Failure | None:
    state = progress.at_end_of(cursor.behind(end, progress.LOOK_BACK))
    if cursor.step.result == "unknown":
        # A runner that got as far as retrying would have named any test that failed for good.
        accounted_for = (
            state.finished or state.test or any(each.standing is Standing.RETRIED for each in cursor.step.failures)
        )
        return None if accounted_for else fallback.explain(cursor, end, sure_it_failed=False)
    cause = fallback.explain(cursor, end)
    if cause and state.test and (cause.category == "unknown" or (cause.line or 0) < end - state.lines_since):
        message = "The process ended in the middle of this test" + (f", with exit code {exit_code}" * bool(exit_code))
        return cause._replace(message=message, test=state.test, phase="call", category="crash", identity=None)
    return cause


def interrupted(cursor: Cursor, end: int, message: str, *, known_reason: bool) -> Failure:
    """A step that was stopped from outside, and the test that it was in."""
    tail = cursor.behind(end, progress.LOOK_BACK)
    test = progress.at_end_of(tail).test if "shutdown" not in message else None
    return Failure(
        message,
        ending([*tail[-10:], message]),
        end,
        test=test,
        phase="call" if test else "step",
        category=None if known_reason else "unknown",
        identity="time limit" if test else None,
    )
