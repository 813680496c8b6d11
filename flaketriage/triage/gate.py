"""The former name of `blame`."""

from flaketriage.triage.blame import Blamed, Checked, check

__all__ = ["Blamed", "Checked", "check"]
