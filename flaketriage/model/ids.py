"""The ids that causes go by."""

import hashlib

ID_LENGTH = 12  # hex digits


def digest(text: str) -> str:
    """Hash a text to an id that is the same on any machine."""
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()[:ID_LENGTH]
