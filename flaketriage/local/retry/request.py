"""What a person asked `run` to do."""

from collections.abc import Sequence
from typing import NamedTuple


class Request(NamedTuple):
    """The command, and the options that bear on retrying it."""

    command: Sequence[str]
    retries: int
    junit_globs: Sequence[str] = ()
