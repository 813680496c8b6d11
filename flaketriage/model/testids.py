"""Recognising one test under the different ids that a log and an XML file give it."""

from functools import lru_cache

from flaketriage.patterns import pattern

_SCRIPT_FILE = pattern(r"^(?:\|[^|]*+\| )?\S+\.[cm]?[jt]sx? [>›] ")
_GINKGO_NODE = pattern(r"\[(?:It|(?:Just)?(?:Before|After)(?:Each|All))\] ")
_PARAMETERS = pattern(r"[\[(].*|/\d+$| with data set .*")
_GO_TEST = pattern(r"(?:Test|Fuzz|Example)\w*+(?:/|$)")
_SEPARATORS = pattern(r"::|[./\\#$]")
_WORDS = pattern(r"[^\W_]+")


@lru_cache(maxsize=4096)
def _split(test: str) -> tuple[str, str]:
    test = _GINKGO_NODE.sub("", _SCRIPT_FILE.sub("", test))
    found = _PARAMETERS.search(test)
    base, parameters = (test[: found.start()].rstrip(), found[0]) if found else (test, "")
    if not base or " " in base or _GO_TEST.match(test):  # a sentence, or a name with its subtests
        return " ".join(word for word in test.split() if word not in (">", "›")), ""
    *scopes, name = _SEPARATORS.split(base.removesuffix(".py"))
    owner = f"{scopes[-1]}." if scopes and scopes[-1][:1].isupper() else ""
    return owner + name, "" if parameters == "()" else parameters


def name(test: str) -> str:
    """Class and name, without file, package or parameters."""
    return _split(test)[0]


def has_parameters(test: str) -> bool:
    return bool(_split(test)[1])


def function(test: str) -> str:
    """All that a stack dump tells of a test."""
    return name(test).rpartition(".")[2]


def key(test: str) -> str:
    """Equal for every spelling of one test; also for namesakes in other files, which `same_place` tells apart."""
    return "".join(_split(test))


def same_place(one: str, other: str) -> bool:
    """Whether one id is the other with more said in front."""
    short, long = sorted((_WORDS.findall(each.replace(".py", "")) for each in (one, other)), key=len)
    return long[len(long) - len(short) :] == short
