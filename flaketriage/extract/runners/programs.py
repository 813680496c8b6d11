"""What failed inside a test program that a harness ran: CTest, Bazel, Meson, Automake's or lit."""

from collections.abc import Iterator, Sequence

from flaketriage.extract import stacks
from flaketriage.extract.failure import Failure
from flaketriage.extract.runners import boost, catch2, doctest_cpp, gtest, others

TELLING_END = 200  # lines of a program's output


def failures(verdict: Failure, output: Sequence[str], death: Failure | None) -> Iterator[Failure]:
    """Yield what failed inside a program, and its death if it died and no report explains that.

    Lines are counted from the verdict, under which the output lies.
    """
    test = verdict.test or ""
    inner = reported(output, test)
    yield from (each.shifted(1) for each in inner)
    if death and all(each.assertion or each.test != test for each in inner):
        yield death
    elif not inner and any(output):
        yield last_words(output, test).shifted(1).under(verdict.excerpt)
    elif not inner:
        yield verdict


def reported(output: Sequence[str], test: str) -> list[Failure]:
    """Return the tests that the program's own framework says have failed, or else its stack traces."""
    for framework in (gtest, catch2, doctest_cpp, boost, others):
        if found := list(framework.all_in(output)):
            return found
    return [each._replace(test=test) for each in stacks.recognise(output)]


def last_words(output: Sequence[str], test: str) -> Failure:
    """Return the most telling line near the end of output that has no known form."""
    skipped = max(0, len(output) - TELLING_END)
    return stacks.plain(output[skipped:]).placed(skipped, test)
