"""From bytes to clean, redacted lines. It knows no test runner, and uses no other part of `extract`."""
