"""Handing a seed to the tool that it is for. pytest's plugins get theirs in `probe/plugin.py`."""

import os
import random
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from flaketriage.local import commands
from flaketriage.model.conditions import HASH_SEED, RANDOM_SEED
from flaketriage.patterns import pattern

LARGEST = 2**31 - 1  # which every tool takes

_VARIABLE = pattern(r"(?:[A-Z][A-Z_]*)?SEED")
_NUMBER = pattern(r"-?\d{1,40}")


class Seeding(NamedTuple):
    """How one tool takes a seed: in a variable, which gets through a wrapper, or else as options of its program."""

    program: str = ""
    options: str = ""
    variable: str = ""


# By the name that the log's reader gives each seed.
SEEDINGS = {
    "go-shuffle": Seeding(variable="GOFLAGS", options="-shuffle={}"),
    "rspec": Seeding(variable="SPEC_OPTS", options="--seed {}"),
    "minitest": Seeding(variable="TESTOPTS", options="--seed={}"),
    "jest": Seeding("jest", "--randomize --seed={}"),
    "vitest": Seeding("vitest", "--sequence.seed={}"),
    "jasmine": Seeding("jasmine", "--seed={}"),
    "exunit": Seeding("mix", "--seed={}"),
    "ginkgo": Seeding("ginkgo", "--seed={}"),
    "phpunit": Seeding("phpunit", "--order-by=random --random-order-seed={}"),
    "surefire": Seeding("mvn", "-Dsurefire.runOrder=random -Dsurefire.runOrder.random.seed={}"),
}
_FOR_THE_PROBE = (RANDOM_SEED, "pytest-randomly", "pytest-random-order", "hypothesis")
_ALIASES = {"gtest": "GTEST_RANDOM_SEED"}


def usable(logged: Mapping[str, str], command: Sequence[str]) -> dict[str, str]:
    """Return those seeds of a log that this command can be given. Nothing but a number is taken from a log."""
    program = commands.without_launcher(command)[:1]
    found = {}
    for logged_name, value in logged.items():
        name = _ALIASES.get(logged_name, logged_name)
        seeding = SEEDINGS.get(name)
        has_way = name in _FOR_THE_PROBE or _VARIABLE.fullmatch(name)
        if _NUMBER.fullmatch(value) and (has_way or (seeding and (seeding.variable or [seeding.program] == program))):
            found[name] = value
    return found


def fresh(also: Sequence[str]) -> dict[str, str]:
    """Draw Python's seeds, and these others. A variable that the user has set is left alone."""
    names = [name for name in (HASH_SEED, RANDOM_SEED, *also) if name not in os.environ]
    return {name: str(random.randint(1, LARGEST)) for name in names}


def apply(seeds: Mapping[str, str], arguments: list[str], environment: dict[str, str]) -> None:
    """Add the seeds to a command's arguments and environment."""
    for name, value in seeds.items():
        seeding = SEEDINGS.get(name)
        if _VARIABLE.fullmatch(name):
            environment[name] = value
        elif seeding and seeding.variable:
            add_options(environment, seeding.variable, seeding.options.format(value))
        elif seeding:
            arguments += seeding.options.format(value).split()


def add_options(environment: dict[str, str], variable: str, options: str) -> None:
    """Add to a variable that holds a tool's options."""
    environment[variable] = f"{environment.get(variable, '')} {options}".strip()
