"""The mock's customers, charges and refunds, and the payment actions on them.

Every action that really changes something also adds a row to `PaymentRecords.effects`. The demo, the drills
and the tests count those rows to learn whether a write happened once, twice or not at all.
"""

import secrets
import time
from itertools import islice
from typing import Annotated, Any

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, TypeAdapter

from onceward.drills.mock_payments.messages import ApiError, ApiRequest, validate_params
from onceward.drills.mock_payments.table import Row, Table

DECLINED_SOURCE = "tok_chargeDeclined"
"""A charge with this `source` is declined."""


def _bool_as_text(value: object) -> object:
    """Turn a boolean into text so that it is refused. Pydantic would read `true` as the amount 1."""
    return str(value) if isinstance(value, bool) else value


Amount = Annotated[int, Field(ge=1, le=99_999_999), BeforeValidator(_bool_as_text)]
"""An amount of money in whole minor units, such as cents."""


class _NewObject(BaseModel):
    """The parameters that every creating request takes."""

    model_config = ConfigDict(coerce_numbers_to_str=True)
    description: str | None = None
    metadata: dict[str, str] = {}


class _NewCustomer(_NewObject):
    name: str | None = None
    email: str | None = None


class _NewCharge(_NewObject):
    amount: Amount
    currency: str = "usd"
    customer: str | None = None
    source: str | None = None
    capture: bool = True


class _NewRefund(_NewObject):
    charge: str
    amount: Amount | None = None


class _Capture(BaseModel):
    amount: Amount | None = None


class _PageQuery(BaseModel):
    limit: int = Field(10, ge=1, le=100)
    starting_after: str | None = None


_NEW_CUSTOMER = TypeAdapter(_NewCustomer)
_NEW_CHARGE = TypeAdapter(_NewCharge)
_NEW_REFUND = TypeAdapter(_NewRefund)
_CAPTURE = TypeAdapter(_Capture)
_PAGE_QUERY = TypeAdapter(_PageQuery)


class Collection:
    """The objects of one kind, such as charges. `retrieve` and `list` are the endpoints that read them."""

    def __init__(self, kind: str, id_prefix: str, filters: tuple[str, ...]) -> None:
        self._kind = kind
        self._id_prefix = id_prefix
        self._filters = filters
        self.table = Table(("id", *filters))

    def create(self, **fields: Any) -> Row:
        object_id = f"{self._id_prefix}_{secrets.token_hex(12)}"
        return self.table.add({"id": object_id, "object": self._kind, "created": int(time.time()), **fields})

    def find(self, object_id: str) -> Row:
        """Return the object with this id, or raise the ApiError for a 404."""
        if found := self.table.get(object_id):
            return found
        raise ApiError("resource_missing", f"No such {self._kind}: {object_id!r}.")

    def retrieve(self, request: ApiRequest) -> Row:
        return self.find(request.object_id)

    def list(self, request: ApiRequest) -> Row:
        """Return one page of the objects that match the request's filters, newest first."""
        page = validate_params(_PAGE_QUERY, request.params)
        filters = {
            name: value for name, value in request.params.items() if name not in _PageQuery.model_fields
        }
        # An unknown filter is refused, because ignoring it would hand a probe someone else's objects.
        if unknown := next((name for name in filters if name not in self._filters), None):
            message = f"Unknown filter {unknown!r}. This list takes: {', '.join(self._filters)}."
            raise ApiError("parameter_invalid", message, param=unknown)
        after = self.find(page.starting_after) if page.starting_after else None
        rows = list(islice(self.table.newest_first(filters, after, request.list_lag_s), page.limit + 1))
        return {"object": "list", "data": rows[: page.limit], "has_more": len(rows) > page.limit}


class PaymentRecords:
    """The customers, charges and refunds of one mock, and the actions that create and change them."""

    def __init__(self) -> None:
        self.customers = Collection("customer", "cus", filters=("email",))
        self.charges = Collection("charge", "ch", filters=("customer",))
        self.refunds = Collection("refund", "re", filters=("charge", "customer"))
        self.effects = Table(indexed=("customer",))

    def customer_of(self, request: ApiRequest) -> str | None:
        """Return the customer that the request names, or else the owner of the object that it names."""
        if (named := request.params.get("customer")) is not None:
            return str(named)
        object_id = request.object_id or str(request.params.get("charge"))
        if owned := self.charges.table.get(object_id) or self.refunds.table.get(object_id):
            owner: str | None = owned["customer"]
            return owner
        return object_id if self.customers.table.get(object_id) else None

    def create_customer(self, request: ApiRequest) -> Row:
        customer = self.customers.create(**validate_params(_NEW_CUSTOMER, request.params).model_dump())
        self._record_effect("customer", customer, amount=None)
        return customer

    def create_charge(self, request: ApiRequest) -> Row:
        """Charge a card, or only authorise the amount. A declined charge is stored, but is no effect."""
        params = validate_params(_NEW_CHARGE, request.params)
        paid = params.source != DECLINED_SOURCE
        captured = paid and params.capture
        charge = self.charges.create(
            **params.model_dump(exclude={"capture"}),
            paid=paid,
            status="succeeded" if paid else "failed",
            captured=captured,
            amount_captured=params.amount if captured else 0,
            refunded=False,
            amount_refunded=0,
        )
        if not paid:
            raise ApiError("card_declined", "The card was declined.", charge=charge["id"])
        self._record_effect("charge" if captured else "authorization", charge, params.amount)
        return charge

    def capture(self, request: ApiRequest) -> Row:
        """Take the money that a charge authorised, or a part of it."""
        charge = self._open_authorization(request.object_id)
        amount = validate_params(_CAPTURE, request.params).amount or charge["amount"]
        _check_amount(amount, charge["amount"], "authorised")
        charge.update(captured=True, amount_captured=amount)
        self._record_effect("capture", charge, amount)
        return charge

    def void(self, request: ApiRequest) -> Row:
        """Cancel an authorisation that has not been captured."""
        charge = self._open_authorization(request.object_id)
        charge.update(paid=False, status="canceled")
        self._record_effect("void", charge, charge["amount"])
        return charge

    def create_refund(self, request: ApiRequest) -> Row:
        """Refund a charge. It can be refunded repeatedly, so that a duplicate is an effect, not an error."""
        params = validate_params(_NEW_REFUND, request.params)
        charge = self.charges.find(params.charge)
        if not charge["captured"]:
            raise ApiError("charge_not_captured", f"Charge {charge['id']} took no money to refund.")
        amount = params.amount or charge["amount_captured"]
        _check_amount(amount, charge["amount_captured"], "captured")
        charge["amount_refunded"] += amount
        charge["refunded"] = charge["amount_refunded"] >= charge["amount_captured"]
        refund = self.refunds.create(
            **params.model_dump(exclude={"amount"}),
            amount=amount,
            currency=charge["currency"],
            customer=charge["customer"],
            status="succeeded",
        )
        self._record_effect("refund", refund, amount)
        return refund

    def _open_authorization(self, charge_id: str) -> Row:
        """Return a charge that can still be captured or voided, or raise an ApiError that says why not."""
        charge = self.charges.find(charge_id)
        if charge["captured"]:
            raise ApiError("charge_already_captured", f"Charge {charge_id} has already been captured.")
        if charge["status"] == "canceled":
            raise ApiError("charge_already_voided", f"Charge {charge_id} has already been voided.")
        if charge["status"] == "failed":
            raise ApiError("charge_failed", f"Charge {charge_id} was declined.")
        return charge

    def _record_effect(self, kind: str, subject: Row, amount: int | None) -> None:
        self.effects.add(
            {
                "kind": kind,
                "id": subject["id"],
                "customer": subject.get("customer", subject["id"]),  # A new customer is its own customer.
                "amount": amount,
                "metadata": subject["metadata"],
            }
        )


def _check_amount(amount: int, maximum: int, what: str) -> None:
    if amount > maximum:
        message = f"Invalid amount: {amount} is more than the {maximum} {what}."
        raise ApiError("parameter_invalid", message, param="amount")
