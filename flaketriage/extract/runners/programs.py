"""What failed inside a test program that a harness ran: CTest, Meson, Automake's or lit."""

from collections.abc import Sequence

from flaketriage.extract import stacks
from flaketriage.extract.failure import Failure
from flaketriage.extract.runners import catch2, doctest_cpp, gtest, others

_TELLING_END = 200  # lines of a program's output


def reported(output: Sequence[str], test: str) -> list[Failure]:
    """Return the tests that the program's own framework says have failed, or else its stack traces."""
    for framework in (gtest, catch2, doctest_cpp, others):
        if failures := list(framework.all_in(output)):
            return failures
    return [each._replace(test=test) for each in stacks.recognise(output)]


def last_words(output: Sequence[str], test: str) -> Failure:
    """Return the most telling line near the end of output that has no known form."""
    skipped = max(0, len(output) - _TELLING_END)
    return stacks.plain(output[skipped:]).placed(skipped, test)
