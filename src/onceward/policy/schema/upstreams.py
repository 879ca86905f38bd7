"""The keys of an upstream: where it is, how Onceward connects and identifies itself to it, and its routes."""

import re
from functools import cached_property
from typing import Annotated, Literal, Self, get_args

from pydantic import Field, model_validator

from onceward.model.secret_names import secret_named
from onceward.policy.presets import PresetName
from onceward.policy.schema import values
from onceward.policy.schema.gates import Breaker
from onceward.policy.schema.routes import Route, RouteEntry, RouteSettings
from onceward.policy.schema.values import Count, HeaderName, Label, Section, parsed, split_url, text

CREDENTIAL_HEADERS = frozenset({"authorization", "cookie", "x-api-key", "api-key"})
_IDEMPOTENCY_HEADER = re.compile(r"(idempoten(cy|ce|t)([-_]?(key|token|id))?|request[-_]?id)$")
"""Matches the names that providers give such a header, like `Idempotency-Key` and `PayPal-Request-Id`."""
_DEFAULT_PORTS = {"http": 80, "https": 443}

COMMAND_ORIGIN = "stdio"
"""The origin of every upstream that has a `command`. A command changes with each version of its server."""
FUNCTIONS_ORIGIN = "the caller's own program"
HTTP_ONLY_KEYS = ("url", "preset", "headers", "tls", "proxy", "sign", "rewrite_urls", "forward_prefer")


def origin_of(url: str) -> str:
    """Return the server that a URL leads to, such as `https://api.example.com:443`.

    Two spellings of one origin give the same text. It has no path or query, so it is safe to store and show.
    """
    parts = split_url(url)
    host = parts.hostname or ""
    port = parts.port or _DEFAULT_PORTS[parts.scheme]
    return f"{parts.scheme}://[{host}]:{port}" if ":" in host else f"{parts.scheme}://{host}:{port}"


def _parse_origin(value: object) -> str:
    # In `[first;second]` or `[first,second]` the second URL would be read as the path of the first.
    if text(value).count("://") > 1:
        raise ValueError("give each URL by itself, as in [first, second]")
    return COMMAND_ORIGIN if value == COMMAND_ORIGIN else origin_of(text(value))


def _parse_command(value: object) -> tuple[str, ...]:
    if not (isinstance(value, list) and value and value[0]):
        raise ValueError("write the program and its arguments as a list, such as [node, server.js]")
    words = tuple(str(text(each)) for each in value)
    if any("\0" in each for each in words):
        raise ValueError("an argument cannot have a NUL character in it")
    return words


def _parse_key_id(value: object) -> str:
    if not re.fullmatch(r"[ -~]{1,128}", text(value)):
        raise ValueError("a key's id is 1 to 128 printable ASCII characters")
    return str(text(value))


def _parse_signing_secret(value: object) -> str:
    if not isinstance(value, str) or not re.fullmatch(r"[!-~]+", value):
        raise ValueError("a secret is ASCII text with no space; try `openssl rand -hex 32`")
    return str(value)


def _parse_pem_path(value: object) -> str:
    path = str(text(value))
    if not path or not path.isprintable() or "-----" in path:
        raise ValueError("write the path of a PEM file, not its contents or `${file:…}`")
    return path


def _parse_proxy_url(value: object) -> str:
    url = str(text(value))
    if not url.startswith("http://"):
        raise ValueError("write a URL such as http://proxy.internal:3128; no other scheme is supported")
    if split_url(url).path not in ("", "/") or "?" in url or "#" in url:
        raise ValueError(
            "a proxy's URL ends after its port; percent-encode any `/`, `?` or `#` in a password"
        )
    return url


Origin = Annotated[str, parsed(_parse_origin, type="string")]

_WORD_SCHEMA = {"type": ["string", "integer", "boolean"]}
Command = Annotated[tuple[str, ...], parsed(_parse_command, type="array", minItems=1, items=_WORD_SCHEMA)]
PemPath = Annotated[str, parsed(_parse_pem_path, type="string")]
ProxyUrl = Annotated[str, parsed(_parse_proxy_url, type="string")]


class Tls(Section):
    """The PEM files for connecting to this upstream. Their paths are relative to the policy."""

    ca: PemPath | None = Field(
        None, description="The certificate authorities to trust, in place of the system's."
    )
    cert: PemPath | None = Field(None, description="A client certificate, followed by its chain.")
    key: PemPath | None = Field(
        None, description="The client certificate's private key, unless `cert` holds that too."
    )

    @model_validator(mode="after")
    def _key_has_its_certificate(self) -> Self:
        if self.key and not self.cert:
            raise ValueError("a `key` goes with a certificate; add `cert`")
        return self


class Sign(Section):
    """Tells the upstream which caller made each call, under an RFC 9421 signature."""

    key_id: Annotated[str, parsed(_parse_key_id, type="string")] = Field(
        description="The name of the key that signs each request to the upstream."
    )
    secret: Annotated[str, parsed(_parse_signing_secret, type="string")] = Field(
        repr=False, description="That key."
    )


class UpstreamSettings(Section):
    """The keys of an upstream that are the same in the file and in the loaded policy."""

    url: values.Url = Field(
        "", description="The upstream's address. It may have a path, and a query that is sent on every call."
    )
    command: Command = Field(
        (), repr=False, description="In place of `url`: the program and arguments of an MCP server on stdio."
    )
    was: values.UpstreamName | None = Field(
        None,
        description="The name that this upstream had before it was first renamed, which the ledger keeps.",
    )
    was_at: tuple[Origin, ...] = Field(
        (), description="Earlier URLs of the same API, or `stdio` if it was a `command`."
    )
    headers: values.SentHeaders[values.HeaderValue] = Field(
        default_factory=dict,
        repr=False,
        description="Headers that are sent on every call, in place of the caller's.",
    )
    tls: Tls | None = None
    proxy: ProxyUrl | None = Field(
        None,
        repr=False,
        description="An `http://` proxy to tunnel through. It must allow `CONNECT` to the upstream's port.",
    )
    unlisted: Literal["allow", "deny"] = Field(
        "allow", description="`deny` refuses every call that matches no route."
    )
    rewrite_urls: bool = Field(
        False, description="Turn the upstream's URL into the proxy's in `Location`, `Link` and JSON strings."
    )
    forward_prefer: bool = Field(
        False, description="Pass the `Prefer` header on unchanged, and do not act on it. `run` turns this on."
    )
    secret_headers: tuple[HeaderName, ...] = Field((), description="More headers that carry credentials.")
    credentials_rotate: bool = Field(
        False, description="Let a retry use another credential than the first call did."
    )
    sign: Sign | None = Field(None, description="Sign each request, to tell the upstream whose it is.")
    breaker: Breaker | None = Field(
        None,
        description="Stop calls while the upstream keeps failing. `{}` turns it on with the defaults.",
    )
    concurrency: Count | None = Field(None, description="The most writes in flight, across replicas.")


class UpstreamEntry(UpstreamSettings):
    """An API or an MCP server that calls are sent to. `functions` needs neither `url` nor `command`."""

    protocol: Literal["http", "mcp"] = Field("http", description="With `mcp`, routes name tools.")
    preset: PresetName | None = Field(
        None,
        description=f"A provider's policy, which these settings override: {', '.join(get_args(PresetName))}.",
    )
    mount: values.Mount | None = Field(
        None, description="The upstream's path on the proxy, or `/` for the root. Default: `/NAME`."
    )
    defaults: RouteSettings = Field(
        default_factory=RouteSettings, description="Route settings for every route, and for unlisted calls."
    )
    routes: dict[Label, RouteEntry] = Field(default_factory=dict, description="The routes, by name.")

    @model_validator(mode="after")
    def _command_has_no_http_keys(self) -> Self:
        if self.command and (key := next((key for key in HTTP_ONLY_KEYS if getattr(self, key)), None)):
            raise ValueError(f"`{key}` is for HTTP, and this upstream is a `command`; remove `{key}`")
        if self.command and self.protocol != "mcp" and "protocol" in self.model_fields_set:
            raise ValueError("a `command` always speaks MCP; remove `protocol`")
        return self


class Upstream(UpstreamSettings):
    """A loaded upstream, with its preset applied and its defaults merged into each route."""

    protocol: Literal["http", "mcp", "function"] = "http"
    name: str
    """The name that the ledger knows the upstream by, which is its `was` if it has one."""
    shown_name: str
    """The name that the policy file uses, and that people see."""
    shown_callers: dict[str, str]
    """Maps the ledger's name for each renamed caller to the file's, which is the one that `sign` sends."""
    mount: str
    """The upstream's path on the proxy. It has no trailing slash, so the root is the empty text."""
    defaults: Route
    """The route that unlisted calls take."""
    routes: dict[str, Route]

    @property
    def speaks_mcp(self) -> bool:
        return self.protocol == "mcp"

    @property
    def is_functions(self) -> bool:
        """Whether this is `functions`, whose calls are carried out by their callers' own programs."""
        return self.protocol == "function"

    @cached_property
    def query(self) -> str:
        """The query of the upstream's `url`.

        Its parameters are sent on every call, in place of the caller's.
        """
        return self.url.partition("?")[2]

    @cached_property
    def origin(self) -> str:
        if self.is_functions:
            return FUNCTIONS_ORIGIN
        return COMMAND_ORIGIN if self.command else origin_of(self.url)

    @cached_property
    def origins(self) -> frozenset[str]:
        """The current origin and those in `was_at`, which are all the same API."""
        return frozenset((self.origin, *self.was_at))

    @cached_property
    def credential_headers(self) -> frozenset[str]:
        return CREDENTIAL_HEADERS.union(self.secret_headers)

    @cached_property
    def provider_key_headers(self) -> frozenset[str]:
        keys = (route.provider_key for route in (self.defaults, *self.routes.values()))
        return frozenset(key.header for key in keys if key and key.header)

    def holds_idempotency_key(self, header: str) -> bool:
        """Whether a header's value belongs to one call alone. A fixed header or a credential never does."""
        if header in self.headers or header in self.credential_headers:
            return False
        return header in self.provider_key_headers or _IDEMPOTENCY_HEADER.search(header) is not None

    @cached_property
    def holds_credential(self) -> bool:
        """Whether the policy's `headers` give Onceward a credential of its own for this upstream."""
        return any(name in self.credential_headers or secret_named(name) for name in self.headers)

    @cached_property
    def redacts(self) -> bool:
        """Whether any of the upstream's routes has a `redact`."""
        return any(route.redact for route in (self.defaults, *self.routes.values()))
