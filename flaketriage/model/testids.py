"""Recognising one test under the different ids that a log and an XML file give it."""

from collections import defaultdict
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from flaketriage.patterns import pattern

# Where a test ran is no part of its name: a Bazel target, a browser or other project, a script's file.
_TARGET = pattern(r"^@*+[\w.~+-]*+//\S*+ (?=\S)")
_PROJECT = pattern(r"^(?:\|[^|]*+\| |\[[^\]]*+\] › )")
_SCRIPT_FILE = pattern(r"^\S+\.[cm]?[jt]sx? [>›] ")
_BESIDE_A_HOOK = pattern(r'"(?:before|after) (?:each|all)" hook(?:: [^"]*?)?( (?:for|in) ".*)')  # Mocha
_FILE_OR_SCRIPT = pattern(r"[^:]*\.(?:[cm]?[jt]sx?|t|rb|sh|bats|php|lua|exs|R)(?::\d++)?$|(?:[^:]*/)?\w++-[^/:]*+$")
_GINKGO_NODE = pattern(r"\[(?:It|(?:Just)?(?:Before|After)(?:Each|All))\] ")
_PARAMETERS = pattern(r"[\[(].*|/\d+$| with data set .*")
_GO_TEST = pattern(r"(?:Test|Fuzz|Example)\w*+(?:/|$)")
_SEPARATORS = pattern(r"::|[/\\#$]|\.(?!\d)")  # a dot before a digit is in a number
_WORDS = pattern(r"[^\W_]+")
_LONGEST_PATH = 300  # characters of an id's end that are searched for a file's name
_TOO_FEW_TO_INDEX = 4  # ids; most tests have no namesake
_MOST_WORDS = 60  # of an id's end that tell it from its namesakes


class _Id(NamedTuple):
    name: str
    parameters: str = ""


@lru_cache(maxsize=4096)
def _split(test: str) -> _Id:
    if " " in test:  # as each of these needs
        for no_part_of_the_name in (_TARGET, _PROJECT, _SCRIPT_FILE, _GINKGO_NODE):
            test = no_part_of_the_name.sub("", test)
    if hook := " hook" in test and _BESIDE_A_HOOK.search(test):  # the test that a hook ran beside is a bystander
        return _Id(_sentence(test[: hook.start(1)]), hook[1])
    path, parameters = test, ""
    if found := _PARAMETERS.search(test):
        path, parameters = test[: found.start()].rstrip(), found[0]
    if not path or " " in path or _GO_TEST.match(test):  # a sentence, or a name with its subtests
        return _Id(_sentence(test))
    if parameters == "()":
        parameters = ""
    return _Id(_last_of(path), parameters)


def _sentence(test: str) -> str:
    return " ".join(word for word in test.split() if word not in (">", "›"))


def _last_of(path: str) -> str:
    """The last name in a path, with its class. The dots in a file's name divide nothing."""
    slashed = path.replace("\\", "/")
    if "::" not in path and _FILE_OR_SCRIPT.match(slashed[-_LONGEST_PATH:]):
        return slashed.rpartition("/")[2].removesuffix(".py")
    past_the_file = path.removesuffix(".py").rpartition(".py::")[2]
    *scopes, last = _SEPARATORS.split(past_the_file)
    if scopes and scopes[-1][:1].isupper():
        return f"{scopes[-1]}.{last}"
    return last


def project(test: str) -> str:
    """Return what an id says of the browser or other project that the test ran in, if anything."""
    if found := _PROJECT.match(test):
        return found[0]
    return ""


def name(test: str) -> str:
    """Return a test's class and name, without file, package or parameters."""
    return _split(test).name


def has_parameters(test: str) -> bool:
    """Tell whether this is one case of a test that runs with several."""
    return bool(_split(test).parameters)


def function(test: str) -> str:
    """Return a test's name without its class, which is all that a stack dump tells of it."""
    return name(test).rpartition(".")[2]


@lru_cache(maxsize=4096)
def key(test: str) -> str:
    """Return what every spelling of one test shares. Namesakes in other files share it too: see `same_place`."""
    return "".join(_split(test))


def same_place(one: str, other: str) -> bool:
    """Tell whether one id is the other with more said in front."""
    short, long = sorted((words(one), words(other)), key=len)
    return long[len(long) - len(short) :] == short


def is_same(one: str, other: str) -> bool:
    """Tell whether two ids are spellings of one test."""
    return key(one) == key(other) and same_place(one, other)


def words(test: str) -> tuple[str, ...]:
    """Return what `same_place` compares: two ids are in the same place if the words of one end those of the other."""
    return tuple(_WORDS.findall(test.replace(".py", ""))[-_MOST_WORDS:])


def _endings(whole: tuple[str, ...]) -> list[tuple[str, ...]]:
    return [whole[start:] for start in range(len(whole) + 1)]


class Index:
    """Ids, among which those in the `same_place` as another are found without comparing it with each."""

    def __init__(self, tests: Iterable[str]) -> None:
        self._order = {test: number for number, test in enumerate(dict.fromkeys(tests))}
        self._by_words: dict[tuple[str, ...], list[str]] = defaultdict(list)
        self._by_ending: dict[tuple[str, ...], list[str]] = defaultdict(list)
        self._found: dict[str, dict[str, list[str]]] = {}
        if len(self._order) <= _TOO_FEW_TO_INDEX:
            return
        for test in self._order:
            whole = words(test)
            self._by_words[whole].append(test)
            for ending in _endings(whole):
                self._by_ending[ending].append(test)

    def spellings(self, test: str, file: str = "") -> list[str]:
        """Return the ids that can mean this test, in the order given; with a file's name, only those that hold it."""
        if test not in self._found:
            self._found[test] = _by_file(self._in_same_place(test))
        return self._found[test].get(file, [])

    def _in_same_place(self, test: str) -> list[str]:
        if len(self._order) <= _TOO_FEW_TO_INDEX:
            return [each for each in self._order if each.endswith(f"::{test}") or same_place(each, test)]
        whole = words(test)
        found = set(self._by_ending.get(whole, ()))
        for ending in _endings(whole):
            found.update(self._by_words.get(ending, ()))
        return sorted(found, key=self._order.__getitem__)


def _by_file(tests: list[str]) -> dict[str, list[str]]:
    """Group ids by the name of their file. The empty name has them all."""
    groups: dict[str, list[str]] = defaultdict(list, {"": tests})
    for test in tests:
        path = test.partition("::")[0]
        if file := path.replace("\\", "/").rpartition("/")[2]:
            groups[file].append(test)
    return groups
