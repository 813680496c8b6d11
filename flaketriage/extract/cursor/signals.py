"""How shells, runtimes and exit codes say that a process was killed."""

from flaketriage.extract.cursor.progress import Progress
from flaketriage.extract.failure import Failure, Frame, Standing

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
    return next((signal for words, signal in BY_WORDS.items() if words in text), None)


def crash(
    signal: str | None, message: str, shown: str, line: int | None, progress: Progress, frame: Frame | None = None
) -> Failure:
    """Each shell words a signal in its own way, so the words are not hashed."""
    return Failure(
        message,
        shown,
        line,
        signal,
        frame,
        progress.test,
        phase=progress.phase,
        standing=Standing.CRASH,
        category="crash",
        identity="" if signal else None,
    )
