"""Streaming a JUnit file of any size, and keeping only the cases that did not pass."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import chain
from xml.etree.ElementTree import Element
from xml.parsers import expat

from flaketriage.errors import UnreadableError
from flaketriage.extract.junit.elements import EXCUSES, KEPT_TAGS, MOST_PARTS, RESULTS, Part, RawCase, bounded
from flaketriage.extract.junit.suites import Suite
from flaketriage.extract.lines.decoding import decode
from flaketriage.extract.lines.text import strip_escapes

DEEPEST = 100
LONGEST_TAG = 16 << 20  # bytes
MOST_CASES = 100_000  # that did not pass

_SUITES = ("testsuites", "testsuite", "testrun")
_ROOTS = (*_SUITES, "testcase")
# XML forbids these, and test output is full of them.
_CONTROL = bytes(code for code in range(32) if code not in b"\t\n\r")
_CONTROL_REFERENCE = re.compile(rb"&#(?:x0*+(?:[1-8bcefBCEF]|1[0-9a-fA-F])?|0*+(?:[1-8]|1[124-9]|2\d|3[01])?);")
_DECLARES_LATIN = re.compile(rb"\s*<\?xml[^>]*encoding=[\"'](?i:iso-8859-1|latin-?1|windows-1252|cp1252)")


class TruncatedError(UnreadableError):
    """The XML is damaged. The cases before the damage have been read."""


class NotJUnitError(UnreadableError):
    """The file is empty, or no XML, or XML of another kind."""


@dataclass
class Tally:
    """Counts what a report holds, since one in which no test ran shows no pass."""

    cases: int = 0
    skipped: int = 0  # of those
    lacks_failures: bool = False  # that a header counts


def cases_that_did_not_pass(chunks: Iterable[bytes], tally: Tally | None = None) -> Iterator[Element]:
    """Yield each as a `<testcase>` that stands alone: redacted, bounded, and with a `runner` attribute if known."""
    reader = _Reader(tally or Tally())
    try:
        for data in _well_formed(chunks):
            reader.feed(data)
            yield from reader.take()
        reader.parser.Parse(b"", True)
    except expat.ExpatError as error:
        if not reader.fed:
            raise NotJUnitError("it is empty.") from None
        if not reader.is_junit:
            raise NotJUnitError("it is not XML.") from None
        reader.salvage()
        yield from reader.take()
        raise TruncatedError(f"the XML is cut short or damaged ({error}). The cases before that were read.") from None
    reader.salvage()  # cases outside any suite may still be waiting
    yield from reader.take()


def _well_formed(chunks: Iterable[bytes]) -> Iterator[bytes]:
    """As UTF-8 without control characters, cut after a tag so that no reference or escape is split."""
    held = b""
    for text in _as_text(chunks):
        data = held + text.encode()
        cut = data.rfind(b">") + 1
        if len(data) > LONGEST_TAG:
            cut = len(data)
        held = data[cut:]
        yield _without_controls(data[:cut])
    yield _without_controls(held)


def _as_text(chunks: Iterable[bytes]) -> Iterator[str]:
    """In the encoding that it declares, and without the space that may not come before a declaration."""
    rest = iter(chunks)
    head = next(rest, b"")
    texts = decode(chain([head], rest), encoding="cp1252" if _DECLARES_LATIN.match(head) else None)
    yield next(texts, "").lstrip()
    yield from texts


def _without_controls(data: bytes) -> bytes:
    if b"&#" in data:
        data = _CONTROL_REFERENCE.sub(b"", data.replace(b"&#27;", b"\x1b").replace(b"&#x1B;", b"\x1b"))
    return strip_escapes(data).translate(None, _CONTROL)


class _Reader:
    """Follows expat's events, and holds no more than the open suites and one case."""

    def __init__(self, tally: Tally) -> None:
        self.parser = expat.ParserCreate("utf-8")
        self.parser.buffer_text = True
        self.parser.StartElementHandler = self._start
        self.parser.EndElementHandler = self._end
        self.parser.EntityDeclHandler = self._refuse_entity
        self.is_junit = False
        self.fed = 0  # bytes
        self._tally = tally
        self._failed = 0
        self._depth = 0
        self._suites = [Suite({})]  # the first is for cases that lie in none
        self._case: RawCase | None = None
        self._case_depth = 0
        self._ready: list[Element] = []

    def feed(self, data: bytes) -> None:
        """Parse the next piece."""
        self.fed += len(data)
        self.parser.Parse(data, False)
        if self.fed - self.parser.CurrentByteIndex > LONGEST_TAG:
            raise UnreadableError(f"it has an XML tag of more than {LONGEST_TAG >> 20} MB.")
        if self._case and self._case.parts:
            pieces = self._case.parts[-1].text
            pieces[:] = [bounded("".join(pieces))]

    def take(self) -> list[Element]:
        """Return the cases that have been settled since the last call."""
        ready, self._ready = self._ready, []
        return ready

    def salvage(self) -> None:
        """Settle all that is still open."""
        if self._case and self._case.did_not_pass:
            self._end_case(self._case)
        while self._suites:
            self._ready += self._suites.pop().end()

    def _refuse_entity(self, *declaration: object) -> None:
        raise UnreadableError("it declares XML entities, which no test report needs and which can exhaust memory.")

    def _start(self, tag: str, attributes: dict[str, str]) -> None:
        self._depth += 1
        if self._depth > DEEPEST:
            raise UnreadableError(f"its XML is nested more than {DEEPEST} deep.")
        if self._case:
            self._add_part(self._case, Part(self._depth - self._case_depth, tag, attributes, []))
        elif tag == "testcase":
            self._case, self._case_depth, self.is_junit = RawCase(attributes), self._depth, True
        else:
            self._start_outside_a_case(tag, attributes)

    def _start_outside_a_case(self, tag: str, attributes: dict[str, str]) -> None:
        if not self.is_junit and tag not in _ROOTS:
            raise NotJUnitError(f"it is XML, but not JUnit: its root is <{tag[:40]}>.")
        self.is_junit = True
        if tag in _SUITES:
            self._suites.append(Suite(attributes))
        elif tag == "property":
            self._suites[-1].note_property(attributes.get("name", ""))
        elif tag in RESULTS:  # the suite itself failed, before or after its cases
            self._case, self._case_depth = RawCase({"name": self._suites[-1].name, "whole": "suite"}), self._depth
            self._add_part(self._case, Part(1, tag, attributes, []))

    def _add_part(self, case: RawCase, part: Part) -> None:
        if part.tag in KEPT_TAGS and len(case.parts) < MOST_PARTS:
            case.parts.append(part)
            self.parser.CharacterDataHandler = part.text.append
        elif part.attributes.get("name") in EXCUSES:
            case.is_excused = True

    def _end(self, tag: str) -> None:
        self._depth -= 1
        self.parser.CharacterDataHandler = None
        if self._case:
            if self._depth < self._case_depth:
                self._end_case(self._case)
        elif tag in _SUITES:
            self._end_suite(self._suites.pop(), tag)

    def _end_suite(self, suite: Suite, tag: str) -> None:
        self._ready += suite.end()
        if unshown := suite.unshown():
            self._tally.lacks_failures = True
            if tag != "testrun":  # Eclipse counts the whole launch, whichever part of it was exported
                self._ready.append(unshown.element())
        self._suites[-1].shown += suite.shown

    def _end_case(self, case: RawCase) -> None:
        self._case = None
        self._tally.cases += 1
        case.heed_status()
        if case.parts:
            case.heed_attachments()
        if not (case.parts and case.did_not_pass):
            if case.parts and case.skipped:
                self._tally.skipped += 1
            self._suites[-1].add_passed(case)
            return
        self._failed += 1
        if self._failed > MOST_CASES:
            raise UnreadableError(f"it reports more than {MOST_CASES:,} failures. Split it, or cut it short.")
        self._ready += self._suites[-1].add_failed(case)
