"""The web port's connections, and what an idle or a hostile one may cost."""

import asyncio
import math
from collections import Counter
from typing import Any

from websockets.asyncio.server import ServerConnection, broadcast

from lanplay.web.server import limits

_TLS_HANDSHAKE = b"\x16"


class Crowd:
    """Connections of one kind, of which there may be only so many."""

    def __init__(self, most: int) -> None:
        self._most = most
        self._callers: dict[WebCaller, None] = {}

    def add(self, caller: "WebCaller") -> None:
        """A newcomer is never turned away: an idler makes room for it."""
        if len(self._callers) >= self._most:
            self._evict_one_of(list(self._callers))
        self._callers[caller] = None

    def limit_unsent(self, most_bytes: int) -> None:
        """Drop those who asked for files and do not read them, while they hold more than this."""
        while sum(each.unsent_bytes for each in self._callers) > most_bytes:
            self._evict_one_of([each for each in self._callers if each.unsent_bytes])

    def discard(self, caller: "WebCaller") -> None:
        self._callers.pop(caller, None)

    def disperse(self) -> None:
        while self._callers:
            self._callers.popitem()[0].transport.abort()

    def _evict_one_of(self, callers: list["WebCaller"]) -> None:
        """The host with the most loses the one that has been idle longest."""
        counts = Counter(each.host for each in callers)
        evicted = max(callers, key=lambda each: (counts[each.host], -each.busy_s))
        self.discard(evicted)
        evicted.transport.abort()


class WebCaller(ServerConnection):
    """One connection to the web port. Once it is a WebSocket, it is a switch's `Outlet`."""

    def __init__(self, crowd: Crowd, *args: Any, **settings: Any) -> None:
        super().__init__(*args, **settings)
        self.host = ""
        self.busy_s = -math.inf
        """When it last asked for something, among the connections of its present kind."""
        self._crowd = crowd
        self._has_spoken = False

    @property
    def unsent_bytes(self) -> int:
        return self.transport.get_write_buffer_size()

    def note_request(self) -> None:
        self.busy_s = self.loop.time()

    def move_to(self, crowd: Crowd) -> None:
        self._crowd.discard(self)
        self._crowd, self.busy_s = crowd, -math.inf
        crowd.add(self)

    def post(self, message: str | bytes) -> None:
        """Send without waiting. A browser that does not read is cut off, and comes back."""
        if self.unsent_bytes > limits.UNSENT_BYTES:
            self.transport.abort()
        elif not self.transport.is_closing():
            broadcast([self], message)

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        super().connection_made(transport)
        self.host = (transport.get_extra_info("peername") or [""])[0]
        self._crowd.add(self)
        self._impatience = self.loop.call_later(limits.REQUEST_S, self._abort_if_idle)

    def data_received(self, data: bytes) -> None:
        """Safari tries HTTPS first, and turns to HTTP only once that is refused."""
        is_first, self._has_spoken = not self._has_spoken, True
        if is_first and data.startswith(_TLS_HANDSHAKE):
            self.transport.abort()
        else:
            super().data_received(data)

    def connection_lost(self, exc: Exception | None) -> None:
        self._crowd.discard(self)
        self._impatience.cancel()
        super().connection_lost(exc)

    def _abort_if_idle(self) -> None:
        if self.request is None:
            self.transport.abort()
