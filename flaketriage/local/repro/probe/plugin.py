"""A pytest plugin that selects, orders and seeds tests as the plan says, and notes what ran."""

from __future__ import annotations

import os
import random
import sys
from collections.abc import Generator
from typing import Any

import pytest

PROBE = sys.modules["sitecustomize"].PROBE
PLAN = PROBE.plan
PROBE.become_main()
PROBE.note("pytest")

# By each plugin's name: its option for a seed, and that seed's name in the plan.
SEED_OPTIONS = {
    "randomly": ("--randomly-seed", "pytest-randomly"),
    "random_order": ("--random-order-seed", "pytest-random-order"),
    "hypothesispytest": ("--hypothesis-seed", "hypothesis"),
}
ONLY_IF_CI_HAD_IT = ("random_order",)  # its seed would also switch it on
# Coverage would take the tracer's place, and a plugin's own retry would hide the failure.
SWITCHED_OFF = {"pytest_cov": "--no-cov", "rerunfailures": "--reruns=0"}

_WANTED_FILES = {test.partition("::")[0] for test in PLAN["tests"]}
_seeded_by_project: set[str] = set()


@pytest.hookimpl(hookwrapper=True)
def pytest_load_initial_conftests(early_config: Any, args: list[str]) -> Generator[None, None, None]:
    """Add the options of those plugins that the project has."""
    has = early_config.pluginmanager.hasplugin
    added = [option for plugin, option in SWITCHED_OFF.items() if has(plugin)]
    if has("xdist") and (PLAN["tests"] or PLAN["only_collect"]):
        added.append("-n0")
    for plugin, (option, name) in SEED_OPTIONS.items():
        seed = PLAN["seeds"].get(name)
        if seed is None and plugin not in ONLY_IF_CI_HAD_IT:
            seed = PLAN["seeds"].get("random")
        if seed is not None and has(plugin) and not any(each.startswith(option) for each in args):
            added.append(f"{option}={seed}")
    end = [*args, "--"].index("--")
    args[end:end] = added
    _watch_for_a_seed()
    yield


def _watch_for_a_seed() -> None:
    """A seed that the project sets as it is imported may be its fix, and ours must not undo it."""
    seed = random.seed

    def noting(*arguments: Any, **options: Any) -> None:
        caller = os.path.realpath(sys._getframe(1).f_code.co_filename).replace(os.sep, "/")
        if caller.startswith(PLAN["top"]) and "/site-packages/" not in caller and (arguments or options):
            _seeded_by_project.add("random")
        seed(*arguments, **options)

    seed(PLAN["seeds"].get("random"))
    random.seed = noting


@pytest.hookimpl(tryfirst=True)
def pytest_configure(config: Any) -> None:
    """Write no report into the checkout."""
    config.option.xmlpath = None
    config.option.htmlpath = None


def _is_unwanted(path: str) -> bool | None:
    """Leaving other files unimported makes each run quick. None leaves the choice to pytest."""
    path = path.replace(os.sep, "/")
    if not _WANTED_FILES or not all(each.endswith(".py") for each in _WANTED_FILES):
        return None
    if path.endswith(".py") and not path.endswith(("/__init__.py", *(f"/{each}" for each in _WANTED_FILES))):
        return True
    return None


def _ignore_collect(collection_path: object) -> bool | None:
    return _is_unwanted(str(collection_path))


def _ignore_collect_before_7(path: object) -> bool | None:
    return _is_unwanted(str(path))


pytest_ignore_collect: Any = _ignore_collect
if not hasattr(pytest, "version_tuple"):
    pytest_ignore_collect = _ignore_collect_before_7


@pytest.hookimpl(hookwrapper=True, tryfirst=True)
def pytest_collection_modifyitems(items: list[Any]) -> Generator[None, None, None]:
    """Keep the planned tests, in the planned order, after every other plugin has had its say."""
    yield
    if PLAN["tests"]:
        by_id = {item.nodeid: item for item in items}
        planned = []
        for test in PLAN["tests"]:
            meant = _meant_by(test, by_id)
            planned += meant
            if not meant and not test.endswith(".py"):
                PROBE.note("absent", test)
        items[:] = dict.fromkeys(planned)
    PROBE.note("collected", [item.nodeid for item in items])
    if PLAN["only_collect"]:
        items.clear()


def _meant_by(test: str, by_id: dict[str, Any]) -> list[Any]:
    """CI may have run in another folder, and a crash or a header names a test without its file, class or parameters."""
    if test in by_id:
        return [by_id[test]]
    if test.endswith(".py"):
        return []
    file, _, name = test.partition("::")
    if not file.endswith(".py"):
        file, name = "", test
    meant = []
    for item in by_id.values():
        in_file = not file or str(item.fspath).replace(os.sep, "/").endswith(f"/{file}")
        if in_file and any(each.endswith(f"::{name}") for each in (item.nodeid, item.nodeid.partition("[")[0])):
            meant.append(item)
    return meant


def pytest_collection_finish() -> None:
    """Start the tracer, which would only have slowed the imports."""
    numpy = sys.modules.get("numpy.random")
    # NumPy forgets where its entropy came from when it is given a seed.
    if numpy and numpy.mtrand._rand._bit_generator._seed_seq is None:
        _seeded_by_project.add("numpy")
    PROBE.start()


@pytest.hookimpl(hookwrapper=True, tryfirst=True)
def pytest_runtest_setup(item: Any) -> Generator[None, None, None]:
    """Seed each test, so that it draws the same alone as among others. Its fixtures can still set their own."""
    PROBE.note("began", item.nodeid)
    seed = PLAN["seeds"].get("random")
    if seed is not None and "random" not in _seeded_by_project:
        random.seed(int(seed))
    if seed is not None and "numpy" in sys.modules and "numpy" not in _seeded_by_project:
        sys.modules["numpy"].random.seed(int(seed) % 2**32)
    yield


def pytest_runtest_logreport(report: Any) -> None:
    """Note a skip, since a test that is skipped here can never fail."""
    if report.skipped:
        PROBE.note("skipped", report.nodeid)


def pytest_unconfigure() -> None:
    """What the main thread runs from here on, it runs at exit."""
    if PROBE.tracer:
        PROBE.tracer.is_exiting = True
