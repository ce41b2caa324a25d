"""Reads an address as a player types or pastes it, or says what is wrong with it."""

import re
import unicodedata
from dataclasses import dataclass, replace
from ipaddress import IPv6Address, ip_address

from lanplay.net.reach import Reach
from lanplay.text import Problem
from lanplay.text.names import harmless
from lanplay.text.typed import matches, quoted
from lanplay.wire.addresses import IP, Endpoint, split_address

_MOST_CHARS = 300
_AROUND = " \t\r\n\"'`“”„‘’«»<>().,;!?/"
_SCHEME = re.compile(r"^[a-z]+://")
_DOT = r"\s*[.,;]\s*"
"""On a French keyboard the full stop is a shifted semicolon, and the keypad's is a comma."""
_IPV4 = re.compile(rf"(\d+){_DOT}(\d+){_DOT}(\d+){_DOT}(\d+)(?:(?:\s*[:.,;/]\s*|\s+)(\d+))?:?")
_NEARLY_IPV4 = re.compile(r"\d+([.,;]+\d+){2,}[.,;]*\s*:.*|\d+([.,;]+\d+){3,}")
_LOCALHOST = re.compile(r"^localhost(?=\s*[: ]\s*\d)")
_ZONE = r"(?:%(?P<zone>[^\]:]+))?"
_IPV6 = re.compile(rf"\[\s*(?P<host>[0-9a-f:.]*:[0-9a-f:.]*){_ZONE}\s*\]\s*:?\s*(?P<port>\S*)")
_BARE_IPV6 = re.compile(rf"(?P<host>(?:[0-9a-f]*:){{2,}}[0-9a-f]*){_ZONE}(?:[ :](?P<port>\d+))?")
_HOST_NAME = re.compile(r"((?=.*[a-z])[a-z0-9][a-z0-9._-]*)\s?:\s?(\d{1,5})")
_LOWEST_USUAL_PORT = 1024


@dataclass(frozen=True)
class HostName:
    """`NAME:PORT`. It may still turn out to be the name of a table."""

    name: str
    port: int


def read_address(typed: str, reach: Reach) -> Endpoint | IP | HostName | None:
    """What the text points at: one port, a machine, or a host to look up. None for a table's name.

    Raises `Problem` for what is meant as an address and cannot be dialled.
    """
    text = unicodedata.normalize("NFKC", harmless(typed[:_MOST_CHARS])).lower().strip(_AROUND)
    text = _LOCALHOST.sub("127.0.0.1", _SCHEME.sub("", text))
    if numbers := _IPV4.fullmatch(text):
        host = ".".join(str(int(number)) for number in numbers.groups()[:4])
        return _checked(typed, host, numbers[5], None, reach)
    if _NEARLY_IPV4.fullmatch(text):
        raise _malformed(typed)
    if parts := _IPV6.fullmatch(text):
        return _checked(typed, parts["host"], parts["port"], parts["zone"], reach)
    if (parts := _BARE_IPV6.fullmatch(text)) and ("::" in text or text.count(":") >= 7):
        host, port = parts["host"], parts["port"]
        if port is None and parts["zone"] is None:
            host, port = _split_bare_ipv6(typed, host)
        return _checked(typed, host, port, parts["zone"], reach)
    named = _HOST_NAME.fullmatch(text)
    if named and ("." in named[1] or int(named[2]) >= _LOWEST_USUAL_PORT):
        return HostName(named[1], int(named[2]))
    return None


def within_reach(endpoint: Endpoint, reach: Reach) -> Endpoint:
    """The endpoint, if it can be dialled from the interfaces in use. Else raises `Problem`."""
    if reach.dialable([str(endpoint)]):
        return endpoint
    if reach.confined:
        raise out_of_reach(endpoint.for_people)
    raise Problem(
        "{address} is out of reach, since Lanplay has no IPv{version} address on that network: "
        "use another of the table's addresses, or leave out --interface.",
        address=endpoint.for_people,
        version=endpoint.ip.version,
    )


def out_of_reach(address: str) -> Problem:
    return Problem(
        "{address} is out of reach, since --interface keeps Lanplay on this computer.",
        address=address,
    )


def _checked(
    typed: str, host: str, port: str | None, zone: str | None, reach: Reach
) -> Endpoint | IP:
    machine = split_address(f"{host}:1")
    if machine is None:
        raise _malformed(typed)
    if not port:
        return machine.ip
    endpoint = split_address(f"{host}:{int(port) if port.isdecimal() else port}")
    if endpoint is None:
        raise Problem(
            "{address} is not a table's address: the port after the last colon is a number from 1 "
            "to 65535.",
            address=quoted(typed),
        )
    return within_reach(replace(endpoint, zone=_own_zone(zone or "", reach)), reach)


def _own_zone(typed: str, reach: Reach) -> int:
    """The index of the interface so named. One copied from another machine means nothing here."""
    found = matches(typed, {each.index: [each.name] for each in reach.interfaces})
    return found[0] if len(found) == 1 else 0


def _split_bare_ipv6(typed: str, text: str) -> tuple[str, str | None]:
    """Without brackets the last group may be the port or a part of the host."""
    host, _, port = text.rpartition(":")
    if not (port.isdecimal() and _is_ipv6(host)):
        return text, None
    if _is_ipv6(text):
        raise Problem(
            "{address} may or may not end in a port: put the host in brackets, as in {example}.",
            address=quoted(typed),
            example=f"[{host}]:{port}",
        )
    return host, port


def _is_ipv6(text: str) -> bool:
    try:
        return isinstance(ip_address(text), IPv6Address)
    except ValueError:
        return False


def _malformed(typed: str) -> Problem:
    return Problem(
        "{address} is not a table's address, which looks like 192.168.1.20:40000, with four "
        "numbers up to 255 and a port, or like [fe80::1]:40000.",
        address=quoted(typed),
    )
