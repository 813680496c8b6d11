"""What a checkout's CODEOWNERS says of a cause."""

from collections.abc import Sequence
from typing import NamedTuple


class Owned(NamedTuple):
    """The owners of one cause."""

    names: Sequence[str] = ()
    through_test: bool = False  # they own its test, and nobody owns its code
