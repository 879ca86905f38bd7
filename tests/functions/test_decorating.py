"""What `once` keeps of a function, and what it refuses before any call. Nothing here reaches a proxy."""

import asyncio
import inspect
import subprocess
import sys
import textwrap
from contextlib import contextmanager
from functools import partial, wraps
from pathlib import Path

import httpx
import pytest

from onceward.client import AsyncClient, Client, operation_id, workflow
from onceward.client.functions.callbacks import RESULT, Callback
from onceward.client.functions.signatures import Signature, default_name
from tests.support.upstream import answer


@pytest.fixture
def guard():
    with Client("http://127.0.0.1:1") as client:
        yield client


def send(to: str, subject: str = "Hello") -> str:
    """Send a mail."""


def test_the_signature_and_docstring_are_kept(guard):
    async def send_later(to: str) -> None: ...

    guarded = guard.once(send)

    assert inspect.signature(guarded) == inspect.signature(send)
    assert (guarded.__name__, guarded.__doc__) == ("send", "Send a mail.")
    assert guarded.__annotations__ == send.__annotations__
    assert not inspect.iscoroutinefunction(guarded)
    assert inspect.iscoroutinefunction(guard.once(send_later))


def _generator():
    yield


async def _async_generator():
    yield


@pytest.mark.parametrize(
    ("function", "options", "error", "cause"),
    [
        (_generator, {}, TypeError, "generator"),
        (_async_generator, {}, TypeError, "generator"),
        (contextmanager(_generator), {}, TypeError, "generator"),
        (wraps(asyncio.sleep)(lambda delay: asyncio.sleep(delay)), {}, TypeError, "hides whether"),
        (staticmethod(send), {}, TypeError, "below `@staticmethod`"),
        ("send", {}, TypeError, "takes a function, not a str"),
        (partial(send, "a"), {}, TypeError, "give `once` a `name`"),
        (send, {"name": ""}, ValueError, "1 to 1024 bytes"),
        (send, {"name": "a\nb"}, ValueError, "control character"),
        (send, {"intent": ["too"]}, ValueError, "`too`, which is no parameter .* to, subject"),
        (send, {"probe": lambda too: None}, TypeError, "probe takes `too`"),
        (send, {"undo": lambda first, second: None}, TypeError, "undo takes `first`, `second`"),
        (send, {"not_executed": [ValueError()]}, TypeError, "classes of exceptions"),
        (send, {"settle_s": -1}, ValueError, "settle_s must be from 0"),
    ],
)
def test_what_cannot_be_guarded_is_refused_with_its_cause(guard, function, options, error, cause):
    with pytest.raises(error, match=cause):
        guard.once(function, **options)


def test_two_functions_cannot_have_one_name(guard):
    guard.once(send, name="mail")

    with pytest.raises(ValueError, match="already guarded as `mail`"):
        guard.once(lambda: None, name="mail")


@pytest.mark.parametrize("status", [200, 202, 204])
def test_another_servers_answer_is_not_taken_for_a_replay(upstream, case, status):
    upstream.script(f"/_onceward/v1/functions/{case}", answer(status))

    with Client(upstream.url) as guard, workflow("w"), pytest.raises(httpx.HTTPError, match="Onceward"):
        guard.once(lambda: None, name=case)()


def test_an_async_transport_is_refused_and_not_bypassed():
    guard = AsyncClient("http://127.0.0.1:1", transport=httpx.AsyncHTTPTransport())

    with pytest.raises(TypeError, match="async `transport`"):
        guard.once(send)


def test_a_closed_client_runs_nothing(guard):
    guarded = guard.once(lambda: pytest.fail("It ran."))
    guard.close()

    with workflow("w"), pytest.raises(RuntimeError, match="closed"):
        guarded()


def test_there_is_no_operation_outside_a_guarded_function():
    with pytest.raises(RuntimeError, match="no current operation"):
        operation_id()


def test_the_default_name_is_the_module_or_a_scripts_path(tmp_path):
    (tmp_path / "agent.py").write_text(
        "from onceward.client.functions.signatures import default_name\n"
        "class Mailer:\n  def send(self): ...\n"
        "print(default_name(Mailer.send))"
    )

    def name_when_run(*arguments):
        return subprocess.check_output([sys.executable, *arguments], cwd=tmp_path, text=True).strip()

    assert default_name(textwrap.fill) == "textwrap.fill"
    assert name_when_run("agent.py") == f"{tmp_path.resolve()}/agent.py:Mailer.send"
    assert name_when_run("-m", "agent") == "agent.Mailer.send"


@pytest.mark.parametrize(
    ("undo", "expected"),
    [
        (lambda: (), ()),
        (lambda subject, to: (subject, to), ("Hi", "a")),
        (lambda message_id, *, to: (message_id, to), ("id", "a")),
        (lambda to, result=None, retries=3: (to, result, retries), ("a", "id", 3)),
        (lambda to, subject, *files, **headers: (to, files, headers), ("a", ("f",), {"cc": "b"})),
        (lambda *args: args, ("a", "Hi", {"cc": "b"}, "f")),
        (
            lambda result, **rest: (result, rest),
            ("id", {"to": "a", "subject": "Hi", "files": ("f",), "cc": "b"}),
        ),
    ],
)
def test_an_undo_gets_what_it_asks_for(undo, expected):
    signature = Signature(lambda to, subject, *files, **headers: None, "send", None)
    arguments = signature.bind(("a", "Hi", "f"), {"cc": "b"})

    assert Callback(undo, signature, "undo").call(arguments | {RESULT: "id"}) == expected


@pytest.mark.slow
def test_mypy_sees_the_functions_own_types(tmp_path):
    (tmp_path / "agent.py").write_text(
        textwrap.dedent("""
        from onceward import embedded

        guard = embedded()

        @guard.once
        def send(to: str, *, copies: int = 1) -> bytes: return b""

        class Mailer:
            @guard.once(intent="to", undo=lambda to: None)
            async def send(self, to: str) -> float: return 1

        reveal_type(send)
        reveal_type(Mailer().send)
        send(5)
        """)
    )
    cache = Path(__file__).parents[2] / ".mypy_cache"
    command = [sys.executable, "-m", "mypy", "--strict", "--cache-dir", cache / "users", "agent.py"]

    lines = subprocess.run(command, cwd=tmp_path, text=True, capture_output=True).stdout.replace(
        "builtins.", ""
    )

    assert '"def (to: str, *, copies: int =) -> bytes"' in lines
    assert '"def (to: str) -> typing.Coroutine[Any, Any, float]"' in lines
    assert 'incompatible type "int"; expected "str"' in lines
    assert "Found 1 error" in lines
