"""What the doctor looks at, and what it concludes."""

import asyncio
import time
from collections.abc import Iterator
from dataclasses import dataclass
from enum import Enum

from lanplay import system
from lanplay.app.ports import Found
from lanplay.net import limits
from lanplay.net.discovery.announcements import EVERY_SERVICE
from lanplay.net.discovery.beacon import Beacon
from lanplay.net.discovery.finder import Finder, find_table
from lanplay.net.discovery.leads import Lead
from lanplay.net.discovery.search import read_address
from lanplay.net.doctor import remedies
from lanplay.net.doctor.remedies import Remedy
from lanplay.net.interfaces import Reach, all_interfaces, is_up
from lanplay.net.link.versions import OtherVersion
from lanplay.text import Message, Problem
from lanplay.wire.messages import Stage


class Health(Enum):
    OK = "ok"
    WARNING = "warning"
    """A game can be played all the same, or it cannot be told from here."""
    PROBLEM = "problem"


@dataclass(frozen=True)
class Finding:
    topic: str
    health: Health
    message: Message
    remedy: Remedy | None = None


async def examine(interface: str | None, address: str | None, wait_s: float) -> list[Finding]:
    """Look at the network for so long, and at one table in particular if an address is given."""
    reach = Reach(interface)
    read_address(address or "", reach)  # a mistyped one is refused at once, in its own words
    finder = Finder(interface, all_should_call=True)
    try:
        await finder.start()
        assert finder.beacon
        if not reach.confined:
            finder.beacon.ask(EVERY_SERVICE)  # printers and phones answer this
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
        if not interface.address.is_loopback:
            message = Message(
                "Using {name}, at {address}.", name=interface.name, address=str(interface.address)
            )
            yield Finding("interface", Health.OK, message)
        elif reach.chosen:
            yield Finding("interface", Health.OK, Message("Using only this computer, as asked."))
        else:
            message = Message("There is no network, so only tables on this computer can be seen.")
            yield Finding("interface", Health.WARNING, message, remedies.CONNECT)
    for interface in [] if reach.chosen else all_interfaces():
        if not (interface.address.is_loopback or is_up(interface)):
            message = Message("Not using {name}, which is down.", name=interface.name)
            yield Finding("interface", Health.OK, message)


def multicast_findings(beacon: Beacon, reach: Reach) -> Iterator[Finding]:
    channels = beacon.channels.values()
    mute = [channel for channel in channels if channel.send_error]
    health = Health.PROBLEM if len(mute) == len(channels) else Health.WARNING
    for channel in mute:
        if system.is_local_network_denied(channel.send_error):
            message = Message("macOS denies access to {name}.", name=channel.interface.name)
            yield Finding("multicast", health, message, remedies.LOCAL_NETWORK)
        else:
            message = Message("Multicast cannot be sent on {name}.", name=channel.interface.name)
            yield Finding("multicast", health, message, remedies.MULTICAST)
    own = {interface.host for interface in reach.interfaces}
    if health is Health.PROBLEM:
        return
    if beacon.port_held:
        message = Message("Another program holds UDP port 5353, so tables may be slow to show.")
        yield Finding("multicast", Health.WARNING, message, remedies.FREE_5353)
    elif not beacon.neighbours:
        message = Message("This computer does not hear its own multicast.")
        yield Finding("multicast", Health.PROBLEM, message, remedies.MULTICAST)
    elif beacon.neighbours - own:
        yield Finding("multicast", Health.OK, Message("Multicast from other devices gets here."))
    elif all(interface.address.is_loopback for interface in reach.interfaces):
        yield Finding("multicast", Health.OK, Message("Multicast works within this computer."))
    else:
        message = Message(
            "No other device was heard: either none is here, or multicast is dropped."
        )
        yield Finding("multicast", Health.WARNING, message, remedies.MULTICAST)


def table_findings(leads: list[Lead], now: float) -> Iterator[Finding]:
    findings = [finding for lead in leads if (finding := _table_finding(lead, now))]
    yield from findings or [Finding("table", Health.OK, Message("No table is announced just now."))]
    called = any(lead.called_s >= lead.since_s for lead in leads)
    if not called and any(_would_have_called(lead, now) for lead in leads):
        message = Message(
            "No table could dial this computer, so its firewall blocks incoming connections. "
            "You can still play: Lanplay dials out."
        )
        yield Finding("firewall", Health.WARNING, message, remedies.FIREWALL)


def _would_have_called(lead: Lead, now: float) -> bool:
    """A table whose game is over calls nobody, and one just heard of has not had the time."""
    is_live = lead.listing is not None and lead.listing.stage != Stage.OVER
    is_reached = lead.is_listed(now) and lead.failure is None
    return is_live and is_reached and now > lead.since_s + limits.UNREACHABLE_S


def _table_finding(lead: Lead, now: float) -> Finding | None:
    fields = {"table": lead.table, "address": lead.address or lead.addresses[0]}
    if lead.is_listed(now) and lead.probed_s >= lead.since_s:
        return Finding("table", Health.OK, Message("{table} answers at {address}.", **fields))
    if lead.is_listed(now):
        message = Message(
            "{table}, at {address}, is behind a firewall. You can still join: it dials you.",
            **fields,
        )
        return Finding("table", Health.WARNING, message, remedies.FIREWALL)
    if (trouble := lead.trouble(now)) is None:
        return None
    remedy = remedies.FIREWALL if lead.answers_directly else remedies.HOTSPOT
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
        case Problem():
            message = Message(
                "That table was not reached: its address is mistyped, it is closed, it is on "
                "another network, or its firewall is in the way."
            )
            yield Finding("address", Health.PROBLEM, message, remedies.FIREWALL)
        case Found() if sought.listing.room not in finder.leads:
            message = Message(
                "{table} answers at {address} but is not heard, so multicast is dropped.",
                table=sought.label,
                address=sought.address,
            )
            yield Finding("address", Health.WARNING, message, remedies.MULTICAST)
