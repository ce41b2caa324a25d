"""This peer's presence on mDNS: it announces itself, asks who is there, and remembers briefly."""

import asyncio
import errno
import itertools
import math
import time
from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from ipaddress import IPv4Address

from lanplay.net import limits
from lanplay.net.discovery import announcements
from lanplay.net.discovery.announcements import Announcement, Heard, Role
from lanplay.net.discovery.multicast import Channel, Source
from lanplay.net.interfaces import MDNS, Interface, Reach
from lanplay.net.tasks import Tasks
from lanplay.node.rate_limit import RateLimit

_FIRST_ANNOUNCEMENTS = 3
_NEIGHBOURS = 64


@dataclass(frozen=True)
class Sighting:
    announcement: Announcement
    host: str
    addresses: tuple[str, ...]
    at_s: float
    direct: bool
    """An answer has come from it by unicast, so the network does not keep us apart."""


def host_by_host(sightings: Iterable[Sighting]) -> list[Sighting]:
    """Every host's first before any host's second, so that none can crowd out the others."""
    hosts: dict[str, list[Sighting]] = {}
    for sighting in sightings:
        hosts.setdefault(sighting.host, []).append(sighting)
    return [each for rank in itertools.zip_longest(*hosts.values()) for each in rank if each]


def addresses_of(sightings: Iterable[Sighting]) -> list[str]:
    """Once each, and every sighting's first before any one's second."""
    ranks = itertools.zip_longest(*(each.addresses for each in host_by_host(sightings)))
    return list(dict.fromkeys(address for rank in ranks for address in rank if address))


class Beacon:
    def __init__(self, reach: Reach, on_sighting: Callable[[Sighting], None]) -> None:
        self.channels: dict[Interface, Channel] = {}
        self.neighbours: set[str] = set()
        """Some of the hosts whose mDNS we have heard, whatever it was about."""
        self._reach = reach
        self._on_sighting = on_sighting
        self._tasks = Tasks()
        self._sightings: dict[tuple[bytes, str], Sighting] = {}
        self._own: Announcement | None = None
        self._owed = 0
        self._hears_others = False
        self._announced_at_s = -math.inf
        self._timer: asyncio.TimerHandle | None = None
        self._direct_answers = RateLimit(limits.DIRECT_ANSWERS_PER_S, limits.DIRECT_ANSWERS_PER_S)
        self.retune()

    @property
    def port_held(self) -> bool:
        """Another program has port 5353 and will not share it."""
        errors = [channel.error for channel in self.channels.values() if not channel.hears]
        return any(error and error.errno in (errno.EADDRINUSE, errno.EACCES) for error in errors)

    def retune(self) -> None:
        """Follow the interfaces of `reach`."""
        for interface in self.channels.keys() - self._reach.interfaces:
            self.channels.pop(interface).close()
        self.channels = {
            interface: self.channels.get(interface) or Channel(interface, self._tasks, self._hear)
            for interface in self._reach.interfaces
        }
        self._hears_others = all(each.address.is_loopback for each in self._reach.interfaces)
        self._introduce()

    def announce(self, announcement: Announcement | None) -> None:
        if announcement == self._own:
            return
        if announcement is None:
            self._multicast(ttl_s=0)
        self._own = announcement
        self._introduce()

    def ask(self, service: str = announcements.SERVICE) -> None:
        packet = announcements.question(service)
        for channel in self.channels.values():
            channel.ask(packet)

    def sightings(self) -> list[Sighting]:
        oldest_s = time.monotonic() - limits.SIGHTING_S
        self._sightings = {
            whose: sighting
            for whose, sighting in self._sightings.items()
            if sighting.at_s > oldest_s
        }
        return list(self._sightings.values())

    def stop(self) -> None:
        self.announce(None)
        while self.channels:
            self.channels.popitem()[1].close()

    async def close(self) -> None:
        self.stop()
        await self._tasks.close()

    def _introduce(self) -> None:
        self._owed = _FIRST_ANNOUNCEMENTS
        self._speak()

    def _speak(self) -> None:
        if self._timer:
            self._timer.cancel()
            self._timer = None
        if self._own is None:
            return
        self._multicast(announcements.TTL_S)
        self._owed -= 1
        if self._own.role is not Role.SEATED:
            self._speak_soon()  # nobody asks for knockers and lookers
        elif not (self._hears_others and all(each.hears for each in self.channels.values())):
            # It may be deaf to questions and knocks. Answers to its own may still get through.
            self.ask()
            self._speak_soon()
        elif self._owed > 0:
            self._speak_soon()

    def _speak_soon(self) -> None:
        if self._timer is None:
            wait_s = self._announced_at_s + limits.ANNOUNCE_S - time.monotonic()
            self._timer = asyncio.get_running_loop().call_later(wait_s, self._speak)

    def _multicast(self, ttl_s: int) -> None:
        if self._own:
            packet = announcements.response(self._own, self._hosts(), ttl_s=ttl_s)
            for channel in self.channels.values():
                channel.announce(packet)
            self._announced_at_s = time.monotonic()

    def _hosts(self) -> list[str]:
        return [interface.host for interface in self._reach.interfaces]

    def _hear(self, channel: Channel, datagram: bytes, source: Source, direct: bool) -> None:
        host, port = source
        if len(self.neighbours) < _NEIGHBOURS:
            self.neighbours.add(host)
        if not (self._hears_others or direct):
            self._hears_others = host not in self._hosts()
        packet = announcements.read_packet(datagram)
        if packet is None or not self._reach.trusts_announced(IPv4Address(host)):
            return
        if self._own and announcements.asks_for(self._own, packet):
            if port != MDNS[1] and self._direct_answers.take(time.monotonic()):
                answer = announcements.response(self._own, self._hosts(), asked=packet)
                channel.answer(answer, source)
            # By multicast as well, since the asker's firewall may drop the direct answer.
            self._speak_soon()
        for heard in announcements.announcements_in(packet):
            if self._own is None or heard.announcement.key != self._own.key:
                self._note(heard, host, direct)

    def _note(self, heard: Heard, source: str, direct: bool) -> None:
        # By source too, so that one host cannot overwrite or withdraw what another announced.
        whose = (heard.announcement.key, source)
        before = self._sightings.pop(whose, None)
        if heard.goodbye:
            return
        if len(self._sightings) >= limits.SIGHTINGS:
            counts = Counter(host for _, host in self._sightings)
            del self._sightings[max(self._sightings, key=lambda each: counts[each[1]])]
        port = heard.announcement.port
        others = (f"{ip}:{port}" for ip in heard.hosts if self._reach.trusts_announced(ip))
        addresses = self._reach.dialable([f"{source}:{port}"]) + self._reach.dialable(others)
        if not addresses:
            return
        sighting = self._sightings[whose] = Sighting(
            heard.announcement,
            source,
            tuple(dict.fromkeys(addresses))[: limits.HEARD_ADDRESSES],
            time.monotonic(),
            direct or (before is not None and before.direct),
        )
        self._on_sighting(sighting)
