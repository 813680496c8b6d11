"""What is hashed into a fingerprint, by name."""

from flaketriage.extract.excerpt import LONGEST_MESSAGE
from flaketriage.extract.failure import Failure, Frame
from flaketriage.extract.symptoms import categories
from flaketriage.fingerprint import hosts
from flaketriage.fingerprint.masks import mask, mask_values
from flaketriage.model import testids
from flaketriage.model.findings import Category
from flaketriage.patterns import pattern

Parts = dict[str, str]
_STATUS = pattern(r"(?<![\w.-])5\d\d(?![\w-]|\.\d)")
# JavaScript's plain `Error` is often not printed, and Python 3.10 made `socket.timeout` a `TimeoutError`.
_RENAMED = {"Error": "", "timeout": "TimeoutError"}
TELLING_WORDS = 4  # a shorter message may be a general guard's
_RUNTIME_PACKAGES = ("java.", "javax.", "jdk.", "sun.", "kotlin.", "scala.")
_THROWN_BY_HAND = (
    "java.lang.IllegalStateException",
    "java.lang.IllegalArgumentException",
    "java.lang.RuntimeException",
)
_TEST_FILE = pattern(r"(?i)test|spec")


def of(failure: Failure, category: Category) -> Parts:
    """Return the parts that tell a failure's cause from any other."""
    if failure.assertion:
        return _of_an_assertion(failure)
    symptom = categories.symptom_of(failure.error, failure.message, failure.test)
    if symptom and category == "infra":  # the words hold a runner's name, or whichever action was being fetched
        return {"symptom": symptom.name}
    if failure.phase == "step" and symptom and symptom.category == category == "network":
        return _of_remote_trouble(failure, symptom.name)
    return _of_an_error(failure, category)


def _of_an_assertion(failure: Failure) -> Parts:
    parts = {"error": "assertion"}
    if failure.identity is not None:
        parts["message"] = mask(failure.identity)
    elif failure.frame and failure.frame.source:
        parts["expression"] = "".join(failure.frame.source.split())
    else:
        parts["message"] = mask_values(failure.message)
    parts |= _place(failure.frame)
    if not failure.shared and not _is_shared_check(failure):
        parts["test"] = _test_name(failure)
    return parts


def _of_an_error(failure: Failure, category: Category) -> Parts:
    message = failure.message if failure.identity is None else failure.identity
    parts = {"error": _error_name(failure.error), "message": mask(message)}
    if _may_lose_its_stack(failure, parts["message"]) or _is_import_by_a_test(failure):
        return parts
    parts |= _place(failure.frame)
    if not failure.shared and _needs_test(failure, category):
        parts["test"] = _test_name(failure)
    if failure.phase == "exit":
        parts["phase"] = "exit"
    return parts


def _may_lose_its_stack(failure: Failure, masked: str) -> bool:
    """Surefire can trim away a wrapped exception's whole stack, so one that its own words tell apart goes by those.

    The runtime's own exceptions never do: any code can throw them with the same words.
    """
    error = failure.error or ""
    is_wrapped = f"Caused by: {error}" in failure.excerpt
    in_own_words = error in _THROWN_BY_HAND or not error.startswith(_RUNTIME_PACKAGES)
    return is_wrapped and "." in error and in_own_words and len(masked.split()) >= TELLING_WORDS


def _is_import_by_a_test(failure: Failure) -> bool:
    """A missing module is one cause, whichever file of tests imports it."""
    is_in_tests = bool(failure.frame and _TEST_FILE.search(_file_name(failure.frame.file)))
    return failure.error == "ModuleNotFoundError" and failure.phase == "collect" and is_in_tests


def _of_remote_trouble(failure: Failure, symptom: str) -> Parts:
    """A service that is down is one cause, whichever package was being asked for."""
    message = failure.message[:LONGEST_MESSAGE]
    parts = {"symptom": symptom}
    if symptom == "server error" and (status := _STATUS.search(message)):
        parts["status"] = status[0]
    peer = hosts.of_a_step(message, failure.excerpt, failure.command)
    if peer.name:
        parts["host"] = mask(peer.name)
    elif peer.where is hosts.Where.OWN:  # never one cause with a registry's outage
        parts["host"] = "the job's own server"
    return parts


def _place(frame: Frame | None) -> Parts:
    if frame is None:
        return {}
    return {"file": _file_name(frame.file), "function": frame.function}


def _test_name(failure: Failure) -> str:
    if not failure.test or failure.phase == "collect":
        return ""
    return testids.name(failure.test)


def _file_name(path: str) -> str:
    """Not its folders: they differ with the checkout, the install and the reporter."""
    return path.replace("\\", "/").rpartition("/")[2]


def _error_name(error: str | None) -> str:
    """Without its module, which moves between versions."""
    name = (error or "").rpartition(".")[2]
    return _RENAMED.get(name, name)


def _is_shared_check(failure: Failure) -> bool:
    """An assertion in a fixture, or in the product's own code, is one cause for all the tests that it hits."""
    frame = failure.frame
    if not frame or not frame.function:
        return False
    in_tests = _TEST_FILE.search("/".join(frame.file.replace("\\", "/").split("/")[-2:]))
    return failure.phase in ("setup", "teardown") or not in_tests


def _needs_test(failure: Failure, category: Category) -> bool:
    """Where no function says whose fault it is, two tests that fail alike need not share a cause."""
    frame = failure.frame
    if failure.personal or failure.error == "SIGKILL":  # a kill comes from outside, and hits whichever test is running
        return failure.personal
    if frame and (frame.function or not _TEST_FILE.search(_file_name(frame.file))):
        return False
    return category not in ("network", "dependency", "infra", "resource")
