"""Runs a command on this machine: `retry` gets it past a quarantined flake, and `repro` provokes a failure.

It starts processes and reads the files that they leave. It touches no network and no database, and runs only what the
user typed: a test's id is an argument or a file's content, never shell text.
"""
