"""Does a kubelet's part: gives a rendered container its files and environment, and runs it as a process."""

import os
import re
import subprocess
import sys
from contextlib import suppress

import httpx

from tests.deploy.tools import ROOT, free_port
from tests.support.waiting import eventually

_PROGRAMS = {"onceward": [sys.executable, "-m", "onceward"], "python3": [sys.executable]}
_ADDRESS = re.compile(r"[\w.-]+:(847[012])\b")
_IMAGE_PATH = re.compile(r"/(etc|var/lib)/onceward\b")


class Node:
    """Paths of the image move into `folder`, and the three ports to free ones on 127.0.0.1."""

    def __init__(self, folder):
        self.ports = {port: free_port() for port in (8470, 8471, 8472)}
        self._folder = folder
        self._processes = []

    def url(self, port, scheme="http"):
        return f"{scheme}://127.0.0.1:{self.ports[port]}"

    def start(self, objects, pod, name):
        container = container_of(pod, name)
        self.mount(objects, pod, container)
        command = [*container.get("command", ["onceward"]), *container.get("args", [])]
        return self.spawn(command, environment_of(objects, container))

    def start_proxy(self, objects, pod):
        """Returns once its startup probe passes."""
        process = self.start(objects, pod, "onceward")
        probe = container_of(pod, "onceward")["startupProbe"]["httpGet"]
        self.wait_for(process, self.url(probe["port"], probe["scheme"].lower()) + probe["path"])
        return process

    def start_mock(self, objects):
        process = self.start(objects, objects.pod("shop-onceward-mock-payments"), "mock-payments")
        self.wait_for(process, self.url(8472) + "/_mock/effects")

    def spawn(self, command, environment, before=()):
        process = subprocess.Popen(
            [*before, *_PROGRAMS[command[0]], *map(self.move, command[1:])],
            env={"PATH": os.defpath, "PYTHONPATH": str(ROOT / "src")}
            | {name: self.move(value) for name, value in environment.items()},
            cwd=self._folder,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
        )
        self._processes.append(process)
        return process

    def wait_for(self, process, url):
        def answers():
            assert process.poll() is None, process.stdout.read()
            with suppress(httpx.TransportError):
                # A kubelet verifies no certificate either.
                return httpx.get(url, verify=False, trust_env=False).is_success

        eventually(answers, 60)

    def mount(self, objects, pod, container):
        for mount in container.get("volumeMounts", []):
            [volume] = [each for each in pod["spec"]["volumes"] if each["name"] == mount["name"]]
            (self._folder / mount["mountPath"].lstrip("/")).mkdir(parents=True, exist_ok=True)
            for name, text in _files_of(objects, pod, volume).items():
                self.write(f"{mount['mountPath']}/{name}", text)

    def write(self, path, text):
        file = self._folder / path.lstrip("/")
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text(self.move_paths(text))

    def move(self, text):
        return _ADDRESS.sub(lambda found: f"127.0.0.1:{self.ports[int(found[1])]}", self.move_paths(text))

    def move_paths(self, text):
        return _IMAGE_PATH.sub(lambda found: f"{self._folder}{found[0]}", text)

    def close(self):
        for process in self._processes:
            process.kill()
            process.communicate()


def container_of(pod, name):
    containers = [*pod["spec"].get("initContainers", []), *pod["spec"]["containers"]]
    [found] = [each for each in containers if each["name"] == name]
    return found


def environment_of(objects, container):
    def value_of(variable):
        if "value" in variable:
            return variable["value"]
        reference = variable["valueFrom"]["secretKeyRef"]
        return objects.secret(reference["name"])[reference["key"]]

    return {variable["name"]: value_of(variable) for variable in container.get("env", [])}


def _files_of(objects, pod, volume):
    if "persistentVolumeClaim" in volume:
        assert objects.one("PersistentVolumeClaim", volume["persistentVolumeClaim"]["claimName"])
        return {}
    if "emptyDir" in volume:
        return {}
    if "downwardAPI" in volume:
        [item] = volume["downwardAPI"]["items"]
        annotation = re.fullmatch(r"metadata\.annotations\['(.+)'\]", item["fieldRef"]["fieldPath"])[1]
        return {item["path"]: pod["metadata"]["annotations"][annotation]}
    files = {}
    for source in volume["projected"]["sources"] if "projected" in volume else [volume]:
        entries = objects.secret(source["secret"].get("secretName") or source["secret"]["name"])
        items = source["secret"].get("items")
        files |= {item["path"]: entries[item["key"]] for item in items} if items else entries
    return files
