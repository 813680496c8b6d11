"""Test programs that began and never reached their end, so that some of their tests did not run."""

from collections import Counter
from collections.abc import Iterable

from flaketriage.patterns import pattern

# For each runner: a line that every test program prints, and one that it prints only if it gets to its end.
_LINES = {
    "pytest": (r"=++ test session starts =++$", r"=++ (?:\d++ [a-z].*|no tests ran) in -?[\d.]++ ?s"),
    "cargo": (r"running \d++ tests?$", r"test result: "),
}
_PATTERNS = {runner: (pattern(begins), pattern(ends)) for runner, (begins, ends) in _LINES.items()}

# Go's own line for a package comes however it ends. The bare word before that is printed by the tests' main function.
_GO_OUTPUT = r'(?:\{.*"Output":")?'
_GO_PACKAGE_FAILED = pattern(rf"{_GO_OUTPUT}FAIL(?:\t|\\t)\S+(?:\t|\\t)\d")
_GO_TESTS_ENDED = pattern(rf'{_GO_OUTPUT}FAIL(?:\\n".*)?$')


def count_unfinished(lines: Iterable[str]) -> int:
    """Count the test programs that died on their way."""
    open_programs: Counter[str] = Counter()
    dead_packages, has_go_ended = 0, False
    for line in lines:
        for runner, (begins, ends) in _PATTERNS.items():
            if begins.match(line):
                open_programs[runner] += 1
            elif open_programs[runner] and ends.match(line):
                open_programs[runner] -= 1
        if _GO_PACKAGE_FAILED.match(line):
            if not has_go_ended:
                dead_packages += 1
            has_go_ended = False
        elif _GO_TESTS_ENDED.match(line):
            has_go_ended = True
    return open_programs.total() + dead_packages
