"""What JavaScript's runners say in their own name: that a worker died, a hook ran out of time, or a test leaked."""

from collections.abc import Sequence
from dataclasses import replace

from flaketriage.extract.cursor import signals
from flaketriage.extract.failure import Failure, of_one_test
from flaketriage.extract.stacks import javascript
from flaketriage.model.findings import Phase
from flaketriage.patterns import pattern

# Jest's wording, and Playwright's. Each gives "null" for the one of the two that does not apply.
_WORKER_DIED = pattern(r"A jest worker process \(pid=\d++\) (?:was terminated|crashed)|[Ww]orker process exited unexp")
_HOW = pattern(r"(?:signal|[cC]ode)=(SIG[A-Z]++|-?\d++)")
_HOOK_TIMED_OUT = pattern(
    r"""(?x) Exceeded\ timeout\ of\ \d++\ ?ms\ for\ a\ hook | ^Hook\ timed\ out\ in                  # Jest, Vitest
    | ^failed\ running\ \w++\ hook                                                                # node
    | exceeded\ while\ (?:running\ "\w++"\ hook|setting\ up) | ^"\w++"\ hook\ timeout | ^Tearing\ down\ "  # Playwright
    """
)
_TEST_TIMED_OUT = "test timed out after "  # node, only some of whose reporters say what awaited the test
_LEAKED = "Leaks detected:"  # Deno
_FIRST_LEAK = pattern(r"\n *+- (.*)")
_AFTER_THE_TEST = pattern(r"after(?:Each|All)|after hook|Tearing down")


def read(lines: Sequence[str], first_line: int = 0) -> list[Failure]:
    """Return the errors in the body of one report, given where it begins."""
    return [interpreted(each).shifted(first_line) for each in of_one_test(javascript.parse_all(lines))]


def interpreted(failure: Failure) -> Failure:
    """Return an error for what it is, if its words are the runner's. The test that it names is then a bystander."""
    message = failure.message[:300]
    if _WORKER_DIED.match(message):
        statuses = sorted(_HOW.findall(message), key=str.isalpha)  # a signal says more than a code
        return signals.death(failure, "worker", "".join(statuses[-1:]))._replace(shared=True)
    if _HOOK_TIMED_OUT.search(message):
        return _in_a_hook(failure)
    if message.startswith(_TEST_TIMED_OUT):
        return failure._replace(frame=None)
    if message == _LEAKED and (leak := _FIRST_LEAK.search(failure.excerpt)):
        return failure._replace(message=f"{message} {leak[1]}")
    return failure


def _in_a_hook(failure: Failure) -> Failure:
    """The hook is known by its file. Only some versions name its frame."""
    frame, phase = failure.frame, _phase(failure.message[:300])
    if frame is None:
        return failure._replace(phase=phase)
    if phase == "setup":
        phase = _phase(frame.function)
    return failure._replace(phase=phase, frame=replace(frame, function=""), shared=True)


def _phase(text: str) -> Phase:
    if _AFTER_THE_TEST.search(text):
        return "teardown"
    return "setup"
