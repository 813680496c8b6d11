"""Whether a name says that its value is secret, and whether what follows it is a value at all."""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from flaketriage.patterns import pattern

# A line with none of these has no label. `pass` and `auth` are in too many other words to stand alone.
TRIGGERS_IN_ANY_CASE = (
    *("token", "secret", "passw", "passphrase", "passcode", "pwd", "credential", "key", "authoriz", "signature"),
    *("sig=", "sessionid", "session_id", "storepass", "jwt", "_pat=", "_pat:", "_pat ="),
    *(word + sign for word in ("pass", "auth") for sign in ("=", " =", '"', "'", "\\", ">")),
    *("_pass:", "-pass ", "auth:", "-auth "),
)
TRIGGERS = ("pass:", "Pass:")

_KEY_KINDS = (
    "api|access|private|secret|signing|encryption|master|licen[cs]e|account|auth|app|application|client|ssh|deploy"
    "|session|subscription|shared|service|storage|consumer|admin|gpg"
)
# Searched for in small letters, which is several times quicker than ignoring case.
_CORE = pattern(
    r"(?:token|secret|pass(?:w(?:or)?d|phrase|code)?|pwd|credential|key|auth(?:orization)?|sig(?:nature)?|session_?id"
    r"|jwt|_pat)s?"
)
# The rest of a name, if the word is not part of a longer one (`tokenizer`, `author`) and a value can follow.
_NAME_AFTER = pattern(r"(?!(?!key|value|string)[a-z])[\w-]{0,40}+(?:\.[\w-]{1,40}+){0,4}+(?=[\s=:>(\]\\\"'`&%])")
_NAME_BEFORE_REVERSED = pattern(r" (?:ipa|ssecca|terces|etavirp)\b|[\w.-]{0,80}+")
# This and the next see a name in small letters.
_SURE = pattern(
    rf"(?:token|secrets?|passw(?:or)?ds?|pass(?:phrase|code)|credentials?|authorization|(?:{_KEY_KINDS})[ _.-]?key"
    r"|(?:[_.-]|store|key)(?:pass|pwd)|jwt|_pat)[_-]?\d*+$"
)
# Names that hold one of the words, and say something else: a place, a kind, a count, a test, an error.
_NOT_A_LABEL = pattern(
    r"^test|(?:error|exception|warning|files?|path|dir|name|type|kind|count|len|length|size|limit|url|uri|endpoint"
    r"|(?<!session)(?<!session_)ids?|ok|stdin|policy|expir\w*|ttl|(?<!_p)at|env|var|header|field|method|provider|source|test"
    r"|sha|hash|digest)$|^keys$"
    r"|\.(?:[a-z]{1,3}|java|json|ya?ml|toml|swift|scala)(?<!key)(?<!pwd)$"
    r"|(?:cache|public|pub|primary|foreign|sort|partition|restore|idempotency|host|object|s3)[_.-]?keys?$|(?:by|com)pass"
)
_PARSER_WORDS = ("unexpected ", "unknown ", "unrecognized ", "illegal ", "expected ", "next ", "current ")

_NEVER_A_SECRET = pattern(r"\*{3}(?:$|\W)|\W*+$|\$[{(]|[a-z]++://|id=|[~.]*+/[a-z_.-]++(?:/|$)|[A-Z]:\\")
_PLACEHOLDER = pattern(
    r"\$(?:[A-Za-z_]++\d?$|env:)|%(?:s|\(|\w++%)|\{[\w.{ ]*+[}\[(]|#\{|<[\w -]++>?$|\[?(?:REDACTED|FILTERED)"
)
_CODE = pattern(
    r"(?:None|null|nil|undefined|[Tt]rue|[Ff]alse|NULL|TRUE|FALSE)$|[&*!-]?[A-Za-z_$][\w$.:?]{0,80}+!?(?:[(\[]|<[A-Z])"
    r"|[&*!]?(?:(?:self|this|cls)\.[\w.]++|[A-Za-z_]{1,20}+\d?(?:(?:\??\.|::|->)[A-Za-z_]{1,30}+\d?)++)$"
)
_VARIABLE = pattern(r"[&*]?_*+(?:[a-z]++(?:_[a-z]++)++|[A-Z]++(?:_[A-Z]++)++|[A-Za-z][a-z]++(?:[A-Z][a-z]++)++)$")
_WORD = pattern(r"(?:[A-Z]?[a-z]{1,14}+|[A-Z]{1,10}+)[.:!?]?$")
_ENGLISH = pattern(
    r"(?i)(?:.{1,5}|\w*(?:ed|ing|ion|ent|able|ly)|string|missing|invalid|unknown|timeout|inherit|option|default|object"
    r"|number|boolean|forbidden|failure|incorrect|mismatch|actions|secret|password|return|lambda|bearer|notset)[.:!?]?$"
)
_GOES_ON_IN_WORDS = pattern(r" [a-z]++\b(?![=:])")
_PART = pattern(r"[A-Za-z0-9+=]++")
_CHANGE = pattern(r"[a-z][A-Z0-9]|[A-Z]\d|\d[A-Za-z]")  # from one kind of character to another
_JOINED_WORDS = pattern(r"(?:[A-Z]?[a-z]{2,}+\d*+)++")
_UUID = pattern(r"[0-9a-f]{8}(?:-[0-9a-f]{4}){3}")
_SHORTEST = 4
_SHORTEST_RANDOM = 10
_LONGER_THAN_WORDS = 15


class Label(NamedTuple):
    """A name that may say that its value is secret."""

    name: str
    end: int
    is_sure: bool  # `password` is; `key` and `token_prod` are only with a value that looks random

    @property
    def is_option(self) -> bool:
        """Whether it is written as a command's option."""
        return self.name.startswith("-")


def find(text: str) -> Iterator[Label]:
    """Yield each label in the text."""
    lowered = text.encode("ascii", "replace").lower().decode()  # unlike `str.lower`, this keeps the length
    end = 0
    for core in _CORE.finditer(lowered):
        if core.start() < end or not (after := _NAME_AFTER.match(text, core.end())):
            continue
        before = _NAME_BEFORE_REVERSED.match(lowered[max(0, core.start() - 80) : core.start()][::-1])
        assert before
        start, end = core.start() - before.end(), after.end()
        is_sure = _is_sure(lowered[start:end])
        if is_sure is not None and not text.startswith("PASS:", start):
            is_syntax = "token" in core[0] and lowered.endswith(_PARSER_WORDS, 0, start)
            yield Label(text[start:end], end, is_sure and not is_syntax)


@lru_cache(maxsize=4096)
def _is_sure(name: str) -> bool | None:
    """None, if the name, which is in small letters, is no label at all."""
    if _NOT_A_LABEL.search(name):
        return None
    return bool(_SURE.search(name))


def is_value(text: str, *, quoted: bool) -> bool:
    """Return whether the text could be a secret: it is neither code, nor a placeholder, nor a place."""
    if len(text) < _SHORTEST or _NEVER_A_SECRET.match(text):
        return False
    is_code = _PLACEHOLDER.match(text) or (not quoted and _CODE.match(text))
    return not is_code or looks_random(text)


def is_prose_or_variable(label: Label, between: str, value: str, rest: str) -> bool:
    """Return whether a bare value is only a word of a sentence, or the name of a variable."""
    if between == "=" and label.name.isupper():  # the environment has neither
        return False
    if between != "=" and value.isalpha() and rest.startswith(" ***"):  # it is the scheme of a header
        return True
    if _VARIABLE.match(value):
        return len(value) <= 2 * _LONGER_THAN_WORDS and not looks_random(value)
    if not _WORD.match(value):
        return False
    if between == ":":  # as in the name of a task or a scope
        return not label.name.lower().endswith("password")
    if between == "=":
        return value.lower() in label.name.lower() or (len(value) < 8 and rest.startswith((",", ")")))
    return bool(_ENGLISH.match(value) or _GOES_ON_IN_WORDS.match(rest))


def looks_random(value: str) -> bool:
    """Return whether some part of the value is no word, number or name that a person would make up."""
    for part in _PART.findall(value[:500]):
        changes = len(_CHANGE.findall(part))
        if len(part) >= _SHORTEST_RANDOM and changes >= 3 and not _JOINED_WORDS.fullmatch(part):
            return True
        if len(part) > _LONGER_THAN_WORDS and (part.isdigit() or (part.isalpha() and part.islower())):
            return True
    return bool(_UUID.search(value[:500]))
