"""DNS packets to bytes and back. This is the only module that imports `zeroconf`.

That package exports its packet and record classes but leaves them out of its `__all__`, so
pyproject.toml allows only the versions that were tried.
"""

from collections.abc import Iterable, Mapping

from zeroconf import (  # type: ignore[attr-defined]
    DNSAddress,
    DNSIncoming,
    DNSNsec,
    DNSOutgoing,
    DNSPointer,
    DNSQuestion,
    DNSRecord,
    DNSService,
    DNSText,
    ServiceInfo,
)

__all__ = [
    "DNSAddress",
    "DNSIncoming",
    "DNSNsec",
    "DNSPointer",
    "DNSQuestion",
    "DNSRecord",
    "DNSService",
    "DNSText",
]

A, PTR, TXT, AAAA, SRV, NSEC, ANY = 1, 12, 16, 28, 33, 47, 255
SHARED, UNIQUE = 0x0001, 0x8001
"""The class of a record: Internet, without and with the cache-flush bit (RFC 6762, 10.2)."""

_QUERY, _RESPONSE = 0, 0x8400
_OPCODE_AND_RCODE = 0x780F
_ONE_SHOT_TTL_S = 10
_ANY_SERVICE = ("_any._tcp.local.", "any._any._tcp.local.")


def read(datagram: bytes) -> DNSIncoming | None:
    """The packet, unless it is garbage or of a kind that mDNS ignores (RFC 6762, 18.3, 18.11)."""
    packet = DNSIncoming(datagram)
    return packet if packet.valid and not packet.flags & _OPCODE_AND_RCODE else None


def write_query(name: str, known: Iterable[DNSRecord] = ()) -> bytes:
    """A question for a name's PTR records, with the answers that need not be given again."""
    packet = DNSOutgoing(_QUERY)
    packet.add_question(DNSQuestion(name, PTR, SHARED))
    for record in known:
        packet.add_answer_at_time(record, 0)
    return packet.packets()[0]


def write_response(
    answers: Iterable[DNSRecord],
    additional: Iterable[DNSRecord] = (),
    one_shot: tuple[int, DNSQuestion] | None = None,
) -> bytes:
    """A response. For a one-shot query it repeats that query's id and question, as in plain DNS."""
    packet = DNSOutgoing(_RESPONSE, multicast=one_shot is None, id_=one_shot[0] if one_shot else 0)
    if one_shot:
        packet.add_question(one_shot[1])
    for record in answers:
        packet.add_answer_at_time(_short_lived(record) if one_shot else record, 0)
    for record in additional:
        packet.add_additional_answer(record)
    return packet.packets()[0]


def _short_lived(record: DNSRecord) -> DNSRecord:
    """A one-shot querier hears no goodbye, so it may keep nothing for long (RFC 6762, 6.7)."""
    if isinstance(record, DNSPointer) and record.ttl > _ONE_SHOT_TTL_S:
        return DNSPointer(record.name, PTR, SHARED, _ONE_SHOT_TTL_S, record.alias)
    return record


def write_text(entries: Mapping[str, str]) -> bytes:
    """The data of a TXT record (RFC 6763, 6)."""
    return ServiceInfo(*_ANY_SERVICE, properties=dict(entries)).text


def read_text(text: bytes) -> Mapping[str, str | None]:
    return ServiceInfo(*_ANY_SERVICE, properties=text).decoded_properties
