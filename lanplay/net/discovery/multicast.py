"""mDNS datagrams in and out of one interface.

These are our own sockets, under `zeroconf`'s packets. protocol/discovery.md says why.
"""

import asyncio
import contextlib
import errno
import socket
from collections.abc import Callable

from lanplay import system
from lanplay.net import limits
from lanplay.net.interfaces import MDNS, Interface
from lanplay.net.tasks import Tasks
from lanplay.node.rate_limit import RateLimit

Source = tuple[str, int]

_AFTER_ERROR_S = 0.1


class Channel:
    """Up to three sockets. Whichever the system refuses is done without, and `error` says why.

    The ear hears the group. The voice announces, from port 5353 as mDNS requires. Questions leave
    from a port of their own: answers then come straight back to this process, at once, however
    many others share port 5353, and even if one of them will not share it.
    """

    def __init__(
        self,
        interface: Interface,
        chores: Tasks,
        on_datagram: Callable[["Channel", bytes, Source, bool], None],
    ) -> None:
        self.interface = interface
        self.error: OSError | None = None
        self.send_error: OSError | None = None
        self._on_datagram = on_datagram
        self._allowance = RateLimit(limits.DATAGRAMS_PER_S, limits.DATAGRAMS_PER_S)
        self._readers: list[asyncio.Task[None]] = []
        self._ear = self._open(chores, self._tune_ear, direct=False)
        self._asker = self._open(chores, lambda new: self._tune_voice(new, 0), direct=True)
        voice = self._open(chores, lambda new: self._tune_voice(new, MDNS[1]), direct=False)
        self._voice = voice or self._asker

    @property
    def hears(self) -> bool:
        return self._ear is not None

    def ask(self, packet: bytes) -> None:
        self.send_error = _send(self._asker, packet, MDNS)

    def announce(self, packet: bytes) -> None:
        self.send_error = _send(self._voice, packet, MDNS)

    def answer(self, packet: bytes, asker: Source) -> None:
        _send(self._voice, packet, asker)

    def close(self) -> None:
        self._ear = self._asker = self._voice = None
        for reader in self._readers:
            reader.cancel()

    def _open(
        self, chores: Tasks, tune: Callable[[socket.socket], None], *, direct: bool
    ) -> socket.socket | None:
        with contextlib.ExitStack() as undo:
            try:
                new = undo.enter_context(socket.socket(type=socket.SOCK_DGRAM))
                new.setblocking(False)
                tune(new)
            except OSError as error:
                self.error = self.error or error
                return None
            undo.pop_all()
        reader = chores.start(self._read(new, direct))
        reader.add_done_callback(lambda _: new.close())
        self._readers.append(reader)
        return new

    def _tune_ear(self, ear: socket.socket) -> None:
        _share_port(ear)
        try:
            ear.bind(MDNS)
        except OSError as error:
            if error.errno == errno.EADDRINUSE:
                raise
            ear.bind((self.interface.host, MDNS[1]))  # Windows binds to the interface instead
        system.hear_only_joined_groups(ear)
        membership = socket.inet_aton(MDNS[0]) + self.interface.address.packed
        ear.setsockopt(socket.IPPROTO_IP, socket.IP_ADD_MEMBERSHIP, membership)

    def _tune_voice(self, voice: socket.socket, port: int) -> None:
        if port:
            _share_port(voice)
        voice.bind((self.interface.host, port))
        voice.setsockopt(socket.IPPROTO_IP, socket.IP_MULTICAST_IF, self.interface.address.packed)
        voice.setsockopt(socket.IPPROTO_IP, socket.IP_MULTICAST_TTL, 255)

    async def _read(self, source: socket.socket, direct: bool) -> None:
        loop = asyncio.get_running_loop()
        while True:
            try:
                datagram, sender = await loop.sock_recvfrom(source, limits.DATAGRAM_BYTES)
            except OSError:
                # Windows reports here that an earlier datagram of ours found nobody listening.
                await asyncio.sleep(_AFTER_ERROR_S)
                continue
            if datagram:  # on Windows an empty one may come without a sender
                self._on_datagram(self, datagram, sender, direct)
            await asyncio.sleep(self._allowance.spend(loop.time()))


def _share_port(shared: socket.socket) -> None:
    shared.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
    if reuse_port := getattr(socket, "SO_REUSEPORT", None):
        with contextlib.suppress(OSError):
            shared.setsockopt(socket.SOL_SOCKET, reuse_port, 1)


def _send(through: socket.socket | None, packet: bytes, to: Source) -> OSError | None:
    if through is None:
        return OSError(errno.ENETDOWN, "no socket")
    try:
        through.sendto(packet, to)
    except OSError as error:
        return error
    return None
