"""Whatever a caller of the web port does, it costs only its own connection."""

import asyncio
import gzip
import json
import os
import ssl
import zlib

import pytest
from websockets import ConnectionClosed, InvalidStatus

from lanplay.text import Problem
from lanplay.web import switching
from lanplay.web.server import limits
from lanplay.web.server.server import WebServer
from lanplay.web.server.site import Asset
from lanplay.web.server.supply import Supply
from tests.net.bench import HERE, until
from tests.web.tabs import open_tab, open_websocket, start_server

ROOM = os.urandom(32).hex()
ENTER = {"do": "enter", "seat": 1, "room": ROOM, "key": ROOM}


async def get(bench, server, target, *headers, host=None):
    reader, writer = await bench.plain(int(server.host.rpartition(":")[2]))
    lines = [f"GET {target} HTTP/1.1", f"Host: {host or server.host}", *headers, "", ""]
    writer.write("\r\n".join(lines).encode())
    head, _, body = (await reader.read()).partition(b"\r\n\r\n")
    writer.close()
    status, *fields = head.decode().split("\r\n")
    return int(status.split()[1]), dict(field.split(": ", 1) for field in fields), body


async def hear(socket, kind):
    while True:
        message = await socket.recv()
        if isinstance(message, str) and (note := json.loads(message))["is"] == kind:
            return note


async def is_served(server):
    async with open_websocket(server.host) as socket:
        await socket.send('{"do": "ping"}')
        return await hear(socket, "pong")


async def test_both_pages_come_with_a_strict_policy_and_find_their_files(bench, site):
    server = await start_server(bench, site)
    for target in ("/", "/screen", "/Screen/", "/?utm=1"):
        status, headers, body = await get(bench, server, target)
        policy = headers["Content-Security-Policy"]
        assert status == 200 and "default-src 'none'" in policy
        assert "'unsafe-" not in policy and headers["X-Content-Type-Options"] == "nosniff"
        files = [part.split('"')[0] for part in body.decode().split('"/static')[1:]]
        assert files
        for file in files:
            assert (await get(bench, server, f"/static{file}"))[0] == 200
    words = f"/static-{site.build}/words/nl.json"
    _status, _headers, body = await get(bench, server, words, "Accept-Encoding: gzip")
    assert json.loads(gzip.decompress(body))["{count} card\0"][1] == "{count} kaarten"


async def test_a_page_of_an_earlier_build_gets_files_that_are_not_kept(bench, site):
    server = await start_server(bench, site)
    answers = [await get(bench, server, f"/static-{b}/seam/seam.js") for b in (site.build, "0a")]
    assert [headers["Cache-Control"][:8] for _, headers, _ in answers] == ["max-age=", "no-store"]


async def test_no_path_leads_outside_the_page_s_files(bench, site):
    server, static = await start_server(bench, site), f"/static-{site.build}"
    for target in (
        *("/../pyproject.toml", "//etc/passwd", f"{static}/../server/site.py", f"{static}/"),
        *(f"{static}/page/%2e%2e/qr.py", f"{static}/page\\..\\qr.py", "/%00", "*"),
    ):
        assert (await get(bench, server, target))[0] == 404, target


async def test_a_foreign_host_or_origin_is_refused(bench, site):
    server = await start_server(bench, site)
    port = server.host.rpartition(":")[2]
    for host in (f"example.test:{port}", HERE, f"{HERE}.example.test:{port}"):
        assert (await get(bench, server, "/", host=host))[0] == 421
    assert (await get(bench, server, "/", f"Host: {server.host}"))[0] == 421
    assert (await get(bench, server, "/", "Origin: null"))[0] == 403
    assert (await get(bench, server, "/switch"))[0] == 403
    for path in ("/switch", "/spectator"):
        for origin in (f"example.test:{port}", f"{HERE}:{int(port) ^ 1}", f"{server.host}.test"):
            with pytest.raises(InvalidStatus, match="403"):
                await open_websocket(server.host, path, origin)
    assert (await get(bench, server, "/", host=f"LOCALHOST:{port}"))[0] == 200


async def test_a_page_is_connected_only_to_a_known_peer_of_its_room(bench, site):
    server, table, calls = await start_server(bench, site), await bench.host(), []
    other = await asyncio.start_server(lambda _reader, writer: calls.append(writer), HERE, 0)
    stranger = f"{HERE}:{other.sockets[0].getsockname()[1]}"
    async with other, open_websocket(server.host) as socket:

        async def dial(channel, seat, address):
            request = {"do": "dial", "channel": channel, "seat": seat, "address": address}
            await socket.send(json.dumps(request))

        await socket.send(json.dumps(ENTER))
        await socket.send(json.dumps(ENTER | {"seat": 2, "room": table.room.hex(), "key": None}))
        while not (peers := (await hear(socket, "peers"))["peers"]):
            pass
        known = peers[0]["addresses"][0]
        refused = [(2, stranger), (2, server.host), (2, "nonsense"), (1, known), (3, known)]
        for number, (seat, address) in enumerate(refused):
            await dial(2 * number + 1, seat, address)
            assert (await hear(socket, "closed"))["channel"] == 2 * number + 1
        for number in range(limits.CHANNELS + 1):
            await dial(last := 2 * number + 101, 2, known)
        assert (await hear(socket, "closed"))["channel"] == last
        assert (await hear(socket, "open"))["host"] == HERE
    assert calls == []


@pytest.mark.parametrize(
    "messages",
    [
        [bytes(switching.MESSAGE_BYTES + 1)],
        [b"\0"],
        ["[" * 4000],
        ['"ping"'],
        [json.dumps({"do": "name", "name": "x" * switching.REQUEST_CHARS})],
        [json.dumps({"do": "dial", "channel": 2, "seat": 1, "address": ""})],
        [json.dumps(ENTER | {"room": "zz"})],
        [json.dumps(ENTER | {"seat": seat}) for seat in range(limits.SEATS + 1)],
    ],
    ids=["oversized", "empty", "nested", "text", "long", "even channel", "no room", "seats"],
)
async def test_a_bad_message_closes_that_socket_only(bench, site, messages):
    server = await start_server(bench, site)
    async with open_websocket(server.host) as good, open_websocket(server.host) as bad:
        with pytest.raises(ConnectionClosed):
            for message in messages:
                await bad.send(message)
            await hear(bad, "nothing")
        await good.send('{"do": "ping"}')
        assert await hear(good, "pong")


async def test_five_hundred_idle_sockets_keep_nobody_out(bench, site):
    server, gone = await start_server(bench, site), []
    port = int(server.host.rpartition(":")[2])

    class Idle(asyncio.Protocol):
        def connection_lost(self, _error):
            gone.append(self)

    async with open_websocket(server.host) as player:
        for _socket in range(500):
            idle, _ = await asyncio.get_running_loop().create_connection(Idle, HERE, port)
            bench.closing.callback(idle.abort)
        await until(lambda: len(gone) == 500 - limits.PLAIN_SOCKETS)
        assert (await get(bench, server, "/"))[0] == 200 and await is_served(server)
        await player.send('{"do": "ping"}')
        assert await hear(player, "pong")


async def test_callers_that_ask_for_a_file_and_do_not_read_it_hold_only_so_much(
    bench, site, monkeypatch
):
    monkeypatch.setattr(limits, "UNSENT_FILE_BYTES", 10**6)
    monkeypatch.setitem(site._assets, "/large", Asset("application/zip", bytes(30 * 10**6)))
    server = await start_server(bench, site)
    request = f"GET /large HTTP/1.1\r\nHost: {server.host}\r\nAccept-Encoding: gzip\r\n\r\n"
    reader, writer = await bench.plain(int(server.host.rpartition(":")[2]))
    writer.write(request.encode())
    await reader.readline()
    assert (await get(bench, server, "/"))[0] == 200
    with pytest.raises((ConnectionError, asyncio.IncompleteReadError)):
        await reader.readexactly(30 * 10**6)


async def test_idle_websockets_keep_nobody_out_either(bench, site, monkeypatch):
    monkeypatch.setattr(limits, "SOCKETS", 4)
    server = await start_server(bench, site)
    kiwi = await open_tab(bench, server, name="kiwi")
    await until(server.players)
    idle = [bench.keep(await open_websocket(server.host)) for _socket in range(12)]
    assert await is_served(server)
    await until(lambda: sum(each.close_code is not None for each in idle) == 10)
    assert server.players() == ["kiwi"] and sum('"name"' in each for each in kiwi.sent) == 1


async def test_a_silent_caller_and_one_that_tries_tls_are_hung_up_on(bench, site, monkeypatch):
    server = await start_server(bench, site)
    port = int(server.host.rpartition(":")[2])
    with pytest.raises(ConnectionError):
        context = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
        await asyncio.open_connection(HERE, port, ssl=context)
    monkeypatch.setattr(limits, "REQUEST_S", 0.01)
    reader, writer = await bench.plain(port)
    writer.write(b"GET / HT")
    with pytest.raises((ConnectionError, asyncio.IncompleteReadError)):
        await reader.readexactly(1)


async def test_a_caller_that_floods_a_door_loses_only_its_own_connection(bench, site):
    server = await start_server(bench, site)
    async with open_websocket(server.host, max_queue=1) as socket:
        await socket.send(json.dumps(ENTER))
        caller = await bench.dial((await hear(socket, "door"))["addresses"][0])
        await caller.secured()
        caller.send([b"first"])
        call = await hear(socket, "call")
        while not caller.closed.done():
            caller.send([bytes(100_000)] * (caller._transport.get_write_buffer_size() == 0))
            await asyncio.sleep(0.005)
        assert (await hear(socket, "closed"))["channel"] == call["channel"]
        await socket.send('{"do": "ping"}')
        assert await hear(socket, "pong")


async def test_slow_work_is_done_only_for_an_installed_game_and_not_too_often(bench, site):
    server = await start_server(bench, site)
    asked = [("examples/pig.py", {}), ("chouffe", {"bonus": [1]}), ("chouffe", {"bonus": 10**9})]
    asked += [("rougaille", {})] * (limits.PREPARATIONS_PER_MINUTE - len(asked) + 1)
    answers = []
    async with open_websocket(server.host) as socket:
        for number, (game, options) in enumerate(asked):
            request = {"do": "prepare", "channel": 2 * number + 1, "game": game, "options": options}
            await socket.send(json.dumps(request))
            answers.append(b"")
            while '"closed"' not in str(message := await socket.recv()):
                answers[-1] += message[4:] if isinstance(message, bytes) else b""
    assert answers == [b""] * 3 + [zlib.compress(b"", 1)] * 3 + [b""]


def test_only_so_many_different_results_are_worked_out(monkeypatch):
    monkeypatch.setattr("lanplay.store.cache.result_of", lambda *_: b"solved")
    supply, bonuses = Supply(), [*range(limits.PREPARED_RESULTS + 1), 0]
    given = [bool(supply.result("chouffe", {"bonus": bonus}, print)) for bonus in bonuses]
    assert given == [True] * limits.PREPARED_RESULTS + [False, True]


async def test_a_port_that_asyncio_has_closed_is_opened_again(bench, site, monkeypatch):
    monkeypatch.setattr("lanplay.web.server.server.RELISTEN_S", 0.01)
    server = await start_server(bench, site)
    async with open_websocket(server.host) as player:
        server._servers[0].server.close()
        await until(lambda: server._servers[-1].is_serving())
        await player.send('{"do": "ping"}')
        assert await hear(player, "pong") and await is_served(server)


async def test_a_port_in_use_gets_a_sentence(bench, site):
    server = await start_server(bench, site)
    with pytest.raises(Problem, match=r"is in use.*lanplay serve --port"):
        await WebServer.start(site, HERE, int(server.host.rpartition(":")[2]))


async def test_a_table_whose_address_was_typed_is_offered_without_mdns(bench, site, monkeypatch):
    monkeypatch.setattr("lanplay.net.discovery.beacon.Beacon._hear", lambda *_: None)
    server, table = await start_server(bench, site), await bench.host()
    server.add_table(table.addresses)
    kiwi = await open_tab(bench, server, name="dodo", auto="plain")
    await kiwi.table(lambda seen: seen["you"] == "dodo")
