"""The operator port: health checks, metrics, the operator API and the console. Start at `app`.

Everything here works through the `Engine`, or reads the ledger. The SQL is in `ledger.reports`.
"""
