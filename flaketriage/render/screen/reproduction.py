"""What `repro` found, for a terminal."""

from flaketriage.model.conditions import Reproduction
from flaketriage.render.screen.findings import failure_lines
from flaketriage.render.screen.layout import BLANK, Lines, styled, titled, wrapped
from flaketriage.render.wording import reproduction as wording
from flaketriage.render.wording.findings import headline
from flaketriage.words import counted

MOST_OTHERS = 3


def reproduction_lines(found: Reproduction, width: int) -> Lines:
    """Lay out the answer, the command that repeats it, and what was tried."""
    yield from wrapped(wording.answer(found), width, style="bold")
    yield titled(found.wanted.fingerprint, found.wanted.category, headline(found.wanted), width)
    for caveat in wording.caveats(found):
        yield from wrapped(caveat, width, style="yellow")
    if found.replay:
        yield BLANK
        yield styled(("To see it again, here", "bold"))
        yield styled(f"  {found.replay}")  # on one line, so that it can be copied
    yield BLANK
    yield styled((f"Tried, in {counted(found.runs, 'run')} and {found.seconds:.0f} s", "bold"))
    for stage, runs in found.tried.items():
        yield styled(f"  {runs:>4,}  {stage}")
    yield from _other_failures(found, width)
    yield BLANK
    yield from wrapped(wording.next_step(found), width, style="dim")


def _other_failures(found: Reproduction, width: int) -> Lines:
    if not found.other_failures:
        return
    yield BLANK
    yield styled(("Other failures, which are not CI's and prove nothing", "bold"))
    if found.ending == "fails otherwise":
        yield from failure_lines(found.other_failures[:1], [], width)
        return
    for each in found.other_failures[:MOST_OTHERS]:
        yield titled(each.fingerprint, each.category, headline(each), width)
    if len(found.other_failures) > MOST_OTHERS:
        yield styled((f"and {len(found.other_failures) - MOST_OTHERS} more, which --format json lists", "dim"))
