"""The ledger in one SQLite file, which the processes of one machine can share.

`store.py` implements `Store`, with the SQL of `statements.py` and `queries.sql`, over `connection.py`.
`files.py` notices a file that is deleted or replaced, and `copies.py` recognises a restored backup.
"""
