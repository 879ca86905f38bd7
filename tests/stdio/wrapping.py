"""A client of a real `onceward mcp` process, with no SDK, so that it can stop or die at any moment."""

import json
import os
import re
import select
import subprocess
import sys
from itertools import count

from tests.support.forking import ForkedCommand, can_fork

ONCEWARD = [sys.executable, "-m", "onceward"]
HELLO = {"protocolVersion": "2025-11-25", "capabilities": {}, "clientInfo": {"name": "test", "version": "1"}}


def _start(arguments, folder, environment, log):
    if can_fork(environment):
        return ForkedCommand(arguments, folder, environment, log, interactive=True)
    streams = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": log}
    return subprocess.Popen([*ONCEWARD, *arguments], cwd=folder, env=environment, bufsize=0, **streams)


class Wrapped:
    def __init__(self, arguments, folder, log, environment):
        self._log, self._ids, self._unread = log, count(1), b""
        self.others = []
        """The messages that came while a response was awaited."""
        with log.open("w") as stderr:
            self.process = _start(["mcp", *map(str, arguments)], folder, os.environ | environment, stderr)

    @property
    def stderr(self):
        return self._log.read_text()

    def forget_stderr(self):
        """For a test in which the server is meant to print a traceback."""
        self._log.write_text("")

    def initialize(self, **capabilities):
        result = self.request("initialize", **HELLO | {"capabilities": capabilities})["result"]
        self.send(method="notifications/initialized")
        return result

    def write(self, data):
        while data:
            data = data[self.process.stdin.write(data) :]

    def send(self, **message):
        self.write(json.dumps({"jsonrpc": "2.0", **message}).encode() + b"\n")

    def begin(self, method, **params):
        self.send(id=(number := next(self._ids)), method=method, params=params)
        return number

    def begin_call(self, tool, meta=None, **arguments):
        return self.begin("tools/call", name=tool, arguments=arguments, **({"_meta": meta} if meta else {}))

    def receive(self):
        """The next message. Every line of the output must be one."""
        while b"\n" not in self._unread:
            assert select.select([self.process.stdout], [], [], 60)[0], self.stderr
            chunk = self.process.stdout.read(2**20)
            assert chunk, self.stderr
            self._unread += chunk
        line, _, self._unread = self._unread.partition(b"\n")
        message = json.loads(line)
        assert message["jsonrpc"] == "2.0"
        return message

    def response_to(self, number):
        while not (
            found := [each for each in self.others if each.get("id") == number and "method" not in each]
        ):
            self.others.append(self.receive())
        self.others.remove(found[0])
        return found[0]

    def request(self, method, **params):
        return self.response_to(self.begin(method, **params))

    def call(self, tool, meta=None, **arguments):
        return self.result_of(self.begin_call(tool, meta, **arguments))

    def result_of(self, number):
        return Result(self.response_to(number)["result"])

    def cancel(self, number):
        """Returns once the wrapper has seen the cancellation."""
        self.send(method="notifications/cancelled", params={"requestId": number})
        self.request("ping")

    def die(self):
        """Do what the death of a client does: close both pipes, with nothing more read."""
        self.process.stdin.close()
        self.process.stdout.close()

    def leave(self):
        """Close the input as a client should, and return the wrapper's exit status."""
        self.process.stdin.close()
        return self.process.wait(30)

    def kill(self):
        self.process.kill()
        self.process.wait()


class Result(dict):
    @property
    def text(self):
        return "\n".join(block["text"] for block in self["content"])

    @property
    def verdict(self):
        """`sent`, `replayed`, `read`, or the code of a refusal."""
        meta = self.get("_meta", {})
        if problem := meta.get("onceward/problem"):
            return problem["code"]
        operation = meta.get("onceward/operation")
        return "read" if operation is None else "replayed" if operation["replayed"] else "sent"

    @property
    def problem(self):
        return self["_meta"]["onceward/problem"]

    @property
    def token(self):
        """As a model finds it: in the text."""
        return re.search(r'"onceward_again": "(\w+)"', self.text)[1]

    def command(self, containing):
        """The command in the text that has these words."""
        return next(each for each in re.findall(r"`(onceward [^`]+)`", self.text) if containing in each)


def conversation(name):
    return {"vscode.conversationId": name}
