"""`onceward policy`: checks a policy file, and describes its format."""

import re
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Annotated
from urllib.parse import quote, urlsplit

import typer

from onceward.cli.shared.output import BAD_USAGE, JsonOption, fail, print_json, print_table, printable
from onceward.cli.shared.settings import policy_from
from onceward.model.messages import Headers, header

if TYPE_CHECKING:
    from onceward.policy.schema import Policy, Route, Upstream

app = typer.Typer(help="Check or draft a policy, explain a call, or print the schema.", no_args_is_help=True)


@app.command()
def check(file: Annotated[Path, typer.Argument(metavar="FILE", help="The policy.")]) -> None:
    """Load a policy, list its routes, and warn of what is legal but risky."""
    from onceward.policy.checks.warnings import find_warnings

    policy = policy_from(file, None).as_written
    print_table(_summary(policy))
    risks = find_warnings(policy)
    for risk in risks:
        print(f"{risk.file}:{risk.line}: warning: {risk.message}")
    print(f"The policy is valid, with {len(risks) or 'no'} warning{'' if len(risks) == 1 else 's'}.")


@app.command()
def schema() -> None:
    """Print the JSON Schema of a policy file, for editors."""
    from onceward.policy.schema.json_schema import json_schema

    print_json(json_schema())


def _summary(policy: "Policy") -> Iterator[tuple[str, str, str, str]]:
    for upstream in policy.upstreams.values():
        for name, route in upstream.routes.items():
            assert route.match
            kind = route.kind_of(route.match.method)
            calls = route.match.source + (" when …" if route.when else "")
            yield f"{upstream.name}.{name}", calls, kind, _traits(route, kind)
        by_default = "write" if upstream.speaks_mcp else "by method"
        kind_of_rest = "deny" if upstream.unlisted == "deny" else upstream.defaults.kind or by_default
        traits = (
            "" if kind_of_rest == "deny" else _traits(upstream.defaults, upstream.defaults.kind or "write")
        )
        yield upstream.name, "any other call", kind_of_rest, traits
        if shared := _upstream_gates(upstream):
            yield upstream.name, "every call", "", shared


def _upstream_gates(upstream: "Upstream") -> str:
    gates = []
    if upstream.breaker:
        gates.append(f"breaker after {upstream.breaker.failures} failures")
    if upstream.concurrency:
        gates.append(f"concurrency {upstream.concurrency}")
    return "; ".join(gates)


def _traits(route: "Route", kind: str) -> str:
    traits = [f"recovered by {route.recovered_by}"] if kind == "write" else []
    if route.key.intent is not None:
        traits.append(f"intent [{', '.join(route.key.intent)}]")
    if route.key.scope == "global":
        traits.append("global")
    if route.deliver != "direct":
        traits.append(route.deliver)
    if route.approval:
        traits.append("may need approval" if route.approval.when else "needs approval")
    if route.undo:
        traits.append("needs no undo" if route.undo == "not_needed" else "has an undo")
    if route.confirm:
        traits.append("confirmed at commit")
    return "; ".join(traits + route.gates)


@app.command()
def explain(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="The policy.")],
    method: Annotated[str, typer.Argument(metavar="METHOD")],
    url: Annotated[
        str, typer.Argument(metavar="PATH", help="As the agent would call it, with mount and query.")
    ],
    headers: Annotated[list[str] | None, typer.Option("--header", "-H", metavar="'NAME: VALUE'")] = None,
    data: Annotated[
        str, typer.Option("--data", "-d", help="The body, @FILE, or @- for standard input.")
    ] = "",
    as_json: JsonOption = False,
) -> None:
    """Show how a request is routed, and which of its fields make its key."""
    from onceward.proxy.explanation import explain_request

    policy = policy_from(file, None)
    body = _body(data)
    try:
        target = urlsplit(f"http://proxy{url}" if url.startswith("/") else url)
    except ValueError as error:
        fail(f"{url!r} is neither a path nor a URL: {error}.", BAD_USAGE)
    path, query = (quote(part, safe="!$%&'()*+,/:;=?@[]", errors="surrogateescape") for part in target[2:4])
    facts = explain_request(policy, method.upper(), path, query, _headers(headers or [], body), body)
    if "upstream" in facts:
        facts["upstream"] = policy.shown_upstream(str(facts["upstream"]))
    if as_json:
        print_json(facts)
    else:
        print_table(
            (name, ", ".join(value) or None if isinstance(value, list) else value)
            for name, value in facts.items()
        )


def _body(data: str) -> bytes:
    try:
        if data.startswith("@"):
            return sys.stdin.buffer.read() if data == "@-" else Path(data[1:]).read_bytes()
    except OSError as error:
        fail(f"Cannot read {data[1:]}: {error.strerror}.", BAD_USAGE)
    return data.encode(errors="surrogateescape")


def _headers(lines: list[str], body: bytes) -> Headers:
    headers: Headers = []
    for line in lines:
        name, colon, value = line.encode(errors="surrogateescape").decode("latin-1").partition(":")
        if not colon:
            fail(f"--header takes 'NAME: VALUE', not {line!r}.", BAD_USAGE)
        headers.append((name.strip().lower(), value.strip(" \t")))
    if body and not header(headers, "content-type"):
        is_json = body.lstrip().startswith((b"{", b"["))
        headers.append(
            ("content-type", "application/json" if is_json else "application/x-www-form-urlencoded")
        )
    return headers


if TYPE_CHECKING:
    from onceward.policy.importing import PolicyDraft

_HEADER = re.compile(r"([\w-]+):[ \t]*([ -~]*)", re.ASCII)


@app.command("import")
def import_(
    source: Annotated[
        str,
        typer.Argument(
            metavar="SOURCE", help="An OpenAPI 3 file, a saved answer to tools/list, or a URL with --mcp."
        ),
    ],
    mcp: Annotated[bool, typer.Option("--mcp", help="Ask the MCP server at this URL for its tools.")] = False,
    headers: Annotated[
        list[str] | None,
        typer.Option("--header", "-H", metavar="'NAME: VALUE'", help="For that server. It is not printed."),
    ] = None,
) -> None:
    """Draft a commented policy from an OpenAPI 3 file or an MCP server's tools."""
    from onceward.policy.importing import UnusableSource, draft_from_file

    is_url = source.lower().startswith(("http://", "https://"))
    if is_url and not mcp:
        fail("Only an MCP server is read from a URL, with --mcp. Download an OpenAPI file first.", BAD_USAGE)
    if headers and not is_url:
        fail("--header is for an MCP server's URL; a file needs none.", BAD_USAGE)
    try:
        draft = _from_server(source, headers or []) if is_url else draft_from_file(Path(source))
        # A policy is UTF-8 whatever the terminal's encoding.
        sys.stdout.buffer.write(draft.as_yaml().encode())
    except UnusableSource as error:
        fail(printable(f"{'The list of tools' if is_url else source}: {error}"), BAD_USAGE)


def _from_server(url: str, header_lines: list[str]) -> "PolicyDraft":
    import asyncio

    from onceward.policy.importing import draft_from_tools
    from onceward.policy.schema.values import split_url
    from onceward.upstream.mcp import McpError, list_tools

    try:
        split_url(url)
    except ValueError as error:
        fail(f"SOURCE is no usable URL: {error}.", BAD_USAGE)
    try:
        tools = asyncio.run(list_tools(url, dict(map(_header, header_lines))))
    except McpError as error:
        fail(printable(f"The server's tools could not be listed: {error}."))
    return draft_from_tools(tools, url)


def _header(line: str) -> tuple[str, str]:
    if not (found := _HEADER.fullmatch(line)):
        fail("--header takes 'NAME: VALUE', in printable ASCII.", BAD_USAGE)
    return found[1], found[2]
