"""Every route of the two ports, as `METHOD /path`, taken from the applications that a start builds."""

import subprocess
import sys

_LISTING = """
import os, runpy, onceward.wire.http.json_api as api, onceward.wire.http.server as server

json_api = api.json_api

def listed(handlers):
    print(*handlers, sep="\\n", flush=True)
    return json_api(handlers)

api.json_api = listed
server.Server.serve = lambda *_: os._exit(0)
runpy.run_module("onceward", run_name="__main__")
"""


def all_routes(folder):
    ports = ["--listen", "127.0.0.1:0", "--admin-listen", "127.0.0.1:0"]
    command = [sys.executable, "-c", _LISTING, "serve", "--upstream", "http://127.0.0.1:9", *ports]
    return set(subprocess.check_output(command, cwd=folder, text=True, timeout=60).splitlines())
