"""From bytes to clean, redacted lines."""
