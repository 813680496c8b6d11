"""Does the work behind each command.

It is the only layer that brings files, the network, the store, the reader and triage together. It prints nothing.
"""
