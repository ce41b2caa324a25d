"""The announcements that were heard lately, and the addresses to which they lead."""

import itertools
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from ipaddress import ip_network

from lanplay.net import limits
from lanplay.net.discovery.announcements import Announcement, Heard
from lanplay.net.interfaces import Interface
from lanplay.net.reach import Reach
from lanplay.wire.addresses import IP, Endpoint, needs_zone, on_wire


@dataclass(frozen=True)
class Sighting:
    """The latest announcement of one key from one source address."""

    announcement: Announcement
    host: str
    addresses: tuple[str, ...]
    """Those that we are willing to dial, the likeliest first. There may be none."""
    at_s: float
    direct: bool
    """An answer has come from it by unicast, so the network does not keep us apart."""
    subnets: tuple[str, str] | None = None
    """Its subnet and ours, if none of its addresses is on a subnet of ours."""

    def is_at(self, host: str) -> bool:
        """Whether this numeric host is that of one of its addresses."""
        return any(on_wire(each).rpartition(":")[0] == host for each in self.addresses)


class Sightings:
    """Remembers each announcement for `SIGHTING_S`, or until its goodbye."""

    def __init__(self, reach: Reach) -> None:
        self._reach = reach
        self._latest: dict[tuple[bytes, str], Sighting] = {}

    def live(self, now: float) -> list[Sighting]:
        self._latest = {
            whose: each
            for whose, each in self._latest.items()
            if now < each.at_s + limits.SIGHTING_S
        }
        return list(self._latest.values())

    def note(
        self, heard: Heard, source: IP, interface: Interface, direct: bool, now: float
    ) -> Sighting | None:
        """File what was heard on this interface. Returns None for a goodbye."""
        # By source too, so that one host cannot overwrite or withdraw what another announced.
        whose = (heard.announcement.key, str(source))
        before = self._latest.pop(whose, None)
        if not heard.ttl_s:
            return None
        if len(self._latest) >= limits.SIGHTINGS:
            counts = Counter(host for _, host in self._latest)
            del self._latest[max(self._latest, key=lambda each: counts[each[1]])]
        hosts = list(filter(self._reach.trusts_announced, (source, *heard.hosts)))
        zone, port = interface.index, heard.announcement.port
        endpoints = (Endpoint(ip, port, zone if needs_zone(ip) else 0) for ip in hosts)
        addresses = self._reach.dialable(map(str, endpoints))
        if source.version == 4 and self._reach.is_neighbour(source):
            addresses.sort(key=lambda each: each != f"{source}:{port}")  # It is known to work.
        is_near = any(map(self._reach.is_neighbour, hosts))
        sighting = self._latest[whose] = Sighting(
            heard.announcement,
            str(source),
            tuple(addresses[: limits.HEARD_ADDRESSES]),
            now,
            direct or (before is not None and before.direct),
            None if is_near else (_subnet_of(source, heard), str(interface.address.network)),
        )
        return sighting


def host_by_host(sightings: Iterable[Sighting]) -> list[Sighting]:
    """Every host's first before any host's second, so that none can crowd out the others."""
    hosts: dict[str, list[Sighting]] = {}
    for sighting in sightings:
        hosts.setdefault(sighting.host, []).append(sighting)
    return [each for rank in itertools.zip_longest(*hosts.values()) for each in rank if each]


def addresses_of(sightings: Iterable[Sighting]) -> list[str]:
    """Their addresses, once each: every sighting's first before any one's second."""
    ranks = itertools.zip_longest(*(each.addresses for each in host_by_host(sightings)))
    return list(dict.fromkeys(address for rank in ranks for address in rank if address))


def _subnet_of(source: IP, heard: Heard) -> str:
    """A peer of version 1 does not name its subnet, so its address must do."""
    return heard.subnet if heard.subnet and source in ip_network(heard.subnet) else str(source)
