"""The compensation audit on a user's policy, with the mock standing in for a staging upstream."""

import json
from base64 import b64encode
from xml.etree import ElementTree

from tests.drills.drilling import PROBE, drill, files, policy

REFUND = {"method": "POST", "path": "/v1/refunds", "json": {"charge": "{{ response.body.id }}"}}
SECRET = "whsec_" + b64encode(bytes(range(32))).decode()


def charge(step):
    """Return a call whose `remains` looks up the very charge that the call created."""
    counter = {"path": f"/v1/charges/{{{{ steps.{step}.body.id }}}}", "count": "reply.body.refunded ? 0 : 1"}
    return {
        "upstream": "payments",
        "method": "POST",
        "path": "/v1/charges",
        "json": {"customer": "{{ workflow.id }}", "amount": 1250, "description": step},
        "remains": counter,
    }


def audits(done):
    return {each["name"].partition(".")[2]: each for each in json.loads(done.stdout)["exercises"]}


def test_a_saga_is_aborted_after_each_call_and_no_webhook_is_sent(tmp_path, payments, upstream):
    written = policy(payments.url, undo=REFUND)
    written["notify"] = [{"url": f"{upstream.url}/webhook", "secret": SECRET}]
    written["upstreams"]["payments"]["routes"]["welcome"] = {
        "match": "POST /v1/customers",
        "deliver": "on_commit",
    }
    email = {"email": "{{ workflow.id }}"}
    listed = {"path": "/v1/customers", "query": email, "count": "size(reply.body.data)"}
    held = {
        "upstream": "payments",
        "method": "POST",
        "path": "/v1/customers",
        "json": email,
        "remains": listed,
    }

    done = drill(
        tmp_path, *files(tmp_path, written, one=charge("one"), held=held, two=charge("two")), "--json"
    )

    assert done.returncode == 0, done.stdout
    seen = {step: (each["ends"], each["effects"], each["remaining"]) for step, each in audits(done).items()}
    assert seen == {"one": ("compensated", 1, 0), "held": ("compensated", 1, 0), "two": ("compensated", 2, 0)}
    assert sorted(effect["kind"] for effect in payments.effects()) == ["charge"] * 4 + ["refund"] * 4
    assert upstream.all_arrivals == []


def test_an_undo_that_is_missing_idle_or_unseen_fails_as_does_a_blind_count(tmp_path, payments):
    idle = {"method": "POST", "path": "/v1/customers", "json": {}}
    lost = PROBE | {"path": "/v1/refunds", "query": {"charge": "another"}, "settle": "0s"}
    undos = {"missing": {}, "idle": {"undo": idle}, "unseen": {"undo": REFUND}, "blind": {"undo": REFUND}}
    upstreams = {name: policy(payments.url, **undo)["upstreams"]["payments"] for name, undo in undos.items()}
    upstreams["unseen"]["routes"]["refund"] = {"match": "POST /v1/refunds", "probe": lost}
    calls = {name: charge(name) | {"upstream": name} for name in undos}
    calls["blind"]["remains"]["count"] = "0"

    flags = files(tmp_path, {"version": 1, "upstreams": upstreams}, **calls)
    done = drill(tmp_path, *flags, "--json", "--junit", "report.xml")

    assert (done.returncode, json.loads(done.stdout)["passed"]) == (1, False)
    ending, *problems = audits(done)["blind"]["problems"]
    assert ending.startswith("the workflow is failed.")
    assert "it has no undo" in ending
    assert problems == [
        "missing: `remains` gave 1 after the abort",
        "idle: `remains` gave 1 after the abort",
        "blind: `remains` gave 0 before the abort, not 1",
        "unseen: it is recorded as undone, but no probe finds its undo",
    ]
    assert len(ElementTree.parse(tmp_path / "report.xml").findall(".//failure")) == 4


def test_the_hosts_of_undos_confirms_and_checks_are_named_before_any_call(tmp_path, payments):
    """127.1 can only reach this machine, but it is not written as a loopback address, so it needs a yes."""
    far = f"127.1:{payments.url.rpartition(':')[2]}"
    written = policy(
        payments.url,
        before={"upstream": "checks", "path": "/v1/charges"},
        undo=REFUND | {"upstream": "refunds"},
        confirm=REFUND | {"upstream": "captures", "undo": REFUND | {"upstream": "checks"}},
    )
    written["upstreams"] |= {name: {"url": f"http://{far}"} for name in ("checks", "refunds", "captures")}

    done = drill(tmp_path, *files(tmp_path, written, one=charge("one")))

    assert (done.returncode, payments.count_arrivals()) == (2, 0)
    assert done.stderr.splitlines()[2:5] == [
        f"  {far} (upstream checks, beyond loopback), also for: before, undo",
        f"  {far} (upstream refunds, beyond loopback), also for: undo",
        f"  {far} (upstream captures, beyond loopback), also for: confirm",
    ]
