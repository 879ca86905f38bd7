"""Two real effects, a mail and a SQL row, with their probes and an undo. A test can pause either part-way.

Each effect carries a random receipt, which is its function's result. So two results are equal only if they
come from one effect. Everything is kept in files, which the test and its programs share.
"""

import asyncio
import secrets
import smtplib
import sqlite3
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass
from email.message import EmailMessage
from mailbox import Maildir
from pathlib import Path

from aiosmtpd.controller import Controller
from aiosmtpd.handlers import Mailbox

from onceward.client import operation_id
from tests.support.postgres import free_port
from tests.support.waiting import eventually

LONGEST_PAUSE_S = 100


@dataclass
class Effects:
    folder: Path
    smtp_port: int

    def send_mail(self, order: str) -> str:
        """It pauses `during` the effect when the server has kept the mail, and has not yet said so."""
        self._note(order, "run")
        mail = EmailMessage()
        mail["Subject"], mail["Operation"], mail["Receipt"] = order, operation_id(), secrets.token_hex(8)
        self.reach(order, "before")
        with smtplib.SMTP("127.0.0.1", self.smtp_port, local_hostname="localhost") as smtp:
            smtp.send_message(mail, "shop@example.com", "customer@example.com")
        self.reach(order, "after")
        return str(mail["Receipt"])

    def find_mail(self, order):
        found = [each["Receipt"] for each in self._mails() if each["Operation"].strip() == operation_id()]
        self._note(order, "probe")
        return found[0] if found else None

    def insert_row(self, order: str) -> str:
        """It pauses `during` the effect when the row is inserted, and not yet committed."""
        self._note(order, "run")
        receipt = secrets.token_hex(8)
        self.reach(order, "before")
        with self._database(order) as database:
            database.execute("INSERT INTO receipts VALUES (?, ?)", (receipt, operation_id()))
            self.reach(order, "during")
        self.reach(order, "after")
        return receipt

    def find_row(self, order):
        with self._database(order) as database:
            query = "SELECT receipt FROM receipts WHERE operation = ?"
            found = database.execute(query, (operation_id(),)).fetchone()
        self._note(order, "probe")
        return found and found[0]

    def delete_row(self, order, receipt):
        self._note(order, "undo")
        self.reach(order, "undo")
        with self._database(order) as database:
            database.execute("DELETE FROM receipts WHERE receipt = ?", (receipt,))

    def receipts(self, order):
        """The receipt of each mail and each row that exists for the order."""
        with self._database(order) as database:
            rows = [receipt for (receipt,) in database.execute("SELECT receipt FROM receipts")]
        return rows + [each["Receipt"] for each in self._mails() if each["Subject"] == order]

    def count(self, order, kind):
        """How often a `run`, a `probe` or an `undo` has been carried out for the order, in any process."""
        return len([*self.folder.glob(f"{order}.{kind}.*")])

    def pause_at(self, order, moment):
        """Make the first call that reaches this moment wait there, until `resume`."""
        (self.folder / f"{order}.pause-at-{moment}").touch()

    def wait_until_paused(self, order):
        eventually((self.folder / f"{order}.paused").exists)

    def resume(self, order):
        (self.folder / f"{order}.paused").unlink()

    def reach(self, order, moment):
        with suppress(FileNotFoundError):
            paused = (self.folder / f"{order}.pause-at-{moment}").rename(self.folder / f"{order}.paused")
            eventually(lambda: not paused.exists(), LONGEST_PAUSE_S)

    def _note(self, order, kind):
        (self.folder / f"{order}.{kind}.{secrets.token_hex(8)}").touch()

    def _mails(self):
        return list(Maildir(self.folder / "mail"))

    @contextmanager
    def _database(self, order):
        """Each order has its own, so that a paused transaction holds up no other. It allows duplicates."""
        with closing(sqlite3.connect(self.folder / f"{order}.db", timeout=30)) as database, database:
            database.execute("CREATE TABLE IF NOT EXISTS receipts (receipt, operation)")
            yield database


class _PausingMailbox(Mailbox):
    def __init__(self, effects):
        super().__init__(effects.folder / "mail")
        self._effects = effects

    async def handle_DATA(self, server, session, envelope):  # noqa: N802
        reply = await super().handle_DATA(server, session, envelope)
        order = self.prepare_message(session, envelope)["Subject"]
        await asyncio.to_thread(self._effects.reach, order, "during")
        return reply


@contextmanager
def effects_in(folder):
    """Yield `Effects` that are kept in a new folder, with an SMTP server on loopback."""
    folder.mkdir()
    effects = Effects(folder, free_port())
    server = Controller(
        _PausingMailbox(effects),
        "127.0.0.1",
        effects.smtp_port,
        server_hostname="localhost",
        ready_timeout=30,
    )
    server.start()
    try:
        yield effects
    finally:
        for paused in folder.glob("*.paused"):  # One of the server's own threads may be waiting.
            paused.unlink()
        server.stop()
