"""The ledger in PostgreSQL, which several replicas can share.

`store.py` implements `Store`, with the SQL of `statements.py` and `queries.sql`. Its connections come from
`pool.py`, which gets them from `primary.py`; `connections.py` keeps their settings behind a pooler.
"""
