"""Adds the headers `Onceward-Workflow`, `-Run`, `-Step`, `-Within`, `-Again` and `-Token` to requests.

Only requests to the proxy get them, so neither the names nor the tokens follow a redirect to another host.
"""

from collections.abc import Container
from typing import Any

import httpx

from onceward.client import confirmations, identity


class OncewardHeaders:
    """Adds the current names and the token to every request that an attached client sends to one proxy."""

    def __init__(self, url: str, token: str | None) -> None:
        self._url = _checked_url(url)
        if token is not None and not (token and token.isprintable() and token == token.strip()):
            raise ValueError("The token is empty, or has a line break or an outer space in it.")
        self._token = token

    def is_proxy(self, url: httpx.URL) -> bool:
        return (url.scheme, url.host, url.port) == (self._url.scheme, self._url.host, self._url.port)

    def attach(self, client: Any) -> None:
        """Hook into an httpx client or a requests session.

        The kind of client is recognised by its attributes, so that neither requests nor httpx2 has to be
        installed.
        """
        if hasattr(client, "event_hooks"):
            is_async = hasattr(client, "aclose")
            client.event_hooks["request"].append(
                self._add_to_request_async if is_async else self._add_to_request
            )
        elif hasattr(client, "get_adapter"):
            prefix = f"{self._url.scheme}://{self._url.netloc.decode()}/"
            client.mount(prefix, _RequestsAdapter(self, client.get_adapter(prefix)))
        else:
            raise TypeError(f"Expected an httpx client or a requests session, not {type(client).__name__}.")

    def headers_to_add(self, present: Container[str]) -> dict[str, bytes]:
        """Return the headers for a request that already has those named in `present`.

        A header that the caller set is kept. A request that names its own workflow does not get the current
        run or step either, since those belong to another workflow.
        """
        values = {} if "onceward-workflow" in present else identity.current_names()
        if confirmation := confirmations.current_token():
            values["again"] = confirmation
        if self._token:
            values["token"] = self._token
        headers = {f"onceward-{field}": value.encode() for field, value in values.items()}
        return {name: value for name, value in headers.items() if name not in present}

    def _add_to_request(self, request: httpx.Request) -> None:
        # A redirect inherits the headers and extensions of the request before it, and may lead away from the
        # proxy. So an extension records which headers were added, and those are removed first.
        extension_key = f"onceward.labels {self._url}"
        added_before = request.extensions.get(extension_key, ())
        own = [pair for pair in request.headers.raw if pair[0].decode("latin-1") not in added_before]
        present = {name.decode("latin-1").lower() for name, _ in own}
        added = self.headers_to_add(present) if self.is_proxy(request.url) else {}
        request.headers = type(request.headers)(own + [(name.encode(), added[name]) for name in added])
        request.extensions = {**request.extensions, extension_key: tuple(added)}

    async def _add_to_request_async(self, request: httpx.Request) -> None:
        self._add_to_request(request)


class _RequestsAdapter:
    """Wraps a transport adapter of requests to add the headers.

    It adds them to a copy of the request, since requests builds a redirect from the original.
    """

    def __init__(self, headers: OncewardHeaders, adapter: Any) -> None:
        self._headers = headers
        self._adapter = adapter

    def send(self, request: Any, **options: Any) -> Any:
        copy = request.copy()
        copy.headers.update(self._headers.headers_to_add(request.headers))
        return self._adapter.send(copy, **options)

    def close(self) -> None:
        self._adapter.close()


def _checked_url(text: str) -> httpx.URL:
    """Parse the proxy's URL. It may have no path, or calls to the proxy's API would go to an upstream."""
    url = httpx.URL(text)
    if url.scheme not in ("http", "https") or not url.host or url.raw_path != b"/":
        raise ValueError(
            "The proxy's URL is a scheme, host and port with no path, like http://127.0.0.1:8470."
        )
    return url
