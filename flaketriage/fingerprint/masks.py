"""Taking out of a message what differs between two occurrences of one cause."""

import re
from functools import lru_cache

from flaketriage.patterns import pattern

LONGEST = 400

# One condition has another number and wording on each operating system.
SAME_CONDITION = {
    "ECONNRESET": r"(?:54|104|10054)\] (?:Connection reset by peer|An existing connection was forcibly closed[a-z ]*)",
    "ECONNREFUSED": r"(?:61|111|10061)\] (?:Connection refused|No connection could be made[a-z ]*)",
    "EADDRINUSE": r"(?:48|98|10048)\] (?:Address already in use|Only one usage of each socket address.*permitted)",
    "ETIMEDOUT": r"(?:60|110|10060)\] (?:(?:Connection|Operation) timed out|A connection attempt failed[a-z ,]*)",
    "ENOTEMPTY": r"(?:39|66|145)\] (?:Directory not empty|The directory is not empty)",
    "EAI_NONAME": r"(?:-2|8|11001)\] (?:Name or service not known|nodename nor servname[a-z ,]*|getaddrinfo failed)",
}

# In order. Whatever an earlier mask leaves, `number` takes, unless the words before it say that it names the cause.
MASKS = {
    "os code": (r"\b(?:code: \d++, (?=kind: )|\(os error \d++\))", ""),
    "uuid": (r"\b[0-9a-fA-F]{8}(?:-[0-9a-fA-F]{4}){3}-[0-9a-fA-F]{12}\b", "<id>"),
    "time": (
        r"\b(?:\d{4}-\d\d-\d\d[T ])?\d\d?:\d\d:\d\d(?:[.,]\d++)?(?:Z| ?[+-]\d\d:?\d\d)?|\b\d{4}-\d\d-\d\d\b",
        "<time>",
    ),
    "address": (r"(?:\b0x|(?<=\w)@(?=[0-9a-f]{5,8}\b))[0-9a-fA-F]++", "<address>"),
    "query": (r"(?<=[\w/])\?\w++=[^\s'\")]*+", ""),
    "host": (r"(?:\b\d{1,3}(?:\.\d{1,3}){3}|\[[0-9a-f]*+:[0-9a-f:]++\]|(?<!\w)::1|\blocalhost)(?::\d++)?", "<host>"),
    "temp entry": (r"((?<![\w.])/tmp|/T|\\Temp)([/\\]++)[\w.-]++", r"\1\2<temp>"),
    "folder": (r"(?:(?<![\w.:/\\>-])|(?<=file://))(?:[A-Za-z]:)?(?:[/\\]++[\w.@~+<>-]++)+(?=[/\\])[/\\]++", ""),
    "temp name": (r"\b(?:\.?tmp|pymp-|psm_|wnsm_|listener-|pip-[a-z-]+-)[\w-]{6,}+", "<temp>"),
    # An id is masked as a number, since by chance it can be all digits.
    "hash": (r"(?<![A-Za-z0-9])(?=[a-f]*+\d)(?=\d*+[a-f])[0-9a-f]{6,}+(?![A-Za-z])", "<n>"),
    "random id": (r"(?<![A-Za-z0-9])(?=[A-Za-z]*+\d++[A-Za-z]++\d)[A-Za-z0-9]{6,}+", "<n>"),
    "worker": (r"\b(gw|worker|thread|process|node|runner|shard|pid|port|job)\d++", r"\1<n>"),
    "duration": (
        r"(?<![\w.])(?:\d++(?:\.\d++)? ?(?:[nµum]?s|m|h|(?:milli)?sec(?:ond)?s?|min(?:ute)?s?))++\b",
        "<duration>",
    ),
}
_NUMBER = pattern(
    r"(?i)(\b(?:errno|winerror|signal|status(?:[ _]?code)?|http(?:/[\d.]++)?(?: error)?|code|error|version|exited with"
    r"|returned|respon(?:se|ded with))\W{1,3}+\d++(?:\.\d++)*+|\b[45]\d\d(?= (?-i:[A-Z][a-z]))|[=<>~]=\d[\d.]*+)"
    r"|(?<![a-z\d])[-+]?\d++(?:[.,]\d++)*+(?:e[-+]?\d++)?"
)
_LISTS = pattern(r"(<\w++>)(?:['\"]?,? ['\"]?\1)++")
_VALUES = pattern(
    r"(?i)(?<!\w)'[^']*+'|\"[^\"]*+\"|<[^<>]*+>|\[[^\[\]]*+\]|\{[^{}]*+\}|\b(?:true|false|null|nil|undefined)\b|\d++"
)
_COMPARED = pattern(r"(?i)\b(got|want(?:ed)?|actual|was|received)\b[:=]? ?[^,;]*?(?=[,;]| (?:want|expected|but)\b|$)")
_NESTED = pattern(r"[\[{<][^\[\]{}<>]*+[\]}>]")
_COMPILED = [(pattern(source, re.IGNORECASE if name == "worker" else 0), to) for name, (source, to) in MASKS.items()]
_CONDITIONS = [(pattern(rf"\[(?:Errno|WinError) {source}"), name) for name, source in SAME_CONDITION.items()]


@lru_cache(maxsize=4096)
def mask(message: str) -> str:
    """Return a message with all that varies between its occurrences replaced by a placeholder."""
    text = " ".join(message[: LONGEST * 2].split())
    if "[Errno" in text or "[WinError" in text:
        for condition, name in _CONDITIONS:
            text = condition.sub(name, text)
    for varying, replacement in _COMPILED:
        text = varying.sub(replacement, text)
    text = _NUMBER.sub(lambda found: found[1] or "<n>", text)
    return _LISTS.sub(r"\1", text)[: LONGEST // 2].strip()


def mask_values(message: str) -> str:
    """Return an assertion's message without the values that it compared."""
    text = _VALUES.sub("_", mask(message[: LONGEST * 2]))
    for _ in range(3):
        text = _NESTED.sub("_", text)
    return _COMPARED.sub(r"\1 _", text)
