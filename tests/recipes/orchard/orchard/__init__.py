"""A toy project with faults that can be switched on, so that their real output can be recorded."""

import os


def fault(name):
    return name == os.environ.get("FAULT")
