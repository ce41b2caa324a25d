"""What `lanplay doctor` says of phones. Nothing here is a problem for those who have none."""

import asyncio

from lanplay.local.threads import run_on_thread
from lanplay.net.doctor import remedies
from lanplay.net.doctor.diagnosis import Finding, Health
from lanplay.net.doctor.remedies import Remedy
from lanplay.store.home import Home
from lanplay.text import Message
from lanplay.web.server.directory import look_for_servers
from lanplay.web.server.runtime import find_runtime, is_whole

TOPIC = "phones"
ANSWER_S = 1.0
MOST_TRIED = 8
FETCH = Remedy(
    Message("To serve phones where there is no internet, run `lanplay serve --fetch` beforehand.")
)


async def examine_serving(home: Home, interface: str | None, wait_s: float) -> list[Finding]:
    runtime, servers = await asyncio.gather(
        run_on_thread(lambda: find_runtime(home)), look_for_servers(interface, wait_s - ANSWER_S)
    )
    if is_whole(runtime):
        own = Finding(TOPIC, Health.OK, Message("This computer has the runtime for phones."))
    else:
        lacking = Message("This computer has not fetched the runtime for phones.")
        own = Finding(TOPIC, Health.OK, lacking, FETCH)
    return [own, *await asyncio.gather(*map(_try_server, servers[:MOST_TRIED]))]


async def _try_server(address: str) -> Finding:
    host, _, port = address.rpartition(":")
    url = f"http://{address}/"
    try:
        async with asyncio.timeout(ANSWER_S):
            _reader, writer = await asyncio.open_connection(host.strip("[]"), int(port))
    except OSError:
        message = Message("{url} is announced for phones, but takes no connection.", url=url)
        return Finding(TOPIC, Health.WARNING, message, remedies.FIREWALL)
    writer.close()
    return Finding(TOPIC, Health.OK, Message("Phones can open {url}", url=url))
