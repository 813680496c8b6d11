"""The former name of `opportunities`."""

from flaketriage.triage.opportunities import how_to_list

__all__ = ["how_to_list"]
