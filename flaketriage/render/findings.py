"""The findings of some inputs, for a terminal."""

from collections.abc import Callable, Hashable, Iterable, Sequence
from typing import TypeVar

from flaketriage.model.findings import Finding
from flaketriage.render.foreign import one_line
from flaketriage.render.screen import BLANK, INDENT, Lines, line, quoted, short_id, word, wrapped
from flaketriage.words import clipped, counted, listed

MOST_NOISE = 3
_WHEN = {"collect": "collecting", "setup": "setup of", "teardown": "teardown of", "call": ""}

T = TypeVar("T")


def grouped(items: Iterable[T], key: Callable[[T], Hashable]) -> list[list[T]]:
    groups: dict[Hashable, list[T]] = {}
    for item in items:
        groups.setdefault(key(item), []).append(item)
    return list(groups.values())


def headline(finding: Finding) -> str:
    error = finding.error if finding.error and finding.error not in finding.message else ""
    return one_line(": ".join(filter(None, [error, finding.message]))) or "It failed without a message"


def explained(findings: Sequence[Finding], sources: Sequence[str], width: int) -> Lines:
    by_source = grouped(findings, lambda each: each.source)
    for index, found in enumerate(by_source):
        yield from [BLANK] * bool(index)
        yield line((found[0].source, "bold"))
        yield from of_one_job(found, width)
    if not findings:
        yield line(f"No failures found in {sources[0] if len(sources) == 1 else counted(len(sources), 'input')}.")


def of_one_job(findings: Sequence[Finding], width: int) -> Lines:
    failures = [each for each in findings if each.role in ("cause", "retried")]
    if not failures:
        yield line("No failures found.")
    for same in grouped(failures, lambda each: (each.fingerprint, each.role)):
        yield BLANK
        yield from failure(same, findings, width)
    noise = [each for each in findings if each.role == "noise"]
    if noise:
        yield BLANK
        yield line(
            (f"Noise, which failed nothing{f' ({MOST_NOISE} of {len(noise)})' * (len(noise) > MOST_NOISE)}", "dim")
        )
    for each in noise[:MOST_NOISE]:
        yield line(short_id(each.fingerprint), (clipped(f"{each.count:,} × {headline(each)}", width - INDENT), "dim"))


def failure(same: Sequence[Finding], beside: Sequence[Finding], width: int, notes: Sequence[str] = ()) -> Lines:
    """Findings with one fingerprint, and the errors inside them."""
    first = same[0]
    room = max(20, width - INDENT - len(first.category) - 2)
    yield line(short_id(first.fingerprint), word(first.category), "  ", (clipped(headline(first), room), "bold"))
    for note in filter(None, [_where(same), *notes]):
        yield from wrapped(note, width, INDENT)
    yield from quoted(first.excerpt, INDENT, width)
    tests = {each.test for each in same}
    related = [each for each in beside if each.role == "related" and each.test in tests]
    for each, *_ in grouped(related, lambda each: each.fingerprint)[:MOST_NOISE]:
        yield line(" " * INDENT, (clipped(f"also, in {each.phase}: {headline(each)}", width - INDENT), "dim"))


def _where(same: Sequence[Finding]) -> str:
    first = same[0]
    tests = listed(list(dict.fromkeys(each.test for each in same if each.test)), most=2)
    place = (
        f"{_WHEN.get(first.phase, '')} {tests}".strip() if tests else "after the tests ended" * (first.phase == "exit")
    )
    return " · ".join(
        filter(
            None, [place, "passed when retried" * (first.role == "retried"), f"line {first.line}" if first.line else ""]
        )
    )
