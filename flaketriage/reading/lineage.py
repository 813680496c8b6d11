"""Matching what an older reader found in an input to what today's finds."""

from collections.abc import Iterator, Sequence

from flaketriage.model.findings import Finding


def successors(old: Sequence[Finding], new: Sequence[Finding]) -> Iterator[tuple[str, str]]:
    """Pair old fingerprints with new ones by what is unchanged: the fingerprint, else the line, else the test."""
    alive = {each.fingerprint for each in new}
    by_line = {each.line: each.fingerprint for each in reversed(new) if each.line}
    by_test = {(each.test, each.phase, each.role): each.fingerprint for each in reversed(new)}
    for each in old:
        if each.fingerprint in alive:
            yield each.fingerprint, each.fingerprint
        elif each.line in by_line:
            yield each.fingerprint, by_line[each.line]
        elif each.role != "noise" and (successor := by_test.get((each.test, each.phase, each.role))):
            yield each.fingerprint, successor
