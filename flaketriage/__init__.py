"""Find out why CI went red. The names in `__all__` are the Python API; everything else is internal."""

from typing import TYPE_CHECKING

from flaketriage.errors import FlaketriageError

if TYPE_CHECKING:
    from flaketriage.flows.explain import explain
    from flaketriage.model.findings import Finding

__version__ = "0.2.0"
__all__ = ["Finding", "FlaketriageError", "__version__", "explain"]

_HOMES = {"explain": "flaketriage.flows.explain", "Finding": "flaketriage.model.findings"}


def __getattr__(name: str) -> object:
    """Import on first use, so that `--help` does not pay for the parsers."""
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    from importlib import import_module

    return getattr(import_module(_HOMES[name]), name)
