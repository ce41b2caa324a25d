"""What a peer says of itself by mDNS, as a DNS-SD service. All of it is only a hint."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import Enum
from ipaddress import IPv4Address

from zeroconf import (  # type: ignore[attr-defined]  # exported, but missing from its __all__
    DNSAddress,
    DNSIncoming,
    DNSOutgoing,
    DNSQuestion,
    DNSService,
    DNSText,
    ServiceInfo,
)

from lanplay.net import limits
from lanplay.text.names import TABLE_CHARS, harmless
from lanplay.wire.limits import ADDRESSES, OLDEST_PROTOCOL

SERVICE = "_lanplay._tcp.local."
EVERY_SERVICE = "_services._dns-sd._udp.local."
TTL_S = 10
ROOM_PREFIX_BYTES = 4

_QUERY, _RESPONSE = 0, 0x8400
_PTR, _INTERNET = 12, 1


class Role(Enum):
    SEATED = "seated"
    KNOCKING = "knocking"
    """It wants a seat: an opener that cannot be dialled should dial."""
    LOOKING = "looking"
    """It wants listings: tables that cannot be probed should call."""


@dataclass(frozen=True)
class Announcement:
    role: Role
    key: bytes
    port: int
    room: bytes = b""
    table: str = ""
    wants: tuple[bytes, ...] = ()
    """A looker's rooms, by their first bytes."""

    @property
    def label(self) -> str:
        return f"lanplay-{self.key.hex()[:24]}"


@dataclass(frozen=True)
class Heard:
    announcement: Announcement
    hosts: tuple[IPv4Address, ...]
    goodbye: bool


def question(service: str = SERVICE) -> bytes:
    packet = DNSOutgoing(_QUERY)
    packet.add_question(DNSQuestion(service, _PTR, _INTERNET))
    return packet.packets()[0]


def response(
    announcement: Announcement,
    hosts: Sequence[str],
    *,
    ttl_s: int = TTL_S,
    asked: DNSIncoming | None = None,
) -> bytes:
    """All the records in one packet. With `asked`, in the form for an answer by unicast."""
    text = {
        "v": str(OLDEST_PROTOCOL),
        "role": announcement.role.value,
        "key": announcement.key.hex(),
        "room": announcement.room.hex(),
        "table": announcement.table,
        "wants": ",".join(prefix.hex() for prefix in announcement.wants),
    }
    service = ServiceInfo(
        SERVICE,
        f"{announcement.label}.{SERVICE}",
        port=announcement.port,
        properties={name: value for name, value in text.items() if value},
        server=f"{announcement.label}.local.",
        parsed_addresses=list(hosts),
    )
    packet = DNSOutgoing(_RESPONSE, multicast=asked is None, id_=asked.id if asked else 0)
    for repeated in _questions_for(announcement, asked)[:1] if asked else ():
        packet.add_question(repeated)
    for record in (
        service.dns_pointer(ttl_s),
        service.dns_service(ttl_s),
        service.dns_text(ttl_s),
        *service.dns_addresses(ttl_s),
    ):
        packet.add_answer_at_time(record, 0)
    return packet.packets()[0]


def read_packet(datagram: bytes) -> DNSIncoming | None:
    """None for the printers and televisions that make most of a network's mDNS, and for garbage."""
    if b"lanplay" not in datagram.lower():
        return None
    packet = DNSIncoming(datagram)
    return packet if packet.valid else None


def asks_for(announcement: Announcement, packet: DNSIncoming) -> bool:
    return packet.is_query() and bool(_questions_for(announcement, packet))


def announcements_in(packet: DNSIncoming) -> Iterator[Heard]:
    records = packet.answers() if packet.is_response() else []
    texts = {record.key: record.text for record in records if isinstance(record, DNSText)}
    services = [
        record
        for record in records
        if isinstance(record, DNSService) and record.key.endswith(SERVICE) and record.key in texts
    ]
    for service in services[: limits.ANNOUNCEMENTS_IN_PACKET]:
        hosts = [
            IPv4Address(record.address)
            for record in records
            if isinstance(record, DNSAddress)
            and record.key == service.server_key
            and len(record.address) == 4
        ]
        try:
            announcement = _read_text(texts[service.key], service.port)
        except ValueError:
            continue
        yield Heard(announcement, tuple(hosts[:ADDRESSES]), goodbye=service.ttl == 0)


def _questions_for(announcement: Announcement, packet: DNSIncoming) -> list[DNSQuestion]:
    ours = (SERVICE, f"{announcement.label}.{SERVICE}", f"{announcement.label}.local.")
    return [asked for asked in packet.questions if asked.key in ours]


def _read_text(text: bytes, port: int) -> Announcement:
    fields = ServiceInfo(SERVICE, f"peer.{SERVICE}", properties=text).decoded_properties
    role = Role(fields.get("role"))
    key, room = (bytes.fromhex(fields.get(name) or "") for name in ("key", "room"))
    if not port or len(key) != 32 or len(room) != (0 if role is Role.LOOKING else 32):
        raise ValueError("not an announcement")
    wants = (fields.get("wants") or "").split(",")[: limits.WANTED_ROOMS]
    table = harmless(fields.get("table") or "")[:TABLE_CHARS]
    return Announcement(
        role, key, port, room, table, tuple(map(bytes.fromhex, filter(None, wants)))
    )
