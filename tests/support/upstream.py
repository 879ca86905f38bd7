"""An upstream on raw sockets, which records what arrives and answers each path from a script."""

import json
import socket
import struct
import threading
from collections import defaultdict
from dataclasses import dataclass
from email.message import Message
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import ClassVar

from tests.support import clock
from tests.support.waiting import eventually


@dataclass
class Arrival:
    method: str
    target: str
    headers: Message
    body: bytes
    client_port: int

    @property
    def path(self):
        return self.target.partition("?")[0]

    def json(self):
        return json.loads(self.body)


def answer(status=200, body=None, headers=()):
    """`body` is bytes, a value to send as JSON, or a function of the arrival that gives either."""

    def act(handler, arrival):
        content = body(arrival) if callable(body) else body
        if not isinstance(content, bytes):
            content = json.dumps({} if content is None else content).encode()
        fields = {"Content-Type": "application/json", "Content-Length": len(content), **dict(headers)}
        head = "".join(f"{name}: {value}\r\n" for name, value in fields.items())
        handler.wfile.write(f"HTTP/1.1 {status} X\r\n{head}\r\n".encode() + content)

    return act


def raw(data, *, close=True):
    def act(handler, arrival):
        handler.wfile.write(data)
        handler.close_connection = close

    return act


def drop(*, reset=False):
    """Read the request, and close with no answer: with FIN, or with RST."""

    def act(handler, arrival):
        if reset:
            handler.connection.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0))
            handler.rfile.close()
            handler.connection.close()
        handler.close_connection = True

    return act


class Hold:
    """Keeps requests waiting until it is released, and then acts."""

    def __init__(self, then=None):
        self._then = then or answer()
        self._released = threading.Event()

    def __call__(self, handler, arrival):
        clock.wait(self._released, 100)
        self._then(handler, arrival)

    def release(self):
        self._released.set()


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def _serve(self):
        target = self.requestline.split()[1]
        arrival = Arrival(self.command, target, self.headers, self._body(), self.client_address[1])
        self.server.take(arrival)(self, arrival)

    def _body(self):
        if self.headers["Transfer-Encoding"] != "chunked":
            return self.rfile.read(int(self.headers["Content-Length"] or 0))
        body = b""
        while size := int(self.rfile.readline(), 16):
            body += self.rfile.read(size + 2)[:-2]
        self.rfile.readline()
        return body

    def __getattr__(self, name):
        if name.startswith("do_"):
            return self._serve
        raise AttributeError(name)


class Upstream(ThreadingHTTPServer):
    """A path with no script is answered 200 `{"n": …}`, the number of its arrivals."""

    request_queue_size = 512
    by_port: ClassVar = {}
    """The running upstreams, for the virtual network to connect to."""

    def __init__(self, port=0):
        super().__init__(("127.0.0.1", port), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self._lock = threading.Lock()
        self._scripts = {}
        self._arrivals = defaultdict(list)
        self.all_arrivals = []

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=(0.02,), daemon=True).start()
        self.by_port[self.server_port] = self
        return self

    def __exit__(self, *_):
        self.by_port.pop(self.server_port, None)
        self.shutdown()
        self.server_close()

    def handle_error(self, request, client_address):
        """Proxies are killed and time out on purpose."""

    def script(self, path, *actions):
        """One action for each arrival. The last one goes on for good."""
        with self._lock:
            self._scripts[path] = list(actions)

    def arrivals(self, path):
        with self._lock:
            return list(self._arrivals[path])

    def wait_for(self, path, count=1):
        eventually(lambda: len(self.arrivals(path)) >= count)
        return self.arrivals(path)

    def take(self, arrival):
        with self._lock:
            self.all_arrivals.append(arrival)
            self._arrivals[arrival.path].append(arrival)
            script = self._scripts.get(arrival.path) or [
                answer(body={"n": len(self._arrivals[arrival.path])})
            ]
            return script.pop(0) if len(script) > 1 else script[0]
