"""A test case's id, spelled as near as can be to how its runner's log spells it."""

from flaketriage.extract.stacks.frames import relative
from flaketriage.model import testids
from flaketriage.patterns import pattern

NO_SCOPE = "test"  # the `classname` of every case from `node --test`
SCRIPT_FILE = pattern(r"\.[cm]?[jt]sx?$")


def of_case(scope: str, name: str, runner: str) -> str | None:
    """Join a case's `classname` and `name`. Each runner fills the two in its own way."""
    if not name or not scope:
        return name or scope or None
    if runner == "bun":  # it names the innermost suite first
        return " > ".join([*reversed(scope.split(" > ")), name])
    if scope == NO_SCOPE:
        return relative(name)  # a file is named by its whole path
    if scope in name or runner == "go" or ("/" in scope and name.startswith("Test")):
        return name
    if SCRIPT_FILE.search(scope):
        return f"{scope} > {name}"
    if name.startswith("["):  # Ginkgo's "[It] ..." is whole
        return name
    if " " in testids.name(name):
        return _of_sentence(scope, name)
    if "::" in scope + name:
        return f"{scope}::{name}"
    return f"{scope}.{name}"


def _of_sentence(scope: str, name: str) -> str:
    """The scope is the start of the sentence, or all of it; or else only a file or a package."""
    if name in scope:
        return scope
    is_path = " " not in scope and ("." in scope or "/" in scope)
    if is_path:
        return name
    return f"{scope} {name}"


def of_unittest_case(scope: str, name: str) -> str:
    """Return the id of what unittest prints as `name (scope)`. Since Python 3.11 the scope ends with the name."""
    return scope.removesuffix(f".{name}") + f".{name}"


def of_pytest_case(scope: str, name: str) -> str:
    """Return `tests/test_a.py::TestB::test_c` for `tests.test_a.TestB` and `test_c`."""
    if not scope:
        return name
    modules = scope.split(".")
    classes: list[str] = []
    for index, part in enumerate(modules):
        if index and part[:1].isupper():
            modules, classes = modules[:index], modules[index:]
            break
    return "::".join(filter(None, ["/".join(modules) + ".py", *classes, name]))


def of_pytest_module(name: str) -> str:
    """Return `tests/test_a.py` for `tests.test_a`."""
    if name.endswith(".py"):
        return name
    return name.replace(".", "/") + ".py"
