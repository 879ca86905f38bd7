"""What a list, an approval and a notice show of a call's arguments."""

import orjson
import pytest

from onceward.rules.display.highlights import highlights

FILLER = {f"field_{number}": "x" for number in range(50)}


@pytest.mark.parametrize(
    ("args", "first"),
    [
        (
            FILLER | {"order": {"customer": "cus_1", "currency": "eur", "amount": 500}},
            [("order.amount", "500 eur"), ("order.customer", "cus_1")],
        ),
        (
            {"amount": 1, "currency": "usd", **FILLER, "transfer": {"amount": 9000, "currency": "chf"}},
            [("amount", "1 usd"), ("transfer.amount", "9000 chf")],
        ),
        ({"amount": {"currency_code": "USD", "value": "10.00"}}, [("amount.value", "10.00 USD")]),
        ({"currency": "gbp", "lines[0][unit_amount]": "7"}, [("lines[0][unit_amount]", "7 gbp")]),
        (FILLER | {"totalAmount": orjson.Fragment("0.10")}, [("totalAmount", "0.10")]),
        (FILLER | {"to": ["a@example.com"]}, [("to.0", "a@example.com")]),
        ({"account": FILLER, "order": {"payer": {"customer": "c"}}}, [("order.payer.customer", "c")]),
        ({"title": "x" * 100}, [("title", "x" * 40 + "…" + "x" * 20)]),
        ({"amount": "0" * 100 + "9000"}, [("amount", "0" * 40 + "…" + "0" * 16 + "9000")]),
        ({"amount": 10**30}, [("amount", str(10**30))]),
        (FILLER | {"value": -25, "currency": "eur"}, [("value", "-25 eur")]),
    ],
)
def test_amounts_and_parties_come_first(args, first):
    assert highlights(args)[: len(first)] == first


def test_amounts_that_do_not_fit_are_counted():
    shown = highlights({"lines": [{"amount": number} for number in range(20)], "amount": 999})

    assert (shown[0], shown[-1], len(shown)) == (("amount", "999"), ("more amounts", "13"), 9)


@pytest.mark.parametrize(
    ("args", "total"),
    [
        ({f"fee_{n}": 1 for n in range(9)} | {"order": {"total": "$9,000.50"}}, ("order.total", "$9,000.50")),
        ({f"fee_{n}": 10**6 for n in range(9)} | {"total": 90}, ("total", "90")),
        ({"lines": [{"price_cents": 1000}] * 9, "amount": {"value": "90.00"}}, ("amount.value", "90.00")),
    ],
)
def test_other_amounts_do_not_crowd_out_the_total(args, total):
    assert total in highlights(args)


def test_other_fields_that_do_not_fit_are_counted():
    assert highlights(FILLER | {"amount": 5})[-2:] == [("field_2", "x"), ("more fields", "47")]


@pytest.mark.parametrize("args", [None, {}, {"note": "", "tags": []}])
def test_no_arguments_give_no_highlights(args):
    assert highlights(args) == []
