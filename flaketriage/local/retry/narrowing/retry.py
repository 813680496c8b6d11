"""What a runner's module is asked, and what it answers."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from flaketriage.local.retry.attempt import Attempt
from flaketriage.local.retry.results import Ending


@dataclass(frozen=True)
class Wanted:
    """Tests to run again."""

    command: Sequence[str]  # as the user gave it
    first: Attempt
    tests: Sequence[str]  # their ids, as the output gave them
    scratch: Path  # a folder of this retry's own

    def has_option(self, *names: str) -> bool:
        """Tell whether the user's command has one of these options."""
        return any(word.partition("=")[0] in names for word in self.command)


@dataclass(frozen=True)
class Retry:
    """How to run them."""

    command: Sequence[str]
    variables: Mapping[str, str] = field(default_factory=dict)  # added to the environment
    is_whole: bool = False
    read_endings: Callable[[], Iterable[Ending]] = tuple  # afterwards, where the output does not name its passes
    left_tests_out: Callable[[Attempt], bool] = lambda retry: False  # which had not run before either
