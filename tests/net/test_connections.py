"""What one connection can cost: before its handshake is done, and as a link."""

import asyncio
import contextlib
import errno
import socket
import tracemalloc

import pytest

from lanplay.net import limits
from lanplay.net.discovery.probes import probe
from lanplay.net.link.greetings import exchange_versions
from lanplay.net.link.listener import Listener
from lanplay.net.link.versions import version_frame
from lanplay.text import Problem
from lanplay.wire import Malformed
from lanplay.wire.limits import FRAME_BYTES
from lanplay.wire.messages import MESSAGES, Ping, Watch
from tests.net.bench import HERE, REACH, heard_before_the_end, now, outcome, until


def streaming(connection):
    """The batches of frames that it hands over, and None once it is lost."""
    batches = []
    connection.stream(batches.append, lambda: batches.append(None))
    return batches


def count(batches):
    return sum(map(len, filter(None, batches)))


def send_unframed(connection, data):
    connection._tls.write(data)
    connection._transport.write(connection._outgoing.read())


def clog(sender, reader):
    """Until the system takes no more, and the rest is the sender's to hold."""
    reader._transport.pause_reading()
    sender._transport.get_extra_info("socket").setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, 4096)
    while sender._transport.get_write_buffer_size() < FRAME_BYTES:
        sender.send([bytes(2**16)])


async def cut_off(reader):
    with contextlib.suppress(ConnectionError):
        await reader.read()
    return True


async def test_a_handshake_s_frame_may_be_so_long_and_no_longer(bench):
    near, far = await bench.pair()
    near.send([bytes(limits.HANDSHAKE_FRAME_BYTES)])
    assert len(await far.receive()) == limits.HANDSHAKE_FRAME_BYTES
    send_unframed(near, (limits.HANDSHAKE_FRAME_BYTES + 1).to_bytes(4))
    with pytest.raises(Malformed):
        await far.receive()


async def test_an_endless_tls_hello_is_cut_short(bench, monkeypatch):
    monkeypatch.setattr(limits, "HANDSHAKE_S", 3600)
    reader, writer = await bench.plain(bench.door(None).port)
    hello = b"\1" + (100_000).to_bytes(3) + bytes(limits.HANDSHAKE_FRAME_BYTES)
    for start in range(0, len(hello), 1000):
        piece = hello[start : start + 1000]
        writer.write(b"\x16\3\1" + len(piece).to_bytes(2) + piece)
    assert await cut_off(reader)


async def test_frames_that_a_handshake_has_not_asked_for_are_left_unread(bench):
    near, far = await bench.pair()
    near.send([bytes(1000)] * 1000)
    await until(lambda: not far._transport.is_reading())
    assert far.heard_bytes < 2 * (limits.HANDSHAKE_FRAME_BYTES + limits.READ_BYTES)
    batches = streaming(far)
    await until(lambda: count(batches) == 1000)


async def test_a_caller_that_does_not_finish_in_time_is_cut_off(bench, monkeypatch):
    monkeypatch.setattr(limits, "HANDSHAKE_S", 0.05)
    door = bench.door(None)
    assert await cut_off((await bench.plain(door.port))[0])
    assert await heard_before_the_end(await bench.dial(door.address)) in ([], [version_frame()])


async def test_idle_callers_make_room_for_those_who_speak(bench, monkeypatch):
    monkeypatch.setattr(limits, "HANDSHAKE_S", 3600)
    table = await bench.host()
    early = await bench.dial(table.addresses[0])
    await exchange_versions(early)
    idle = [(await bench.plain(table.port))[0] for _ in range(limits.HALF_OPEN + 9)]
    await until(lambda: sum(reader.at_eof() for reader in idle) == 10)
    assert all(reader.at_eof() for reader in idle[:10]) and not early.closed.done()
    assert await outcome(await bench.enter("join", table)) == ["kiwi", "gnome"]


async def test_the_host_with_the_most_half_open_connections_loses_one(bench, monkeypatch):
    monkeypatch.setattr(limits, "HALF_OPEN", 4)
    monkeypatch.setattr(limits, "HANDSHAKE_S", 3600)
    door, elsewhere = bench.door(None), bench.voice("127.0.0.2").getsockname()[0]
    lone, writer = await asyncio.open_connection(HERE, door.port, local_addr=(elsewhere, 0))
    bench.closing.callback(writer.close)
    crowd = [(await bench.plain(door.port))[0] for _ in range(8)]
    await until(lambda: sum(reader.at_eof() for reader in crowd) == 5)
    assert not lone.at_eof()


async def test_the_system_is_asked_to_queue_only_so_many_callers(bench, monkeypatch):
    asked, listen = [], socket.socket.listen
    monkeypatch.setattr(socket.socket, "listen", lambda s, n: asked.append(n) or listen(s, n))
    bench.door(None)
    assert asked == [limits.BACKLOG]


@pytest.mark.parametrize(
    "error",
    [OSError(errno.EINVAL, "as Windows reports a caller's reset"), OSError(errno.EMFILE, "")],
)
async def test_a_door_stays_open_after_an_accept_has_failed(bench, monkeypatch, error):
    loop, errors = asyncio.get_running_loop(), [error] * 3
    accept = loop.sock_accept

    async def failing(listener):
        if errors:
            raise errors.pop()
        return await accept(listener)

    monkeypatch.setattr(loop, "sock_accept", failing)
    table = await bench.host()
    assert (await probe(table.addresses[0], REACH)).room == table.room
    assert errors == []


async def test_a_door_that_shuts_as_a_caller_arrives_frees_its_port_quietly(bench):
    door = bench.door(None)
    with pytest.raises(Problem, match="already in use"):
        Listener(None).open(REACH, door.port)
    await asyncio.sleep(0.01)
    with socket.create_connection((HERE, door.port)):
        await asyncio.sleep(0)
        await door.close()
    bench.keep(Listener(None)).open(REACH, door.port)


async def test_a_link_carries_the_largest_frame_and_is_lost_by_a_larger_length(bench):
    near, far = await bench.pair()
    batches = streaming(far)
    near.send([b"x" * FRAME_BYTES])
    send_unframed(near, (FRAME_BYTES + 1).to_bytes(4))
    await until(lambda: None in batches)
    assert batches == [[b"x" * FRAME_BYTES], None]


async def test_a_flooding_link_takes_turns_with_the_others_and_loses_no_frame(bench):
    (flooder, flooded), (talker, hearer), order = await bench.pair(), await bench.pair(), []
    for connection in (flooded, hearer):
        connection.stream(order.append, lambda: None)
    flood = [number.to_bytes(2) for number in range(5000)]
    flooder.send(flood)
    talker.send([b"a move"])
    await until(lambda: count(order) == len(flood) + 1)
    assert max(map(len, order)) == limits.FRAMES_IN_TURN
    assert order.index([b"a move"]) < 10
    assert [frame for batch in order if batch != [b"a move"] for frame in batch] == flood


@pytest.mark.parametrize(
    ("limit", "rate", "frames"),
    [("FRAMES_PER_S", 1000, [b"x"] * 1500), ("BYTES_PER_S", 500_000, [bytes(5000)] * 170)],
)
async def test_a_fast_sender_is_read_more_slowly(bench, monkeypatch, limit, rate, frames):
    monkeypatch.setattr(limits, limit, rate)
    near, far = await bench.pair()
    batches, start_s = streaming(far), now()
    near.send(frames)
    await until(lambda: count(batches) == len(frames))
    assert now() - start_s > 0.4


async def test_a_flood_waits_at_its_sender_and_not_in_our_memory(bench, monkeypatch):
    monkeypatch.setattr(limits, "FRAMES_PER_S", 200)
    near, far = await bench.pair()
    batches = streaming(far)
    near.send([b"x"] * 200_000)
    await until(lambda: count(batches) > 300)
    assert far.heard_bytes <= 3 * limits.READ_BYTES


async def test_a_reader_that_does_not_read_is_cut_off_before_it_costs_much_memory(bench):
    near, far = await bench.pair()
    batches = streaming(far)
    near._transport.pause_reading()
    tracemalloc.start()
    try:
        for _ in range(1000):
            far.send([bytes(2**16)])
        _, peak_bytes = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert await until(lambda: batches) == [None]
    assert peak_bytes < 2 * limits.UNSENT_BYTES


async def test_a_flooding_spectator_and_a_deaf_one_do_not_keep_a_joiner_waiting(bench):
    table = await bench.host()
    flooder, deaf = await bench.link(table), await bench.link(table)
    deaf._transport.pause_reading()
    for spectator in (flooder, deaf):
        spectator.send([MESSAGES.encode(Watch())])
    flooder.send([MESSAGES.encode(Ping())] * 200_000)
    assert await outcome(await bench.enter("join", table)) == ["kiwi", "gnome"]


async def test_the_last_frames_arrive_though_the_closer_has_unread_ones(bench):
    near, far = await bench.pair()
    near.send([bytes(1000)] * 200)
    far.send([b"goodbye"])
    far.close()
    assert await heard_before_the_end(near) == [b"goodbye"]


@pytest.mark.parametrize("half_closed", [False, True])
async def test_a_closed_link_is_gone_even_if_its_last_bytes_are_never_read(
    bench, monkeypatch, half_closed
):
    monkeypatch.setattr(limits, "LINGER_S", 0.05)
    near, far = await bench.pair()
    clog(far, near)
    if half_closed:
        near._transport.write_eof()
        await until(far._transport.is_closing)
    far.close()
    assert await until(far.closed.done)


async def test_only_so_many_links_linger(bench, monkeypatch):
    monkeypatch.setattr(limits, "LINGER_S", 3600)
    monkeypatch.setattr(limits, "LINGERING", 2)
    table, ends = await bench.host(), []
    for _ in range(5):
        stranger = await bench.link(table)
        stranger._transport.pause_reading()
        [(end, _key)] = await until(table._links._keeper._links.values)
        ends.append(end)
        stranger.send([b"garbage"])
        await until(lambda: not table._links._keeper._links)
    await until(ends[2].closed.done)
    assert [end.closed.done() for end in ends] == [True, True, True, False, False]
