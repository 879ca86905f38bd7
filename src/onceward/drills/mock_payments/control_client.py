"""A blocking client for the mock's /_mock/ endpoints, for the demo, the shipped drill and the tests."""

from typing import Any, Self

import httpx

from onceward.drills.mock_payments.idempotency import DEFAULT_TTL_S

_TIMEOUT_S = 30


class MockControlError(Exception):
    """The mock refused a command, or a wait for held requests timed out."""


class MockControl:
    """Adds faults to the mock at `url`, and reads what it did. A `customer` of None means every customer."""

    def __init__(self, url: str) -> None:
        self.url = url
        self._client = httpx.Client(base_url=f"{url.rstrip('/')}/_mock", trust_env=False, timeout=_TIMEOUT_S)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self._client.close()

    def effects(self, customer: str | None = None, **filters: str) -> list[dict[str, Any]]:
        """Return what the mock really did, oldest first. The only other filter is `kind`."""
        return list(self._request("GET", "effects", customer=customer, **filters)["data"])

    def arrivals(self, customer: str | None = None, **filters: str) -> list[dict[str, Any]]:
        """Return the requests that reached the API, oldest first. Other filters are `method` and `path`."""
        return list(self._request("GET", "arrivals", customer=customer, **filters)["data"])

    def count_effects(self, customer: str | None = None, **filters: str) -> int:
        return int(self._request("GET", "effects", customer=customer, limit=0, **filters)["count"])

    def count_arrivals(self, customer: str | None = None, **filters: str) -> int:
        return int(self._request("GET", "arrivals", customer=customer, limit=0, **filters)["count"])

    def inject(
        self,
        fault: str,
        *,
        method: str | None = None,
        path: str = "*",
        customer: str | None = None,
        **settings: object,
    ) -> None:
        """Add a fault rule. `settings` takes `times`, `rate`, `seed` and the fault's own settings."""
        match = {"method": method, "path": path, "customer": customer}
        _json_or_raise(self._client.post("faults", json={"fault": fault, "match": match, **settings}))

    def clear_faults(self) -> None:
        self._request("DELETE", "faults")

    def wait_until_held(self, customer: str | None = None, *, count: int = 1, timeout_s: float = 30) -> None:
        """Wait until the mock holds `count` requests. Raises MockControlError if the time runs out."""
        query = _without_none(customer=customer, count=count, wait_s=timeout_s)
        held = _json_or_raise(self._client.get("holds", params=query, timeout=timeout_s + _TIMEOUT_S))[
            "count"
        ]
        if held < count:
            raise MockControlError(f"After {timeout_s} s the mock holds {held} requests, not {count}.")

    def release(self, customer: str | None = None) -> int:
        """Release the held requests, wait for their effects, and return how many there were."""
        return int(self._request("DELETE", "holds", customer=customer)["count"])

    def honour_keys(self, honour: bool = True, *, ttl_s: float = DEFAULT_TTL_S) -> None:
        _json_or_raise(self._client.put("keys", json={"honour": honour, "ttl_s": ttl_s}))

    def _request(self, method: str, path: str, /, **params: str | float | None) -> Any:
        return _json_or_raise(self._client.request(method, path, params=_without_none(**params)))


def _without_none(**params: str | float | None) -> dict[str, str | float]:
    return {name: value for name, value in params.items() if value is not None}


def _json_or_raise(response: httpx.Response) -> Any:
    if response.is_error:
        raise MockControlError(f"The mock answered {response.status_code}: {response.text}")
    return response.json()
