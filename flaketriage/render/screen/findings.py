"""The findings of some inputs, for a terminal."""

from collections.abc import Collection, Sequence

from flaketriage.model.findings import Finding
from flaketriage.render.grouping import distinct, grouped
from flaketriage.render.screen.layout import BLANK, INDENT, Lines, fitted, quoted, short_id, styled, titled, wrapped
from flaketriage.render.wording.findings import headline, joined
from flaketriage.words import counted, listed

MOST_NOISE = 3
MOST_RELATED = 3
_BEFORE_THE_TEST = {"collect": "collecting", "setup": "setup of", "teardown": "teardown of"}


def explained_lines(
    findings: Sequence[Finding], sources: Sequence[str], width: int, *, endless: Collection[str] = (), unread: int = 0
) -> Lines:
    """Lay out what `explain` found, input by input.

    `endless` are the logs that show neither a failure nor a good ending; `unread` counts the inputs that were not read.
    """
    for index, found in enumerate(grouped(findings, lambda each: each.source)):
        if index:
            yield BLANK
        yield styled((found[0].source, "bold"))
        yield from _one_input(found, width)
    doubts = _doubts(endless, unread)
    if not findings:
        yield from wrapped(f"No failures found in {_named(sources)}.", width)
    elif doubts:
        yield BLANK
    for doubt in doubts:
        yield from wrapped(doubt, width, style="yellow")


def failure_lines(same: Sequence[Finding], beside: Sequence[Finding], width: int, notes: Sequence[str] = ()) -> Lines:
    """Lay out the findings of one fingerprint, and those of `beside` that are errors inside them."""
    first = same[0]
    yield titled(first.fingerprint, first.category, headline(first), width)
    for note in [_where(same), *notes]:
        yield from wrapped(note, width, INDENT)
    yield from quoted(first.excerpt, INDENT, width)
    tests = {each.test for each in same}
    related = [each for each in beside if each.role == "related" and each.test in tests]
    for each, *_ in grouped(related, lambda each: each.fingerprint)[:MOST_RELATED]:
        yield styled(" " * INDENT, (fitted(f"also, in {each.phase}: {headline(each)}", width - INDENT), "dim"))


def _named(sources: Sequence[str]) -> str:
    if len(sources) == 1:
        return sources[0]
    return counted(len(sources), "input")


def _doubts(endless: Collection[str], unread: int) -> list[str]:
    doubts = []
    if endless:
        doubts.append(f"Nothing shows how the job ended, so it may still have failed: {listed(list(endless))}")
    if unread:
        doubts.append(f"{counted(unread, 'input')} could not be read in full, and may hold failures.")
    return doubts


def _one_input(findings: Sequence[Finding], width: int) -> Lines:
    failures = [each for each in findings if each.role in ("cause", "retried")]
    if not failures:
        yield styled("No failures found.")
    for same in grouped(failures, lambda each: (each.fingerprint, each.role)):
        yield BLANK
        yield from failure_lines(same, findings, width)
    yield from _noise([each for each in findings if each.role == "noise"], width)


def _noise(noise: Sequence[Finding], width: int) -> Lines:
    if not noise:
        return
    heading = "Noise, which failed nothing"
    if len(noise) > MOST_NOISE:
        heading += f" ({MOST_NOISE} of {len(noise)})"
    yield BLANK
    yield styled((heading, "dim"))
    for each in noise[:MOST_NOISE]:
        yield styled(short_id(each.fingerprint), (fitted(f"{each.count:,} × {headline(each)}", width - INDENT), "dim"))


def _where(same: Sequence[Finding]) -> str:
    first = same[0]
    facts = []
    if tests := distinct(each.test for each in same):
        facts.append(joined(_BEFORE_THE_TEST.get(first.phase, ""), listed(tests, most=2), by=" "))
    elif first.phase == "exit":
        facts.append("after the tests ended")
    if first.role == "retried":
        facts.append("passed when retried")
    if first.line:
        facts.append(f"line {first.line}")
    return joined(*facts)
