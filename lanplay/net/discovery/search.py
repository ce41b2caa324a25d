"""From what a player typed to one table: a name, an address, or nothing at all."""

import asyncio
import contextlib
import re
import socket
import time
from typing import TYPE_CHECKING

from lanplay.app.ports import Found
from lanplay.net import limits
from lanplay.net.discovery.found import choose, enumerated
from lanplay.net.discovery.leads import Lead
from lanplay.net.discovery.probes import found_at, probe
from lanplay.net.discovery.trouble import LOCAL_NETWORK
from lanplay.net.interfaces import Reach, split_address
from lanplay.net.link.greetings import FAILURES
from lanplay.net.link.versions import OtherVersion
from lanplay.text import Message, Problem
from lanplay.text.names import TABLE_CHARS, fold, harmless

if TYPE_CHECKING:
    from lanplay.net.discovery.finder import Finder

SETTLE_S = 0.25
"""Tables answer a question within this time, so that by then a namesake would have shown."""
_GLANCE_S = 0.02
_RETRY_S = 0.25
_NUMERIC = re.compile(r"(?:\w+://)?(\d+\.\d+\.\d+\.\d+|localhost)\s*[: ]\s*(\d+)/?", re.IGNORECASE)
_HOST_NAME = re.compile(r"([a-z0-9][a-z0-9.-]*):(\d{1,5})", re.IGNORECASE | re.ASCII)


async def search(
    finder: "Finder", reach: Reach, wanted: str | None, wait_s: float, watching: bool
) -> Found:
    typed = harmless(wanted or "").strip()[: 4 * TABLE_CHARS]
    deadline_s = time.monotonic() + max(wait_s, limits.PROBE_S)
    found = read_address(typed, reach) or await _by_name(
        finder, reach, typed or None, watching, deadline_s
    )
    return await _at_address(finder, reach, found, deadline_s) if isinstance(found, str) else found


def read_address(typed: str, reach: Reach) -> str | None:
    """None if it is rather a name. Raises `Problem` for an address that cannot be dialled."""
    numeric = _NUMERIC.fullmatch(harmless(typed).strip()[: 4 * TABLE_CHARS])
    if numeric is None:
        return None
    address = numeric[1].lower().replace("localhost", "127.0.0.1") + f":{numeric[2]}"
    if split_address(address) is None:
        raise Problem(
            "{address} is not a table's address, which looks like 192.168.1.20:40000.",
            address=address,
        )
    if not (dialable := reach.dialable([address])):
        raise Problem(
            "{address} is out of reach, since --interface keeps Lanplay on this computer.",
            address=address,
        )
    return dialable[0]


async def _by_name(
    finder: "Finder", reach: Reach, name: str | None, watching: bool, deadline_s: float
) -> Found | str:
    """A table, or an address if the name turns out to be that of a host."""
    await finder.start()
    await asyncio.sleep(SETTLE_S)
    host_name = None if reach.confined else _HOST_NAME.fullmatch(name or "")
    while True:
        now = time.monotonic()
        leads = [
            lead for lead in finder.leads.values() if name is None or fold(lead.table) == fold(name)
        ]
        if now >= deadline_s or all(lead.is_settled(now) for lead in leads):
            if found := choose(finder.tables, name, watching=watching):
                return found
            # Waiting longer would not help, and a player at a screen deserves to know why.
            if trouble := next(filter(None, (_hopeless(lead) for lead in leads)), None):
                raise _problem(trouble)
            if host_name and (address := await _resolve(host_name, reach, deadline_s)):
                return address
            host_name = None
        if now >= deadline_s:
            raise _not_found(finder, name)
        await asyncio.sleep(_GLANCE_S)


async def _resolve(typed: re.Match[str], reach: Reach, deadline_s: float) -> str | None:
    host, port = typed.groups()
    with contextlib.suppress(OSError, UnicodeError):
        async with asyncio.timeout(min(limits.ANSWER_S, deadline_s - time.monotonic())):
            known = await asyncio.get_running_loop().getaddrinfo(host, None, family=socket.AF_INET)
            return read_address(f"{known[0][4][0]}:{port}", reach)
    return None


async def _at_address(finder: "Finder", reach: Reach, address: str, deadline_s: float) -> Found:
    ways = [
        asyncio.create_task(_keep_probing(address, reach)),
        asyncio.create_task(_await_call(finder, address)),
    ]
    try:
        timeout_s = max(deadline_s - time.monotonic(), limits.PROBE_S)
        for way in asyncio.as_completed(ways, timeout=timeout_s):
            return await way
    except TimeoutError:
        pass
    finally:
        for task in ways:
            task.cancel()
        await asyncio.gather(*ways, return_exceptions=True)
    for lead in finder.leads.values():
        if address in lead.addresses and (trouble := lead.trouble(time.monotonic())):
            raise _problem(trouble)
    if finder.trouble is LOCAL_NETWORK:
        raise _problem(LOCAL_NETWORK)
    raise Problem(
        "No table answers at {address}: check the address on the opener's screen, or run "
        "`lanplay doctor {address}`.",
        address=address,
    )


async def _keep_probing(address: str, reach: Reach) -> Found:
    while True:
        try:
            return found_at(address, await probe(address, reach))
        except OtherVersion:
            raise
        except FAILURES:
            await asyncio.sleep(_RETRY_S)


async def _await_call(finder: "Finder", address: str) -> Found:
    """If the table is behind a firewall, it may still be announced and call us."""
    await asyncio.sleep(limits.CALL_ME_AFTER_S)
    await finder.start()
    while True:
        await asyncio.sleep(_GLANCE_S)
        for found in finder.tables:
            if address in found.watch_addresses:
                return found
        for lead in finder.leads.values():
            if address in lead.addresses and (trouble := _hopeless(lead)):
                raise _problem(trouble)


def _hopeless(lead: Lead) -> Message | None:
    return lead.trouble(time.monotonic(), limits.HOPELESS_S)


def _not_found(finder: "Finder", name: str | None) -> Problem:
    if name and finder.tables:
        return Problem(
            "There is no table called {name} on this network; there is {tables}.",
            name=name[:TABLE_CHARS],
            tables=enumerated(finder.tables),
        )
    if finder.tables:
        return Problem(
            "Every table here has started ({tables}): watch with `lanplay watch`, or open another.",
            tables=enumerated(finder.tables),
        )
    if finder.trouble:
        return _problem(finder.trouble)
    if name:
        return Problem(
            "There is no table called {name} on this network: join by the HOST:PORT on the "
            "opener's screen, or run `lanplay doctor`.",
            name=name[:TABLE_CHARS],
        )
    return Problem(
        "There is no table on this network: join by the HOST:PORT on the opener's screen, or run "
        "`lanplay doctor`."
    )


def _problem(message: Message) -> Problem:
    return Problem(message.template, **message.fields)
