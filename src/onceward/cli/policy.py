"""`onceward policy`: checks a policy file, prints its schema, explains a request, and drafts a new policy.

None of these commands needs a proxy. Only `draft` reads a ledger, and only `import --mcp` calls a server or
starts a program.
"""

import re
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Annotated
from urllib.parse import quote, urlsplit

import typer

from onceward.cli.shared.ledger_access import ExistingLedgerOption, default_ledger, run_and_close, store_at
from onceward.cli.shared.output import (
    BAD_USAGE,
    JsonOption,
    fail,
    print_json,
    print_note,
    print_table,
    printable,
)
from onceward.cli.shared.settings import (
    load_policy_or_exit,
    read_secret_keys,
)
from onceward.model.messages import Headers, header

if TYPE_CHECKING:
    from onceward.policy.importing import PolicyDraft
    from onceward.policy.schema import Policy, Route, Upstream

_URL_PUNCTUATION = "!$%&'()*+,/:;=?@[]"
"""The characters that `explain` leaves unescaped in a path or a query."""
_ASCII_HEADER = re.compile(r"([\w-]+):[ \t]*([ -~]*)", re.ASCII)

app = typer.Typer(
    help="Check or draft a policy file, see how it treats a request, or print its schema.",
    no_args_is_help=True,
)

_PolicyArgument = Annotated[Path, typer.Argument(metavar="FILE", help="The policy file.")]


@app.command()
def check(file: _PolicyArgument) -> None:
    """Check that a policy is valid, list its routes, and warn about risky settings."""
    from onceward.policy.checks.warnings import find_warnings

    policy = load_policy_or_exit(file).as_written
    print_table(_route_rows(policy))
    warnings = find_warnings(policy)
    for warning in warnings:
        print(f"{warning.file}:{warning.line}: warning: {warning.message}")
    print(f"The policy is valid, with {len(warnings) or 'no'} warning{'' if len(warnings) == 1 else 's'}.")


def _route_rows(policy: "Policy") -> Iterator[tuple[str, str, str, str]]:
    """Yield the rows that `check` prints: a name, the calls that it covers, their kind and settings."""
    for upstream in policy.upstreams.values():
        for name, route in upstream.routes.items():
            assert route.match
            kind = route.kind_of(route.match.method)
            calls = route.match.source + (" when …" if route.when else "")
            yield f"{upstream.name}.{name}", calls, kind, _describe_route(upstream, route, kind)
        yield upstream.name, "any other call", *_describe_unlisted_calls(upstream)
        if gates := _describe_upstream_gates(upstream):
            yield upstream.name, "every call", "", gates


def _describe_route(upstream: "Upstream", route: "Route", kind: str) -> str:
    may_have_probe = upstream.is_functions and not route.recovers_itself
    recovered_by = "its function's probe, or a person" if may_have_probe else route.recovered_by
    settings = [f"recovered by {recovered_by}"] if kind == "write" else []
    if route.key.intent is not None:
        settings.append(f"intent [{', '.join(route.key.intent)}]")
    if route.key.scope == "global":
        settings.append("global")
    if route.deliver != "direct":
        settings.append(route.deliver)
    if route.approval:
        settings.append("may need approval" if route.approval.when else "needs approval")
    if route.undo:
        settings.append("needs no undo" if route.undo == "not_needed" else "has an undo")
    if route.confirm:
        settings.append("confirmed at commit")
    return "; ".join(settings + route.gates)


def _describe_unlisted_calls(upstream: "Upstream") -> tuple[str, str]:
    """Return the kind and the settings of the calls that match none of an upstream's routes."""
    defaults = upstream.defaults
    if upstream.unlisted == "deny" or defaults.kind == "deny":
        return "deny", ""
    kind = defaults.kind or ("by method" if upstream.protocol == "http" else "write")
    return kind, _describe_route(upstream, defaults, defaults.kind or "write")


def _describe_upstream_gates(upstream: "Upstream") -> str:
    gates = []
    if upstream.breaker:
        gates.append(f"breaker after {upstream.breaker.failures} failures")
    if upstream.concurrency:
        gates.append(f"concurrency {upstream.concurrency}")
    return "; ".join(gates)


@app.command()
def schema() -> None:
    """Print the JSON Schema of policy files, with which an editor can check and complete them."""
    from onceward.policy.schema.json_schema import json_schema

    print_json(json_schema())


@app.command()
def explain(
    file: _PolicyArgument,
    method: Annotated[str, typer.Argument(metavar="METHOD", help="The request's HTTP method, such as POST.")],
    url: Annotated[
        str,
        typer.Argument(
            metavar="PATH",
            help="The path and query that the agent would send to the proxy, such as /pay/v1/charges.",
        ),
    ],
    header_lines: Annotated[
        list[str] | None,
        typer.Option(
            "--header", "-H", metavar="'NAME: VALUE'", help="A request header. You can repeat this."
        ),
    ] = None,
    data: Annotated[
        str,
        typer.Option(
            "--data",
            "-d",
            help="The request's body. Give @FILE to read a file, or @- to read standard input.",
        ),
    ] = "",
    as_json: JsonOption = False,
) -> None:
    """Show which route a request matches, and which of its fields identify a retry. Nothing is sent."""
    from onceward.proxy.explanation import explain_request

    policy = load_policy_or_exit(file)
    body = _read_body(data)
    path, query = _split_path_and_query(url)
    headers = _request_headers(header_lines or [], body)
    facts = explain_request(policy, method.upper(), path, query, headers, body)
    if "upstream" in facts:
        facts["upstream"] = policy.shown_upstream(str(facts["upstream"]))
    if as_json:
        print_json(facts)
    else:
        print_table(
            (name, (", ".join(value) or None) if isinstance(value, list) else value)
            for name, value in facts.items()
        )


def _read_body(data: str) -> bytes:
    """Return the body that `--data` gives: its own text, a file's content or standard input."""
    if not data.startswith("@"):
        return data.encode(errors="surrogateescape")
    try:
        return sys.stdin.buffer.read() if data == "@-" else Path(data[1:]).read_bytes()
    except OSError as error:
        fail(f"Cannot read {data[1:]}: {error.strerror}.", BAD_USAGE)


def _split_path_and_query(url: str) -> tuple[str, str]:
    """Return the path and the query of a path or a whole URL, percent-encoded as a client would send them."""
    try:
        # Without a host in front of it, a path that begins with `//` would be read as a host.
        parts = urlsplit(f"http://proxy{url}" if url.startswith("/") else url)
    except ValueError as error:
        fail(f"{url!r} is neither a path nor a URL: {error}.", BAD_USAGE)
    return (
        quote(parts.path, safe=_URL_PUNCTUATION, errors="surrogateescape"),
        quote(parts.query, safe=_URL_PUNCTUATION, errors="surrogateescape"),
    )


def _request_headers(lines: list[str], body: bytes) -> Headers:
    """Parse the `--header` options of `explain`. If they give no content type, guess it from the body."""
    headers: Headers = []
    for line in lines:
        # The proxy decodes the bytes of a header as Latin-1, so the same is done here.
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


@app.command("import")
def import_(
    words: Annotated[
        list[str],
        typer.Argument(
            metavar="SOURCE",
            help="An OpenAPI 3 or Swagger 2.0 file, a file with an MCP server's answer to tools/list, or, "
            "with --mcp, an MCP server's URL, or `-- COMMAND...` for one on stdio.",
        ),
    ],
    mcp: Annotated[
        bool, typer.Option("--mcp", help="Connect to or start the MCP server SOURCE, and ask for its tools.")
    ] = False,
    header_lines: Annotated[
        list[str] | None,
        typer.Option(
            "--header",
            "-H",
            metavar="'NAME: VALUE'",
            help="A header to send to the MCP server, such as a token. It is left out of the draft.",
        ),
    ] = None,
) -> None:
    """Print a draft policy, with comments, for an OpenAPI or Swagger file or an MCP server's tools."""
    from onceward.policy.importing import UnusableSource, draft_from_file

    source, *arguments = words
    is_url = source.lower().startswith(("http://", "https://"))
    is_command = mcp and not is_url and not source.lower().endswith((".json", ".yaml", ".yml"))
    if arguments and not is_command:
        fail("Give one SOURCE, or --mcp -- COMMAND... for an MCP server on stdio.", BAD_USAGE)
    if is_url and not mcp:
        fail("Only an MCP server is read from a URL, with --mcp. Download an OpenAPI file first.", BAD_USAGE)
    if header_lines and not is_url:
        fail("--header is for an MCP server's URL; a file or a command needs none.", BAD_USAGE)
    try:
        if is_url:
            draft = _draft_from_server(source, header_lines or [])
        else:
            draft = _draft_from_command(words) if is_command else draft_from_file(Path(source))
        _print_policy(draft.as_yaml())
        for warning in draft.warnings:
            print_note(printable(warning))
    except UnusableSource as error:
        fail(printable(f"{'The list of tools' if is_url or is_command else source}: {error}"), BAD_USAGE)


@app.command("draft")
def draft_from_traffic(ledger: ExistingLedgerOption = None) -> None:
    """Print a draft policy for the writes that a ledger has recorded, with the evidence for each guess."""
    from onceward.drafting.draft import draft_from_ledger

    store = store_at(ledger or default_ledger())
    if ledger is None:
        print_note(f"Using the ledger at {store.place}.")
    _print_policy(run_and_close(draft_from_ledger(store, read_secret_keys()), store))


def _print_policy(text: str) -> None:
    """A policy is UTF-8 whatever the terminal's encoding."""
    sys.stdout.buffer.write(text.encode())


def _draft_from_server(url: str, header_lines: list[str]) -> "PolicyDraft":
    import asyncio

    from onceward.policy.importing import draft_from_tools
    from onceward.policy.schema.values import split_url
    from onceward.upstream.mcp import McpError, list_tools

    try:
        split_url(url)
    except ValueError as error:
        fail(f"SOURCE is not a usable URL: {error}.", BAD_USAGE)
    try:
        tools = asyncio.run(list_tools(url, dict(map(_parse_server_header, header_lines))))
    except McpError as error:
        fail(printable(f"The server's tools could not be listed: {error}."))
    return draft_from_tools(tools, url)


def _draft_from_command(words: list[str]) -> "PolicyDraft":
    import asyncio
    import time

    from onceward.cli.shared.logs import configure_logs
    from onceward.policy.command_words import relative_paths
    from onceward.policy.importing import draft_from_command
    from onceward.upstream.mcp.session import McpError, Tool
    from onceward.upstream.mcp.transport import LIST_TOOLS_TIMEOUT_S, MAX_PAGE_BYTES
    from onceward.upstream.stdio.process import Command
    from onceward.upstream.stdio.transport import CommandTransport

    async def list_tools() -> list[Tool]:
        transport = CommandTransport(Command(words), time.monotonic, MAX_PAGE_BYTES)
        try:
            return await transport.start(time.monotonic() + LIST_TOOLS_TIMEOUT_S)
        finally:
            await transport.close()

    configure_logs()  # By default they would go to standard output, and so into the draft.
    try:
        tools = asyncio.run(list_tools())
    except McpError as error:
        fail(printable(f"The server's tools could not be listed: {error}."))
    if paths := relative_paths(words, Path()):
        advice = f"Save the policy in this folder, or make these paths absolute in it: {', '.join(paths)}"
        print(printable(advice), file=sys.stderr)
    return draft_from_command(tools, words)


def _parse_server_header(line: str) -> tuple[str, str]:
    """Parse a `--header` option of `import`. The error does not quote it, since it may hold a token."""
    if not (found := _ASCII_HEADER.fullmatch(line)):
        fail("--header takes 'NAME: VALUE', in printable ASCII.", BAD_USAGE)
    return found[1], found[2]
