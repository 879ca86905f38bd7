"""A blocking client for the mock's /_mock/ endpoints."""

from typing import Any, Self

import httpx

from onceward.drills.mock_payments.idempotency import DEFAULT_TTL_S

_TIMEOUT_S = 30


class MockControlError(Exception):
    """The mock refused a command, or what was waited for did not happen."""


class MockControl:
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
        """What really happened, oldest first. The one other filter is `kind`."""
        return list(self._ask("GET", "effects", customer=customer, **filters)["data"])

    def arrivals(self, customer: str | None = None, **filters: str) -> list[dict[str, Any]]:
        """Every request that reached the API, oldest first. The other filters are `method` and `path`."""
        return list(self._ask("GET", "arrivals", customer=customer, **filters)["data"])

    def count_effects(self, customer: str | None = None, **filters: str) -> int:
        return int(self._ask("GET", "effects", customer=customer, limit=0, **filters)["count"])

    def count_arrivals(self, customer: str | None = None, **filters: str) -> int:
        return int(self._ask("GET", "arrivals", customer=customer, limit=0, **filters)["count"])

    def inject(
        self,
        fault: str,
        *,
        method: str | None = None,
        path: str = "*",
        customer: str | None = None,
        **settings: object,
    ) -> None:
        """Add a fault. `settings` are `times`, `rate`, `seed` and the fault's own."""
        match = {"method": method, "path": path, "customer": customer}
        _answer(self._client.post("faults", json={"fault": fault, "match": match, **settings}))

    def clear_faults(self) -> None:
        self._ask("DELETE", "faults")

    def wait_until_held(self, customer: str | None = None, *, count: int = 1, timeout_s: float = 30) -> None:
        query = _query(customer=customer, count=count, wait_s=timeout_s)
        held = _answer(self._client.get("holds", params=query, timeout=timeout_s + _TIMEOUT_S))["count"]
        if held < count:
            raise MockControlError(f"After {timeout_s} s the mock holds {held} requests, not {count}.")

    def release(self, customer: str | None = None) -> int:
        """Let held requests go on. Returns how many, once their effects have happened."""
        return int(self._ask("DELETE", "holds", customer=customer)["count"])

    def honour_keys(self, honour: bool = True, *, ttl_s: float = DEFAULT_TTL_S) -> None:
        _answer(self._client.put("keys", json={"honour": honour, "ttl_s": ttl_s}))

    def _ask(self, method: str, path: str, /, **params: str | float | None) -> Any:
        return _answer(self._client.request(method, path, params=_query(**params)))


def _query(**params: str | float | None) -> dict[str, str | float]:
    return {name: value for name, value in params.items() if value is not None}


def _answer(response: httpx.Response) -> Any:
    if response.is_error:
        raise MockControlError(f"The mock answered {response.status_code}: {response.text}")
    return response.json()
