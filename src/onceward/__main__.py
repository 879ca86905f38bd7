"""The `onceward` program."""

import os
import signal
import sys


def main() -> None:
    if sys.argv[1:2] in (["mcp"], ["run"]):
        _search_pythonpath_last()
    elif sys.platform != "win32" and sys.argv[1:2] == ["serve"]:
        # A request to reload must not end the process while it imports, or while it exits.
        signal.signal(signal.SIGHUP, signal.SIG_IGN)
    if sys.argv[1:2] in (["mcp"], ["run"], ["serve"]) and "rich" not in sys.modules:
        _import_structlog_without_rich()

    from onceward import cli

    cli.main()


def _search_pythonpath_last() -> None:
    """The environment is meant for the wrapped command, whose modules must not replace Onceward's own."""
    given = {os.path.abspath(each) for each in os.environ.get("PYTHONPATH", "").split(os.pathsep) if each}  # noqa: PTH100
    sys.path.sort(key=given.__contains__)


def _import_structlog_without_rich() -> None:
    """structlog loads rich if it can, for tracebacks that Onceward never prints. That takes 6 MB."""
    sys.modules["rich"] = None  # type: ignore[assignment]
    import structlog  # noqa: F401

    del sys.modules["rich"]


if __name__ == "__main__":
    main()
