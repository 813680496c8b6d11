"""A condition as the options of `flaketriage replay`, and back."""

import math
import shlex
import shutil
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import cast, get_args

from flaketriage.errors import FlaketriageError
from flaketriage.model.conditions import Actor, Delay, Recipe, Site
from flaketriage.patterns import pattern

MISS = 0.01  # a replay repeats until it would fail but for this chance
FEWEST_TIMES, MOST_TIMES = 5, 500

_DELAY = pattern(
    rf"(?P<path>.+):(?P<line>\d{{1,7}}):(?P<actor>{'|'.join(get_args(Actor))}):(?P<wait>\d{{1,6}})ms"
    r"(?::(?P<first>\d{1,7})(?:-(?P<last>\d{1,7}))?)?"
)
_SEED = pattern(r"([\w-]+)=(-?\d{1,40})")


def command_line(recipe: Recipe, command: Sequence[str], limit: int | None) -> str:
    """Return the shell command that runs the user's command under the recipe's condition until it fails."""
    condition = recipe.condition
    words = [*_own_name(), "replay", f"--times={_times(recipe)}"]
    words += [f"--seed={name}={value}" for name, value in condition.seeds.items()]
    words += [f"--delay={_spelled(delay)}" for delay in condition.delays]
    if condition.load:
        words.append(f"--load={condition.load}")
    if limit:
        words.append(f"--limit={limit}")
    for test in condition.tests:
        words += ["--test", test]
    return shlex.join([*words, "--", *command])


def _own_name() -> list[str]:
    on_path = shutil.which("flaketriage")
    if on_path and Path(on_path).resolve() == Path(sys.argv[0]).resolve():
        return ["flaketriage"]
    return [sys.executable, "-m", "flaketriage"]


def _times(recipe: Recipe) -> int:
    rate = (recipe.failed + 0.5) / (recipe.of + 2)  # on the low side, since a few runs show little
    return min(MOST_TIMES, max(FEWEST_TIMES, math.ceil(math.log(MISS) / math.log(1 - rate))))


def _spelled(delay: Delay) -> str:
    site = delay.site
    passes = str(delay.first_pass)
    if delay.last_pass != delay.first_pass:
        passes += f"-{delay.last_pass}"
    return f"{site.path}:{site.line}:{site.actor}:{delay.milliseconds}ms:{passes}"


def parse_delay(text: str) -> Delay:
    """Read `PATH:LINE:WHO:MILLISECONDSms[:PASS[-PASS]]`."""
    found = _DELAY.fullmatch(text)
    if not found:
        actors = ", ".join(get_args(Actor))
        raise FlaketriageError(f"--delay {text!r} is not like shop/pool.py:41:thread:250ms. Who is one of: {actors}.")
    site = Site(found["path"], int(found["line"]), cast("Actor", found["actor"]))
    first = int(found["first"] or 1)
    return Delay(site, int(found["wait"]), first, int(found["last"] or first))


def parse_seed(text: str) -> tuple[str, str]:
    """Read `NAME=NUMBER`."""
    found = _SEED.fullmatch(text)
    if not found:
        raise FlaketriageError(f"--seed {text!r} is not like PYTHONHASHSEED=12 or random=3.")
    return found[1], found[2]
