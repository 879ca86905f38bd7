"""`onceward drill --policy --scenario`, with the mock standing in for a staging upstream."""

import json
import os
import pty
import select
import shutil
import ssl
import subprocess
from collections import Counter
from xml.etree import ElementTree

import pytest
from ruamel.yaml import YAML

from tests.drills.drilling import COUNTER, PROBE, ROOT, charge, drill, files, finish, policy, problems, start
from tests.support.parts import missing
from tests.support.upstream import Hold, Upstream, answer

pytestmark = pytest.mark.long_module

EXAMPLE = ROOT / "policies" / "scenarios" / "payments.yaml"
KEY = {"header": "Idempotency-Key", "ttl": "24h"}
TWICE = "it took effect 2 times"
UNTRUE = "the ledger says succeeded, but the count of its effects is 0"


@pytest.mark.parametrize("settle", ["5s", pytest.param("60s", marks=pytest.mark.slow)])
@pytest.mark.timeout(300)
def test_the_example_scenario_passes_on_the_example_policy_with_no_token(tmp_path, payments, settle):
    example = YAML(typ="safe").load(ROOT / "policies" / "payments.yaml")
    upstream = example["upstreams"]["payments"]
    upstream["url"] = payments.url
    if settle == "5s":
        upstream["defaults"]["timeout"] = "5s"
        for route in ("charge", "refund"):
            upstream["routes"][route]["probe"]["settle"] = settle
    (tmp_path / "policy.yaml").write_text(json.dumps(example))
    flags = ("--policy", "policy.yaml", "--scenario", EXAMPLE)

    done = finish(start(tmp_path, *flags, environment={"PAYMENTS_KEY": "anything"}), timeout_s=280)

    assert done.returncode == 0, done.stdout
    assert "20 passed, 0 failed" in done.stdout
    assert "Unprotected" not in done.stdout
    effects = Counter((effect["customer"], effect["kind"]) for effect in payments.effects())
    assert list(effects.values()) == [1] * 40


@pytest.mark.parametrize(
    ("route", "fault", "problem"),
    [
        ({"kind": "read"}, "drop_reply", TWICE),
        ({"safe_to_resend": True}, "drop_reply", TWICE),
        ({"provider_key": KEY, "probe": PROBE}, "duplicate", TWICE),
        ({"probe": PROBE | {"settle": "0s"}}, "reorder", TWICE),
        ({"probe": PROBE | {"found": "[{'id': 'another'}]"}}, "drop_request", UNTRUE),
        ({}, "drop_reply", "it ended unknown, not succeeded"),
    ],
    ids=["a read", "safe to resend", "an ignored key", "no time to settle", "a loose probe", "no recovery"],
)
@pytest.mark.slow
def test_an_unsafe_route_for_a_charge_fails(tmp_path, payments, route, fault, problem):
    flags = files(tmp_path, policy(payments.url, **route), charge=charge(fault))

    done = drill(tmp_path, *flags, "--json")

    assert (done.returncode, json.loads(done.stdout)["passed"]) == (1, False), done.stdout
    assert problems(done)["charge", fault][0] == f"charge: {problem}"
    assert (payments.count_effects() == 2) == (problem == TWICE)


@pytest.mark.parametrize(
    ("counter", "problem", "effects"),
    [
        ({"count": "1"}, "`count` gave 1 before the call was made", 0),
        ({"count": "reply.body.data"}, "`count` must give a whole number", 0),
        ({"query": {"custmer": "x"}}, "its effects could not be counted: the upstream answered 400", 0),
        ({"query": {"customer": "another"}}, UNTRUE, 1),
    ],
)
@pytest.mark.slow
def test_a_wrong_way_of_counting_fails(tmp_path, payments, counter, problem, effects):
    flags = files(tmp_path, policy(payments.url), charge=charge("none", effect=COUNTER | counter))

    done = drill(tmp_path, *flags, "--junit", "report.xml")

    assert done.returncode == 1
    assert f"  charge: {problem}" in done.stdout
    assert problem in ElementTree.parse(tmp_path / "report.xml").find(".//failure").get("message")
    assert payments.count_effects() == effects


def test_a_trace_other_than_the_expected_one_fails(tmp_path, payments):
    under = {
        "drop_reply": {"states": ["in_flight", "unknown"], "effects": 0},
        "drop_request": {"states": ["in_flight", "unknown"], "effects": 0},
    }
    call = charge(
        "none", "drop_reply", "drop_request", under=under, states=["queued", "in_flight", "succeeded"]
    )

    done = drill(tmp_path, *files(tmp_path, policy(payments.url), charge=call), "--json")

    assert problems(done) == {
        ("charge", "none"): [
            "charge: its states were in_flight > succeeded, not queued > in_flight > succeeded"
        ],
        ("charge", "drop_request"): [],
        ("charge", "drop_reply"): ["charge: the count of its effects is 1, not 0"],
    }


@pytest.mark.slow
def test_a_call_that_is_refused_fails_at_once_and_holds_up_no_kill(tmp_path, payments):
    call = charge("kill_during_call", "kill_after_result")

    done = drill(tmp_path, *files(tmp_path, policy(payments.url, kind="deny"), charge=call), "--json")

    assert problems(done) == {
        ("charge", "kill_during_call"): [
            "charge: the call never reached the upstream: the agent got 403 denied"
        ],
        ("charge", "kill_after_result"): [
            "charge: the proxy recorded no write, and answered 403 denied; is its route a read, or denied?"
        ],
    }


@pytest.mark.slow
def test_one_seed_gives_fresh_workflows_and_an_existing_sqlite_ledger_is_left_alone(tmp_path, payments):
    (tmp_path / "live").mkdir()
    (tmp_path / "live" / "ledger.db").write_text("in use")
    flags = files(tmp_path, policy(payments.url), charge=charge("none"))

    runs = [
        drill(tmp_path, *flags, "--seed", 7, "--json", "--ledger", "sqlite:///live/ledger.db") for _ in "12"
    ]

    reports = [json.loads(done.stdout) for done in runs]
    assert [(report["passed"], report["seed"]) for report in reports] == [(True, 7)] * 2
    assert len({effect["customer"] for effect in payments.effects()}) == 2
    assert {file.name: file.read_text() for file in (tmp_path / "live").iterdir()} == {"ledger.db": "in use"}


@pytest.fixture
def tls_upstream(tmp_path):
    if not shutil.which("openssl"):
        missing("openssl", "apt-get install openssl")
    request = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=staging"
    output = "-addext subjectAltName=IP:127.0.0.1 -keyout key.pem -out cert.pem"
    subprocess.run(
        ["openssl", *request.split(), *output.split()], cwd=tmp_path, check=True, capture_output=True
    )
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(tmp_path / "cert.pem", tmp_path / "key.pem")
    server = Upstream()
    server.socket = context.wrap_socket(server.socket, server_side=True)
    server.url = server.url.replace("http:", "https:")
    with server:
        yield server


@pytest.mark.slow
def test_secrets_reach_an_https_upstream_and_a_probes_own_and_never_the_disk(
    tmp_path, upstream, tls_upstream
):
    (tmp_path / "conf").mkdir()
    (tmp_path / "conf" / "key.txt").write_text("secret-of-a-file\n")
    sent = {"X-File": "${file:key.txt}", "X-Env": "${ONCEWARD_KEY}", "X-Plain": "secret-as-written $${x}"}
    written = policy(f"{tls_upstream.url}/base", probe={**PROBE, "upstream": "lookup", "path": "/found"})
    written["upstreams"]["payments"]["headers"] = sent
    written["upstreams"]["lookup"] = {"url": "${LOOKUP_URL}", "headers": sent}
    written["notify"] = [{"url": f"{upstream.url}/webhook", "secret": "${NOT_SET}"}]
    counter = {"path": "/count", "count": "reply.body.n"}
    flags = files(tmp_path / "conf", written, charge=charge("drop_reply", effect=counter))
    tls_upstream.script(
        "/base/count", answer(body=lambda _: {"n": len(tls_upstream.arrivals("/base/v1/charges"))})
    )
    upstream.script("/found", probe := Hold(answer(body={"data": [{"id": "ch_1"}]})))
    variables = {
        "ONCEWARD_KEY": "secret-of-a-variable",
        "LOOKUP_URL": upstream.url,
        "SSL_CERT_FILE": "cert.pem",
    }

    process = start(tmp_path, *flags, environment=variables)
    upstream.wait_for("/found")
    on_disk = b"".join(file.read_bytes() for file in (tmp_path / "tmp").rglob("*") if file.is_file())
    probe.release()
    done = finish(process)

    assert done.returncode == 0, done.stdout
    assert b"drill-" in on_disk
    assert b"secret-" not in on_disk
    assert [arrival.path for arrival in upstream.all_arrivals] == ["/found"]
    assert len(tls_upstream.all_arrivals) == 3
    for arrival in upstream.all_arrivals + tls_upstream.all_arrivals:
        values = [arrival.headers[name] for name in (*sent, "Drill-Call")]
        assert values == ["secret-of-a-file", "secret-of-a-variable", "secret-as-written ${x}", None]


@pytest.fixture
def far_flags(tmp_path, payments):
    """127.1 can only reach this machine, but it is not written as a loopback address, so it needs a yes."""
    port = payments.url.rpartition(":")[2]
    written = policy(payments.url, probe=PROBE | {"upstream": "lookup"})
    written["upstreams"]["lookup"] = {"url": f"http://127.1:{port}"}
    return files(tmp_path, written, charge=charge("none"))


@pytest.fixture
def terminal():
    """The two ends of a pseudo-terminal: the user's and the program's."""
    ends = pty.openpty()
    yield ends
    for end in ends:
        os.close(end)


def test_with_no_terminal_it_names_every_host_and_stops_before_any_connection(tmp_path, payments, far_flags):
    port = payments.url.rpartition(":")[2]

    done = drill(tmp_path, *far_flags, "--ledger", f"postgresql://user:password@127.1:{port}/ledger")

    assert (done.returncode, done.stdout) == (2, "")
    assert done.stderr.splitlines()[1:] == [
        f"  127.0.0.1:{port} (upstream payments)",
        f"  127.1:{port} (upstream lookup, beyond loopback), also for: probe",
        f"  127.1:{port} (ledger, beyond loopback)",
        "Nothing was called. To call hosts beyond loopback with no terminal, give --yes.",
    ]
    assert payments.count_arrivals() == 0


def test_the_flag_is_a_yes(tmp_path, payments, far_flags):
    assert (drill(tmp_path, *far_flags, "--yes").returncode, payments.count_effects()) == (0, 1)


def test_at_a_terminal_anything_but_a_yes_calls_nothing(tmp_path, payments, far_flags, terminal):
    os.write(terminal[0], b"\n")

    done = drill(tmp_path, *far_flags, stdin=terminal[1])

    assert (done.returncode, payments.count_arrivals()) == (2, 0)
    assert done.stderr.endswith("Go on? [y/N] Nothing was called.\n")


@pytest.mark.slow
def test_at_a_terminal_a_yes_goes_on_with_a_progress_bar_and_clean_json(tmp_path, far_flags, terminal):
    user, program = terminal
    os.write(user, b"y\n")
    process = start(
        tmp_path, *far_flags, "--json", stdin=program, stderr=program, environment={"TERM": "xterm"}
    )

    shown = b""
    while process.poll() is None:
        if select.select([user], [], [], 0.05)[0]:
            shown += os.read(user, 65536)

    assert json.loads(finish(process).stdout)["passed"]
    assert b"Trials" in shown
