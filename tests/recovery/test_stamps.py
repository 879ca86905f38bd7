"""A stamp marks the outgoing body, and changes nothing else."""

import gzip
from urllib.parse import parse_qsl

import pytest

from tests.support.proxy import refusal
from tests.support.upstream import answer, drop

pytestmark = [pytest.mark.virtual_clock, pytest.mark.quick_on_sqlite]

POLICY = """
version: 1
upstreams:
  shop:
    url: ${UPSTREAM}
    mount: /
    defaults:
      probe: &probe
        path: /look/{{ path.name }}
        found: reply.body.data.filter(c, c.metadata.op == op.id)
    routes:
      stamped: {match: "POST /stamped/{name}", stamp: metadata.op}
      comment:
        match: POST /comment/{name}
        stamp: {field: text, append: " <!-- {{ op.id }} -->"}
        probe: {<<: *probe, found: "reply.body.data.filter(c, c.text.contains(op.id))"}
"""

JSON = {"Content-Type": "application/json"}
FORM = {"Content-Type": "application/x-www-form-urlencoded"}


@pytest.mark.real_process
def test_a_json_stamp_leaves_the_other_bytes_alone(write_to):
    write = write_to("stamped")
    before = b'{ "n" : 18446744073709551617, "price": 1.10, "s": "\\u00e9", "metadata": {"order": 7'

    write.post(content=before + b"} }", headers=JSON)

    assert write.sent[0].body.startswith(before)
    assert write.sent[0].json()["metadata"] == {"order": 7, "op": write.id}


def test_a_form_stamp_is_one_more_pair(write_to):
    write = write_to("stamped")

    write.post(content=b"note=a+b%20c&amount=5", headers=FORM)

    assert write.sent[0].body.startswith(b"note=a+b%20c&amount=5&")
    assert parse_qsl(write.sent[0].body.decode())[2:] == [("metadata[op]", write.id)]


def test_a_caller_cannot_choose_the_stamp(write_to):
    as_json, as_form = write_to("stamped", "json"), write_to("stamped", "form")

    as_json.post(json={"metadata": {"op": "forged"}})
    as_form.post(content=b"metadata[op]=forged&metadata%5Bop%5D=forged", headers=FORM)

    assert as_json.sent[0].json() == {"metadata": {"op": as_json.id}}
    assert {value for _, value in parse_qsl(as_form.sent[0].body.decode())} == {as_form.id}


def test_a_compressed_body_is_stamped_and_labelled_truly(write_to):
    write = write_to("stamped")

    write.post(content=gzip.compress(b'{"amount": 5}'), headers=JSON | {"Content-Encoding": "gzip"})

    assert write.sent[0].json() == {"amount": 5, "metadata": {"op": write.id}}
    assert "Content-Encoding" not in write.sent[0].headers


@pytest.mark.parametrize(
    ("route", "other"), [("stamped", {"metadata": {"op": "other"}}), ("comment", {"text": "Hi"})]
)
def test_the_probe_finds_the_stamped_object_among_its_lookalikes(write_to, route, other):
    write = write_to(route)
    write.script(drop(), probe=[answer(200, lambda _: {"data": [other, write.sent[0].json()]})])

    assert write.post(json={"text": "Hi"}).json() == write.sent[0].json()
    assert not write.operation["needs_review"]


def test_a_text_is_appended_to_once_however_often_it_is_sent(write_to):
    write = write_to("comment").script(answer(429), answer(201))

    assert [write.post(json={"text": "Hi"}).status_code for _ in range(2)] == [429, 201]
    assert [each.json() for each in write.sent] == [{"text": f"Hi <!-- {write.id} -->"}] * 2


@pytest.mark.parametrize("prefer", [{}, {"Prefer": "respond-async"}], ids=["direct", "delayed"])
def test_a_body_that_cannot_be_stamped_is_refused_and_leaves_no_trace(proxy, write_to, case, prefer):
    bodies = [
        ("stamped", b"[1, 2]", JSON),
        ("stamped", b'{"amount": ', JSON),
        ("stamped", b'{"metadata": "text"}', JSON),
        ("stamped", b'{"metadata": {}, "metadata": {}}', JSON),
        ("stamped", b"metadata=text", FORM),
        ("stamped", b"plain words", {"Content-Type": "text/plain"}),
        ("comment", b'{"text": 5}', JSON),
    ]
    for route, content, headers in bodies:
        write = write_to(route)

        assert refusal(write.post(content=content, headers=headers | prefer))[:2] == (400, "bad_request")
        assert write.sent == []

    assert proxy.operations(workflow=case) == []
    write_to("stamped").queue().becomes("succeeded")


@pytest.mark.parametrize("route", ["stamped", "comment"])
def test_the_stamp_is_no_part_of_the_arguments(write_to, route):
    write = write_to(route)
    write.post(json={"text": "Hi", "amount": 5})

    changed = write.post(json={"text": "Hi", "amount": 6})

    assert changed.json()["changed"] == ["amount"]
    assert write.operation["args"] == {"text": "Hi", "amount": 5}
