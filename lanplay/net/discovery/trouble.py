"""Why tables cannot be seen or reached, as far as this side can tell, in one sentence."""

from lanplay import system
from lanplay.net.discovery.beacon import Beacon
from lanplay.text import Message

LOCAL_NETWORK = Message(
    "macOS is keeping Lanplay off the network: allow your terminal in System Settings, "
    "Privacy & Security, Local Network."
)
NO_MULTICAST = Message(
    "This computer cannot send multicast, so it sees no tables: join one by its address."
)


def unreachable(table: str, answers_directly: bool) -> Message:
    """It is announced, answers no probe, and does not call back."""
    if answers_directly:
        return Message(
            "The table {table} is announced, but firewalls block it both ways: let someone else "
            "open the table, or allow Lanplay through the firewall.",
            table=table,
        )
    return Message(
        "The table {table} is announced but cannot be reached, so this network probably isolates "
        "its clients: use a phone's hotspot, or if a firewall is to blame let someone else open "
        "the table.",
        table=table,
    )


def multicast_trouble(beacon: Beacon) -> Message | None:
    """One interface that works is enough, unless macOS denies the likeliest: a VPN is no help."""
    errors = [channel.send_error for channel in beacon.channels.values()]
    if any(map(system.is_local_network_denied, errors if all(errors) else errors[:1])):
        return LOCAL_NETWORK
    return NO_MULTICAST if all(errors) else None
