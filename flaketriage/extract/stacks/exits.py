"""How shells, runtimes and exit codes say that a process was killed."""

from flaketriage.patterns import pattern

BY_WORDS = {
    "Segmentation fault": "SIGSEGV",
    "access violation": "SIGSEGV",
    "Aborted": "SIGABRT",
    "Abort trap": "SIGABRT",
    "Bus error": "SIGBUS",
    "Illegal instruction": "SIGILL",
    "Floating point exception": "SIGFPE",
    "Floating-point exception": "SIGFPE",
    "Trace/breakpoint trap": "SIGTRAP",
    "Trace/BPT trap": "SIGTRAP",
    "Killed": "SIGKILL",
    "Terminated": "SIGTERM",
}
BY_NUMBER = {
    4: "SIGILL", 5: "SIGTRAP", 6: "SIGABRT", 7: "SIGBUS", 8: "SIGFPE", 9: "SIGKILL", 11: "SIGSEGV", 15: "SIGTERM",
}  # fmt: skip
# Windows has no signals. These are its codes for the same deaths.
_BY_STATUS = {0xC0000005: "SIGSEGV", 0xC00000FD: "SIGSEGV", 0xC000001D: "SIGILL", 0xC0000409: "SIGABRT"}
BY_EXIT_CODE = {
    **{128 + number: signal for number, signal in BY_NUMBER.items()},  # as a shell reports its children
    **{-number: signal for number, signal in BY_NUMBER.items()},  # as Python does
    **_BY_STATUS,
    **{status - (1 << 32): signal for status, signal in _BY_STATUS.items()},
}
_NAME = pattern(r"\bSIG(?:SEGV|ABRT|BUS|ILL|FPE|TRAP|KILL|TERM)\b")


def named_in(text: str) -> str | None:
    """Return the signal that this text names, or describes as a shell or a runtime would."""
    if name := _NAME.search(text):
        return name[0]
    lowered = text.lower()
    for words, signal in BY_WORDS.items():
        if words.lower() in lowered:
            return signal
    return None


def of_exit(status: str) -> str | None:
    """Return the signal behind an exit status, which is a signal's name or a decimal or hexadecimal code."""
    try:
        return BY_EXIT_CODE.get(int(status, 0))
    except ValueError:
        return named_in(status)
