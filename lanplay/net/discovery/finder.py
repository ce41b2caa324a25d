"""The tables on this network, live. mDNS says where to look; only an answer lists a table."""

import asyncio
import os
import time
from collections.abc import Callable

from lanplay.app.ports import Found
from lanplay.net import limits
from lanplay.net.discovery.announcements import ROOM_PREFIX_BYTES, Announcement, Role
from lanplay.net.discovery.beacon import Beacon, Sighting
from lanplay.net.discovery.found import told_apart
from lanplay.net.discovery.leads import Lead
from lanplay.net.discovery.probes import found_at, made_harmless, probe_any
from lanplay.net.discovery.search import search
from lanplay.net.discovery.trouble import multicast_trouble
from lanplay.net.interfaces import Reach
from lanplay.net.link.connection import Connection
from lanplay.net.link.greetings import FAILURES, Greeting
from lanplay.net.link.listener import Listener
from lanplay.net.tasks import Tasks
from lanplay.text import Message, Problem
from lanplay.wire.messages import Listing, Stage

__all__ = ["Finder", "Found", "find_table"]

_GLANCE_S = 0.2


class Finder:
    def __init__(
        self,
        interface: str | None,
        on_change: Callable[[], None] = lambda: None,
        *,
        all_should_call: bool = False,
    ) -> None:
        """`all_should_call` tries this machine's own firewall."""
        self.tables: list[Found] = []
        self.trouble: Message | None = None
        self.leads: dict[bytes, Lead] = {}
        self.beacon: Beacon | None = None
        self._interface = interface
        self._on_change = on_change
        self._all_should_call = all_should_call
        self._tasks = Tasks()
        self._key = os.urandom(32)
        self._listener: Listener | None = None

    async def start(self) -> None:
        if self.beacon:
            return
        self._reach = Reach(self._interface)
        self.beacon = Beacon(self._reach, self._note_sighting)
        self._tasks.start(self._keep_asking(self.beacon))
        self._tasks.start(self._keep_watch(self.beacon))

    async def close(self) -> None:
        self._on_change = lambda: None
        if self.beacon:
            self.beacon.stop()
        for part in (self._tasks, self.beacon, self._listener):
            if part:
                await part.close()

    async def _keep_asking(self, beacon: Beacon) -> None:
        while True:
            beacon.ask()
            await asyncio.sleep(limits.PROBE_S)
            if self._reach.refresh():
                beacon.retune()

    async def _keep_watch(self, beacon: Beacon) -> None:
        while True:
            now = time.monotonic()
            silent = [
                lead.room[:ROOM_PREFIX_BYTES]
                for lead in self.leads.values()
                if self._all_should_call or lead.should_call(now)
            ]
            beacon.announce(self._call_me(silent) if silent else None)
            self._publish()
            await asyncio.sleep(_GLANCE_S if self.leads else 2 * _GLANCE_S)

    def _call_me(self, rooms: list[bytes]) -> Announcement | None:
        """A firewall that keeps our probes out seldom stops that table from dialling us."""
        if self._listener is None:
            try:
                self._listener = Listener(self._receive)
                self._listener.open(self._reach, 0)
            except Problem:
                self._listener = None
                return None
        wants = tuple(rooms[: limits.WANTED_ROOMS])
        return Announcement(Role.LOOKING, self._key, self._listener.port, wants=wants)

    async def _receive(self, connection: Connection, greeting: Greeting) -> bool:
        if isinstance(greeting, Listing) and (lead := self.leads.get(greeting.room)):
            callers = [each for each in lead.addresses if each.startswith(f"{connection.host}:")]
            if callers:
                lead.called_s = time.monotonic()
                self._list(lead, callers[0], made_harmless(greeting))
        return False

    def _note_sighting(self, sighting: Sighting) -> None:
        room = sighting.announcement.room
        if sighting.announcement.role is not Role.SEATED or not self.beacon:
            return
        if room not in self.leads:
            same_host = sum(each.sightings[0].host == sighting.host for each in self.leads.values())
            if len(self.leads) >= limits.TABLES or same_host >= limits.TABLES_OF_A_HOST:
                return
            self.leads[room] = Lead(room, sighting.at_s)
            self._tasks.start(self._follow(self.leads[room]))
        self.leads[room].sightings = sorted(
            (
                each
                for each in self.beacon.sightings()
                if each.announcement.room == room and each.announcement.role is Role.SEATED
            ),
            key=lambda each: each.announcement.key != room,
        )

    async def _follow(self, lead: Lead) -> None:
        """For as long as the room answers or is announced: Wi-Fi loses much multicast."""
        while True:
            started_s = time.monotonic()
            await self._probe(lead)
            await asyncio.sleep(started_s + limits.PROBE_S - time.monotonic())
            now = time.monotonic()
            if now > lead.announced_s + limits.SIGHTING_S and not lead.is_listed(now):
                del self.leads[lead.room]
                return

    async def _probe(self, lead: Lead) -> None:
        working = lead.failure is None and lead.address
        addresses = [lead.address] if working else lead.addresses[: limits.DIALLED_ADDRESSES]
        try:
            address, listing = await probe_any(addresses, lead.room, self._reach)
        except FAILURES as failure:
            lead.failure = failure
            if working:
                await self._probe(lead)
        else:
            lead.failure, lead.probed_s = None, time.monotonic()
            self._list(lead, address, listing)

    def _list(self, lead: Lead, address: str, listing: Listing) -> None:
        changed = (address, listing) != (lead.address, lead.listing)
        lead.address, lead.listing = address, listing
        if changed:
            self._publish()

    def _publish(self) -> None:
        now = time.monotonic()
        tables = told_apart(
            [
                found_at(lead.address, lead.listing, lead.addresses)
                for lead in self.leads.values()
                if lead.listing and lead.is_listed(now) and lead.listing.stage != Stage.OVER
            ]
        )
        troubles = (lead.trouble(now) for lead in self.leads.values())
        trouble = next(filter(None, troubles), None)
        if trouble is None and self.beacon and not tables:
            trouble = multicast_trouble(self.beacon)
        changed = tables != self.tables or repr(trouble) != repr(self.trouble)
        self.tables, self.trouble = tables, trouble
        if changed:
            self._on_change()


async def find_table(
    wanted: str | None, *, interface: str | None, wait_s: float, watching: bool = False
) -> Found:
    """By name, by `HOST:PORT`, or the only one, as soon as that is certain. Raises `Problem`."""
    finder = Finder(interface)
    try:
        return await search(finder, Reach(interface), wanted, wait_s, watching)
    finally:
        await finder.close()
