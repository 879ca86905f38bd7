"""`onceward policy import`: prints a policy drafted from an OpenAPI file or an MCP server's tools."""

import re
import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from onceward.cli.console import BAD_USAGE, fail, printable

if TYPE_CHECKING:
    from onceward.policy.importing import PolicyDraft

_HEADER = re.compile(r"([\w-]+):[ \t]*([ -~]*)", re.ASCII)

commands = typer.Typer()


@commands.command("import")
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
