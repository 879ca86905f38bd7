"""`embedded` in a program of its own: its ledger, its forks, its threads, its output and its HTTP calls."""

import subprocess
import sys
import textwrap

import httpx
import pytest

from onceward import embedded
from onceward.client import AlreadyDone, OutcomeUnknown, workflow
from tests.support.upstream import drop

START = """
import os, sys
from onceward import embedded
from onceward.client import workflow

guard = embedded()

@guard.once(undo=lambda: None)
def note(line: str) -> int:
    with open("effects", "a") as file:
        file.write(line + "\\n")
    return os.getpid()
"""


@pytest.fixture
def run(tmp_path):
    """Runs START and some more code as a script, and returns what it printed."""

    def run(code):
        (tmp_path / "agent.py").write_text(START + textwrap.dedent(code))
        ended = subprocess.run([sys.executable, "agent.py"], cwd=tmp_path, text=True, capture_output=True)
        assert (ended.returncode, "Traceback" in ended.stderr) == (0, False), ended.stderr
        return ended

    return run


def effects(folder):
    return sorted((folder / "effects").read_text().split())


def test_with_no_settings_a_restart_is_replayed_from_the_users_ledger(run, tmp_path, data_home):
    code = """
        with workflow("w"):
            print(note("a"))
            try:
                guard.once(lambda: 1 / 0)()
            except Exception:
                pass
    """
    first, second = run(code), run(code)

    assert first.stdout == second.stdout
    assert first.stdout.strip().isdigit()
    assert "An operation's outcome is unknown." in first.stderr
    assert effects(tmp_path) == ["a"]
    assert (data_home / "onceward" / "ledger.db").exists()


@pytest.mark.quick_on_sqlite
def test_forked_processes_share_the_calls_of_their_parent(run, tmp_path, ledger_url, monkeypatch):
    monkeypatch.setenv("ONCEWARD_LEDGER", ledger_url)

    printed = run("""
        import multiprocessing

        def work(line):
            with workflow(line):
                return note(line)

        @guard.once
        def fork_inside() -> str:
            if os.fork() == 0:
                sys.exit(work("inner") == os.getpid() and 7)
            assert os.waitstatus_to_exitcode(os.wait()[1]) == 7
            return "parent"

        first = work("a")
        with multiprocessing.get_context("fork").Pool(3) as pool:
            results = pool.map(work, ["a", "b", "b", "c", "a"], chunksize=1)
        with workflow("w"):
            print(results[0] == results[4] == first, results[1] == results[2], fork_inside(), fork_inside())
        work("d")
    """).stdout

    assert printed == "True True parent parent\n"
    assert effects(tmp_path) == ["a", "b", "c", "d", "inner"]


def test_no_undo_is_lost_with_a_worker_that_ends(run, tmp_path):
    run("""
        import multiprocessing, time

        def recall(line):
            open("begun", "w").close()
            time.sleep(0.3)
            note.__wrapped__(f"undone-in-{multiprocessing.current_process().daemon}")

        send = guard.once(lambda line: None, name="send", undo=recall)

        def send_and_abort(line):
            with workflow(line):
                send(line)
                guard.abort()

        def leave_during_an_undo():
            with workflow("b"):
                send("b")
            guard.post("/_onceward/v1/workflows/b/abort", headers={"Prefer": "wait=0"})
            while not os.path.exists("begun"):
                time.sleep(0.01)

        fork = multiprocessing.get_context("fork")
        worker = fork.Process(target=leave_during_an_undo)
        worker.start()
        with fork.Pool(1) as pool:
            worker.join()
            guard.abort("b")
            guard.close()
            pool.apply(send_and_abort, ["a"])
    """)

    assert effects(tmp_path) == ["undone-in-False", "undone-in-True"]


def test_a_thread_may_go_on_after_the_main_thread_has_returned(run, tmp_path):
    run("""
        import threading

        def work():
            threading.main_thread().join()
            with workflow("w"):
                note("a" * 100_000)

        threading.Thread(target=work).start()
    """)

    assert effects(tmp_path) == ["a" * 100_000]


def test_http_calls_go_to_the_policys_upstreams(tmp_path, upstream, case, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "policy.yaml").write_text(f"version: 1\nupstreams: {{shop: {{url: '{upstream.url}'}}}}")
    upstream.script(f"/{case}/lost", drop())

    with embedded("sqlite:///ledger.db", "policy.yaml") as guard, workflow(case):
        first, second = (guard.post(f"/shop/{case}", json={"amount": 5}) for _ in range(2))
        with pytest.raises(OutcomeUnknown):
            guard.post(f"/shop/{case}/lost")
        with pytest.raises(AlreadyDone):
            guard.post(f"/shop/{case}", json={"amount": "5.00"})
        with pytest.raises(httpx.UnsupportedProtocol, match="only its policy's upstreams"):
            guard.post(f"{upstream.url}/{case}")
        with pytest.raises(TypeError, match="no port"):
            guard.attach(guard)

    assert (first.content, second.headers["idempotent-replayed"]) == (second.content, "true")
    assert len(upstream.arrivals(f"/{case}")) == 1


@pytest.mark.parametrize(
    ("ledger", "policy", "cause"),
    [
        ("ledger.db", None, "must be postgresql://"),
        ("", None, "must be postgresql://"),
        ("sqlite:///:memory:", None, "would forget every write"),
        ("sqlite:///notes.txt", None, "notes.txt"),
        ("sqlite:///ledger.db", "missing.yaml", "missing.yaml"),
        ("sqlite:///ledger.db", "callers.yaml", "has no token"),
    ],
)
def test_a_setting_that_cannot_work_is_reported_at_once(tmp_path, monkeypatch, ledger, policy, cause):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "notes.txt").write_text("This is no database. " * 100)
    (tmp_path / "callers.yaml").write_text(
        "version: 1\ncallers: {a: {token: " + "0123456789abcdef" * 2 + "}}\nupstreams: {functions: {}}"
    )

    with pytest.raises(Exception, match=cause):
        embedded(ledger, policy)

    assert (tmp_path / "notes.txt").read_text() == "This is no database. " * 100
