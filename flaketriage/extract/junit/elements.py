"""A test case as it is kept: bounded, redacted, and without what nothing reads."""

from dataclasses import dataclass, field
from typing import NamedTuple
from xml.etree.ElementTree import Element, SubElement

from flaketriage.extract.lines.redact import redact
from flaketriage.patterns import pattern

LONGEST_TEXT = 200_000  # characters kept of one element: half from its head, half from its tail
MOST_PARTS = 100  # elements kept of one case

RESULTS = ("failure", "error")
_NOT_A_PASS = {*RESULTS, "flakyFailure", "flakyError"}
FAILED_TRIES = {*_NOT_A_PASS, "rerunFailure", "rerunError"}
KEPT_TAGS = {*FAILED_TRIES, "system-out", "system-err", "stackTrace", "skipped"}
_RESULT_BY_STATUS = {
    **dict.fromkeys(("fail", "failed", "failure", "error", "errored", "broken", "timeout", "crashed"), "failure"),
    **dict.fromkeys(("skip", "skipped", "notrun", "disabled", "ignored", "pending"), "skipped"),
}
EXCUSES = ("fail", "skip", "fixme")  # Playwright's annotations
_MAY_FAIL = "TEST_CASE tagged with !mayfail"  # Catch2, also of `!shouldfail`
_TO_DO = "todo"  # node
_MADE_FOR_AN_ERROR = "error-context.md]]"
UNSHOWN = "not shown"  # the type of the error that stands for failures which a header counts, and no case shows
# The last two are ours: who wrote the file, if that is known, and that a case stands for its whole suite.
_KEPT_ATTRIBUTES = ("classname", "name", "message", "type", "runner", "whole")
_SPELLED_ESCAPE = pattern(r"(?:#x1B|\\x1b|\ufffd)\[[0-9;]*+m")


class Part(NamedTuple):
    """An element inside a case."""

    depth: int  # 1 for a child of the case
    tag: str
    attributes: dict[str, str]
    text: list[str]  # in the pieces in which it came


@dataclass(slots=True)
class RawCase:
    """A case as it was parsed. Most pass, so an element is only built for those that do not."""

    attributes: dict[str, str]
    parts: list[Part] = field(default_factory=list)
    is_excused: bool = False  # a property says that it was expected to fail, or gave up

    @property
    def did_not_pass(self) -> bool:
        """Tell whether it failed, for good or on an earlier try, and was not allowed to."""
        return any(part.tag in _NOT_A_PASS for part in self.parts) and not self._was_allowed_to_fail

    @property
    def _was_allowed_to_fail(self) -> bool:
        """Only a failed check is, since an `<error>` may be a signal that ended the whole program."""
        skips = [part.attributes for part in self.parts if part.tag == "skipped"]
        may_fail = any(each.get("message") == _MAY_FAIL or each.get("type") == _TO_DO for each in skips)
        return may_fail and all(part.tag != "error" for part in self.parts)

    def heed_status(self) -> None:
        """Give it a result if it has none, and an attribute says that it did not pass."""
        status = (self.attributes.get("status") or self.attributes.get("result") or "").lower()
        if status in _RESULT_BY_STATUS and not self.did_not_pass:
            self.parts.append(Part(1, _RESULT_BY_STATUS[status], {}, []))

    def heed_attachments(self) -> None:
        """Give it a failed try if it passed with an attachment that Playwright only makes for an error."""
        output = "".join(piece for part in self.parts if part.tag == "system-out" for piece in part.text)
        if _MADE_FOR_AN_ERROR in output and not (self.is_excused or self.did_not_pass or self.skipped):
            self.parts = [Part(1, "flakyFailure", {}, [])]

    @property
    def skipped(self) -> bool:
        """Tell whether it was skipped."""
        return any(part.tag == "skipped" for part in self.parts)

    def element(self) -> Element:
        """Return a `<testcase>` that stands alone."""
        case = child = Element("testcase", _cleaned_attributes(self.attributes))
        for part in self.parts:
            attributes = _cleaned_attributes(part.attributes)
            if part.depth == 1:
                element = child = SubElement(case, part.tag, attributes)
            else:
                element = SubElement(child, part.tag, attributes)
            element.text = _cleaned("".join(part.text))
        return case


def bounded(content: str) -> str:
    """Return the head and tail of a long text. Whole lines only, so that no secret is cut in two and then missed."""
    if len(content) <= LONGEST_TEXT:
        return content
    half = LONGEST_TEXT // 2
    return content[:half].rpartition("\n")[0] + "\n…\n" + content[-half:].partition("\n")[2]


def _cleaned_attributes(attributes: dict[str, str]) -> dict[str, str]:
    return {name: _cleaned(attributes[name]) for name in _KEPT_ATTRIBUTES if name in attributes}


def _cleaned(content: str) -> str:
    return _SPELLED_ESCAPE.sub("", redact(bounded(content)))
