"""Numeric addresses, in the form that travels and in the form that people read.

On the wire an address is `HOST:PORT` with nothing around the host, so `fe80::1:40000` is port 40000
of `fe80::1`. That is all that version 1's pattern lets through. People and sockets get brackets.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from ipaddress import IPv4Address, IPv6Address, ip_address

IP = IPv4Address | IPv6Address

_CLOUD_METADATA = (ip_address("169.254.169.254"), ip_address("fd00:ec2::254"))
_SHOWN = 3
_REMEMBERED = 1024
"""Discovery reads the same few addresses in every packet, and `ipaddress` is slow."""


@dataclass(frozen=True)
class Endpoint:
    """One port of one machine."""

    ip: IP
    port: int
    zone: int = 0
    """For a link-local IPv6 address: the index of our interface that leads to it, if known.

    It means nothing on another machine, so it is never sent, stored or shown.
    """

    def __str__(self) -> str:
        if self.ip.version == 4:
            return self.on_wire
        zone = f"%{self.zone}" if self.zone else ""
        return f"[{self.ip}{zone}]:{self.port}"

    @property
    def on_wire(self) -> str:
        return f"{self.ip}:{self.port}"

    @property
    def for_people(self) -> str:
        return str(replace(self, zone=0))


def needs_zone(ip: IP) -> bool:
    """Whether the address could be on any of this machine's links, as `fe80::1` could."""
    return ip.version == 6 and ip.is_link_local


@lru_cache(maxsize=_REMEMBERED)
def split_address(address: str) -> Endpoint | None:
    """The parts of an address in either form, if it is numeric and names one machine."""
    host, _, port = address.rpartition(":")
    zone = "0"
    if host.startswith("[") and host.endswith("]"):
        host = host[1:-1]
        if "%" in host:
            host, _, zone = host.partition("%")
    if "%" in host or not (_is_below(port, 2**16) and int(port) and _is_below(zone, 2**32)):
        return None
    try:
        ip = ip_address(host)
    except ValueError:
        return None
    if not _is_one_machine(ip):
        return None
    return Endpoint(ip, int(port), int(zone) if needs_zone(ip) else 0)


def on_wire(address: str) -> str:
    """The address as a message or a journal carries it. What is no address is left as it is."""
    endpoint = split_address(address)
    return endpoint.on_wire if endpoint else address


def for_people(address: str) -> str:
    """The address as a player reads and types it. What is no address is left as it is."""
    endpoint = split_address(address)
    return endpoint.for_people if endpoint else address


def worth_showing(addresses: Sequence[str]) -> list[str]:
    """The few of a peer's addresses to put on a screen, the likeliest to work first.

    Every interface has a link-local IPv6 address, and they are long. One is shown only if it is
    the peer's best.
    """
    endpoints = list(filter(None, map(split_address, addresses)))
    chosen = endpoints[:1] + [each for each in endpoints[1:] if not needs_zone(each.ip)]
    return list(dict.fromkeys(each.for_people for each in chosen))[:_SHOWN]


def _is_below(digits: str, limit: int) -> bool:
    return digits.isascii() and digits.isdigit() and len(digits) <= 10 and int(digits) < limit


def _is_one_machine(ip: IP) -> bool:
    if isinstance(ip, IPv6Address) and ip.ipv4_mapped:
        return False  # It would be a second spelling of an IPv4 address, past these checks.
    if ip.is_loopback:
        return True
    return not (ip.is_multicast or ip.is_reserved or ip.packed[0] == 0 or ip in _CLOUD_METADATA)
