"""What the cases of one suite say about each other: which are tries of one test, and which is another's parent."""

from collections import defaultdict
from xml.etree.ElementTree import Element

from flaketriage.extract.junit.elements import RESULTS, RawCase


class Suite:
    """Holds a suite's failed cases until it ends, since a later case may be a retry that passed."""

    def __init__(self, attributes: dict[str, str]) -> None:
        self.name = attributes.get("name", "")
        self._runner = ""
        if self.name == "pytest":
            self._runner = "pytest"
        self._looks_like_gradle = {"hostname", "skipped"} <= attributes.keys() and "version" not in attributes
        self._held: dict[tuple[str, str], list[Element]] = defaultdict(list)

    def note_property(self, name: str) -> None:
        """Learn from one of its properties who wrote it."""
        if name == "go.version":
            self._runner = self._runner or "go"

    def add_failed(self, raw: RawCase) -> list[Element]:
        """Take a case that did not pass. Return it, unless it has to wait for the end of the suite."""
        case = raw.element()
        case.set("runner", self._runner or case.get("runner", ""))  # evidence that is read again has no suites
        if not self._repeats_a_case_to_retry_it(raw):
            return [case]
        self._held[_test_of(raw)].append(case)
        return []

    def add_passed(self, raw: RawCase) -> None:
        """Take a case that passed, which makes earlier failures of the same test flaky ones."""
        if not self._held or raw.skipped:
            return
        for earlier in self._held.get(_test_of(raw), ()):
            for result in earlier:
                if result.tag in RESULTS:
                    result.tag = "flakyFailure"

    def end(self) -> list[Element]:
        """Return the cases that had to wait. Go fails a test along with its subtest, and that is no second failure."""
        held = [case for tries in self._held.values() for case in tries]
        parents = {case.get("name", "").rpartition("/")[0] for case in held if case.get("runner") == "go"}
        return [case for case in held if case.get("name") not in parents or ".go:" in "".join(case.itertext())]

    def _repeats_a_case_to_retry_it(self, raw: RawCase) -> bool:
        """Gradle and gotestsum do. From others, two cases of one name may be two tests."""
        return self._runner == "go" or (self._looks_like_gradle and raw.attributes.get("classname") == self.name)


def _test_of(raw: RawCase) -> tuple[str, str]:
    return raw.attributes.get("classname", ""), raw.attributes.get("name", "")
