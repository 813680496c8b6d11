"""The stack of one goroutine."""

from collections.abc import Sequence

from flaketriage.extract import search
from flaketriage.extract.failure import Frame, line_number
from flaketriage.extract.stacks.frames import FrameAt, is_foreign
from flaketriage.patterns import pattern

TEST_FUNCTION = pattern(r"Test\w*+")

_PLACE = pattern(r"\s++(?P<file>\S+\.go):(?P<line>\d++)(?: |$)")
_RUNTIME = ("runtime.", "testing.", "panic(", "sync.", "sync/", "reflect.", "time.", "internal/", "created by ")


def own(lines: Sequence[str], start: int, stop: int) -> list[FrameAt]:
    """Return the project's frames. Each is a function on one line, and its place on the next."""
    found = []
    for index, place in search.matches(_PLACE, lines, start + 1, stop):
        call = lines[index - 1].strip()
        if not is_foreign(place["file"]) and not call.startswith(_RUNTIME) and "_testmain" not in place["file"]:
            found.append(FrameAt(Frame(place["file"], function(call), line=line_number(place["line"])), index))
    return found


def function(call: str) -> str:
    """Return `(*Cart).Add` for `example.com/shop/cart.(*Cart).Add(0x1)`."""
    qualified = call.rpartition("(")[0]
    return qualified.rpartition("/")[2].partition(".")[2]


def test_among(frames: Sequence[FrameAt]) -> str | None:
    """Return the innermost test function, without the closures inside it."""
    for each in frames:
        if test := TEST_FUNCTION.match(each.frame.function):
            return test[0]
    return None


def shown(frames: Sequence[FrameAt]) -> list[int]:
    """Return the indexes of both lines of each frame."""
    return [index for each in frames for index in (each.at - 1, each.at)]
