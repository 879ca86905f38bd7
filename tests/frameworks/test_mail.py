"""In each recipe, a model reads the refusals of a guarded function, and can confirm a second mail."""

import pytest

from onceward.client import Client
from tests.frameworks.scripted import RECIPES, calls, token_in


@pytest.fixture(params=["embedded", pytest.param("sidecar", marks=pytest.mark.slow)])
def client(request):
    if request.param == "embedded":
        yield request.getfixturevalue("guard")
    else:
        with Client(request.getfixturevalue("proxy_without_routes").url) as client:
            yield client


@pytest.fixture(params=RECIPES)
def go(request, client, case, mail):
    return RECIPES[request.param](client, case, "send_mail", mail_server=mail.address)


@pytest.fixture
def receipt(case):
    return {"to": f"{case}@example.com", "subject": "Your receipt", "body": "Thank you for your order."}


async def test_a_reworded_retry_is_held_and_can_be_confirmed_once(go, receipt, mail):
    reworded, results = receipt | {"subject": "Receipt enclosed"}, []

    def script():
        yield from calls(results, reworded)
        assert mail.subjects(receipt["to"]) == ["Your receipt"]
        yield from calls(results, *[reworded | {"onceward_again": token_in(results[0])}] * 2)

    await go(calls([], receipt))
    await go(script())

    held, confirmed, confirmed_twice = results
    assert held.startswith("This call was not sent.")
    assert "differs only in: subject" in held
    assert "The earlier call's answer: \"Sent 'Your receipt'" in held
    assert confirmed == f"Sent 'Receipt enclosed' to {receipt['to']}."
    assert confirmed_twice.startswith(f"{confirmed}\nThis is the answer to an earlier call")
    assert mail.subjects(receipt["to"]) == ["Your receipt", "Receipt enclosed"]


async def test_a_tools_own_error_stops_the_run_and_a_retry_hears_that_it_may_have_acted(go, receipt, mail):
    mail.hangs_up_on.add(receipt["to"])
    results = []

    # The OpenAI Agents SDK raises an error of its own, with the tool's text.
    with pytest.raises(Exception, match="Connection unexpectedly closed"):
        await go(calls(results, receipt))
    await go(calls(results, receipt, receipt | {"subject": "Receipt enclosed"}))

    assert ["may already have succeeded" in each for each in results] == [True, True]
    assert not any("onceward_again" in each for each in results)
    assert mail.subjects(receipt["to"]) == ["Your receipt"]
