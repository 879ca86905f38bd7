"""The mock's payment API: its objects, its lists, its counts and its refusals."""

import gzip

import pytest


@pytest.fixture
def post(payments_client):
    async def post(path, /, **form):
        return (await payments_client.post(f"/v1/{path}", data=form)).json()

    return post


@pytest.fixture
def get(payments_client):
    async def get(path, /, **query):
        return (await payments_client.get(f"/v1/{path}", params=query)).json()

    return get


def kinds(payments, customer=None):
    return [effect["kind"] for effect in payments.effects(customer)]


@pytest.mark.parametrize(
    "body",
    [
        {"json": {"amount": 1250, "customer": "zoë & co", "metadata": {"op": 7}, "extra": [1]}},
        {"data": {"amount": "1250", "customer": "zoë & co", "metadata[op]": "7", "extra[0]": "1"}},
    ],
    ids=["json", "form"],
)
async def test_a_charge_is_one_effect_and_can_be_read_back(payments, payments_client, get, body):
    charge = (await payments_client.post("/v1/charges", **body)).json()

    assert (charge["paid"], charge["status"], charge["captured"]) == (True, "succeeded", True)
    assert await get(f"charges/{charge['id']}") == charge
    assert await get("charges", customer="zoë & co") == {
        "object": "list",
        "data": [charge],
        "has_more": False,
    }
    assert payments.effects() == [
        {
            "kind": "charge",
            "id": charge["id"],
            "customer": "zoë & co",
            "amount": 1250,
            "metadata": {"op": "7"},
        }
    ]


async def test_a_customer_can_be_read_back_and_found_by_email(payments, post, get):
    customer = await post("customers", email="a@example.com")
    await post("customers", email="b@example.com")

    assert await get(f"customers/{customer['id']}") == customer
    assert (await get("customers", email="a@example.com"))["data"] == [customer]
    assert kinds(payments, customer["id"]) == ["customer"]


async def test_a_declined_charge_is_listed_as_unpaid_and_is_no_effect(payments, payments_client, get):
    response = await payments_client.post("/v1/charges", data={"amount": 5, "source": "tok_chargeDeclined"})

    assert (response.status_code, response.json()["error"]["code"]) == (402, "card_declined")
    assert [(c["paid"], c["status"]) for c in (await get("charges"))["data"]] == [(False, "failed")]
    assert (payments.count_effects(), payments.count_arrivals(method="POST")) == (0, 1)


@pytest.mark.parametrize(("first", "code"), [("capture", "captured"), ("void", "voided")])
@pytest.mark.parametrize("second", ["capture", "void"])
async def test_an_authorization_ends_once(payments, post, first, code, second):
    charge = await post("charges", amount=500, customer="c", capture="false")
    ended = await post(f"charges/{charge['id']}/{first}")
    again = await post(f"charges/{charge['id']}/{second}")

    assert not charge["captured"]
    assert ended["paid"] == ended["captured"] == (first == "capture")
    assert again["error"]["code"] == f"charge_already_{code}"
    assert kinds(payments, "c") == ["authorization", first]


async def test_only_captured_money_can_be_refunded(payments, post):
    charge = (await post("charges", amount=500, capture="false"))["id"]
    assert (await post("refunds", charge=charge))["error"]["code"] == "charge_not_captured"
    assert (await post(f"charges/{charge}/capture", amount=501))["error"]["param"] == "amount"
    await post(f"charges/{charge}/capture", amount=300)
    assert (await post("refunds", charge=charge, amount=301))["error"]["param"] == "amount"
    await post("refunds", charge=charge)
    assert [effect["amount"] for effect in payments.effects()] == [500, 300, 300]


async def test_a_repeated_refund_shows_as_a_second_effect(payments, post, get):
    charge, other = [(await post("charges", amount=500, customer=name))["id"] for name in "ab"]
    first, second, _ = [await post("refunds", charge=target) for target in (charge, charge, other)]

    assert (await get("refunds", charge=charge))["data"] == [second, first]
    assert await get(f"refunds/{first['id']}") == first
    assert (await get(f"charges/{charge}"))["amount_refunded"] == 1000
    assert payments.count_effects("a", kind="refund") == 2
    assert payments.count_arrivals("a", method="POST", path="/v1/refunds") == 2


async def test_a_list_pages_newest_first_through_one_customers_charges(post, get):
    for amount in range(1, 9):
        await post("charges", amount=amount, customer="odd" if amount % 2 else "even")

    first = await get("charges", customer="odd", limit=2)
    second = await get("charges", customer="odd", limit=2, starting_after=first["data"][-1]["id"])

    pages = [([charge["amount"] for charge in page["data"]], page["has_more"]) for page in (first, second)]
    assert pages == [([7, 5], True), ([3, 1], False)]


@pytest.mark.parametrize("query", [{"limit": 0}, {"limit": 101}, {"custmer": "c"}])
async def test_a_bad_list_parameter_is_named(get, query):
    assert (await get("charges", **query))["error"]["param"] in query


JSON = {"Content-Type": "application/json"}
BAD_CHARGES = {
    "no amount": ({}, b"customer=c", 400, "parameter_invalid"),
    "negative": ({}, b"amount=-1", 400, "parameter_invalid"),
    "fraction": (JSON, b'{"amount": 1.5}', 400, "parameter_invalid"),
    "boolean": (JSON, b'{"amount": true}', 400, "parameter_invalid"),
    "odd customer": (JSON, b'{"amount": 1, "customer": {}}', 400, "parameter_invalid"),
    "malformed": (JSON, b'{"amount": ', 400, "body_invalid"),
    "array": (JSON, b"[]", 400, "body_invalid"),
    "deep": (JSON, b'{"amount": 1, "a": ' + b"[" * 900 + b"]" * 900 + b"}", 400, "body_invalid"),
    "not UTF-8": ({}, b"amount=1&customer=%ff", 400, "body_invalid"),
    "not gzip": ({"Content-Encoding": "gzip"}, b"amount=1", 400, "body_invalid"),
    "huge": ({}, b"amount=1&a=" + b"x" * 2**20, 413, "body_too_large"),
    "bomb": ({"Content-Encoding": "gzip"}, gzip.compress(b"x" * 2**23), 413, "body_too_large"),
}


@pytest.mark.parametrize("case", BAD_CHARGES)
async def test_a_bad_charge_is_an_arrival_with_no_effect(payments, payments_client, caplog, case):
    headers, body, status, code = BAD_CHARGES[case]
    response = await payments_client.post("/v1/charges", content=body, headers=headers)

    assert (response.status_code, response.json()["error"]["code"]) == (status, code)
    assert (payments.count_arrivals(), payments.count_effects()) == (1, 0)
    assert not caplog.records


@pytest.mark.parametrize(
    ("method", "path"), [("GET", "/v1/charges/ch_0"), ("PUT", "/v1/charges"), ("GET", "/")]
)
async def test_what_does_not_exist_is_a_counted_404(payments, payments_client, method, path):
    response = await payments_client.request(method, path)

    assert (response.status_code, response.json()["error"]["code"]) == (404, "resource_missing")
    assert payments.count_arrivals(method=method, path=path) == 1


async def test_an_encoded_slash_does_not_separate_the_parts_of_a_path(payments, post):
    charge = await post("charges", amount=500, capture="false")

    assert (await post(f"charges/{charge['id']}%2Fcapture"))["error"]["code"] == "resource_missing"
    assert kinds(payments) == ["authorization"]


async def test_a_compressed_body_is_read(payments, payments_client):
    body, headers = gzip.compress(b"amount=5"), {"Content-Encoding": "gzip"}

    assert (await payments_client.post("/v1/charges", content=body, headers=headers)).json()["amount"] == 5
