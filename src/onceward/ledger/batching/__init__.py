"""Group commit: many commands share one load and one commit.

`batcher.py` queues commands and commits them, `decision.py` decides one batch against a snapshot, and
`recent_rows.py` saves the load for rows that this process has just written. `long_payloads.py` finds room in
memory for a command that needs a long stored body.
"""
