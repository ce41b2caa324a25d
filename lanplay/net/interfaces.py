"""Lists this machine's network interfaces, and tells which work and which leads to the players."""

import errno
import re
import socket
from dataclasses import dataclass, field
from ipaddress import IPv4Interface, IPv6Interface, ip_interface

from lanplay.text.names import harmless
from lanplay.wire.addresses import IP, needs_zone

SocketAddress = tuple[str, int] | tuple[str, int, int, int]

FAMILIES = {4: socket.AF_INET, 6: socket.AF_INET6}
MDNS_GROUPS = {4: "224.0.0.251", 6: "ff02::fb"}
IPPROTO_IPV6 = 41
"""The same on every system, though not every Python for Windows has a name for it."""

_FAR_AWAY = {4: "198.51.100.1", 6: "2001:db8::1"}
"""Addresses kept for documentation, to which only a default route leads."""
_DISCARD_PORT = 9
_DOWN = {errno.ENETDOWN, errno.ENETUNREACH, errno.EADDRNOTAVAIL, errno.ENODEV, errno.EAFNOSUPPORT}

# These match the start of a Unix name, or words of a Windows connection's or driver's name.
_TUNNEL = re.compile(
    r"^(u?tun|tap|wg|ppp|ipsec|zt|gpd|cscotun)"
    r"|vpn|tunnel|wintun|wireguard|tailscale|zerotier|anyconnect|nordlynx|hamachi|tap-|pangp"
)
_VIRTUAL = re.compile(
    r"^(docker|br-|bridge\d|veth|virbr|lx[cd]br|podman|vmnet|vbox|awdl|llw|anpi)"
    r"|virtualbox|vmware|hyper-v|bluetooth"
)


@dataclass(frozen=True)
class Interface:
    """One address of one of this machine's adapters."""

    name: str
    """The adapter's name in the system's own settings, such as `eth0` or `Wi-Fi`."""
    address: IPv4Interface | IPv6Interface
    index: int = 0
    driver: str = field(default="", compare=False)

    @property
    def host(self) -> str:
        return str(self.address.ip)

    @property
    def version(self) -> int:
        return self.address.version

    @property
    def is_loopback(self) -> bool:
        return self.address.ip.is_loopback

    @property
    def is_tunnel(self) -> bool:
        """Whether it looks like a VPN's: by its name, or because it has no room for neighbours."""
        is_point_to_point = self.version == 4 and self.address.network.prefixlen >= 31
        return is_point_to_point or self._is_called(_TUNNEL)

    @property
    def is_virtual(self) -> bool:
        """Whether it looks like a bridge to containers or virtual machines."""
        return self._is_called(_VIRTUAL)

    def at(self, port: int) -> SocketAddress:
        """What a socket binds to, to use this interface and port."""
        return socket_address(self.address.ip, port, self.index)

    def _is_called(self, pattern: re.Pattern[str]) -> bool:
        return any(pattern.search(name.lower()) for name in (self.name, self.driver))


LOOPBACK = Interface("loopback", IPv4Interface("127.0.0.1/8"))


def socket_address(ip: IP, port: int, zone: int) -> SocketAddress:
    if ip.version == 4:
        return str(ip), port
    return str(ip), port, 0, zone if needs_zone(ip) else 0


def all_interfaces() -> list[Interface]:
    """Every address, usable or not, the likeliest to be on the players' network first.

    That is the adapter with the default route, unless a VPN has taken the route. Names decide
    only among adapters that the routes do not tell apart.
    """
    found = _as_the_system_lists_them()
    sources = set(map(default_source, FAMILIES))
    routed = {each.name for each in found if each.host in sources}
    tunnels = {each.name for each in found if each.is_tunnel}
    return sorted(
        found,
        key=lambda each: (
            each.name in tunnels,
            each.name not in routed,
            each.is_virtual,
            each.address.ip.is_link_local,
            each.version,
        ),
    )


def default_source(version: int) -> str | None:
    """Our address on the default route, if there is one. Connecting a UDP socket sends nothing."""
    try:
        with socket.socket(FAMILIES[version], socket.SOCK_DGRAM) as trial:
            trial.connect((_FAR_AWAY[version], _DISCARD_PORT))
            return str(trial.getsockname()[0])
    except OSError:
        return None


def is_up(interface: Interface) -> bool:
    """Whether the system has a route for multicast on it. `ifaddr` does not say."""
    try:
        with socket.socket(FAMILIES[interface.version], socket.SOCK_DGRAM) as trial:
            trial.bind(interface.at(0))
            send_multicast_on(trial, interface)
            trial.connect(mdns_group(interface, _DISCARD_PORT))
    except OSError as error:
        return error.errno not in _DOWN
    return True


def mdns_group(interface: Interface, port: int) -> SocketAddress:
    group = MDNS_GROUPS[interface.version]
    return (group, port) if interface.version == 4 else (group, port, 0, interface.index)


def send_multicast_on(sender: socket.socket, interface: Interface) -> None:
    """Make the socket's multicast leave by this interface, with the hop limit that mDNS asks."""
    if interface.version == 4:
        sender.setsockopt(socket.IPPROTO_IP, socket.IP_MULTICAST_IF, interface.address.ip.packed)
        sender.setsockopt(socket.IPPROTO_IP, socket.IP_MULTICAST_TTL, 255)
        sender.setsockopt(socket.IPPROTO_IP, socket.IP_TTL, 255)
    else:
        sender.setsockopt(IPPROTO_IPV6, socket.IPV6_MULTICAST_IF, interface.index)
        sender.setsockopt(IPPROTO_IPV6, socket.IPV6_MULTICAST_HOPS, 255)
        sender.setsockopt(IPPROTO_IPV6, socket.IPV6_UNICAST_HOPS, 255)


def _as_the_system_lists_them() -> list[Interface]:
    import ifaddr

    try:
        adapters = ifaddr.get_adapters()
    except OSError:
        return [LOOPBACK]
    found = []
    for adapter in adapters:
        for ip in adapter.ips:
            host, _flow, zone = (ip.ip, 0, 0) if isinstance(ip.ip, str) else ip.ip
            try:
                address = ip_interface((host, ip.network_prefix))
            except ValueError:
                continue  # Windows gives a prefix length of 255 where it knows none.
            # On Windows the address has the connection's name, and the adapter its driver's.
            name, driver = harmless(ip.nice_name), adapter.nice_name
            found.append(Interface(name, address, zone or adapter.index or 0, driver))
    return found
