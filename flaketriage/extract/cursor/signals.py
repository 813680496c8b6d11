"""How shells, runtimes and exit codes say that a process was killed."""

from flaketriage.extract.cursor.progress import SuiteProgress
from flaketriage.extract.failure import Failure, Standing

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
_ACCESS_VIOLATION = 0xC0000005
BY_EXIT_CODE = {
    **{132: "SIGILL", 133: "SIGTRAP", 134: "SIGABRT", 135: "SIGBUS", 136: "SIGFPE", 137: "SIGKILL", 139: "SIGSEGV"},
    **{-4: "SIGILL", -6: "SIGABRT", -7: "SIGBUS", -9: "SIGKILL", -11: "SIGSEGV"},  # as Python reports its children
    **{143: "SIGTERM", _ACCESS_VIOLATION: "SIGSEGV", _ACCESS_VIOLATION - (1 << 32): "SIGSEGV"},
}


def named_in(text: str) -> str | None:
    """Return the signal that a shell or a runtime describes in this text."""
    for words, signal in BY_WORDS.items():
        if words in text:
            return signal
    return None


def crash(signal: str | None, message: str, shown: str, line: int | None, progress: SuiteProgress) -> Failure:
    """Return the death of a process, at this point in its tests."""
    return Failure(
        message=message,
        excerpt=shown,
        line=line,
        error=signal,
        test=progress.test,
        phase=progress.phase,
        standing=Standing.CRASH,
        category="crash",
        identity="" if signal else None,  # each shell words a signal in its own way
    )
