"""The random seeds that a log shows, with which a run can be repeated."""

from collections.abc import Sequence
from typing import NamedTuple

from flaketriage.extract.cursor import Line
from flaketriage.extract.cursor.step import LoggedStep
from flaketriage.patterns import pattern

MOST_SEEN = 1000
MOST_NAMES = 20

TRIGGERS = ("seed", "Seed", "SEED", "shuffle")
_NUMBER = r"(?P<value>-?\d{1,40})\b(?!\.\d)"

# Each tool's own way to say it. The first that matches a line counts; a row with no name takes it from the line.
_RULES = [
    (name, pattern(source))
    for name, source in [
        ("pytest-randomly", rf"(?:--randomly-seed[= ]|-p randomly.*seed[= ]){_NUMBER}"),
        ("pytest-random-order", rf"--random-order-seed[= ]{_NUMBER}"),
        ("hypothesis", rf"(?:--hypothesis-seed[= ]|@seed\(){_NUMBER}"),
        ("go-shuffle", rf"-(?:test\.)?shuffle[= ]{_NUMBER}"),
        ("rspec", rf"^Randomized with seed {_NUMBER}$"),
        ("minitest", rf"^Run options:.* --seed {_NUMBER}"),
        ("exunit", rf"^Running ExUnit with seed: {_NUMBER}"),
        ("jasmine", rf"^Randomized with seed {_NUMBER} \(jasmine"),
        ("jest", rf"^Seed: ++{_NUMBER}$"),
        ("vitest", rf"(?:Running tests with seed \"|--sequence\.seed[= ]){_NUMBER}"),
        ("gtest", rf"(?:Randomizing tests' orders with a seed of |--gtest_random_seed=){_NUMBER}"),
        ("catch2", rf"(?:^Randomness seeded to: |--rng-seed[= ]){_NUMBER}"),
        ("ginkgo", rf"^Random Seed: {_NUMBER}"),
        ("phpunit", rf"^Random [Ss]eed: \s++{_NUMBER}"),
        ("cargo-shuffle", rf"\(shuffle seed: {_NUMBER}"),
        ("regrtest", rf"^Using random seed:? {_NUMBER}"),
        ("surefire", rf"-Dsurefire\.runOrder\.random\.seed={_NUMBER}"),
        ("randomizedtesting", r"-Dtests\.seed=(?P<value>[0-9A-F:]{8,60})"),
        ("", rf"(?<![\w-])(?P<name>(?:[A-Z][A-Z_]{{0,40}})?SEED)(?:=|: )['\"]?{_NUMBER}"),
        ("seed", rf" --seed[= ]{_NUMBER}"),
    ]
]
_HAS_NUMBER = pattern(r"(?i)(?:seed|shuffle)[^\d\n]{1,12}\d|tests\.seed=")


class Seed(NamedTuple):
    """One seed, and the line that shows it."""

    line: int
    name: str
    value: str


class Seeds:
    """Collects the seeds of one log."""

    def __init__(self) -> None:
        self.found: list[Seed] = []

    def note(self, hit: Line) -> bool:
        """Keep the seeds on a line, and return whether it has any."""
        line = hit.text[:1000].rstrip()
        if len(self.found) >= MOST_SEEN or not _HAS_NUMBER.search(line):
            return False
        places: dict[int, Seed] = {}
        for name, rule in _RULES:
            for found in rule.finditer(line):
                places.setdefault(found.start("value"), Seed(hit.number, name or found["name"], found["value"]))
        self.found += places.values()
        return bool(places)


def in_force(seeds: Sequence[Seed], step: LoggedStep, failed_at: int) -> dict[str, str]:
    """Return a step's seeds by name. Of several with one name, the last before its failure counts."""
    start = min(each.start for each in [*step.inner, step])
    chosen: dict[str, str] = {}
    for seed in seeds:
        if start <= seed.line <= step.end and (seed.line <= failed_at or seed.name not in chosen):
            chosen[seed.name] = seed.value
    return dict(list(chosen.items())[:MOST_NAMES])
