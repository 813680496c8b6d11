class Channel:
    def __init__(self, connection):
        self.connection = connection

    def close(self):
        with self.connection:
            self.connection.recv(3)  # the peer's goodbye


def serve(version):
    if version != 1:
        raise EOFError("the client left before the handshake")
