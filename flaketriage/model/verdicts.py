"""The words in which triage answers."""

from typing import Literal

Verdict = Literal["noise", "outage", "broken", "recurring", "one-off", "change", "unclear"]
Status = Literal["active", "quiet", "fixed", "muted", "returned"]
Blame = Literal["yours", "inherited", "flake", "unknown"]
