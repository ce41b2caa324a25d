"""Fetching a table's listing, or bringing it to a looker who cannot fetch it."""

import asyncio
import dataclasses
from collections.abc import Sequence

from lanplay.app.ports import Found
from lanplay.net import limits
from lanplay.net.interfaces import Reach
from lanplay.net.link.connection import dial
from lanplay.net.link.greetings import FAILURES, Probe, exchange_versions, expect, say
from lanplay.net.link.versions import OtherVersion
from lanplay.text.names import harmless
from lanplay.wire import Malformed
from lanplay.wire.limits import ADDRESSES
from lanplay.wire.messages import Listing


async def probe(address: str, reach: Reach) -> Listing:
    """Raises one of `FAILURES`."""
    connection = await dial(address, reach)
    try:
        async with asyncio.timeout(limits.ANSWER_S):
            await exchange_versions(connection, Probe())
            return made_harmless(await expect(connection, Listing))
    finally:
        connection.abort()


async def probe_any(addresses: Sequence[str], room: bytes, reach: Reach) -> tuple[str, Listing]:
    """The first address that answers for this room. If none does, the most telling failure."""

    async def answer_of(address: str) -> tuple[str, Listing] | Exception:
        try:
            listing = await probe(address, reach)
        except FAILURES as error:
            return error
        return (address, listing) if listing.room == room else Malformed("another room")

    tasks = [asyncio.create_task(answer_of(address)) for address in addresses]
    try:
        for next_answer in asyncio.as_completed(tasks):
            answer = await next_answer
            if isinstance(answer, OtherVersion):
                raise answer
            if isinstance(answer, tuple):
                return answer
    finally:
        for task in tasks:
            task.cancel()
    likeliest = tasks[0].result() if tasks else None
    raise likeliest if isinstance(likeliest, Exception) else Malformed("no address")


async def call_back(address: str, listing: Listing, reach: Reach) -> None:
    try:
        connection = await dial(address, reach)
    except OSError:
        return
    try:
        async with asyncio.timeout(limits.ANSWER_S):
            await exchange_versions(connection)
            say(connection, listing)
    except FAILURES:
        pass
    finally:
        connection.close()


def made_harmless(listing: Listing) -> Listing:
    setup = listing.setup
    settings = [dataclasses.replace(each, name=harmless(each.name)) for each in setup.settings]
    return dataclasses.replace(
        listing,
        setup=dataclasses.replace(
            setup, table=harmless(setup.table), game=harmless(setup.game), settings=tuple(settings)
        ),
        players=tuple(map(harmless, listing.players)),
        progress=harmless(listing.progress),
        opener=tuple(map(harmless, listing.opener)),
    )


def found_at(address: str, listing: Listing, others: Sequence[str] = ()) -> Found:
    """`others` are more addresses of the room's peers."""
    anyone = tuple(dict.fromkeys((address, *others)))[:ADDRESSES]
    return Found(listing, address, listing.opener or (address,), listing.setup.table, anyone)
