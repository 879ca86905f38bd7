"""The payment provider's books: customers, charges and refunds, and a record of every effect."""

import secrets
import time
from itertools import islice
from typing import Annotated, Any

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, TypeAdapter

from onceward.drills.mock_payments.messages import ApiError, ApiRequest, validate_params
from onceward.drills.mock_payments.table import Row, Table

DECLINED_SOURCE = "tok_chargeDeclined"


def _bool_as_text(value: object) -> object:
    """Left alone, `true` would pass for the amount 1."""
    return str(value) if isinstance(value, bool) else value


Amount = Annotated[int, Field(ge=1, le=99_999_999), BeforeValidator(_bool_as_text)]


class _Write(BaseModel):
    model_config = ConfigDict(coerce_numbers_to_str=True)
    description: str | None = None
    metadata: dict[str, str] = {}


class _NewCustomer(_Write):
    name: str | None = None
    email: str | None = None


class _NewCharge(_Write):
    amount: Amount
    currency: str = "usd"
    customer: str | None = None
    source: str | None = None
    capture: bool = True


class _NewRefund(_Write):
    charge: str
    amount: Amount | None = None


class _Capture(BaseModel):
    amount: Amount | None = None


class _Page(BaseModel):
    limit: int = Field(10, ge=1, le=100)
    starting_after: str | None = None


_NEW_CUSTOMER = TypeAdapter(_NewCustomer)
_NEW_CHARGE = TypeAdapter(_NewCharge)
_NEW_REFUND = TypeAdapter(_NewRefund)
_CAPTURE = TypeAdapter(_Capture)
_PAGE = TypeAdapter(_Page)


class Collection:
    """The objects of one kind, and the two ways to read them."""

    def __init__(self, kind: str, id_prefix: str, filters: tuple[str, ...]) -> None:
        self._kind = kind
        self._id_prefix = id_prefix
        self._filters = filters
        self.table = Table(("id", *filters))

    def create(self, **fields: Any) -> Row:
        object_id = f"{self._id_prefix}_{secrets.token_hex(12)}"
        return self.table.add({"id": object_id, "object": self._kind, "created": int(time.time()), **fields})

    def find(self, object_id: str) -> Row:
        if found := self.table.get(object_id):
            return found
        raise ApiError("resource_missing", f"No such {self._kind}: {object_id!r}.")

    def retrieve(self, call: ApiRequest) -> Row:
        return self.find(call.object_id)

    def list(self, call: ApiRequest) -> Row:
        page = validate_params(_PAGE, call.params)
        filters = {name: value for name, value in call.params.items() if name not in _Page.model_fields}
        # An ignored filter would hand a probe someone else's objects.
        if unknown := next((name for name in filters if name not in self._filters), None):
            message = f"Unknown filter {unknown!r}. This list takes: {', '.join(self._filters)}."
            raise ApiError("parameter_invalid", message, param=unknown)
        after = self.find(page.starting_after) if page.starting_after else None
        rows = list(islice(self.table.newest_first(filters, after, call.lag_s), page.limit + 1))
        return {"object": "list", "data": rows[: page.limit], "has_more": len(rows) > page.limit}


class PaymentRecords:
    def __init__(self) -> None:
        self.customers = Collection("customer", "cus", filters=("email",))
        self.charges = Collection("charge", "ch", filters=("customer",))
        self.refunds = Collection("refund", "re", filters=("charge", "customer"))
        self.effects = Table(indexed=("customer",))

    def customer_of(self, call: ApiRequest) -> str | None:
        """Whom a call concerns: the customer that it names, or the owner of the object that it names."""
        if (named := call.params.get("customer")) is not None:
            return str(named)
        object_id = call.object_id or str(call.params.get("charge"))
        if owned := self.charges.table.get(object_id) or self.refunds.table.get(object_id):
            owner: str | None = owned["customer"]
            return owner
        return object_id if self.customers.table.get(object_id) else None

    def create_customer(self, call: ApiRequest) -> Row:
        customer = self.customers.create(**validate_params(_NEW_CUSTOMER, call.params).model_dump())
        self._record("customer", customer, amount=None)
        return customer

    def create_charge(self, call: ApiRequest) -> Row:
        wanted = validate_params(_NEW_CHARGE, call.params)
        paid = wanted.source != DECLINED_SOURCE
        captured = paid and wanted.capture
        charge = self.charges.create(
            **wanted.model_dump(exclude={"capture"}),
            paid=paid,
            status="succeeded" if paid else "failed",
            captured=captured,
            amount_captured=wanted.amount if captured else 0,
            refunded=False,
            amount_refunded=0,
        )
        if not paid:
            raise ApiError("card_declined", "The card was declined.", charge=charge["id"])
        self._record("charge" if captured else "authorization", charge, wanted.amount)
        return charge

    def capture(self, call: ApiRequest) -> Row:
        charge = self._authorization(call.object_id)
        amount = validate_params(_CAPTURE, call.params).amount or charge["amount"]
        _check_within(amount, charge["amount"], "authorised")
        charge.update(captured=True, amount_captured=amount)
        self._record("capture", charge, amount)
        return charge

    def void(self, call: ApiRequest) -> Row:
        charge = self._authorization(call.object_id)
        charge.update(paid=False, status="canceled")
        self._record("void", charge, charge["amount"])
        return charge

    def create_refund(self, call: ApiRequest) -> Row:
        """Earlier refunds are no bar, so that a duplicate shows as an effect instead of an error."""
        wanted = validate_params(_NEW_REFUND, call.params)
        charge = self.charges.find(wanted.charge)
        if not charge["captured"]:
            raise ApiError("charge_not_captured", f"Charge {charge['id']} took no money to refund.")
        amount = wanted.amount or charge["amount_captured"]
        _check_within(amount, charge["amount_captured"], "captured")
        charge["amount_refunded"] += amount
        charge["refunded"] = charge["amount_refunded"] >= charge["amount_captured"]
        refund = self.refunds.create(
            **wanted.model_dump(exclude={"amount"}),
            amount=amount,
            currency=charge["currency"],
            customer=charge["customer"],
            status="succeeded",
        )
        self._record("refund", refund, amount)
        return refund

    def _authorization(self, charge_id: str) -> Row:
        charge = self.charges.find(charge_id)
        if charge["captured"]:
            raise ApiError("charge_already_captured", f"Charge {charge_id} has already been captured.")
        if charge["status"] == "canceled":
            raise ApiError("charge_already_voided", f"Charge {charge_id} has already been voided.")
        if charge["status"] == "failed":
            raise ApiError("charge_failed", f"Charge {charge_id} was declined.")
        return charge

    def _record(self, kind: str, subject: Row, amount: int | None) -> None:
        self.effects.add(
            {
                "kind": kind,
                "id": subject["id"],
                "customer": subject.get("customer", subject["id"]),
                "amount": amount,
                "metadata": subject["metadata"],
            }
        )


def _check_within(amount: int, ceiling: int, what: str) -> None:
    if amount > ceiling:
        message = f"Invalid amount: {amount} is more than the {ceiling} {what}."
        raise ApiError("parameter_invalid", message, param="amount")
