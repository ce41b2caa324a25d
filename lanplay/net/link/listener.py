"""A listening port. Until a caller has finished its handshake it is on sufferance."""

import asyncio
import socket
from collections import Counter
from collections.abc import Awaitable, Callable

from lanplay import system
from lanplay.net import limits
from lanplay.net.interfaces import Reach
from lanplay.net.link.connection import Connection
from lanplay.net.link.greetings import FAILURES, Greeting, exchange_versions, hear
from lanplay.net.link.tls import new_certificate
from lanplay.net.tasks import Tasks
from lanplay.text import Problem

Receptionist = Callable[[Connection, Greeting], Awaitable[bool]]
"""Gets a caller's first greeting, and returns whether it has taken the connection over."""

_AFTER_ERROR_S = 0.02


class Listener:
    def __init__(self, receive: Receptionist) -> None:
        self.certificate = new_certificate()
        self.port = 0
        self._receive = receive
        self._half_open: dict[Connection, None] = {}
        self._tasks = Tasks()
        self._accepting: asyncio.Task[None] | None = None
        self._is_shut = False

    def open(self, reach: Reach, port: int) -> None:
        host = reach.chosen.host if reach.chosen else "0.0.0.0"
        try:
            listener = socket.create_server((host, port), backlog=limits.BACKLOG)
        except OSError as error:
            if system.is_port_in_use(error):
                raise Problem(
                    "Port {port} is already in use; choose another, or leave out --port.", port=port
                ) from error
            raise Problem(
                "Lanplay may not listen on port {port}; choose another, or leave out --port.",
                port=port,
            ) from error
        listener.setblocking(False)
        self.port = listener.getsockname()[1]
        self._accepting = asyncio.create_task(self._accept(listener))
        self._accepting.add_done_callback(lambda _: listener.close())

    def shut(self) -> None:
        self._is_shut = True
        if self._accepting:
            # Timers run after reads. Cancelled just before a read, `sock_accept` logs an error.
            asyncio.get_running_loop().call_later(0, self._accepting.cancel)
        for connection in self._half_open:
            connection.abort()
        self._tasks.cancel()

    async def close(self) -> None:
        self.shut()
        await self._tasks.close()
        if self._accepting:
            await asyncio.wait([self._accepting])

    async def _accept(self, listener: socket.socket) -> None:
        """One at a time, so that a crowd takes turns with the game, and whatever goes wrong.

        On Windows asyncio's own server closes its port for good if a caller hangs up too soon.
        """
        loop = asyncio.get_running_loop()
        while True:
            try:
                caller, _address = await loop.sock_accept(listener)
                await loop.connect_accepted_socket(
                    lambda: Connection(self.certificate.context, self._let_in), caller
                )
            except OSError:
                await asyncio.sleep(_AFTER_ERROR_S)

    def _let_in(self, connection: Connection) -> None:
        if self._is_shut:
            connection.abort()
            return
        if len(self._half_open) >= limits.HALF_OPEN:
            self._make_room()
        self._half_open[connection] = None
        connection.closed.add_done_callback(lambda _: self._half_open.pop(connection, None))
        self._tasks.start(self._greet(connection))

    def _make_room(self) -> None:
        """A newcomer is never turned away: the host with the most loses its oldest silent one."""
        counts = Counter(connection.host for connection in self._half_open)
        evicted = max(self._half_open, key=lambda each: (counts[each.host], not each.heard_bytes))
        del self._half_open[evicted]
        evicted.abort()

    async def _greet(self, connection: Connection) -> None:
        try:
            async with asyncio.timeout(limits.HANDSHAKE_S):
                await exchange_versions(connection)
                if await self._receive(connection, await hear(connection)):
                    self._half_open.pop(connection, None)
                    return
        except FAILURES:
            pass
        connection.close()
