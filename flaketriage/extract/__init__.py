"""Logs and JUnit XML in, failures out. Pure: no network, database, clock or terminal.

`lines` makes clean, redacted lines of bytes, and `cursor` shows them to the `runners`, which share the parsers in
`stacks` with `junit`. `ci` knows each CI system's markers, and `symptoms` what a message shows. `log` puts these
together for one job's log.
"""

# Stored with each input. Raise it when a change can alter what is found in evidence that is already stored.
PARSER_VERSION = 4
