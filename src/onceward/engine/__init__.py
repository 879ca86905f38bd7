"""The engine carries out what the rules decide: it sends, waits, commits and runs the background duties.

The rules decide in memory, and only this package joins them to the ledger and the transports.

- `engine.py` is what a door calls, with the values in `calls.py`. `routing.py` tells reads from writes.
- `writes.py` takes a write to its answer, and `reads.py` a read. `attempts.py` sends one attempt,
  `streams.py` copies a streamed reply, and `recovery.py` finds out an unknown outcome.
- `claims.py` knows which attempts this process is working on, and `waiting.py` waits for another's.
- `operations.py`, `workflows.py` and `in_flight.py` serve the APIs, the console and MCP's cancellation.
- `duties.py` is the loop that runs each of the `workers/`. `renames.py` is a check at the start.
- `runtime.py` holds what these share, and `telemetry/` has the metrics, traces and logs.
"""
