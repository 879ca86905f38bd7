"""The ledger: the durable record of every operation and workflow, in SQLite or PostgreSQL.

Start at `ledger.py`, which the engine calls. It hands commands to `batching/`, which decides them in
groups and commits each group through a `Store` (`store.py`). `postgres/` and `sqlite/` supply what
differs between the two databases, and `opening.py` picks one from a URL.

Three files guard against a ledger that cannot be trusted: `history.py` notices lost commits, `clock.py`
notices steps of its clock, and `control.py` puts it on hold. `audit/` makes tampering evident.
"""
