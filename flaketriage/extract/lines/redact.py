"""Removing secrets, before anything is cut, hashed or stored."""

import re

from flaketriage.patterns import pattern

_LABELS = (
    "token",
    "Token",
    "TOKEN",
    "ecret",
    "SECRET",
    "assword",
    "PASSWORD",
    "passwd",
    "_key",
    "_KEY",
    "piKey",
    "pikey",
)
# A line with none of these holds nothing that `redact` would change, so it need not be decoded.
TRIGGERS = (
    "ghp_|gho_|ghu_|ghs_|ghr_|github_pat_|glpat-|xox|npm_|pypi-Ag|hf_|AKIA|ASIA|AIza|k_live_|sk-ant-|sk-proj-|eyJ",
    r"hooks\.slack\.com/|earer |uthorization|AUTHORIZATION|sig=|Signature=|PRIVATE KEY-----",
    "|".join(label + sign for label in _LABELS for sign in ("=", ":", '":', "':")),
)
URL_PASSWORD = r"://[^/\s@]*:[^/\s@]+@"

_SECRETS = pattern(
    r"""(?x)
      gh[pousr]_[A-Za-z0-9_.-]{30,} | github_pat_\w{22,} | glpat-[\w-]{20,} | xox[abeprs]-[\w-]{10,}
    | npm_[A-Za-z0-9]{36} | pypi-Ag[\w-]{30,} | hf_[A-Za-z]{30,} | A[KS]IA[A-Z0-9]{16} | AIza[\w-]{35}
    | [sr]k_live_\w{16,} | sk-(?:ant|proj)-[\w-]{20,}
    | (?<![\w-])eyJ[\w-]{8,}+\.[\w-]{8,}+\.[\w-]{8,}
    """
)
_LABELLED = pattern(
    r"""(?x)
      (://[^/\s@:]{0,200}+:) [^/\s@]{1,500}+ (?=@)
    | (hooks\.slack\.com/services/) [\w/]{20,}
    | ([Bb]earer\ |(?i:authorization)["']?[=:]\ ?["']?(?i:basic|token)\ ) [\w.~+/=-]{12,}
    | ([?&](?:sig|token|access_token|X-Amz-Signature|X-Amz-Security-Token|X-Goog-Signature)=) [^\s&"']{8,}
    | ((?i:token|secret|password|passwd|(?:api|access|secret|private)_?key)["']?[=:]\ ?["']?)
      (?=[\w+/=.~!@\#$%^-]{0,60}?\d) [\w+/=~!@\#$%^-][\w+/=.~!@\#$%^-]{7,}
    """
)
KEY_START = "PRIVATE KEY-----"
LONGEST_KEY = 12_000  # an 8192-bit key with a timestamp on each line
_KEY = pattern(rf"(?s)(?<={KEY_START})(?:(?!-----END).){{0,{LONGEST_KEY}}}+")
_KEY_MATERIAL = pattern(r"[A-Za-z0-9+/]{24,}+=*|(?<![\w+/])[A-Za-z0-9+/]{2,23}+=+")


def redact(text: str) -> str:
    text = _SECRETS.sub("***", text)
    return _LABELLED.sub(lambda found: found[found.lastindex or 0] + "***", text)


def redact_keys(text: str) -> str:
    """Blank the body of each private key, and keep its lines so that line numbers hold."""

    def blank(body: re.Match[str]) -> str:
        opens = "BEGIN" in text[max(0, body.start() - 40) : body.start()]
        return _KEY_MATERIAL.sub("***", body[0]) if opens else body[0]

    return _KEY.sub(blank, text) if KEY_START in text else text
