"""One step of a job, as far as it has been read."""

from dataclasses import dataclass, field
from typing import Any, Literal, TypeVar

from flaketriage.extract.failure import Failure

T = TypeVar("T")
Result = Literal["passed", "failed", "cancelled", "unknown"]


@dataclass
class Step:
    start: int
    output_start: int  # past the echo of its script, where error-like text is not output
    command: str = ""
    is_action: bool = False  # an action has no exit code line: its own `##[error]` fails it
    result: Result = "unknown"
    failures: list[Failure] = field(default_factory=list)
    recovered: set[str] = field(default_factory=set)  # the keys of tests that passed when tried again
    tried_again: bool = False  # its command was run again after failing
    last_error: int = 0  # the line of the latest `##[error]`
    inner: list["Step"] = field(default_factory=list, repr=False)  # those that have ended within it
    _memory: dict[type, Any] = field(default_factory=dict)

    def memory(self, kind: type[T]) -> T:
        """What a reader keeps between its triggers: one `kind()` for the length of the step."""
        if kind not in self._memory:
            self._memory[kind] = kind()
        kept: T = self._memory[kind]
        return kept
