"""Every route of the two ports, as `METHOD /path`, taken from the applications that a start builds."""

import subprocess
import sys

_LISTING = """
import os, runpy, starlette.routing as routing, onceward.wire.http.server as server

route_init = routing.Route.__init__

def listed(self, path, endpoint, *, methods, **others):
    print(*(f"{method} {path}" for method in methods), sep="\\n", flush=True)
    route_init(self, path, endpoint, methods=methods, **others)

routing.Route.__init__ = listed
server.Server.serve = lambda *_: os._exit(0)
runpy.run_module("onceward", run_name="__main__")
"""


def all_routes(folder):
    ports = ["--listen", "127.0.0.1:0", "--admin-listen", "127.0.0.1:0"]
    command = [sys.executable, "-c", _LISTING, "serve", "--upstream", "http://127.0.0.1:9", *ports]
    return set(subprocess.check_output(command, cwd=folder, text=True, timeout=60).splitlines())
