"""Looks at the network for `lanplay doctor`. A finding claims only what was observed."""

import asyncio
import time
from collections.abc import Iterator
from dataclasses import dataclass
from enum import Enum

from lanplay import system
from lanplay.app.ports import Found
from lanplay.net import interfaces, limits
from lanplay.net.discovery.announcements import EVERY_SERVICE
from lanplay.net.discovery.beacon import Beacon
from lanplay.net.discovery.finder import Finder
from lanplay.net.discovery.leads import Lead
from lanplay.net.discovery.search import find_table
from lanplay.net.discovery.trouble import NO_PORT, NoReply, Obstacle
from lanplay.net.discovery.typed import read_address
from lanplay.net.doctor import remedies
from lanplay.net.doctor.remedies import Remedy
from lanplay.net.link.versions import OtherVersion
from lanplay.net.reach import Reach
from lanplay.text import Message, Problem
from lanplay.wire.addresses import for_people
from lanplay.wire.messages import Stage


class Health(Enum):
    """How much a finding matters."""

    OK = "ok"
    WARNING = "warning"
    """A game can be played all the same, or it cannot be told from here."""
    PROBLEM = "problem"


@dataclass(frozen=True)
class Finding:
    """One line of the doctor's report."""

    topic: str
    health: Health
    message: Message
    remedy: Remedy | None = None


_REMEDIES = {
    Obstacle.NO_CONNECTION: remedies.FIREWALL,
    Obstacle.OTHER_SUBNET: remedies.ONE_SUBNET,
    Obstacle.ONLY_MULTICAST: remedies.HOTSPOT,
}


async def examine(interface: str | None, address: str | None, wait_s: float) -> list[Finding]:
    """Look at the network for so long, and at one table in particular if an address is given."""
    reach = Reach(interface)
    read_address(address or "", reach)  # a mistyped one is refused at once, in its own words
    finder = Finder(interface, eager=True, all_should_call=True)
    try:
        await finder.start()
        assert finder.beacon
        if not reach.confined:
            finder.beacon.ask_once(EVERY_SERVICE)  # printers and phones answer this
        sought, _ = await asyncio.gather(_seek(address, interface, wait_s), asyncio.sleep(wait_s))
        return [
            *interface_findings(reach),
            *multicast_findings(finder.beacon, reach),
            *table_findings(list(finder.leads.values()), time.monotonic()),
            *_address_findings(sought, finder),
        ]
    finally:
        await finder.close()


def interface_findings(reach: Reach) -> Iterator[Finding]:
    for interface in reach.interfaces:
        if not interface.is_loopback:
            message = Message(
                "Using {name}, at {address}.", name=interface.name, address=str(interface.address)
            )
            yield Finding("interface", Health.OK, message)
        elif reach.chosen:
            yield Finding("interface", Health.OK, Message("Using only this computer, as asked."))
        else:
            message = Message("There is no network, so only tables on this computer can be seen.")
            yield Finding("interface", Health.WARNING, message, remedies.CONNECT)
    known = [] if reach.chosen else interfaces.all_interfaces()
    working = {each.name for each in known if each.is_loopback or interfaces.is_up(each)}
    for name in dict.fromkeys(each.name for each in known if each.name not in working):
        message = Message("Not using {name}, which is down.", name=name)
        yield Finding("interface", Health.OK, message)


def multicast_findings(beacon: Beacon, reach: Reach) -> Iterator[Finding]:
    channels = beacon.channels.values()
    working = {each.interface.name for each in channels if not each.send_error}
    mute = {each.interface.name: each.send_error for each in channels if each.send_error}
    health = Health.WARNING if working else Health.PROBLEM
    for name, error in mute.items():
        if name in working:
            continue  # One version of IP is enough.
        if system.is_local_network_denied(error):
            message = Message("macOS denies access to {name}.", name=name)
            yield Finding("multicast", health, message, remedies.LOCAL_NETWORK)
        else:
            message = Message("Multicast cannot be sent on {name}.", name=name)
            yield Finding("multicast", health, message, remedies.MULTICAST)
    if working:
        yield _hearing_finding(beacon, reach)


def _hearing_finding(beacon: Beacon, reach: Reach) -> Finding:
    channels = beacon.channels.values()
    if all(each.port_held and not each.hears_on for each in channels):
        return Finding("multicast", Health.PROBLEM, NO_PORT, remedies.FREE_5353)
    if any(each.port_held for each in channels):
        message = Message(
            "Another program holds UDP port 5353, so Lanplay uses a spare port. It may miss a "
            "table of an older Lanplay whose computer has the same trouble."
        )
        return Finding("multicast", Health.WARNING, message, remedies.FREE_5353)
    if not beacon.neighbours:
        message = Message("This computer does not hear its own multicast.")
        return Finding("multicast", Health.PROBLEM, message, remedies.MULTICAST)
    if beacon.neighbours - {interface.host for interface in reach.interfaces}:
        return Finding("multicast", Health.OK, Message("Multicast from other devices gets here."))
    if all(interface.is_loopback for interface in reach.interfaces):
        return Finding("multicast", Health.OK, Message("Multicast works within this computer."))
    message = Message("No other device was heard: either none is here, or multicast is dropped.")
    return Finding("multicast", Health.WARNING, message, remedies.MULTICAST)


def table_findings(leads: list[Lead], now: float) -> Iterator[Finding]:
    findings = [finding for lead in leads if (finding := _table_finding(lead, now))]
    yield from findings or [Finding("table", Health.OK, Message("No table is announced just now."))]
    called = any(lead.called_s >= lead.since_s for lead in leads)
    if not called and any(_would_have_called(lead, now) for lead in leads):
        message = Message(
            "No table has dialled this computer when asked, as happens when its firewall blocks "
            "incoming connections. You can still play: Lanplay dials out."
        )
        yield Finding("firewall", Health.WARNING, message, remedies.FIREWALL)


def _would_have_called(lead: Lead, now: float) -> bool:
    """A table whose game is over calls nobody, and one just heard of has not had the time."""
    is_live = lead.listing is not None and lead.listing.stage != Stage.OVER
    is_reached = lead.is_listed(now) and lead.failure is None
    return is_live and is_reached and now > lead.since_s + limits.UNREACHABLE_S


def _table_finding(lead: Lead, now: float) -> Finding | None:
    fields = {"table": lead.table, "address": for_people(lead.address)}
    if lead.is_listed(now) and lead.probed_s >= lead.since_s:
        return Finding("table", Health.OK, Message("{table} answers at {address}.", **fields))
    if lead.is_listed(now):
        message = Message(
            "{table}, at {address}, has taken no connection, as when it is behind a firewall. You "
            "can still join: it dials you.",
            **fields,
        )
        return Finding("table", Health.WARNING, message, remedies.FIREWALL)
    if (trouble := lead.trouble(now)) is None:
        return None
    remedy = _REMEDIES.get(lead.obstacle)
    if isinstance(lead.failure, OtherVersion):
        remedy = remedies.UPGRADE
    return Finding("table", Health.PROBLEM, trouble, remedy)


async def _seek(
    address: str | None, interface: str | None, wait_s: float
) -> Found | Problem | None:
    if address is None:
        return None
    try:
        return await find_table(address, interface=interface, wait_s=wait_s, watching=True)
    except Problem as problem:
        return problem


def _address_findings(sought: Found | Problem | None, finder: Finder) -> Iterator[Finding]:
    match sought:
        case OtherVersion():
            yield Finding("address", Health.PROBLEM, sought.message, remedies.UPGRADE)
        case NoReply():
            message = Message(
                "Nothing came back from that address. It may be mistyped or on another network, "
                "or a firewall may be in the way."
            )
            yield Finding("address", Health.PROBLEM, message, remedies.FIREWALL)
        case Problem():
            yield Finding("address", Health.PROBLEM, sought.message, remedies.FIREWALL)
        case Found() if sought.listing.room not in finder.leads:
            message = Message(
                "{table} answers at {address} but is not heard, so multicast is dropped on the "
                "way, or that is another network.",
                table=sought.label,
                address=sought.address,
            )
            yield Finding("address", Health.WARNING, message, remedies.MULTICAST)
