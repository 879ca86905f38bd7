"""What the engine reports about its work: metrics (`counts`), traces (`tracing`) and log lines (`logs`).

`telemetry` sets up the first two for a process. None of the three holds a credential, a path, an argument or
a body. docs/how-to/monitoring.md describes them for users.
"""
