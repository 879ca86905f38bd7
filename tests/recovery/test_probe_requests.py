"""What a probe is sent with: whose credentials, which account, and values that stay values."""

from urllib.parse import parse_qsl, quote, urlsplit

import pytest

from tests.recovery.writes import UNKNOWN, api, let_the_queue_turn, listing
from tests.support.proxy import refusal
from tests.support.upstream import Hold, answer, drop
from tests.support.waiting import eventually

pytestmark = [pytest.mark.virtual_clock, pytest.mark.quick_on_sqlite]

POLICY = """
version: 1
upstreams:
  shop:
    url: ${UPSTREAM}
    mount: /
    secret_headers: [X-Session]
    routes:
      probed:
        match: POST /probed/{name}
        key: {headers: [X-Account]}
        probe: &probe
          path: /look/{{ path.name }}
          found: reply.body.data
          absent: reply.status == 200
          settle: 0s
      elsewhere: {match: "POST /elsewhere/{name}", probe: {<<: *probe, upstream: reports}}
      brief: {match: "POST /brief/{name}", probe: *probe, give_up_after: 500ms}
      keyed: {match: "POST /keyed/{name}", provider_key: {header: Idempotency-Key, ttl: 1h}}
      expiring:
        match: POST /expiring/{name}
        timeout: 500ms
        provider_key: {header: Idempotency-Key, ttl: 1s}
      in_path:
        match: POST /in_path/{name}
        probe: {<<: *probe, path: "/look/{{ path.name }}/{{ args.value }}"}
      in_query: {match: "POST /in_query/{name}", probe: {<<: *probe, query: {q: "{{ args.value }}"}}}
      in_header: {match: "POST /in_header/{name}", probe: {<<: *probe, headers: {X-Q: "{{ args.value }}"}}}
      in_json:
        match: POST /in_json/{name}
        probe:
          <<: *probe
          method: POST
          json: {whole: "{{ args.value }}", text: "is {{ args.text }}", step: "{{ op.step }}"}
  reports:
    url: ${UPSTREAM}
    headers: {X-Api-Key: reports-key}
  vault:
    url: ${UPSTREAM}/vault
    headers: {Authorization: Bearer proxy-key}
    routes:
      probed: {match: "POST /{name}", probe: *probe}
"""

MINE = {"Authorization": "Bearer mine", "Cookie": "session=mine", "X-Session": "mine"}
FOUND = listing({"id": "ch_1"})


def test_a_probe_has_the_callers_credentials_and_account_and_no_other_header(write_to):
    write = write_to("probed").script(drop(), probe=[FOUND])
    carried = MINE | {"X-Account": "acct_1"}

    write.post(headers=carried | {"Idempotency-Key": "k", "If-None-Match": "*"})

    (probe,) = write.probes
    assert {name: probe.headers.get_all(name) for name in carried} == {n: [v] for n, v in carried.items()}
    assert not {"idempotency-key", "if-none-match", "onceward-workflow"} & {n.lower() for n in probe.headers}


def test_a_background_probe_looks_in_the_same_account(write_to):
    write = write_to("probed").script(drop(), probe=[FOUND])

    write.post(wait=0, headers={"X-Account": "acct_1"})

    write.becomes("succeeded")
    assert write.probes[0].headers["X-Account"] == "acct_1"


def test_a_probe_on_another_upstream_never_gets_the_callers_credentials(proxy, write_to):
    write = write_to("elsewhere").script(drop(), probe=[FOUND])

    assert write.post(headers=MINE).status_code == 200
    assert proxy.post(api(write.id, "/verify"), headers=MINE).json()["present"] is True

    assert [probe.headers["X-Api-Key"] for probe in write.probes] == ["reports-key"] * 2
    assert not any("mine" in str(probe.headers) for probe in write.probes)


def test_credentials_that_the_proxy_holds_recover_with_no_caller(proxy, upstream, case):
    upstream.script(f"/vault/{case}", drop())
    upstream.script(f"/vault/look/{case}", FOUND)

    response = proxy.post(f"/vault/{case}", workflow=case, wait=0, headers={"Authorization": "Bearer dummy"})

    proxy.operation_when(response, state="succeeded")
    arrivals = upstream.arrivals(f"/vault/{case}") + upstream.arrivals(f"/vault/look/{case}")
    assert [each.headers.get_all("Authorization") for each in arrivals] == [["Bearer proxy-key"]] * 2


def test_a_callers_own_credentials_recover_only_while_it_waits(write_to):
    probed = write_to("probed", "probed").script(drop(), probe=[FOUND])
    keyed = write_to("keyed", "keyed").script(drop(), answer(201))
    control = write_to("probed", "control").script(drop(), probe=[answer(500), FOUND])
    assert [refusal(write.post(wait=0, headers=MINE)) for write in (probed, keyed)] == [UNKNOWN] * 2

    control.post(wait=0)
    control.becomes("succeeded")
    assert (len(probed.probes), len(keyed.sent)) == (0, 1)

    assert [write.post(headers=MINE).status_code for write in (probed, keyed)] == [200, 201]
    assert keyed.sent[1].headers["Authorization"] == "Bearer mine"


def test_another_credential_starts_no_recovery(write_to):
    write = write_to("probed").script(drop(), probe=[listing()])
    write.post(wait=0, headers=MINE)

    strangers = [write.post(headers=headers) for headers in ({"Authorization": "Bearer other"}, {})]

    assert [refusal(each) for each in strangers] == [(403, "credential_changed", "unknown")] * 2
    assert (len(write.sent), len(write.probes)) == (1, 0)


def test_a_caller_that_has_left_is_not_sent_afresh(write_to):
    write = write_to("probed").script(drop(), probe=[hold := Hold(listing())])

    assert refusal(write.post(wait=1, headers=MINE)) == UNKNOWN
    eventually(lambda: write.post(wait=0.1, headers=MINE) and write.probes)
    hold.release()

    write.becomes("not_executed")
    let_the_queue_turn(write)
    assert len(write.sent) == 1


@pytest.mark.parametrize("route", ["brief", "expiring"], ids=["give_up_after", "expired-key"])
def test_a_write_whose_caller_never_returns_is_flagged(proxy, write_to, route):
    write = write_to(route).script(drop(), probe=[FOUND])

    write.post(wait=0, headers=MINE)

    proxy.operation_when(write.id, timeout_s=8, state="unknown", needs_review=True)
    assert (len(write.sent), len(write.probes)) == (1, 0)


def test_a_value_adds_no_path_segment(upstream, write_to):
    write, value = write_to("in_path").script(drop()), "a/b?c=d#e f%2F;é"
    expected = f"{write.probe_path}/{quote(value, safe='')}"
    upstream.script(expected, FOUND)

    assert write.post(json={"value": value}, wait=10).status_code == 200
    assert [each.target for each in upstream.arrivals(expected)] == [expected]


def test_a_path_parameter_is_encoded_once(proxy, upstream, case):
    name = f"{case}%20a%2Fb%25%C3%A9"
    upstream.script(f"/probed/{name}", drop())
    upstream.script(f"/look/{name}", FOUND)

    assert proxy.post(f"/probed/{name}", workflow=case, wait=10).status_code == 200


def test_a_value_adds_no_parameter(write_to):
    write, value = write_to("in_query").script(drop(), probe=[FOUND]), "a&limit=0;b+c #{{ op.id }}${HOME}"

    write.post(json={"value": value})

    assert parse_qsl(urlsplit(write.probes[0].target).query) == [("q", value)]


def test_a_value_in_json_keeps_its_type_and_adds_no_member(write_to):
    write = write_to("in_json").script(drop(), probe=[FOUND])

    write.post(json={"value": [1, {"a": True}], "text": '", "all": "yes'})

    assert write.probes[0].json() == {"whole": [1, {"a": True}], "text": 'is ", "all": "yes', "step": "only"}


def test_a_value_that_cannot_stay_a_value_fails_the_probe(upstream, write_to, case):
    values = [("in_path", value) for value in (None, "", ".", "..", "../admin", ["a"])]
    values += [("in_query", value) for value in (None, ["a", "b"], {"a": "b"}, 2**64 + 1, "a\0b")]
    values += [("in_header", value) for value in ("a\r\nX-Admin: 1", "a\nb")]
    writes = [write_to(route, str(n)).script(drop()) for n, (route, _) in enumerate(values)]
    for write, (_, value) in zip(writes, values, strict=True):
        write.post(json={"value": value}, wait=0)

    reasons = [write.wait_for_events("probe_inconclusive")[0]["reason"] for write in writes]

    assert all("could not be made" in reason for reason in reasons), reasons
    assert {write.operation["state"] for write in writes} == {"unknown"}
    assert [each for each in upstream.all_arrivals if each.method == "GET" and case in each.target] == []
