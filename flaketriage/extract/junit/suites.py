"""What the cases of one suite say about each other: which are tries of one test, and which is another's parent."""

from collections import OrderedDict, defaultdict
from xml.etree.ElementTree import Element

from flaketriage.extract.junit.elements import FAILED_TRIES, RESULTS, UNSHOWN, Part, RawCase
from flaketriage.extract.runners import ids
from flaketriage.extract.stacks import go
from flaketriage.extract.stacks.go_reports import RACE_NOTICE
from flaketriage.words import counted

_BETWEEN_TRIES = 10_000  # cases that other workers can finish between two tries of a test
_ROBOT_ATTRIBUTES = {"name", "tests", "errors", "failures", "skipped", "time"}


class Suite:
    """Holds a suite's failed cases until it ends, since a later case may be a retry that passed."""

    def __init__(self, attributes: dict[str, str]) -> None:
        self.name = attributes.get("name", "")
        self._runner = ""
        if self.name == "pytest":
            self._runner = "pytest"
        self._looks_like_gradle = {"hostname", "skipped"} <= attributes.keys() and "version" not in attributes
        self._looks_like_robot = attributes.keys() - {"timestamp"} == _ROBOT_ATTRIBUTES
        self._declared = attributes.get("tests", "")
        self._declared_failed = max(_number(attributes.get("failures")), _number(attributes.get("errors")))
        self.shown = 0  # failures and failed tries, in the suites within it too
        self._count = 0
        self._recent_passes: OrderedDict[tuple[str, str], None] = OrderedDict()
        self._run_again: dict[tuple[str, str], Element] = {}
        self._held: dict[tuple[str, str], list[Element]] = defaultdict(list)

    def note_property(self, name: str) -> None:
        """Learn from one of its properties who wrote it."""
        if name == "go.version":
            self._runner = self._runner or "go"

    def add_failed(self, raw: RawCase) -> list[Element]:
        """Take a case that did not pass. Return it, unless it has to wait for the end of the suite."""
        self._count += 1
        self.shown += len([part for part in raw.parts if part.tag in FAILED_TRIES])
        self._run_again.pop(_test_of(raw), None)  # it failed for good
        case = raw.element()
        case.set("runner", self._runner or case.get("runner", ""))  # evidence that is read again has no suites
        if self._looks_like_robot and _fails_as_in_robot(case):
            case.set("runner", "robot")
        if "assertions" in raw.attributes and ids.SCRIPT_FILE.search(raw.attributes.get("file", "")):
            case.set("runner", "bun")
        if not self._repeats_a_case_to_retry_it(raw):
            return [case]
        self._held[_test_of(raw)].append(case)
        return []

    def add_passed(self, raw: RawCase) -> None:
        """Take a case that passed, which makes earlier failures of the same test flaky ones."""
        self._count += 1
        if raw.parts and raw.skipped:
            return
        if self._runner == "pytest":
            self._note_pytest_try(raw)
        for earlier in self._held.get(_test_of(raw), ()):
            for result in earlier:
                if result.tag in RESULTS:
                    result.tag = "flakyFailure"

    def unshown(self) -> RawCase | None:
        """Return a case that stands for the failures which its header counts and its cases lack, if there are any."""
        count = self._declared_failed - self.shown
        if count <= 0:
            return None
        self.shown += count  # so that the suites around it do not miss them again
        message = f"The report does not show {counted(count, 'failed test')} that it counts"
        return RawCase(
            {"name": self.name, "whole": "suite"}, [Part(1, "error", {"message": message, "type": UNSHOWN}, [])]
        )

    def end(self) -> list[Element]:
        """Return the cases that had to wait. Go fails a test along with its subtest, and that is no second failure."""
        held = [case for tries in self._held.values() for case in tries]
        _share_race_report(held)
        parents = {case.get("name", "").rpartition("/")[0] for case in held if case.get("runner") == "go"}
        held = [case for case in held if case.get("name") not in parents or ".go:" in "".join(case.itertext())]
        if self._declared == str(self._count):  # each case counts as a test, as under `--dist each`
            return held
        return [*held, *self._run_again.values()]

    def _note_pytest_try(self, raw: RawCase) -> None:
        """pytest-rerunfailures writes a failed try as a case that passed, and leaves it out of the suite's count."""
        test = _test_of(raw)
        if test in self._recent_passes and raw.attributes.get("name"):
            retried = RawCase({**raw.attributes, "runner": "pytest"}, [Part(1, "flakyFailure", {}, [])])
            self._run_again[test] = retried.element()
        self._recent_passes[test] = None
        if len(self._recent_passes) > _BETWEEN_TRIES:
            self._recent_passes.popitem(last=False)

    def _repeats_a_case_to_retry_it(self, raw: RawCase) -> bool:
        """Gradle and gotestsum do. From others, two cases of one name may be two tests."""
        return self._runner == "go" or (self._looks_like_gradle and raw.attributes.get("classname") == self.name)


def _fails_as_in_robot(case: Element) -> bool:
    """Robot Framework gives every failure the same type, and puts all that it says in the message."""
    return [(each.get("type"), each.text) for each in case.iter("failure")] == [("AssertionError", "")]


def _share_race_report(cases: list[Element]) -> None:
    """Go fails every test that was running during a race, and gives the report to one."""
    results = [result for case in cases for result in case if result.text and RACE_NOTICE in result.text]
    texts = [result.text or "" for result in results]
    reports = [text[text.index(go.RACE) :].partition("\n=====")[0] for text in texts if go.RACE in text]
    for result, text in zip(results, texts, strict=True):
        if reports and go.RACE not in text:
            result.text = f"{text}\n{reports[0]}"


def _number(text: str | None) -> int:
    if text and text.isdecimal():
        return int(text[:9])
    return 0


def _test_of(raw: RawCase) -> tuple[str, str]:
    return raw.attributes.get("classname", ""), raw.attributes.get("name", "")
