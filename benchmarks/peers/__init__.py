"""What Onceward is compared with. The `*_app.py` files and their forwarder run in the peers' virtualenv."""

from benchmarks.peers.pgbench import PGBENCH, pgbench
from benchmarks.peers.servers import IDEMKIT, dbos, idemkit

__all__ = ["IDEMKIT", "PGBENCH", "dbos", "idemkit", "pgbench"]
