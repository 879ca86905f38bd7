"""The engine carries out what the rules decide: it sends, waits, commits and runs the background duties.

Start at `engine.py`. The rules decide in memory, and only this package joins them to the ledger and the
transports. It knows no protocol.
"""
