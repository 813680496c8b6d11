"""The symptom that a failure shows."""

from functools import lru_cache

from flaketriage.extract.failure import Failure
from flaketriage.model.findings import Category
from flaketriage.patterns import pattern

# The first row that matches, in lower case, wins. The names of network rows are hashed into fingerprints.
SYMPTOMS: dict[str, tuple[Category, str]] = {
    "lost runner": (
        "infra",
        r"lost communication with the server|runner has received a shutdown|not acquired by runner",
    ),
    "machine": ("infra", r"operating system is shutting down|cannot connect to the docker daemon|\(system failure\)"),
    "disk": ("resource", r"no space left on device|not enough space on the disk|enospc|disk quota exceeded"),
    "memory": (
        "resource",
        r"out of memory|memoryerror|cannot allocate memory|oomkilled|bad_alloc|insufficient memory"
        r"|failed to allocate \d+ bytes",
    ),
    "handles": (
        "resource",
        r"too many open files|emfile|unable to create (?:new )?native thread|can't start new thread",
    ),
    "process gone": ("race", r"zombieprocess|nosuchprocess|processlookuperror|no such process|esrch"),
    "process not gone": ("race", r"(?:did not|didn't|not) (?:terminated?|exit|shut ?down)\b|still (?:alive|running)"),
    "port held": ("race", r"address already in use|eaddrinuse|only one usage of each socket|port is already allocated"),
    "file held": ("race", r"used by another process|text file busy|ebusy|resource busy|directory not empty|enotempty"),
    "lock held": ("race", r"database (?:table )?is locked|could not get lock|deadlock detected|deadlock found"),
    "loop closed": ("race", r"event loop is closed|cannot schedule new futures after"),
    "data race": ("race", r"data race|concurrent map |concurrentmodification|changed size during iteration"),
    "could not resolve host": (
        "network",
        r"could not resolve (?:host|proxy)|temporary failure (?:in name resolution|resolving)|no such host"
        r"|name or service not known|getaddrinfo|eai_again|unknownhost|failed to lookup address"
        r"|nodename nor servname|unable to resolve host",
    ),
    "connection refused": ("network", r"connection ?refused|econnrefused|actively refused"),
    "connection reset": (
        "network",
        r"connection ?reset|econnreset|forcibly closed|broken ?pipe|\bepipe|socket hang up|connection ?aborted"
        r"|remote ?disconnected|remote end (?:hung up|closed)|early eof|incompleteread",
    ),
    "server error": (
        "network",
        r"5\d\d:? \(?(?:server error|bad gateway|service (?:temporarily )?unavailable|"
        r"gateway time-?out|internal server error)"
        r"|(?:http|status|error|code|response)[a-z]*[ :=]+50[0234]\b|too many 5\d\d error",
    ),
    "rate limited": ("network", r"too ?many ?requests|rate limit exceeded|(?:http|status|error|code)[ :=]+429\b"),
    "could not connect": (
        "network",
        r"failed to connect to|network is unreachable|no route to host|could not connect to|connection timed out"
        r"|connect ?time(?:d )?out|etimedout|i/o timeout|read ?time(?:d )?out|handshake time(?:d )?out"
        r"|esockettimedout|max retries exceeded|network error",
    ),
    "module": (
        "dependency",
        r"modulenotfound|importerror|no module named|cannot find (?:module|package)|loaderror"
        r"|failed to (?:load url|resolve import)|noclassdeffound|classnotfound|cannot open shared object"
        r"|there is no package called|can't locate \w",
    ),
    "package": (
        "dependency",
        r"no matching (?:distribution|version)|could not find a version|resolutionimpossible"
        r"|could not resolve (?:all )?(?:dependenc|files|artifacts)|eresolve|unable to locate package"
        r"|no solution found|version solving failed|failed to select a version|could not find (?:artifact|gem)"
        r"|unmet dependencies|unresolved dependency|no installation candidate|required but not available"
        r"|could not be resolved|manifest unknown|packagesnotfound|requires a different python|non-resolvable ",
    ),
    "command": ("dependency", r"command not found|: not found\s|is not recognized as |executable file not found"),
    "compiler": (
        "build",
        r"\d\)?: (?:fatal )?error|\d - error:|error (?:cs|ts|c|lnk|msb|nu)\d{4}|error\[e\d|\.(?:java|kt|scala):\[\d"
        r"|undefined reference to|undefined symbols|cannot find symbol|\.go:\d+:\d+: |\.(?:scala|kt):\d+:\d+"
        r"|\be: [^\s]*\.kts?|cmake error|configure: error",
    ),
    "syntax": ("build", r"syntax ?error\b[^.]|indentationerror|parse error[: ]"),
    "linter": (
        "build",
        r"would reformat|would be reformatted|formatting violations|code style issues|diff in /"
        r"|:\d+:\d+: [a-z]{1,4}\d{3,4}\b|[^\d:]\d+:\d+ +error | --> [^\s]*:\d+:\d|imports are incorrectly sorted"
        r"|checkstyle violation|files were modified by this hook"
        r"|not (?:properly |correctly )?(?:go)?f(?:or)?m(?:at)?t",
    ),
    "coverage": ("build", r"required test coverage of|coverage failure|coverage threshold|less than fail-under"),
    "signal": (
        "crash",
        r"segmentation (?:fault|violation)|sig(?:segv|abrt|bus|ill|fpe|kill)|core dumped|access violation"
        r"|stack ?overflow|overflowed its stack|crashed while running|terminated abruptly|without properly saying",
    ),
    "time limit": (
        "timeout",
        r"timed[ -]out\b"
        r"|timeout(?:error|exception|expired|:|\.?\s*\n| \(| of | exceeded| after| wait| while| reached)"
        r"|exceeded timeout|deadline ?exceeded|did not (?:complete|finish) in"
        r"|exceeded the maximum (?:execution )?time|no output has been received",
    ),
}

_ROWS = [(name, category, pattern(source)) for name, (category, source) in SYMPTOMS.items()]
# These print the values that they compared, and a value is no symptom.
_COMPARISONS = (
    "assert",
    "expect",
    "failure/error",
    "not equal",
    "failed asserting",
    "'",
    '"',
    "[",
    "{",
    "regex",
    "did not raise",
)


@lru_cache(maxsize=1024)
def _first_row(text: str) -> tuple[str, Category] | None:
    lowered = f"{text[:1000].lower()}\n"
    return next(((name, category) for name, category, symptom in _ROWS if symptom.search(lowered)), None)


def symptom_in(text: str) -> str | None:
    """Return the name of the first symptom that a text shows."""
    name, _ = _first_row(text) or (None, None)
    return name


def network_symptom(failure: Failure) -> str:
    name, category = _first_row(f"{failure.error or ''}: {failure.message}") or ("", None)
    return name if category == "network" else ""


def of_a_checker(failure: Failure) -> Category:
    """A linter that could not download something has not found fault with the code."""
    symptom = of(failure)
    return symptom if symptom in ("network", "resource", "infra") else "build"


def of(failure: Failure) -> Category:
    """A format's own word stands, except that a crash may say what is behind it."""
    if failure.assertion and failure.message.lower().startswith(_COMPARISONS):
        return "assertion"
    name, category = _first_row(f"{failure.error or ''}: {failure.message}") or ("", None)
    if failure.category and not (failure.category == "crash" and category in ("race", "resource", "network")):
        return failure.category
    if name == "connection reset" and failure.phase in ("teardown", "exit"):
        return "race"
    if failure.assertion and category in (None, "build", "dependency", "crash"):
        return "assertion"
    if category == "build" and failure.phase not in ("step", "collect"):
        return "error"  # a parser under test raises SyntaxError too
    return category or "error"
