"""The runners whose reports need no more than a heading that names the test, an end, and a stack parser."""

import re
from collections.abc import Callable, Sequence
from itertools import pairwise
from typing import NamedTuple

from flaketriage.extract import search, stacks
from flaketriage.extract.failure import Failure
from flaketriage.extract.runners import js_reports
from flaketriage.extract.stacks import dotnet, javascript, jvm, others
from flaketriage.patterns import pattern

Reader = Callable[[Sequence[str], str], list[Failure]]  # given a report's lines and its test


class Format(NamedTuple):
    """How one runner lays out a report.

    The heading's group `test` is the id. It may also have `scope`, which goes before the id; `said`, the report's
    first line; `error`, `file` and `line`, which count where the report gives none; `check`, which matches if it was
    an assertion that failed; and `crash`, which matches if the process died. A test with no name goes by its place.
    """

    triggers: tuple[str, ...]
    heading: re.Pattern[str]
    ends: re.Pattern[str]
    read: Reader = stacks.diagnose_all
    has_two_lines: bool = False  # in its heading, of which the second is also the first of the report
    margin: str = ""  # what stands before each line of a report


def _from_the_top(lines: Sequence[str], _test: str) -> list[Failure]:
    return [others.parse(lines)]


def _thrown_in_javascript(lines: Sequence[str], test: str) -> list[Failure]:
    start = search.first(lines, javascript.ERROR.match)
    if start is None:
        return stacks.diagnose_all(lines, test)
    return js_reports.read(lines[start:], start)


def _of_cucumber(lines: Sequence[str], test: str) -> list[Failure]:
    """Each step and hook has its error under it, and hooks run even after a step has failed."""
    steps = [at for at, _ in search.matches(_CUCUMBER_STEP, lines)]
    failures = []
    for start, stop in pairwise([*steps, len(lines)]):
        if search.first(lines, javascript.ERROR.match, start, stop) is not None:
            failures += [each.shifted(start) for each in _thrown_in_javascript(lines[start:stop], test)]
    return failures or _thrown_in_javascript(lines, test)


def _thrown_in_dotnet(lines: Sequence[str], _test: str) -> list[Failure]:
    return [dotnet.parse(lines)]


def _of_clojure(lines: Sequence[str], test: str) -> list[Failure]:
    """A check is known by the form that was expected to hold, and an exception is given as the actual value."""
    values = [line.removeprefix("  actual: ") for line in lines]
    if thrown := jvm.parse(values):
        return [thrown._replace(frame=None)]  # its frames are not laid out as Java's are
    at = search.first(lines, search.starting("expected: "))
    if at is None:
        return stacks.diagnose_all(lines, test)
    return [stacks.plain(lines[at : at + 1]).shifted(at)._replace(excerpt=stacks.plain(lines).excerpt)]


def _of_munit(lines: Sequence[str], test: str) -> list[Failure]:
    """Its assertions open with their place and source, and only then say what is wrong."""
    failures = stacks.diagnose_all(lines, test)
    at = search.first(lines, _IS_NO_SOURCE.match, 1)
    if not (failures[0].error or "").startswith("munit.") or at is None or not _ENDS_IN_A_PLACE.search(lines[0][-50:]):
        return failures
    return [failures[0]._replace(message=lines[at].strip(), line=at, assertion=True)]


def _of_testthat(lines: Sequence[str], _test: str) -> list[Failure]:
    """It may name the error's classes first, and break the line after the call that raised it. Causes come last."""
    at = search.first(lines, lambda line: line.strip() and not line.lstrip().startswith("<")) or 0
    joined = search.text_at(lines, at)
    if cause := search.last(lines, _CAUSED_IN_R.match):
        at = min(cause + 1, len(lines) - 1)
        joined = search.text_at(lines, at).removeprefix("! ")
    elif joined.endswith(":"):
        joined += f" {search.text_at(lines, at + 1)}"
    return [others.parse(lines)._replace(message=joined, line=at, error=None, assertion=False)]


_CUCUMBER_STEP = pattern(r".* # \S+:\d++$")
_CAUSED_IN_R = pattern(r"\s*+Caused by (?:error|warning)\b.*:$")
_IS_NO_SOURCE = pattern(r"(?!\d++:|\s++at )\s*+\S")
_ENDS_IN_A_PLACE = pattern(r"\.scala:\d++$")
_SAID_BY_XCTEST = r"(?P<said>(?P<check>XCT\w++ failed(?!: threw)|expected |\(\()?.*)"
_AT_ONCE = pattern(r"")  # the heading is all that there is

BOOST = Format(  # `boost.py` reads it
    ('error: in "',),
    pattern(
        r"(?:unknown location\(0\)|(?P<check>(?P<file>\S[^(]*?)[:(](?P<line>\d++)\)?)): (?:fatal )?error: "
        r"in \"(?P<test>[^\"]++)\": (?P<said>.*)"
    ),
    _AT_ONCE,
    _from_the_top,
)
# These are in C++, so their reports are also looked for in the output of a test that CTest or the like ran.
NATIVE = {
    "Qt Test": Format(
        ("FAIL!  : ", "XPASS  : ", "QFATAL : "),
        pattern(
            r"(?:FAIL! |XPASS |(?P<crash>QFATAL)) : (?!.*\) Received a fatal error\.$)(?P<test>[\w:]++\(.*?\)) "
            r"(?P<said>(?P<check>Compared |'.*' returned )?.*)"
        ),
        pattern(r"(?!   )"),
        _from_the_top,
    ),
}
FORMATS = {
    **NATIVE,
    "minitest": Format(
        ("#test_",),
        pattern(r"(?P<test>[A-Za-z][^#]*+#test_.*?)(?: \[(?P<check>(?P<file>[^\]\[]+):(?P<line>\d++))\]:?|:)\s*+$"),
        pattern(
            r"\s*+(?:\d++\) )?(?:Failure|Error|Skipped):$|\d++ (?:runs|tests), |(?:bin/)?(?:rails )?test |Finished in"
        ),
        _from_the_top,
    ),
    "minitest-reporters": Format(
        ("#test_",),
        pattern(r" ?(?:(?P<check>FAIL)|ERROR) (?P<test>[A-Z][^#]*+#test_.*) \([\d.]++s\)\s*+$"),
        pattern(r"(?! {8}|Minitest::Unexpected)"),
        _from_the_top,
    ),
    "test-unit": Format(
        ("Failure: test", "Error: test"),
        pattern(r"(?:(?P<check>Failure)|Error): (?P<test>test[_:].*?\([A-Z][^()]*+\))(?:: (?P<said>.*)|:?$)"),
        pattern(r"={20}"),
        _from_the_top,
    ),
    "PHPUnit": Format(
        ("Test::", "Tests::", "_test::", "_tests::test", "TestCase::"),
        pattern(r"\d++\) (?P<test>[\w\\]++::\w++(?: with data set (?:#\d++|\"[^\"]*+\")|#\d++|@[^(]*?(?= with d))?)"),
        pattern(r"\d++\) |--$|FAILURES!|ERRORS!|OK, but|There (?:was|were) \d"),
        _from_the_top,
    ),
    "Pest and Laravel": Format(
        ("FAILED  ",),
        pattern(r"\s*+FAILED  (?P<test>[\w\\]++ > .*?\S)(?:  ++(?P<error>[\w\\]++)?)?\s*+$"),
        pattern(r"\s*+(?:─{20}|Tests: {2})|The following (?:exception|errors) occurred"),
        _from_the_top,
    ),
    "ExUnit": Format(
        (") test ", ") doctest ", ") property ", ") feature ", ": failure on setup_all"),
        pattern(
            r"\s++\d++\) (?P<test>(?:(?:doc)?test|property|feature) .* \([\w.]++\)(?=\s*+$)"
            r"|[\w.]++(?=: failure on setup_all))"
        ),
        pattern(r"\S|\s++\d++\) |\s++The following output was logged:"),
        _from_the_top,
    ),
    "Julia": Format(
        ("Test Failed at ", "Error During Test at "),
        pattern(
            r"(?P<test>\S.*?): (?:(?P<check>(?:Log )?Test Failed)|Error During Test) "
            r"at (?P<file>.+):(?P<line>\d++)\s*+$"
        ),
        pattern(r"(?!Stacktrace:)\S"),
        _from_the_top,
    ),
    "testthat": Format(
        ("Failure ('test", "Failure (test", "Error ('test", "Error (test"),
        pattern(
            r"\s*+(?:[─-]{2} (?:\d++\. )?)?(?:(?P<check>Failure)|Error) "
            r"\('?(?P<file>[^':()]+\.[Rr]):(?P<line>\d++)(?::\d++)?'?\): (?P<test>.*?\S)(?: [─-]++)?\s*+$"
        ),
        pattern(r"\s*+(?:[─═]{2}|-- |\[ FAIL |(?:Failure|Error|Warning|Skip) \()"),
        _of_testthat,
    ),
    "clojure.test": Format(
        ("FAIL in ", "ERROR in ("),
        pattern(r"(?:(?P<check>FAIL)|ERROR) in \(?(?P<test>[^()]+?)\)? \((?P<file>\w++\.\w++):(?P<line>\d++)\)\s*+$"),
        pattern(r"\s*+$"),
        _of_clojure,
    ),
    "ScalaTest": Format(
        ("*** FAILED ***",),
        pattern(r"(?:\[info\] )?\s*+- (?P<test>.*) \*\*\* FAILED \*\*\*"),
        pattern(r"(?!(?:\[info\] )?  ++[^\s-])"),
        margin="[info] ",  # as sbt relays them
    ),
    "MUnit": Format(
        ("==> X ",),
        pattern(r"==> X (?P<test>.*?\S)  ?[\d.]++s (?P<said>.*)"),
        pattern(r"==> |  \+ |\[\w++\] |[\w.]++:$"),
        _of_munit,
    ),
    "JUnit under sbt": Format(
        ("[error] Test ",),
        pattern(r"\[error\] Test (?P<test>\S++) failed: (?P<said>.*?)(?:, took [\d.]++ ?s(?:ec)?)?$"),
        pattern(r"(?!\[error\] (?:  |Caused by))"),
        margin="[error] ",
    ),
    "Ant": Format(
        ("Testcase: ",),
        pattern(r"Testcase: (?P<test>[^\s:]++)(?::| took .*\n)\s++(?:FAILED|Caused an ERROR)"),
        pattern(r"Testcase: |Test \S++ FAILED|Testsuite: |\s*+$"),
        has_two_lines=True,
    ),
    "Ant's junitlauncher": Format(
        (" sec(s) FAILED",),
        pattern(r"(?:\[junitlauncher\] )?Test: (?P<test>\S.*?)(?:\(\))? took \d++ (?:milli )?sec\(s\) FAILED"),
        pattern(r"(?:\[junitlauncher\] )?(?:Test: |Tests run: |Testcase: )"),
        margin="[junitlauncher] ",
    ),
    "JUnit's console launcher": Format(
        ("MethodSource [className",),
        pattern(r"\s++MethodSource \[className = '(?P<scope>[^']++)', methodName = '(?P<test>[^']++)'"),
        pattern(r"(?! {4}|$)"),
    ),
    "xUnit.net's own runner": Format(
        (" [FAIL]\n", " [FAIL]\r"),
        pattern(r" {4}(?P<test>\w++\.[\w.+]++(?:\(.*\))?) \[FAIL\]\n {6}\S"),
        pattern(r"(?! {6})"),
        _thrown_in_dotnet,
        has_two_lines=True,
    ),
    "Karma": Format(
        (" FAILED\n", " FAILED\r"),
        pattern(r"(?:[A-Za-z]++ )++[\d.]++ \([^)]*+\) (?P<test>.*) FAILED\s*+$"),
        pattern(r"\S"),
    ),
    "Web Test Runner": Format(
        (" ❌ ", " 𐄂 "),
        pattern(r" [❌𐄂] (?P<test>(?>.*? > ).*+)\n {6}\w*Error: "),
        pattern(r"(?! {6}|$)"),
        _thrown_in_javascript,
        has_two_lines=True,
    ),
    "Cucumber.js": Format(
        (".feature:",),
        pattern(
            r"\s*+\d++\) (?:Scenario: )?(?P<test>.*?)(?: \(attempt \d++\)|, after \d++ attempts)?(?<!retried\)) "
            r"# \S+\.feature:\d++$"
        ),
        pattern(r"\S|\s{1,4}\d++\) "),
        _of_cucumber,
    ),
    "XCTest": Format(
        (": error: -[", " : XCT", " : failed", " : threw error", " : Asynchronous wait", " : expected "),
        pattern(
            r"(?:<unknown>:0|(?P<file>[^:]++):(?P<line>\d++)): error: (?:-\[(?:\w++\.)?)?(?P<scope>\w++)[ .]"
            rf"(?P<test>[^\]:]++)\]? ?: {_SAID_BY_XCTEST}"
        ),
        _AT_ONCE,
        _from_the_top,
    ),
    "xcbeautify and xcpretty": Format(
        ("    ✖ ", "    ✗ ", "]    test"),
        pattern(rf" {{4}}(?:[✖✗] )?(?P<test>test\w++|[^\W_]++_\w++), {_SAID_BY_XCTEST}"),
        _AT_ONCE,
        _from_the_top,
    ),
    "Swift Testing": Format(
        (" recorded an issue ",),
        pattern(
            r"\s*+\S{1,3}+ ++Test \"?+(?P<test>(?<=\")[^\"]*+|\S++)\"? (?:\(aka \S++ )?recorded an issue (?:with .*? )?"
            r"at (?P<file>[^\s:]++):(?P<line>\d++):\d++: (?P<said>(?P<check>Expectation failed)?.*)"
        ),
        _AT_ONCE,
        _from_the_top,
    ),
    "Test::More": Format(
        ("#   Failed test",),
        pattern(r"\s*+#   (?P<check>Failed) test (?:'(?P<test>.+)'|at (?P<file>\S++) line (?P<line>\d++)\.$)"),
        pattern(r"(?!\s*+#)|\s*+# (?:  Failed test|Looks like)"),
        _from_the_top,
        margin="#",
    ),
}
