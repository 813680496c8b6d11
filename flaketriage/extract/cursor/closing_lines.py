"""The lines with which runners close a run: what each says of the run's end, and of how many tests failed."""

from typing import Literal, NamedTuple


class ClosingLine(NamedTuple):
    """One kind of line. Its patterns are only text here, since most logs need few of them compiled."""

    opening: str  # the pattern that it starts with
    # "finished": the tests came to their end. "over": they may also have died. "": it says neither.
    means: Literal["finished", "over", ""] = ""
    counts: str = ""  # the pattern for what follows the opening. Each group is a count of failures
    triggers: tuple[str, ...] = ()  # of which a line with such a count has one


_N = r"(\d{1,9})"
_FAILED_AND = tuple(f"{digit} failed, " for digit in range(10))  # the words alone are common in logs

CLOSING_LINES = {
    # Python
    "pytest": ClosingLine(r"=*+ ?(?:\d++ [a-z ]++, )*+\d++ [a-z][a-z ]*? in [\d.]++ ?s(?:econds)?\b", "finished"),
    "pytest, failures": ClosingLine(
        r"=*+ ?(?=\d.* in [\d.]++ ?s)",
        counts=rf"(?:{_N} failed\b)?(?:.*?\b{_N} errors?\b)?",
        triggers=(*_FAILED_AND, " failed in ", " error in ", " errors in "),
    ),
    "unittest": ClosingLine(r"Ran \d++ tests? in ", "finished"),
    "unittest, failures": ClosingLine(r"FAILED \(", "", rf"(?:failures={_N}(?:, )?)?(?:errors={_N})?", ("FAILED (",)),
    "regrtest, prove": ClosingLine(r"Result: [A-Z]{4}", "over"),
    "behave": ClosingLine(r"\d++ scenarios? passed, ", "", rf"{_N} failed(?:, {_N} error)?", _FAILED_AND),
    # Go and Rust
    "go, gotestsum": ClosingLine(r"ok  \t|DONE \d", "finished"),
    "go, failed": ClosingLine(r"FAIL\t\S++\s++[\d.]++s", "over"),
    "Ginkgo": ClosingLine(r"Ran \d++ of \d++ Specs? ", "over"),
    "Ginkgo, failures": ClosingLine(r"FAIL! .*?-- \d++ Passed \| ", "", rf"{_N} Failed", ("FAIL! -",)),
    "cargo": ClosingLine("test result: ", "finished", rf"FAILED\. \d++ passed; {_N} failed", ("test result: FAILED",)),
    "nextest": ClosingLine(r"\s++Summary \[", "finished"),
    # JavaScript
    "Jest, Vitest": ClosingLine(r"Tests:\s++\d|\s*+Tests\s\s++\d", "finished"),
    "Jest, Vitest and Pest, failures": ClosingLine(
        r"\s*+Tests:?\s++", "", rf"{_N} failed", (*_FAILED_AND, " failed | ", " failed (")
    ),
    "Mocha": ClosingLine(r"\s++\d++ passing\b", "finished"),
    "node --test": ClosingLine(r"[#ℹ] pass \d", "finished"),
    "Playwright": ClosingLine(r"  \d++ passed \(", "finished"),
    "Playwright, failed": ClosingLine(r"  \d++ (?:failed|flaky)$", "over"),
    "Deno": ClosingLine(r"ok \| \d++ passed", "finished"),
    "Deno, failed": ClosingLine(r"FAILED \| \d++ passed", "over", rf"[^|]*+\| {_N} failed", ("FAILED | ",)),
    "Bun": ClosingLine(" ?", "", rf"{_N} fail$", (" fail\n", " fail\r")),
    "AVA": ClosingLine(r" {0,2}\d++ tests? passed$", "finished"),
    "Jasmine": ClosingLine(r"\d++ specs, ", "", rf"{_N} failures?", (" specs, ",)),
    "Karma": ClosingLine("TOTAL: ", "", rf"{_N} FAILED, \d++ SUCCESS", (" FAILED, ",)),
    "Cucumber": ClosingLine(
        r"\d++ scenarios? \(", "", rf"(?:\d++ (?!failed)\w++, )*+{_N} failed", (" scenario (", " scenarios (")
    ),
    # The JVM
    "Maven, Gradle": ClosingLine(r"\[INFO\] BUILD SUCCESS|BUILD SUCCESSFUL", "finished"),
    "Surefire": ClosingLine(r"(?:\[\w++\] )?Tests run: \d[\w ,:]*+$", "over"),
    "Surefire, failures": ClosingLine(
        r"\[ERROR\] Tests run: \d++, ",
        counts=rf"Failures: {_N}, Errors: {_N}, Skipped: \d++(?:, Flakes: \d++)?$",
        triggers=("[ERROR] Tests run: ",),
    ),
    "Gradle": ClosingLine(r"\d++ tests? completed,", "over", rf" {_N} failed", (" tests completed, ",)),
    "sbt": ClosingLine(r"\[error\] .*sbt\.TestsFailedException", "over"),
    "ScalaTest": ClosingLine(r"(?:\[info\] )?Tests: succeeded \d++, ", "", rf"failed {_N}", ("Tests: succeeded ",)),
    "clojure.test": ClosingLine("", "", rf"{_N} failures, {_N} errors\.$", (" failures, ",)),
    # C and C++
    "GoogleTest, CTest": ClosingLine(r"\[  PASSED  \]|\d++% tests passed", "finished"),
    "GoogleTest, failed": ClosingLine(r" ?\d++ FAILED TESTS?$", "over"),
    "Catch2, all expected": ClosingLine(r"assertions:[ \d|]++(?:passed[ \d|]++)?failed as expected", "finished"),
    # Beside a real failure, those that were expected are read too.
    "Catch2, doctest": ClosingLine(
        r"(?:\[doctest\] )?test cases: ++\d++ \|(?: ++\d++ passed \|)? ++",
        counts=rf"{_N} failed(?! as)(?:.*\| ++{_N} failed as expected)?",
        triggers=("test cases: ",),
    ),
    "Qt Test": ClosingLine(r"Totals: \d++ passed, ", "", rf"{_N} failed", ("Totals: ",)),
    "Boost.Test": ClosingLine(r"\*\*\* ", "", rf"{_N} failures? (?:is|are) detected ", (" in the test module ",)),
    "Meson": ClosingLine(r"Full log written to .*testlog", "over"),
    "Automake": ClosingLine("# (?:FAIL|XPASS|ERROR): ++", "", rf"{_N}$", ("# FAIL:  ", "# XPASS: ", "# ERROR: ")),
    "Bazel": ClosingLine(r"Executed \d++ out of \d++ tests?:", "finished"),
    # Ruby, Elixir and PHP
    "RSpec, Hspec": ClosingLine(r"\d++ examples?,", "finished", rf" {_N} failures?", (" examples, ",)),
    "minitest, test-unit": ClosingLine(
        r"\d++ (?:runs|tests), \d++ assert", "over", rf"ions, {_N} failures, {_N} errors", (" assertions, ",)
    ),
    "ExUnit, Bats": ClosingLine(r"\d++ (?:runs|tests), \d++ failure", "over"),
    "ExUnit and Bats, failures": ClosingLine(
        r"(?:\d++ (?:doctests?|propert\w++), )*+\d++ tests, ", "", rf"{_N} failures?(?:$|, \d++ (?!err))", (" tests, ",)
    ),
    "PHPUnit": ClosingLine(
        r"Tests: \d++, Assertions: \d++", "", rf"(?:, Errors: {_N})?(?:, Failures: {_N})?", (", Assertions: ",)
    ),
    # .NET and Swift
    "dotnet": ClosingLine("Passed! +-", "finished"),
    "dotnet, failed": ClosingLine(r"Failed! +- |Test Run Failed\.", "over", rf"Failed: ++{_N}", ("Failed!  - ",)),
    "XCTest": ClosingLine(r"\*\* TEST (?:EXECUTE )?FAILED \*\*|Test Suite 'All tests' failed", "over"),
    # Others
    "Dart": ClosingLine(r"[\d:]++ \+[\d ~-]++: Some tests failed", "over"),
    "Dart, failures": ClosingLine(
        r"[\d:]++ \+\d++(?: ~\d++)? -", "", rf"{_N}: Some tests failed", (": Some tests failed.",)
    ),
    "Dart on Actions": ClosingLine(
        r"(?:##\[error\])?\d++ tests? passed, (?=\d++ failed)",
        "over",
        rf"{_N} failed(?:, \d++ skipped)?\.$",
        (" tests passed, ",),
    ),
    "Julia": ClosingLine(
        r"ERROR: (?:LoadError: )*+Some tests did not pass: \d++ passed, ",
        counts=rf"{_N} failed, {_N} errored",
        triggers=("Some tests did not pass: ",),
    ),
    "testthat": ClosingLine(r"\s*+\[ FAIL ", "", rf"{_N} \| WARN ", ("[ FAIL ",)),
}
