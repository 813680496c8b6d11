import socket
import struct
import threading

import pytest
from orchard import fault
from orchard.channel import Channel


def connected(reset):
    """A channel whose peer has said goodbye, or has gone without a word."""
    with socket.create_server(("127.0.0.1", 0)) as listener:
        channel = Channel(socket.create_connection(listener.getsockname()))
        peer, _ = listener.accept()
    with peer:
        if reset:
            peer.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0))
        else:
            peer.sendall(b"bye")
    return channel


@pytest.fixture
def channel():
    opened = connected(reset=fault("reset"))
    yield opened
    opened.close()


@pytest.fixture
def watchdog(monkeypatch):
    monkeypatch.setattr(threading, "excepthook", threading.__excepthook__)
    yield
    thread = threading.Thread(target=connected(reset=fault("zombie")).close)
    thread.start()
    thread.join()
