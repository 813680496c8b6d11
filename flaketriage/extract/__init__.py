"""Logs and JUnit XML in, findings out. Pure: no network, database, clock or terminal."""

# Stored with each input. Raise it when a change can alter what is found in evidence that is already stored.
PARSER_VERSION = 1
