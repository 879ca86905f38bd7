"""Tells a retry from a new action, where the ledger has a call like the new one.

Start at `table`, which decides about an identical call from plain facts. `identical` gathers those facts,
from what `history` has noted about runs and later writes. `twins` finds a call that is probably the same
action in other words. `confirmations` makes and checks the tokens with which a caller says that it means a
second effect, and `own_keys` follows a caller's own idempotency key. `inferred` adds the rules for workflows
that nobody named. `other_accounts` keeps a call findable when another account makes the same one. `pointers`
has the rows that they look things up in.

`operations.admission` acts on what these find.
docs/explanation/retry-or-new-action.md gives the rules as a user sees them.
"""
