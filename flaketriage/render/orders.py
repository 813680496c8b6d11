"""Keeps printed text from giving orders to the CI job that it is printed in.

GitHub's runner obeys a line that starts `::name::`, and `##[name]` anywhere in a line. Azure's and TeamCity's obey
`##vso[...]` and `##teamcity[...]`. Changing the second character of the marker is enough to disarm each.
"""

from flaketriage.patterns import pattern

# The runner compares text by the rules of a language, which skip over characters that cannot be seen.
_UNSEEN = "\u00ad\u034f\u180b-\u180f\u200c\u200d\u2060-\u206f\ufe00-\ufe0f\U000e0000-\U000e0fff"
_HASHES = pattern(rf"(?<=[#{_UNSEEN}])#(?=[A-Za-z{_UNSEEN}]*+\[)")
_COLONS = pattern(rf"(?m)^((?:[^\S\n]|[{_UNSEEN}])*+:[{_UNSEEN}]*+):(?=.*:)")


def disarmed(text: str) -> str:
    """Return text or Markdown with a space in each marker. It is just as long, so columns and styles stay put."""
    return _respelled(text, hash_sign=" ", colon=" ")


def disarmed_json(document: str) -> str:
    """Return JSON that holds no marker, and parses to the same values."""
    return _respelled(document, hash_sign="\\u0023", colon="\\u003a")


def disarmed_html(page: str) -> str:
    """Return HTML that holds no marker, and shows the same text."""
    return _respelled(page, hash_sign="&num;", colon="&colon;")


def _respelled(text: str, hash_sign: str, colon: str) -> str:
    text = _HASHES.sub(lambda _: hash_sign, text)
    return _COLONS.sub(lambda marker: marker[1] + colon, text)
