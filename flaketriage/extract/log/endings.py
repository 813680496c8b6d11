"""What failed a step, decided when it ends."""

from flaketriage.extract.cursor import Cursor, progress, signals, unannotated
from flaketriage.extract.excerpt import ending, stacked
from flaketriage.extract.failure import Failure, Standing
from flaketriage.extract.log import cut_short, other_tools, stops
from flaketriage.extract.log.merge import merged
from flaketriage.extract.stacks import exits
from flaketriage.patterns import pattern

_NEAR_THE_END = 40  # lines; a background process that is killed earlier did not stop the step
_MOST_CRASHES = 100
_COUNTS_A_FAILURE = pattern(r"(?i)(?<![\d.])[1-9]\d* (?:fail|error)|(?:fail\w*|errors?)[:=]? *[1-9]|(?-i:\bFAIL)")
# What runners print after their tally: rules, times, counts, reports and tables of coverage.
_AFTER_A_TALLY = pattern(
    r"(?i)(?:\[INFO\])?\W*+(?:$|OK\b|PASS|time\b|total|finished|duration|start at|snapshots|ran all|done in|cover"
    r"|\d++ (?:actionable|pending|skipped)|(?:fail|cancelled|skipped|todo|duration_ms) [\d.]++$|randomized with"
    r"|\S++\s++\[no test files|.*(?:\breport\b.*\b(?:written|generated)|\d%|\|.*\||congratulations|: OK \(|code 0$))"
)


def settle(cursor: Cursor, exit_code: int | None) -> None:
    """Decide the failures of the step that has just ended. None of them is NAMED or CRASH afterwards."""
    step = cursor.step
    mentions = step.failures
    step.failures = _with_crashes_settled(cursor, merged(mentions), exit_code)
    if step.result == "passed":
        return
    allowed = [each.excerpt for each in mentions if each.standing is Standing.ALLOWED]
    step.allowed = {line.strip() for excerpt in allowed for line in excerpt.split("\n")}
    tail = cursor.behind(step.end, progress.LOOK_BACK)
    if step.failed:
        causes = _beside_the_tests(cursor, mentions, tail, exit_code)
    else:
        causes = _unowned_causes(cursor, tail, exit_code)
    if stops.was_stopped_by_timeout(cursor, exit_code):
        causes = stops.with_the_time_limit(cursor, causes, tail)
    lines = {each.line for each in causes}
    step.failures = [*(each for each in step.failures if each.line not in lines), *causes]
    step.failures += cut_short.earlier_failures(cursor)


def _beside_the_tests(cursor: Cursor, mentions: list[Failure], tail: list[str], exit_code: int | None) -> list[Failure]:
    step = cursor.step
    if step.was_interrupted:
        return []
    if not any(each.category == "crash" and each.phase != "exit" for each in step.failed):
        step.tests_finished = progress.ran_to_the_end([step.command, *tail])
    return other_tools.failures(cursor, mentions, tail) or stops.death_in_a_later_test(cursor, tail, exit_code)


def _unowned_causes(cursor: Cursor, tail: list[str], exit_code: int | None) -> list[Failure]:
    step = cursor.step
    if step.follows_a_failure and (other := other_tools.own_error(cursor, step.output_start, step.end)):
        return [other]
    if step.result == "unknown":
        cause = _cause_in_bare_text(cursor, tail)
    elif step.follows_a_failure:  # all that it has to say is a summary of what failed within it
        cause = Failure("The step failed", ending(tail[-10:]), step.end, phase="step", category="unknown")
    else:
        cause = _cause_of_failed_step(cursor, tail, exit_code)
    if cause is None:
        return []
    late = other_tools.death_after_the_tally(cursor, step.output_start, tail)
    if late and late.phase == "exit" and late.line == cause.line:  # the same cause as beside a failed test
        return [late]
    if cause.category == "network":
        return [cause, *other_tools.of_other_targets(cursor, cause)]
    return [cause]


def _cause_in_bare_text(cursor: Cursor, tail: list[str]) -> Failure | None:
    """CI gives it no result, so only a tool's own verdict or the text's last words can say that it failed."""
    step = cursor.step
    # A runner that got as far as retrying would have named any test that failed for good.
    has_retried = any(each.standing is Standing.RETRIED for each in step.failures)
    if step.failure_told and not has_retried:
        return other_tools.told_at(cursor, step.failure_told)
    state = progress.at_end_of(tail)
    if state.test or (has_retried and not state.finished):
        return None
    last_tally = max(other_tools.tallies(tail, step.end), default=0)
    if state.finished and last_tally:
        closing = tail[last_tally - step.end :]
        if all(_AFTER_A_TALLY.match(line, 0, 300) for line in closing[1:]):
            step.tests_passed = not _COUNTS_A_FAILURE.search(" ".join(closing[:3]))
            return None
    cause = _by_the_fallback(cursor, None, sure_it_failed=False)
    if cause and state.finished and (cause.line or 0) <= last_tally:
        return None
    return cause


def _cause_of_failed_step(cursor: Cursor, tail: list[str], exit_code: int | None) -> Failure | None:
    step = cursor.step
    state = progress.at_end_of(tail)
    cause = _by_the_fallback(cursor, exit_code, sure_it_failed=True)
    if cause is None:
        return None
    if state.test and (cause.category == "unknown" or (cause.line or 0) < step.end - state.lines_since):
        return stops.ended_in(state.test, cause, exit_code)
    # Before the first step, nothing has run that could write in CI's name.
    return cause._replace(by_ci=step.is_set_up and exit_code is None and bool(step.last_error))


def _by_the_fallback(cursor: Cursor, exit_code: int | None, *, sure_it_failed: bool) -> Failure | None:
    from flaketriage.extract.log import fallback  # most logs of failed tests need none of it

    return fallback.explain(cursor, cursor.step.end, exit_code, sure_it_failed=sure_it_failed)


def _with_crashes_settled(cursor: Cursor, failures: list[Failure], exit_code: int | None) -> list[Failure]:
    crashes = [each for each in failures if each.standing is Standing.CRASH]
    signal = exits.BY_EXIT_CODE.get(exit_code or 0)
    if not crashes and not signal:
        return failures
    end = cursor.step.end
    tail = cursor.behind(end, progress.LOOK_BACK)
    last_tally = max(
        (number for number, line in enumerate(tail, end - len(tail)) if progress.is_tally(line)), default=0
    )
    fatal = [each for each in crashes if _was_fatal(each, end, last_tally, signal)]
    survived = [each for each in crashes[-_MOST_CRASHES:] if each not in fatal[-_MOST_CRASHES:]]
    if signal and not fatal:
        message = f"Exit code {exit_code}: ended by {signal}"
        shown = ending([*tail[-8:], unannotated(cursor.line(end))])
        fatal = [signals.crash(signal, message, shown, end, progress.at_end_of(tail))]
    others = [each for each in failures if each.standing is not Standing.CRASH]
    return [*others, *(each._replace(standing=Standing.LOOSE) for each in survived), *_distinct(fatal, others)]


def _was_fatal(crash: Failure, end: int, last_tally: int, signal: str | None) -> bool:
    line = crash.line or 0
    if crash.error in ("SIGKILL", "SIGTERM"):
        return crash.error == signal or (end - line <= _NEAR_THE_END and line > last_tally and crash.error == "SIGKILL")
    return line > last_tally or crash.error == signal or (crash.error or "").endswith("Sanitizer")


def _distinct(crashes: list[Failure], others: list[Failure]) -> list[Failure]:
    """The shell reports again what the dying process, or its runner, has already said."""
    kept: list[Failure] = []
    owned = any(each.standing is Standing.FAILED and each.category == "crash" for each in others)
    for crash in crashes[:_MOST_CRASHES]:
        if crash.frame is None and kept:
            kept[-1] = kept[-1]._replace(excerpt=stacked(kept[-1].excerpt, crash.excerpt.rpartition("\n")[2]))
        elif crash.frame or not owned:
            kept.append(crash)
    return [each._replace(standing=Standing.FAILED) for each in kept]
