"""A real HTTP server on loopback, which asks a function for each reply."""

import json
import threading
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import NamedTuple
from urllib.parse import parse_qsl, urlsplit


class Request(NamedTuple):
    method: str
    path: str
    query: dict
    headers: object
    body: dict


@dataclass
class Reply:
    status: int = 200
    body: object = b""  # bytes, or what is to be sent as JSON
    headers: dict = field(default_factory=dict)
    cut: bool = False  # the connection drops half-way through the body


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def handle_any(self):
        url = urlsplit(self.path)
        sent = json.loads(self.rfile.read(int(self.headers.get("Content-Length", 0))) or "{}")
        reply = self.server.answer(Request(self.command, url.path, dict(parse_qsl(url.query)), self.headers, sent))
        body = reply.body
        if not isinstance(body, bytes):
            body = json.dumps(body).encode()
        self.send_response(reply.status)
        for name, value in {**reply.headers, "Content-Length": len(body)}.items():
            self.send_header(name, str(value))
        self.end_headers()
        if reply.cut:
            body, self.close_connection = body[: len(body) // 2], True
        self.wfile.write(body)

    do_GET = do_POST = do_PATCH = handle_any

    def log_message(self, *_):
        pass


class Server(ThreadingHTTPServer):
    """It serves from the moment that it is made. With an `ssl.SSLContext`, it speaks HTTPS."""

    request_queue_size = 64

    def __init__(self, answer, tls=None):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.answer, self.url = answer, f"http://127.0.0.1:{self.server_port}"
        if tls:
            self.socket, self.url = tls.wrap_socket(self.socket, server_side=True), self.url.replace("http", "https")
        threading.Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()

    def close(self):
        self.shutdown()
        self.server_close()

    def handle_error(self, *_):
        """Clients are killed on purpose."""
