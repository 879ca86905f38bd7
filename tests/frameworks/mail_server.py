"""A real SMTP server on loopback, which keeps what it is sent."""

import asyncio
from email import message_from_bytes

from aiosmtpd.controller import Controller

from tests.support.postgres import free_port


class MailServer:
    def __init__(self):
        self._controller = Controller(self, "127.0.0.1", free_port(), server_hostname="localhost")
        self.address = f"127.0.0.1:{self._controller.port}"
        self._mails = []
        self.stalls_for, self.hangs_up_on = set(), set()
        """A mail to one of these addresses is taken, but its sender never hears so."""

    def __enter__(self):
        self._controller.start()
        return self

    def __exit__(self, *_):
        self._controller.stop()

    def subjects(self, to):
        return [mail["Subject"] for mail in self._mails if mail["To"] == to]

    async def handle_DATA(self, server, _session, envelope):  # noqa: N802
        self._mails.append(mail := message_from_bytes(envelope.content))
        if mail["To"] in self.stalls_for:
            await asyncio.Event().wait()
        if mail["To"] in self.hangs_up_on:
            server.transport.abort()
        return "250 OK"
