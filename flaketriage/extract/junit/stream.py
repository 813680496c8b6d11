"""Streaming a JUnit file of any size, and keeping only the cases that did not pass."""

import re
from collections.abc import Iterable, Iterator
from itertools import chain
from typing import NamedTuple
from xml.etree.ElementTree import Element, SubElement
from xml.parsers import expat

from flaketriage.errors import UnreadableError
from flaketriage.extract.lines import text
from flaketriage.extract.lines.redact import redact, redact_keys

DEEPEST = 100
LONGEST_TEXT = 200_000  # characters kept of one element: half from its head, half from its tail
LONGEST_TAG = 16 << 20  # bytes
MOST_CASES = 100_000  # that did not pass

RESULTS = ("failure", "error")
RETRIES = ("flakyFailure", "flakyError")
_ROOTS = ("testsuites", "testsuite", "testcase", "testrun")
_NOT_A_PASS = {*RESULTS, *RETRIES}
_KEPT = {*_NOT_A_PASS, "system-out", "system-err", "stackTrace", "skipped"}
_ATTRIBUTES = ("classname", "name", "message", "type", "runner", "whole")
_MOST_PARTS = 100
# XML forbids these, and test output is full of them.
_CONTROL = bytes(code for code in range(32) if code not in b"\t\n\r")
_CONTROL_REFERENCE = re.compile(rb"&#(?:x0*+(?:[1-8bcefBCEF]|1[0-9a-fA-F])?|0*+(?:[1-8]|1[124-9]|2\d|3[01])?);")
_SPELLED_ESCAPE = re.compile(r"(?:#x1B|\\x1b|\ufffd)\[[0-9;]*+m")
_DECLARED = re.compile(rb"<\?xml[^>]*encoding=[\"'](iso-8859-1|latin-?1|windows-1252|cp1252)", re.IGNORECASE)


class TruncatedError(UnreadableError):
    """The cases before the damage have been read."""


class NotJUnitError(UnreadableError):
    pass


class _Suite(NamedTuple):
    name: str
    failed: dict[tuple[str, str], list[Element]]  # held until the suite ends, since a later case may be a retry
    traits: set[str]


def cases_that_did_not_pass(chunks: Iterable[bytes]) -> Iterator[Element]:
    """Each as a `<testcase>` that stands alone: redacted, bounded, and with a `runner` attribute if known."""
    reader = _Reader()
    try:
        for data in _well_formed(chunks):
            reader.feed(data)
            yield from reader.take()
        reader.parser.Parse(b"", True)
    except expat.ExpatError as error:
        if not reader.is_junit:
            raise NotJUnitError("it is empty." if error.lineno == 1 and not reader.fed else "it is not XML.") from None
        reader.salvage()
        yield from reader.take()
        raise TruncatedError(f"the XML is cut short or damaged ({error}). The cases before that were read.") from None
    yield from reader.take()


def _well_formed(chunks: Iterable[bytes]) -> Iterator[bytes]:
    """As UTF-8 without control characters, cut after a tag so that no reference or escape is split."""
    rest = text.as_utf8(chunks)
    head = next(rest, b"").lstrip()
    encoding = "cp1252" if _DECLARED.match(head) else "utf-8"
    held = b""
    for chunk in chain([head], rest, [None]):
        data = held + (chunk or b"")
        cut = len(data) if chunk is None or len(data) > LONGEST_TAG else data.rfind(b">") + 1
        data, held = data[:cut], data[cut:]
        if b"&#" in data:
            data = _CONTROL_REFERENCE.sub(b"", data.replace(b"&#27;", b"\x1b").replace(b"&#x1B;", b"\x1b"))
        yield text.strip_escapes(data).translate(None, _CONTROL).decode(encoding, "replace").encode()


class _Part(NamedTuple):
    """An element inside a case. Most cases pass, so real elements are only built for those that do not."""

    depth: int
    tag: str
    attributes: dict[str, str]
    text: list[str]


class _Reader:
    def __init__(self) -> None:
        self.parser = expat.ParserCreate("utf-8")
        self.parser.buffer_text = True
        self.parser.StartElementHandler = self._start
        self.parser.EndElementHandler = self._end
        self.parser.EntityDeclHandler = self._refuse_entity
        self.is_junit = False
        self.fed = self._depth = self._count = 0
        self._suites = [_Suite("", {}, set())]
        self._case: dict[str, str] = {}
        self._case_depth = 0  # zero outside a case
        self._parts: list[_Part] = []
        self._did_not_pass = False
        self._ready: list[Element] = []

    def feed(self, data: bytes) -> None:
        self.fed += len(data)
        self.parser.Parse(data, False)
        if self.fed - self.parser.CurrentByteIndex > LONGEST_TAG:
            raise UnreadableError(f"it has an XML tag of more than {LONGEST_TAG >> 20} MB.")
        for part in self._parts[-1:]:
            part.text[:] = [_bounded("".join(part.text))]

    def take(self) -> list[Element]:
        ready, self._ready = self._ready, []
        return ready

    def salvage(self) -> None:
        if self._did_not_pass:
            self._end_case()
        while self._suites:
            self._end_suite()

    def _refuse_entity(self, *declaration: object) -> None:
        raise UnreadableError("it declares XML entities, which no test report needs and which can exhaust memory.")

    def _start(self, tag: str, attributes: dict[str, str]) -> None:
        self._depth += 1
        if self._depth > DEEPEST:
            raise UnreadableError(f"its XML is nested more than {DEEPEST} deep.")
        if self._case_depth:
            self._start_part(tag, attributes)
        elif tag == "testcase":
            self._case, self._case_depth, self.is_junit = attributes, self._depth, True
        else:
            self._start_outside_a_case(tag, attributes)

    def _start_outside_a_case(self, tag: str, attributes: dict[str, str]) -> None:
        if not self.is_junit and tag not in _ROOTS:
            raise NotJUnitError(f"it is XML, but not JUnit: its root is <{tag[:40]}>.")
        self.is_junit = True
        if tag == "testsuite":
            gradle = "hostname" in attributes and "skipped" in attributes and "version" not in attributes
            self._suites.append(_Suite(attributes.get("name", ""), {}, {"gradle"} if gradle else set()))
        elif tag == "property" and attributes.get("name") == "go.version":
            self._suites[-1].traits.add("go")
        elif tag in RESULTS:  # the suite itself failed, before or after its cases
            self._case, self._case_depth = {"name": self._suites[-1].name, "whole": "suite"}, self._depth - 1
            self._start_part(tag, attributes)

    def _start_part(self, tag: str, attributes: dict[str, str]) -> None:
        if tag in _KEPT and len(self._parts) < _MOST_PARTS:
            pieces: list[str] = []
            self._parts.append(_Part(self._depth - self._case_depth, tag, attributes, pieces))
            self.parser.CharacterDataHandler = pieces.append
            self._did_not_pass |= tag in _NOT_A_PASS

    def _end(self, tag: str) -> None:
        self._depth -= 1
        self.parser.CharacterDataHandler = None
        if not self._case_depth:
            if tag == "testsuite":
                self._end_suite()
        elif self._depth < self._case_depth + ("whole" in self._case):
            self._end_case()

    def _end_case(self) -> None:
        suite = self._suites[-1]
        if self._did_not_pass:
            self._count += 1
            if self._count > MOST_CASES:
                raise UnreadableError(f"it reports more than {MOST_CASES:,} failures. Split it, or cut it short.")
            self._keep(_built(self._case, self._parts), suite)
        elif suite.failed and all(part.tag != "skipped" for part in self._parts):
            self._note_pass(self._case, suite)
        self._case_depth, self._parts, self._did_not_pass = 0, [], False

    def _note_pass(self, attributes: dict[str, str], suite: _Suite) -> None:
        for earlier in suite.failed.get(_identity(attributes), ()):
            for result in earlier:
                result.tag = "flakyFailure" if result.tag in RESULTS else result.tag

    def _keep(self, case: Element, suite: _Suite) -> None:
        """Only Gradle and gotestsum are known to write a retry as a second case. Others have namesakes."""
        runner = "pytest" if suite.name == "pytest" else "go" if "go" in suite.traits else ""
        case.set("runner", runner or case.get("runner", ""))  # evidence that is read again has no suites
        if runner == "go" or ("gradle" in suite.traits and case.get("classname") == suite.name):
            suite.failed.setdefault(_identity(case.attrib), []).append(case)
        else:
            self._ready.append(case)

    def _end_suite(self) -> None:
        held = [case for cases in self._suites.pop().failed.values() for case in cases]
        parents = {case.get("name", "").rpartition("/")[0] for case in held if case.get("runner") == "go"}
        # Go fails a test along with its subtest.
        self._ready += [case for case in held if case.get("name") not in parents or ".go:" in "".join(case.itertext())]


def _identity(attributes: dict[str, str]) -> tuple[str, str]:
    return attributes.get("classname", ""), attributes.get("name", "")


def _bounded(content: str) -> str:
    if len(content) <= LONGEST_TEXT:
        return content
    half = LONGEST_TEXT // 2
    # Whole lines only, so that no secret is cut in two and then missed.
    return content[:half].rpartition("\n")[0] + "\n…\n" + content[-half:].partition("\n")[2]


def _built(attributes: dict[str, str], parts: list[_Part]) -> Element:
    case = parent = Element("testcase", _cleaned_attributes(attributes))
    for part in parts:
        element = SubElement(case if part.depth == 1 else parent, part.tag, _cleaned_attributes(part.attributes))
        element.text = _cleaned("".join(part.text))
        parent = element if part.depth == 1 else parent
    return case


def _cleaned_attributes(attributes: dict[str, str]) -> dict[str, str]:
    return {name: _cleaned(attributes[name]) for name in _ATTRIBUTES if name in attributes}


def _cleaned(content: str) -> str:
    return _SPELLED_ESCAPE.sub("", redact_keys(redact(_bounded(content))))
