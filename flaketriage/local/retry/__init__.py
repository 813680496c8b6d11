"""The parts of `flaketriage run`.

    relay       runs the command as if we were not there, and keeps a copy of its output
    results     reads from that which tests passed
    unfinished  counts the test programs that died on their way
    reports     reads the JUnit files, and keeps the first attempt's
    attempt     is all that one attempt showed
    narrowing   picks out the failed tests, for the runners that allow it
    doubts      says why a status must stand

`relay` imports nothing of ours that is slow, since a passing command needs nothing else.
"""
