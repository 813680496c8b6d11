"""Results as terminal text, Markdown and JSON. Every string from a log is foreign, and is cleaned here."""
