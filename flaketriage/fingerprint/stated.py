"""The words and parts of a finding, from which its title and its other facts follow."""

from typing import NamedTuple

from flaketriage.model.findings import Category, Location, Phase, Role


class Stated(NamedTuple):
    """A finding without its facts. The fields are described there."""

    role: Role
    test: str | None
    error: str | None
    message: str
    excerpt: str
    phase: Phase
    category: Category
    parts: dict[str, str]
    location: Location | None
    command: str
