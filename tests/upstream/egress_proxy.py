"""An HTTP proxy that tunnels to loopback ports, whatever host it is asked for."""

import socket
import threading
from base64 import b64encode
from contextlib import suppress

from tests.support.upstream import Upstream, answer


class EgressProxy(Upstream):
    """Tunnels a CONNECT that has the right credentials, unless `script("host:port", …)` overrides that."""

    def __init__(self, credentials):
        super().__init__()
        self._authorization = f"Basic {b64encode(credentials.encode()).decode()}"

    def take(self, arrival):
        scripted = super().take(arrival)
        if arrival.path in self._scripts:
            return scripted
        if arrival.method != "CONNECT" or arrival.headers["Proxy-Authorization"] != self._authorization:
            return answer(407)
        return _tunnel


def _tunnel(handler, arrival):
    handler.close_connection = True
    with socket.create_connection(("127.0.0.1", int(arrival.target.rpartition(":")[2]))) as server:
        handler.wfile.write(b"HTTP/1.1 200 Connection established\r\nVia: test\r\n\r\n")
        threading.Thread(target=_pump, args=(server, handler.connection), daemon=True).start()
        _pump(handler.connection, server)


def _pump(source, sink):
    with suppress(OSError):
        while data := source.recv(65536):
            sink.sendall(data)
        sink.shutdown(socket.SHUT_WR)
