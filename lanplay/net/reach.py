"""The interfaces that this process uses, and which of other people's addresses it will dial."""

import itertools
import time
from collections.abc import Iterable
from dataclasses import replace

from lanplay.net import interfaces, limits
from lanplay.net.interfaces import LOOPBACK, Interface
from lanplay.text import Problem
from lanplay.text.names import harmless
from lanplay.text.typed import matches, quoted
from lanplay.wire.addresses import IP, Endpoint, needs_zone, split_address
from lanplay.wire.limits import ADDRESSES

_NAMED_IN_A_SENTENCE = 8


class Reach:
    """The interfaces in use: those that the player chose, or else all that work."""

    def __init__(self, chosen: str | None) -> None:
        self.chosen = () if chosen is None else _chosen_interfaces(chosen)
        self.interfaces = self._survey()
        """The likeliest first. Never empty."""
        self._surveyed_at_s = time.time()

    @property
    def confined(self) -> bool:
        """Whether the player has asked that nothing leave this machine."""
        return any(each.is_loopback for each in self.chosen)

    def refresh(self) -> bool:
        """Look again, since no system tells us. Returns whether the network may have changed.

        It may have after a sleep, which only the wall clock shows on every system.
        """
        before, self.interfaces = self.interfaces, self._survey()
        before_s, self._surveyed_at_s = self._surveyed_at_s, time.time()
        return before != self.interfaces or self._surveyed_at_s > before_s + limits.SLEPT_S

    def addresses(self, port: int) -> tuple[str, ...]:
        """Where others reach this port, as on the wire. The best interface's family comes first."""
        ipv6 = self._of_version(6)[: limits.OWN_IPV6_ADDRESSES]
        ipv4 = self._of_version(4)[: ADDRESSES - len(ipv6)]
        ordered = ipv4 + ipv6 if self.interfaces[0].version == 4 else ipv6 + ipv4
        return tuple(dict.fromkeys(Endpoint(each.address.ip, port).on_wire for each in ordered))

    def is_neighbour(self, ip: IP) -> bool:
        """Whether the address is on one of our own subnets."""
        if needs_zone(ip):
            return bool(self._zones())
        return any(ip in interface.address.network for interface in self.interfaces)

    def trusts_announced(self, ip: IP) -> bool:
        """Anyone can announce anything, and must not send us to the internet or to ourselves."""
        if self.is_neighbour(ip):
            return True
        return not (self.confined or ip.is_global or ip.is_loopback or ip.is_link_local)

    def dialable(self, addresses: Iterable[str]) -> list[str]:
        """Those that are well formed and within reach, once each, the likeliest first.

        A link-local address that came without a zone is given once for each of our links.
        """
        endpoints = filter(self._may_dial, filter(None, map(split_address, addresses)))
        turns = itertools.zip_longest(*map(self._with_zones, endpoints))
        zoned = dict.fromkeys(each for turn in turns for each in turn if each)
        own = {interface.address.ip for interface in self.interfaces}

        def rank(each: Endpoint) -> tuple[bool, bool, int]:
            # Two laptops often have the same address on their own container bridges.
            return not self.is_neighbour(each.ip), each.ip in own, each.ip.version

        return list(map(str, sorted(zoned, key=rank)))

    def source_for(self, ip: IP) -> Interface | None:
        """The chosen interface from which to dial an address. None leaves it to the system."""
        able = [each for each in self.chosen if each.version == ip.version]
        alike = (each for each in able if needs_zone(each.address.ip) == needs_zone(ip))
        return next(itertools.chain(alike, able), None)

    def _may_dial(self, endpoint: Endpoint) -> bool:
        ip = endpoint.ip
        if self.chosen:
            return self.source_for(ip) is not None and (ip.is_loopback or not self.confined)
        return ip.version == 4 or ip.is_loopback or bool(self._of_version(6))

    def _with_zones(self, endpoint: Endpoint) -> list[Endpoint]:
        if not needs_zone(endpoint.ip):
            return [endpoint]
        return [
            replace(endpoint, zone=zone) for zone in self._zones() if endpoint.zone in (0, zone)
        ]

    def _zones(self) -> list[int]:
        links = (each.index for each in self._of_version(6) if not each.is_loopback)
        return list(dict.fromkeys(links))

    def _of_version(self, version: int) -> list[Interface]:
        return [each for each in self.interfaces if each.version == version]

    def _survey(self) -> tuple[Interface, ...]:
        if self.chosen:
            return self.chosen
        known = list(dict.fromkeys(interfaces.all_interfaces()))
        local = {each.name for each in known if each.is_loopback}
        usable = [each for each in known if _may_lead_out(each, local) and interfaces.is_up(each)]
        ipv4 = [each for each in usable if each.version == 4][:ADDRESSES]
        ipv6 = [each for each in usable if each.version == 6][: limits.IPV6_INTERFACES]
        return tuple(each for each in usable if each in ipv4 + ipv6) or (LOOPBACK,)


def _may_lead_out(interface: Interface, loopback_names: set[str]) -> bool:
    """Systems give a link-local address to loopback, and to every idle tunnel and bridge too."""
    if needs_zone(interface.address.ip):
        return not (interface.name in loopback_names or interface.is_tunnel or interface.is_virtual)
    return not interface.is_loopback


def _chosen_interfaces(typed: str) -> tuple[Interface, ...]:
    """One address, or every working address of the adapter with this name."""
    wanted = harmless(typed).strip().casefold()
    if wanted in ("localhost", LOOPBACK.host):
        return (LOOPBACK,)
    known = interfaces.all_interfaces()
    host = wanted.strip("[]").partition("%")[0]
    if with_host := [each for each in known if each.host == host]:
        return (with_host[0],)
    names = matches(typed, {each.name: [each.name, each.driver] for each in known})
    if len(names) == 1:
        named = [each for each in known if each.name in names]
        if any(each.is_loopback for each in named):
            return (LOOPBACK,)
        return tuple(filter(interfaces.is_up, named)) or (named[0],)
    best = {each.name: each for each in reversed(known)}
    choices = [each for each in known if best[each.name] is each][:_NAMED_IN_A_SENTENCE]
    raise Problem(
        "This computer has no network interface {typed}; choose from {addresses}, or by name from "
        "{names}.",
        typed=quoted(typed),
        addresses=", ".join(each.host for each in choices),
        names=", ".join(each.name for each in choices),
    )
