"""Someone who follows a page from top to bottom, in one shell and one Python session."""

import ast
import os
import re
import shlex
import shutil
import signal
import socket
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

import httpx

from tests.docs.pages import ROOT, the_block
from tests.support.postgres import free_port
from tests.support.waiting import eventually

CALLERS, OPERATORS, MOCK, KINTO = 8470, 8471, 8472, 8888
SERVERS = {
    "onceward serve": (CALLERS, OPERATORS),
    "onceward mock-payments": (MOCK,),
    "kinto start": (KINTO,),
}
PROVIDERS = r"https://(\w+\.example|api\.openai|api\.anthropic)\.com"


class Reader:
    """The page's ports become free ones, and every provider that it names becomes `upstream`."""

    def __init__(self, page, blocks, folder, upstream):
        self.page, self.unread, self.folder, self.upstream = page, list(blocks), folder, upstream
        self.names = {}
        """The globals of its Python blocks."""
        self.places = {}
        """Further addresses and paths of the page, and what stands for each."""
        self.ports = {}
        for port in (CALLERS, OPERATORS, MOCK, KINTO):
            self.ports[port] = next(free for free in iter(free_port, None) if free not in self.ports.values())
        self.url, self.mock_url = (f"http://127.0.0.1:{self.ports[port]}" for port in (CALLERS, MOCK))
        self.http = httpx.Client(base_url=self.url, trust_env=False, timeout=60)
        self._steps, self._last = 0, None
        self._shell = subprocess.Popen(
            ["bash", "-e"],
            cwd=folder,
            env=os.environ
            | {
                "PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}",
                "ONCEWARD_LISTEN": f"127.0.0.1:{self.ports[CALLERS]}",
                "ONCEWARD_ADMIN_LISTEN": f"127.0.0.1:{self.ports[OPERATORS]}",
            },
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            text=True,
            start_new_session=True,
        )

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.http.close()
        with suppress(ProcessLookupError):
            os.killpg(self._shell.pid, signal.SIGKILL)
        self._shell.communicate()

    def run(self, words, *, without=None):
        """Run the page's next block, which has these words.

        A shell block gives what it printed. A Python block that awaits gives a coroutine.
        """
        self._last = self.unread.pop(0)
        assert words in self._last.text, f"the next block is {self._last}"
        return self._follow(self._last, without)

    def again(self):
        return self._follow(self._last)

    def _follow(self, block, without=None):
        if block.language == "python":
            return self._python(block)
        printed = self.shell(
            "\n".join(line for line in block.text.splitlines() if not (without and line.startswith(without)))
        )
        assert shows(printed, block.shown), f"{block} printed:\n{printed}"
        return printed

    def shell(self, commands):
        """Give their standard output, once the servers that they put in the background listen."""
        self._steps += 1
        step = self.folder / f".step-{self._steps}"
        script, output, errors = (step.with_suffix(each) for each in (".sh", ".out", ".err"))
        script.write_text(self.here(commands))
        line = ". {} < /dev/null >> {} 2>> {}; echo done".format(
            *(shlex.quote(str(each)) for each in (script, output, errors))
        )
        print(line, file=self._shell.stdin, flush=True)
        assert self._shell.stdout.readline(), f"{commands}\n{output.read_text()}\n{errors.read_text()}"
        try:
            for server, ports in SERVERS.items():
                for port in ports if re.search(f"{server}.*&", commands) else ():
                    eventually(lambda port=port: _listens(self.ports[port]), 60)
        except AssertionError:
            raise AssertionError(f"{commands} did not start:\n{errors.read_text()}") from None
        return output.read_text()

    def export(self, **variables):
        self.shell("\n".join(f"export {name}={shlex.quote(value)}" for name, value in variables.items()))

    def save(self, words, name="policy.yaml"):
        """Save the page's YAML block that has these words."""
        self.write(name, the_block(self.page, words, "yaml").text)

    def write(self, name, text):
        (self.folder / name).write_text(self.here(text))

    def serve(self, *flags):
        """For a page that takes a running proxy for granted. It takes the place of the last one."""
        self.shell('if [ -n "$served" ]; then kill $served; wait $served; fi')
        self.shell(f"onceward serve {' '.join(flags) or '--policy policy.yaml'} & served=$!")

    def copy_examples(self):
        shutil.copytree(ROOT / "examples", self.folder / "examples", ignore=shutil.ignore_patterns("__*"))
        for file in (self.folder / "examples").rglob("*.*"):
            file.write_text(self._on_free_ports(file.read_text()))

    def effects(self, customer):
        """As the mock payment API counts them."""
        return self.http.get(f"{self.mock_url}/_mock/effects", params={"customer": customer}).json()["count"]

    def here(self, text):
        for written, actual in self.places.items():
            text = text.replace(written, actual)
        text = text.replace("onceward mock-payments", f"onceward mock-payments --listen 127.0.0.1:{MOCK}")
        text = re.sub(PROVIDERS, self.upstream.url, self._on_free_ports(text))
        text = re.sub(r"( +)preset: .*", rf"\g<0>\n\1url: {self.upstream.url}", text)
        strangers = re.findall(r"(?:https?|postgresql)://(?!(?:\w+@)?(?:127\.0\.0\.1|localhost):)\S+", text)
        assert strangers == [], "nothing may leave loopback"
        return text

    def _on_free_ports(self, text):
        written = rf"(?<=[: ])({'|'.join(map(str, self.ports))})\b"
        return re.sub(written, lambda port: str(self.ports[int(port[0])]), text)

    def _python(self, block):
        assert not block.shown, "only a shell block's output is compared"
        source = "\n" * block.line + self.here(block.text)
        code = compile(source, block.page, "exec", flags=ast.PyCF_ALLOW_TOP_LEVEL_AWAIT)
        return eval(code, self.names)


def shows(printed, shown):
    """Whether `shown` is whole lines of `printed`. In it, `…` stands for anything."""
    pattern = ".*".join(map(re.escape, shown.rstrip("\n").split("…")))
    return not shown or bool(re.search(f"^{pattern}$", printed, re.MULTILINE | re.DOTALL))


def _listens(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0
