"""The audit trail: every change is an event, and a hash chain over the events makes tampering evident.

`chain.py` seals events into the chain. `verification.py` checks the chain, and has `record_checks.py` check
the tables against the events. `export.py` writes the events out.
"""
