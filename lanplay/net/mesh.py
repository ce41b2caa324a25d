"""A node's links: it listens, announces, dials whom the node wants, and carries the frames."""

import asyncio
import itertools
import os
import time
from collections.abc import Callable

from lanplay.app.codes import CodeTrouble
from lanplay.net import limits
from lanplay.net.discovery.announcements import (
    REVISION_BYTES,
    ROOM_PREFIX_BYTES,
    Announcement,
    Role,
)
from lanplay.net.discovery.beacon import Beacon
from lanplay.net.discovery.probes import call_back
from lanplay.net.discovery.sightings import Sighting, addresses_of, host_by_host
from lanplay.net.link import handshake
from lanplay.net.link.code_throttle import CodeThrottle
from lanplay.net.link.connection import Connection
from lanplay.net.link.dialer import Dialer, Target, Wanted
from lanplay.net.link.greetings import Greeting, Hello, Probe, say
from lanplay.net.link.handshake import Introduction, Side
from lanplay.net.link.listener import Listener
from lanplay.net.link.versions import OtherVersion
from lanplay.net.reach import Reach
from lanplay.net.tasks import Tasks
from lanplay.node import Node
from lanplay.node.news import Failed, Notice
from lanplay.node.outbox import Link, Outbox
from lanplay.node.rate_limit import RateLimit
from lanplay.text import Problem
from lanplay.wire.messages import Listing, Stage

_FAREWELL_S = 0.25


class Mesh:
    """The transport of one node on a real network.

    It calls `flush` after every input to the node, and `tell` with what the node cannot know.
    """

    def __init__(
        self,
        node: Node,
        reach: Reach,
        flush: Callable[[], None],
        tell: Callable[[Notice | Failed], None],
    ) -> None:
        self.room, self.signer, self.code = node.room, node.signer, node.code
        self.port = 0
        self.addresses: tuple[str, ...] = ()
        self._node = node
        self._reach = reach
        self._flush = flush
        self._tell = tell
        self._links: dict[Link, tuple[Connection, bytes]] = {}
        self._leaving: dict[Connection, None] = {}
        self._numbers = itertools.count(1)
        self._tasks = Tasks()
        self._throttle = CodeThrottle()
        self._calls_back = RateLimit(limits.CALLS_BACK_PER_S, limits.CALLS_BACK_PER_S)
        self._dialer = Dialer(self, reach, self._admit, self._note_other_version)
        self._listener: Listener | None = None
        self._beacon = Beacon(reach, self._note_sighting, lambda each: each.room == self.room)
        self._announced: Listing | None = None
        self._revision = ""
        self._revisions = RateLimit(limits.REVISIONS_PER_MINUTE, limits.REVISIONS_PER_MINUTE / 60)
        self._told_of_version = False
        self._review_due = False
        self._admitted = False
        self._has_started = False
        self._stopped = False

    def open(self, port: int, *, or_any_port: bool) -> None:
        """Start listening and dialling. Raises `Problem` if the port cannot be had."""
        if not self._node.watching:
            self._listener = Listener(self._receive)
            try:
                self._listener.open(self._reach, port)
            except Problem:
                if not or_any_port:
                    raise
                self._listener.open(self._reach, 0)
            self.port = self._listener.port
            self._publish_addresses()
        self._tasks.start(self._follow_interfaces())
        self.review_soon()

    def demands_code(self, key: bytes) -> bool:
        """Whether this key must show the code.

        A newcomer demands it too, since it has only a stranger's word for who the opener is.
        """
        return self.code is not None and not (self._is_admitted() and self._node.knows(key))

    def carry(self, box: Outbox) -> None:
        """Send the node's frames, and then close the links that it has hung up."""
        for link, frames in box.frames.items():
            if link in self._links:
                self._links[link][0].send(frames)
        for link in box.hangups:
            self._hang_up(link)
        if box.hangups or (box.news and not self._has_started):
            self.review_soon()

    def review_soon(self) -> None:
        """Bring the dialling and the announcement in line with the node, off the hot path."""
        if not self._review_due:
            self._review_due = True
            asyncio.get_running_loop().call_soon(self._review)

    def stop(self) -> None:
        self._stopped = True
        self._beacon.stop()
        self._dialer.stop()
        self._tasks.cancel()
        if self._listener:
            self._listener.shut()
        for link in list(self._links):
            self._hang_up(link)

    async def close(self) -> None:
        self.stop()
        for part in (self._beacon, self._dialer, self._tasks, self._listener):
            if part:
                await part.close()
        if self._leaving:
            await asyncio.wait([each.closed for each in self._leaving], timeout=_FAREWELL_S)
        for connection in list(self._leaving):
            connection.abort()
        await asyncio.sleep(0)

    # Links

    async def _receive(self, connection: Connection, greeting: Greeting) -> bool:
        match greeting:
            case Probe() if listing := self._node.listing():
                say(connection, listing)
            case Hello() if self._listener:
                certificate_hash = self._listener.certificate.hash
                introduction = await handshake.answer(connection, self, greeting, certificate_hash)
                return await self._admit(connection, introduction)
        return False

    async def _admit(self, connection: Connection, introduction: Introduction) -> bool:
        key, dialled = introduction.key, introduction.side is Side.DIALER
        if introduction.needs_code:
            try:
                await handshake.compare_codes(connection, introduction, self.code, self._throttle)
            except CodeTrouble as problem:
                if not self._is_admitted() and (dialled or key == self.room):
                    connection.close()
                    self._tell(Failed(problem))
                return False
        if self._stopped:
            return False
        link, node, flush = next(self._numbers), self._node, self._flush

        def on_frames(frames: list[bytes]) -> None:
            now = time.monotonic()
            for frame in frames:
                node.receive(link, frame, now)
            flush()

        self._links[link] = connection, key
        connection.stream(on_frames, lambda: self._lose(link))
        protocol = connection.versions.protocol
        node.link_up(link, key, connection.host, dialled, time.monotonic(), protocol=protocol)
        self.review_soon()
        flush()
        return True

    def _lose(self, link: Link) -> None:
        del self._links[link]
        self._node.link_down(link, time.monotonic())
        self.review_soon()
        self._flush()

    def _hang_up(self, link: Link) -> None:
        if link in self._links:
            connection, _ = self._links.pop(link)
            connection.close()
            if len(self._leaving) >= limits.LINGERING:
                oldest = next(iter(self._leaving))
                del self._leaving[oldest]
                oldest.abort()
            self._leaving[connection] = None
            connection.closed.add_done_callback(lambda _: self._leaving.pop(connection, None))

    def _is_admitted(self) -> bool:
        return self._admitted or self._node.listing() is not None

    def _note_other_version(self, problem: OtherVersion) -> None:
        if not self._told_of_version:
            self._told_of_version = True
            self._tell(Notice(problem.message))

    # Finding the others

    def _review(self) -> None:
        self._review_due = False
        if self._stopped:
            return
        self._announce()
        wanted = self._node.wanted()
        sightings = [
            each for each in self._beacon.sightings() if each.announcement.room == self.room
        ]
        targets = self._knockers(sightings)
        for key, known in wanted.items():
            targets[key] = self._target(key, known, sightings)
        self._dialer.aim(targets)
        self._beacon.browse(limits.ASK_S if wanted else None)

    def _announce(self) -> None:
        """Announce this peer, with a new revision if its listing has changed."""
        listing = self._node.listing()
        self._admitted = self._admitted or listing is not None
        self._has_started = listing is not None and listing.stage >= Stage.PLAYING
        if self._listener is None:
            return
        if listing and listing != self._announced and self._revisions.take(time.monotonic()):
            self._announced, self._revision = listing, os.urandom(REVISION_BYTES).hex()
        announced = self._announced
        role, table = (Role.SEATED, announced.setup.table) if announced else (Role.KNOCKING, "")
        self._beacon.announce(
            Announcement(role, self.signer.key, self.port, self.room, table, (), self._revision)
        )

    def _target(self, key: Wanted, known: tuple[str, ...], sightings: list[Sighting]) -> Target:
        heard = addresses_of(
            each
            for each in sightings
            if each.announcement.key == key or (not key and each.announcement.role is Role.SEATED)
        )
        # Announcements never crowd out the addresses that the peer itself gave.
        addresses = dict.fromkeys(heard[: limits.HEARD_ADDRESSES] + self._reach.dialable(known))
        gives_way = key is not None and key < self.signer.key and self._is_admitted()
        return Target(list(addresses)[: limits.DIALLED_ADDRESSES], gives_way)

    def _knockers(self, sightings: list[Sighting]) -> dict[Wanted, Target]:
        """An opener dials newcomers who have not got through, in case its firewall is why."""
        if self.signer.key != self.room:
            return {}
        linked = {key for _, key in self._links.values()}
        waiting = [
            each
            for each in sightings
            if each.announcement.role is Role.KNOCKING and each.announcement.key not in linked
        ]
        waiting.sort(key=lambda each: each.announcement.key)
        keys = dict.fromkeys(each.announcement.key for each in host_by_host(waiting))
        return {
            key: Target(self._target(key, (), waiting).addresses, gives_way=True)
            for key in list(keys)[: limits.KNOCKERS]
        }

    def _note_sighting(self, sighting: Sighting) -> None:
        announcement = sighting.announcement
        if announcement.room == self.room:
            self.review_soon()
        elif self.room[:ROOM_PREFIX_BYTES] in announcement.wants and not self._node.watching:
            listing = self._node.listing()
            is_on = listing and listing.stage != Stage.OVER
            if listing and is_on and sighting.addresses and self._calls_back.take(sighting.at_s):
                self._tasks.start(call_back(sighting.addresses[0], listing, self._reach))

    async def _follow_interfaces(self) -> None:
        while True:
            await asyncio.sleep(limits.INTERFACE_POLL_S)
            if self._reach.refresh():
                self._beacon.retune()
                if self._listener:
                    self._publish_addresses()
                self.review_soon()
                self._flush()

    def _publish_addresses(self) -> None:
        self.addresses = self._reach.addresses(self.port)
        self._node.listen_at(self.addresses, time.monotonic())
