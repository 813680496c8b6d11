"""Telling a project's own code from libraries and toolchains, and where in the checkout it lies."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import zip_longest
from typing import NamedTuple

from flaketriage.extract.failure import Frame
from flaketriage.extract.lines.sweeps import Probe
from flaketriage.model.findings import Location
from flaketriage.patterns import pattern

_LONGEST_PATH = 400  # characters; what is cut from the front of a longer one is not the project's

_FOREIGN = Probe(
    r"""(?x)
      (?:site|dist)-packages/ | /lib/(?:python|pypy)[\d.]*t?/ | /(?:[Pp]ython[\d.]*|x64|x86|arm64|envs/[^/]+)/[Ll]ib/
    | ^< | node_modules/ | ^node: | ^internal/.*\.js$ | ^native$ | ^/rustc/ | \.cargo/(?:registry|git)/ | ^library/
    | /pkg/mod/ | /go(?:[-/][\d.]+)?(?:/\w+)?/src/(?![\w-]+\.\w+/) | /gems/ | /lib/ruby/ | /rubygems/ | (?:^|/)vendor/
    | /bin/(?:pytest|py\.test|coverage|tox)$
    | ^/usr/(?:lib|include|share|bin)/ | sanitizer_common/ | libsanitizer/ | compiler-rt/ | /sysdeps/ | googletest/
    | ^ext:|^https://(?:jsr\.io|deno\.land)/ | /julia/(?:packages|stdlib)/ | \.julia/packages/ | ^dart:
    | /__cypress/
    | ^package:(?:flutter(?:_test)?|test(?:_api|_core)?|matcher|stack_trace|fake_async|async|mockito|mocktail)/
    | /include/(?:gtest|gmock|c\+\+)/
    """
)
_CHECKOUT = pattern(
    r"""(?x) (?:file://)? (?:
      \./
    | webpack://[^/]*+/(?:\./)?                      # a source map's
    | .*?/(?:site|dist)-packages/                    # a project that is tested as installed
    | .*?/(?:work|[A-Za-z]:/a)/([^/]++)/\1/          # GitHub's runners
    | .*?/(?:__w|_work)/[^/]++/[^/]++/               # its containers, and self-hosted runners
    | [A-Za-z]:/a/[^/]++/[^/]++/                     # Windows
    | /github/workspace/                             # an action in a container
    | .*?/work/\d++/s/                               # Azure Pipelines
    | .*?/travis/build/[^/]++/[^/]++/
    | .*?/buildkite[^/]*+/builds/[^/]++/[^/]++/[^/]++/
    | /builds/[^/]++/[^/]++/                         # GitLab
    | /(?:home/circleci|root|Users/distiller)/project/
    | .*?/jenkins[^/]*+/(?:agent/)?workspace/[^/]++/
    | .*?/go/src/[\w-]++\.\w++/[^/]++/[^/]++/
    | .*?\.runfiles/[^/]++/                          # Bazel
    | /(?:usr/src/app|app|src|code|workspace)/       # where images usually put the project
    )"""
)

# These check any condition for any caller. `checkStock` is no guard: it knows what it checks.
_GUARD_FUNCTION = pattern(
    r"""(?xi)
      assert | invariant | must | ensure | require | precondition | unreachable | fail | panicif\w*+ | throwif\w*+
    | (?:assert|check|require|ensure|verify|validate|must)?(?:is)?(?:not|non)(?:null|none|nil|empty|blank|negative)
    | (?:assert|check|require|ensure|verify|validate|must)(?:is|be)?
      (?:state|arg|argument|condition|true|false|that|defined|exists|ok|err|error|noerr|noerror|never|type|instance)
    | assert(?:not|almost|array|all|deep)*+(?:eq|equals?|close) | istrue | isfalse
    """
)
_GUARD_FILE = pattern(
    r"(?:^|/)(?:Preconditions?|Asserts?|Validate|Verify|Ensure|Guard|ThrowHelper)\.(?:java|kt|scala|cs)$"
)


class FrameAt(NamedTuple):
    """A frame, and the index of the line that shows it."""

    frame: Frame
    at: int


def blamed(innermost_first: Sequence[FrameAt]) -> Frame | None:
    """Return the innermost of the project's frames, or its caller if that is only a guard."""
    return past_guards([each.frame for each in innermost_first])


def past_guards(innermost_first: Sequence[Frame]) -> Frame | None:
    """Return the first frame that is no general guard, or else the first. A guard throws on its caller's behalf."""
    for frame, caller in zip_longest(innermost_first, innermost_first[1:]):
        is_given_nothing = caller and f"{frame.function}()" in caller.source  # so it checks something of its own
        if is_given_nothing or not _is_guard(frame):
            return frame
    return next(iter(innermost_first), None)


@lru_cache(maxsize=1024)
def _is_guard(frame: Frame) -> bool:
    function = frame.function.replace("::", ".").rpartition(".")[2].replace("_", "")
    return bool(_GUARD_FUNCTION.fullmatch(function[:100]) or _GUARD_FILE.search(_with_slashes(frame.file)))


def lines_of(entries: Sequence[FrameAt]) -> list[int]:
    """Return the indexes of the lines that show these frames."""
    return [entry.at for entry in entries]


@lru_cache(maxsize=4096)
def is_foreign(path: str) -> bool:
    """Tell whether this file belongs to a library or a toolchain."""
    return _FOREIGN.finds(_with_slashes(path))


@lru_cache(maxsize=4096)
def relative(path: str) -> str:
    """Return the path from the top of the checkout, or the whole path if that is in no usual place."""
    path = _with_slashes(path)
    if checkout := _CHECKOUT.match(path):
        return path[checkout.end() :]
    return path


def location(frame: Frame | None) -> Location | None:
    """Return where a frame is. Some stacks give only the end of the path: Go's a file name, the JVM's its package."""
    if frame is None or not frame.file:
        return None
    return Location(frame.folder + relative(frame.file), frame.line, frame.function)


def _with_slashes(path: str) -> str:
    return path[-_LONGEST_PATH:].replace("\\", "/")
