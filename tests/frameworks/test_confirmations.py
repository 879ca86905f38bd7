"""With no routes, each recipe holds a restart that rewords, and lets its model confirm a second charge."""

import json

import pytest

from onceward import embedded
from onceward.client import Client
from tests.frameworks.scripted import RECIPES, calls, token_in


@pytest.fixture
def client(proxy_without_routes):
    with Client(proxy_without_routes.url) as client:
        yield client


@pytest.fixture(params=RECIPES)
def go(request, client, case):
    return RECIPES[request.param](client, case, "charge")


@pytest.fixture
def charge(case):
    return {"customer": case, "cents": 1250, "description": "Pro plan for March"}


async def test_a_restart_that_rewords_is_held(go, charge, payments, case):
    results = []

    await go(calls(results, charge))
    await go(calls(results, charge | {"description": "March subscription"}))

    [effect] = payments.effects(case)
    assert results[1].startswith("This call was not sent.")
    assert "differs only in: description" in results[1]
    assert effect["id"] in results[1]


@pytest.mark.parametrize("change", [{}, {"description": "A second seat"}], ids=["replayed", "held"])
async def test_an_intended_second_charge_is_confirmed_and_made_once(go, charge, payments, case, change):
    counts, results = [], []

    def script():
        yield charge
        token = token_in((yield charge | change))
        counts.append(payments.count_effects(case))
        yield from calls(results, *[charge | change | {"onceward_again": token}] * 2)

    await go(script())

    _, second = payments.effects(case)
    assert counts == [1]
    assert [json.loads(each.splitlines()[0])["id"] for each in results] == [second["id"]] * 2


async def test_each_go_is_one_run(go, charge, payments, case):
    other, results = charge | {"cents": 300}, []

    await go(calls(results, charge, other, charge))
    await go(calls(results, charge, other))

    assert "This call is identical to it" in results[2]
    assert ["the answer to an earlier call" in each for each in results] == [False] * 3 + [True] * 2
    assert [each["amount"] for each in payments.effects(case)] == [1250, 300]


async def test_a_made_up_token_is_refused_and_an_empty_one_is_none(go, charge, payments, case):
    results = []

    await go(calls(results, charge | {"onceward_again": "yes\nplease"}, charge | {"onceward_again": ""}))

    assert results[0].startswith("Nothing was sent: the token")
    assert payments.count_effects(case) == 1


async def test_a_resume_from_a_checkpoint_is_a_new_run(client, charge, payments, proxy_without_routes, case):
    langgraph, results = RECIPES["langgraph"](client, case, "charge"), []
    script = calls(results, charge | {"cents": 25_000})
    assert await langgraph(script) == "Ship it?"
    # In the same run, this write would get the charge held when the resumed tool makes it again.
    with Client(proxy_without_routes.url, headers={"Onceward-Workflow": f"order-{case}"}) as other:
        other.post("/v1/customers", json={"email": f"{case}@example.com"}).raise_for_status()

    await langgraph(script, answer="yes")

    [effect] = payments.effects(case, kind="charge")
    assert json.loads(results[0].splitlines()[0])["id"] == effect["id"]
    assert results[0].splitlines()[1].endswith("a person said: yes")


async def test_an_embedded_engine_guards_the_charge_too(charge, payments, case, tmp_path):
    policy, results = tmp_path / "policy.yaml", []
    policy.write_text(f"{{version: 1, upstreams: {{payments: {{url: '{payments.url}', mount: /}}}}}}")

    with embedded(tmp_path / "ledger.db", policy) as client:
        await RECIPES["langgraph"](client, case, "charge")(calls(results, charge, charge))

    assert "the answer to an earlier call" in results[1]
    assert payments.count_effects(case) == 1
