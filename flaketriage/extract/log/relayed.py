"""A step whose output came through another program, which put its mark on each line: Compose, kubectl, `ts`."""

from collections import defaultdict
from collections.abc import Callable

from flaketriage.extract.ci import markers
from flaketriage.extract.ci.systems import Event
from flaketriage.extract.cursor import Cursor, progress
from flaketriage.extract.cursor.step import LoggedStep
from flaketriage.extract.lines import prefix, text
from flaketriage.patterns import pattern

SAMPLE = 40  # the step's last lines, from which its prefix is learnt
_FROM_CI = ("##[", "[command]")
_INDENTED_TALLY = pattern(r"( {1,16}+)=++ .{0,200}\b[1-9]\d*+ (?:failed|errors?)\b.{0,200} in [\d.]++s\b")  # pytest's

Numbered = list[tuple[int, str]]
Reader = Callable[[bytes, bool], list[LoggedStep]]  # a text, and whether it is known to have failed


def without_prefix(cursor: Cursor, read: Reader) -> list[LoggedStep]:
    """Return the step that has just ended as it reads without its prefix; nothing, if it has none."""
    step = cursor.step
    if step.result == "passed" or step.inner or step.is_inner:
        return []
    first = max(step.output_start, cursor.earliest)
    sample = [line for _, line in _numbered(cursor, max(first, step.end - SAMPLE), step.end)]
    if step.names_a_failed_test and any(map(progress.ends_a_run, reversed(sample))) and not text.is_relayed(sample):
        return []  # neither would have been known behind a prefix
    learnt = prefix.learn([line for line in sample if not line.startswith(_FROM_CI)], whole_log=False)
    if learnt is None and not step.names_a_failed_test:
        learnt = _margin_of_a_quoted_run(sample)
    if learnt is None:
        return []
    in_order, by_source = _without(learnt, _numbered(cursor, first, step.end))
    steps = _read(cursor, in_order, read)
    if len(by_source) > 1:
        apart = _read(cursor, _one_after_another(by_source), read)
        # What looks like several sources can be one, whose lines then only make sense in order.
        if _detail(apart) and _detail(apart) >= _detail(steps):
            steps = apart
    if step.is_red and not any(each.is_red for each in steps):
        return []
    if _detail(steps) < _detail([step]) and all(line[:1].isspace() for line in sample if line):
        return []  # the step only ended with a long, indented report
    return _in_place_of(step, steps, first)


def _margin_of_a_quoted_run(sample: list[str]) -> prefix.Prefix | None:
    """A script can indent a runner's output among lines of its own, and then only the tally shows by how much."""
    for line in sample:
        if line.endswith("=") and (tally := _INDENTED_TALLY.match(line)):
            return prefix.Prefix([], len(tally[1]))
    return None


def _numbered(cursor: Cursor, start: int, stop: int) -> Numbered:
    if raw := cursor.raw(start, stop):
        return list(enumerate(text.unstamped_lines(raw[:-1]), start))
    return []


def _without(learnt: prefix.Prefix, lines: Numbered) -> tuple[Numbered, dict[str, Numbered]]:
    in_order: Numbered = []
    by_source: dict[str, Numbered] = defaultdict(list)
    for number, line in lines:
        source, rest = "", line
        if not line.startswith(_FROM_CI):
            source, rest = learnt.split(line)
        in_order.append((number, rest))
        by_source[source].append((number, rest))
    return in_order, by_source


def _one_after_another(by_source: dict[str, Numbered]) -> Numbered:
    """The source that spoke last comes last. Each can have a prefix of its own, such as its times."""
    lines: Numbered = []
    for own in sorted(by_source.values(), key=lambda own: own[-1]):
        if learnt := prefix.learn([line for _, line in own[-SAMPLE:]], whole_log=False):
            own = _without(learnt, own)[0]
        lines += own
    return lines


def _read(cursor: Cursor, output: Numbered, read: Reader) -> list[LoggedStep]:
    """Read the output between the step's own header and last line, and give what is found its true line."""
    step = cursor.step
    lines = [*_numbered(cursor, cursor.earliest, step.output_start), *output]
    last = markers.read(cursor.line(step.end))
    if step.was_interrupted or (last and last.event is Event.STEP_EXITED):
        lines.append((step.end, cursor.line(step.end)))
    numbers = [0, *(number for number, _ in lines), step.end]
    steps = read("".join(f"{line}\n" for _, line in lines).encode(), step.result == "failed")
    for each in steps:
        each.failures = [
            found._replace(line=numbers[min(found.line or 0, len(numbers) - 1)]) for found in each.failures
        ]
    return [each for each in steps if each.failures or each.result != "passed"]


def _detail(steps: list[LoggedStep]) -> int:
    """Count what is known of the failures that have a test or a frame. A test's file is part of its id."""
    failures = [each for step in steps for each in step.failed if each.test or each.frame]
    facts = [(each.test, each.message, each.frame, each.error, "/" in (each.test or "")) for each in failures]
    return len([fact for known in facts for fact in known if fact])


def _in_place_of(step: LoggedStep, steps: list[LoggedStep], first: int) -> list[LoggedStep]:
    for each in steps:
        each.start, each.end, each.began, each.ended = step.start, step.end, step.began, step.ended
        each.header, each.command, each.is_set_up = step.header, step.command, step.is_set_up
    if steps:
        steps[0].failures[:0] = [each for each in step.failed if (each.line or 0) < first]  # no longer held
    return steps
