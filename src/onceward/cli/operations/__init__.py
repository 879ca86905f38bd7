"""`onceward operations`. Start at `commands.py`, which declares the subcommands and their options."""

from onceward.cli.operations.commands import app

__all__ = ["app"]
