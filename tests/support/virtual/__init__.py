"""Runs a test of a rule inside the test's own process, on a clock that skips every wait.

To choose it, mark the test or its module:

    pytestmark = pytest.mark.virtual_clock

The fixtures `ledger_url` and `module_ledger_url` then take a third value, `virtual`, beside `sqlite` and
`postgres`. `make test` has the virtual run, and `make test-slow` has the two on real processes. A test that
is also marked `real_process` has no virtual run, and stays in `make test`. Give every feature one such test.

In the virtual run, `serve`, `proxy` and the other fixtures that call `proxy_for` give a `VirtualProxy`. The
engine, both apps, the HTTP server and client, the SQLite file and the scripted `Upstream` are the real ones.
Only the event loop (`clock.py`) and the sockets (`network.py`) are replaced. An exception that the proxy
logs or leaves unhandled is reported when the proxy's fixture ends, as it is with a process.

Time passes only while the test waits, so the test has to keep these rules:

- Take `time`, `sleep`, `wait` and `thread_pool` from `tests.support.clock`, in an upstream's actions too.
- Reach the proxy through its own methods. No SDK, browser or command can connect to `proxy.url`.
- Make every server that the proxy calls an `Upstream`. Any other port refuses the connection.
- Do not be `async`, and do not kill or signal the proxy. `stop`, `start` and `restart` work.
- Do not depend on TLS, on full socket buffers, or on how long a computation takes.
"""
