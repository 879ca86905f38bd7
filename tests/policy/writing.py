"""Short ways to write the policies that these tests load."""

from pathlib import Path
from textwrap import dedent, indent

ROOT = Path(__file__).parents[2]
EXAMPLES = sorted((ROOT / "policies").glob("*.yaml"))
TOKEN = "t0ken-" + "0123456789" * 3
ENVIRON = {
    **dict.fromkeys(("PAYMENTS_KEY", "TICKETS_KEY", "MAIL_KEY", "CHAT_KEY"), "s3cret"),
    "WEBHOOK_SECRET": "whsec_" + "a" * 32,
    "FINANCE_TOKEN": TOKEN,
}


def upstream(settings=""):
    """A policy whose one upstream is `api`. The settings start on line 5."""
    return "version: 1\nupstreams:\n  api:\n    url: https://api.example.com\n" + indent(
        dedent(settings), "    "
    )


def routes(*lines):
    """A policy whose upstream `api` has these routes. The first is on line 6."""
    return upstream("routes:\n" + "".join(f"  {line}\n" for line in lines))


def route(settings):
    """A policy with one route, `r`, which has these settings and is on line 6."""
    return routes(f"r: {{match: POST /things, {settings}}}")
