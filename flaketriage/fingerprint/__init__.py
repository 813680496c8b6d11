"""One fingerprint for one cause, on any machine. Pure."""

from flaketriage.extract.excerpt import LONGEST_MESSAGE
from flaketriage.extract.failure import Failure, Frame
from flaketriage.extract.stacks import frames
from flaketriage.extract.symptoms import categories
from flaketriage.fingerprint.facts import described
from flaketriage.fingerprint.masks import mask, mask_values
from flaketriage.model import testids
from flaketriage.model.findings import Category, Finding, Location, Role
from flaketriage.model.ids import digest
from flaketriage.patterns import pattern
from flaketriage.words import clipped

__all__ = ["VERSION", "described", "to_finding"]

# Stored with each signature. Raise it when the same text can get another fingerprint.
VERSION = 1

Parts = dict[str, str]
_HOST = pattern(r"(?:://|\bhost[=:] ?'?|\bto |\blookup |ENOTFOUND |EAI_AGAIN )((?:[\w-]++\.)++[a-z]{2,}+)")
_STATUS = pattern(r"(?<![\w.-])5\d\d(?![\w-]|\.\d)")
_TEST_FILE = pattern(r"(?i)test|spec")


def to_finding(failure: Failure, role: Role, count: int = 1) -> Finding:
    category = categories.of(failure)
    parts = tuple((name, value) for name, value in _parts(failure, category).items() if value)
    finding = Finding(
        digest("\n".join(f"{name}={value}" for name, value in parts)),
        role,
        failure.test,
        failure.error,
        clipped(failure.message, LONGEST_MESSAGE),
        failure.excerpt,
        failure.phase,
        category,
        failure.line,
        count,
        parts,
        location=_location(failure.frame),
    )
    return described(finding)


def _location(frame: Frame | None) -> Location | None:
    if frame is None or not frame.file:
        return None
    return Location(frames.relative(frame.file), function=frame.function)


def _parts(failure: Failure, category: Category) -> Parts:
    frame = failure.frame
    place = {"file": _file_name(frame.file), "function": frame.function} if frame else {}
    test = testids.name(failure.test) if failure.test and failure.phase != "collect" else ""
    if failure.assertion:
        said = {"expression": "".join(frame.source.split())} if frame and frame.source else {}
        said = said or {"message": mask_values(failure.message)}
        return {"error": "assertion", **said, **place, "test": "" if _is_shared_check(failure) else test}
    if category == "network" and failure.phase == "step" and categories.network_symptom(failure):
        return _remote_trouble(failure)
    message = mask(failure.message if failure.identity is None else failure.identity)
    after_tests = "exit" if failure.phase == "exit" else ""
    owner = test if _needs_test(failure, category) else ""
    return {"error": _error_name(failure.error), "message": message, **place, "test": owner, "phase": after_tests}


def _file_name(path: str) -> str:
    """Not its folders: they differ with the checkout, the install and the reporter."""
    return path.replace("\\", "/").rpartition("/")[2]


def _error_name(error: str | None) -> str:
    """Without its module, which moves between versions. JavaScript's plain `Error` is often not printed."""
    name = (error or "").rpartition(".")[2]
    return "" if name == "Error" else name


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


def _remote_trouble(failure: Failure) -> Parts:
    """A service that is down is one cause, whichever package was being asked for."""
    host = _HOST.search(failure.message[:LONGEST_MESSAGE])
    symptom = categories.network_symptom(failure)
    status = _STATUS.search(failure.message[:LONGEST_MESSAGE]) if symptom == "server error" else None
    return {"symptom": symptom, "status": status[0] if status else "", "host": mask(host[1]) if host else ""}
