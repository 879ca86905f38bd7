"""An agent that is killed, and resumed in its framework's own way, sends one mail.

The second process's model would word the mail anew. So a replay shows that the saved call was resumed.
"""

import signal

import pytest

from tests.frameworks.processes import agent_process
from tests.support.waiting import eventually

REPLAYED = "This is the answer to an earlier call"
WAYS = {
    "langgraph": REPLAYED,
    "openai_state": REPLAYED,
    "openai_session": "This call was not sent.",  # A session keeps no call that has not returned.
    "pydantic_ai": REPLAYED,
}

pytestmark = pytest.mark.slow


@pytest.fixture
def agent(mail, case, tmp_path):
    def running(way, subject, sidecar=None, **options):
        settings = {"way": way, "sidecar": sidecar, "mail_server": mail.address, "order": case}
        return agent_process("mail_process", tmp_path, subject=subject, **settings, **options)

    return running


@pytest.mark.parametrize(("way", "has_sidecar"), [*((way, False) for way in WAYS), ("langgraph", True)])
def test_killed_after_the_mail_and_before_the_framework_saves_it(
    agent, mail, case, request, way, has_sidecar
):
    sidecar = request.getfixturevalue("proxy_without_routes").url if has_sidecar else None
    with agent(way, "Your receipt", sidecar, stops=True) as first:
        sent = first.stdout.readline().strip()
    assert (sent, first.returncode) == (f"Sent 'Your receipt' to {case}@example.com.", -signal.SIGKILL)

    with agent(way, "Receipt enclosed", sidecar) as second:
        reply = second.stdout.read()

    assert sent in reply
    assert WAYS[way] in reply
    assert mail.subjects(f"{case}@example.com") == ["Your receipt"]


@pytest.mark.parametrize("way", WAYS)
def test_killed_while_the_server_has_the_mail_and_has_not_said_so(agent, mail, case, way):
    mail.stalls_for.add(to := f"{case}@example.com")
    with agent(way, "Your receipt") as first:
        eventually(lambda: mail.subjects(to), timeout_s=60)
    assert first.returncode == -signal.SIGKILL
    mail.stalls_for.remove(to)

    with agent(way, "Receipt enclosed") as second:
        reply = second.stdout.read()

    assert "may already have succeeded" in reply
    assert mail.subjects(to) == ["Your receipt"]
