"""The work behind each command: the only layer that brings network, store and triage together."""
