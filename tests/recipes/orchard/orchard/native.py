import atexit
import ctypes

from orchard import fault


def load():
    if fault("segfault"):
        atexit.register(ctypes.string_at, 0)  # as a library that frees its state twice would
    return True
