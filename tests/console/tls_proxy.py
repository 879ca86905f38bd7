"""nginx on loopback, which ends TLS and hands each request to the next replica in turn."""

import shutil
import socket
import subprocess
from contextlib import contextmanager, suppress
from urllib.parse import urlsplit

from tests.support.parts import missing
from tests.support.postgres import free_port
from tests.support.waiting import eventually
from tests.upstream.authority import Authority

CONFIGURATION = """
    daemon off;
    master_process off;
    pid nginx.pid;
    events {}
    http {
        log_format replicas '$request_method $upstream_addr';
        access_log replicas.log replicas;
        %(temporary_paths)s
        upstream replicas { %(servers)s }
        server {
            listen 127.0.0.1:%(port)d ssl;
            ssl_certificate %(cert)s;
            ssl_certificate_key %(key)s;
            location / { proxy_pass http://replicas; }
        }
    }
"""


@contextmanager
def tls_proxy(folder, urls):
    """Yields its URL. `replicas.log` in the folder gets each request's method and the replica that had it."""
    nginx = shutil.which("nginx") or shutil.which("nginx", path="/usr/sbin")
    if nginx is None:
        missing("nginx", "apt-get install nginx")
    cert, key = Authority(folder, "authority").issue("localhost")
    port, kinds = free_port(), ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    settings = {
        "temporary_paths": " ".join(f"{kind}_temp_path {kind};" for kind in kinds),
        "servers": " ".join(f"server {urlsplit(url).netloc};" for url in urls),
        "port": port,
        "cert": cert,
        "key": key,
    }
    (folder / "nginx.conf").write_text(CONFIGURATION % settings)

    def is_listening():
        with suppress(ConnectionRefusedError), socket.create_connection(("127.0.0.1", port)):
            return True

    with subprocess.Popen([nginx, "-p", folder, "-c", "nginx.conf", "-e", "stderr"]) as process:
        try:
            eventually(is_listening)
            yield f"https://127.0.0.1:{port}"
        finally:
            process.terminate()
