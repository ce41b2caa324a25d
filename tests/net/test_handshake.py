"""A link is made only with the holder of the right key, end to end, in the same version."""

import asyncio
import contextlib
import dataclasses
import os
import ssl

import pytest

from lanplay.net.discovery.probes import probe
from lanplay.net.discovery.search import find_table
from lanplay.net.link import handshake
from lanplay.net.link.greetings import (
    FAILURES,
    GREETINGS,
    Declined,
    Hello,
    Probe,
    Proof,
    exchange_versions,
    expect,
    say,
)
from lanplay.net.link.handshake import Meeting, Side
from lanplay.net.link.versions import OtherVersion, Versions, version_frame
from lanplay.wire import Malformed
from lanplay.wire.limits import OLDEST_PROTOCOL, PROTOCOL
from tests.net.bench import HERE, REACH, ROOM, Someone, heard_before_the_end, until


def listening(bench, me):
    """A door, and how each handshake at it has ended."""
    endings = []

    async def receive(connection, hello):
        try:
            endings.append(await handshake.answer(connection, me, hello, door.certificate.hash))
        except FAILURES as failure:
            endings.append(failure)
        return False

    door = bench.door(receive)
    return door, endings


def relay(bench, address):
    """Passes every frame on unchanged, under a certificate of its own."""

    async def pump(source, sink):
        with contextlib.suppress(OSError):
            while True:
                sink.send([await source.receive()])

    async def receive(near, hello):
        far = await bench.dial(address)
        await exchange_versions(far, hello)
        await asyncio.gather(pump(near, far), pump(far, near))
        return False

    return bench.door(receive)


async def begin(bench, address, me):
    """A dialer that checks nothing."""
    connection, hello = await bench.dial(address), Hello(ROOM, me.signer.key, bytes(32))
    await exchange_versions(connection, hello)
    answer = await expect(connection, Hello)
    meeting = Meeting(connection.certificate_hash(), hello, answer, connection.versions)
    return connection, meeting, await expect(connection, Proof)


def speaking(bench, monkeypatch, frame):
    """A door whose first frame is this one."""

    async def first(connection):
        await connection.secured()
        connection.send([frame])
        raise Malformed("goodbye")

    monkeypatch.setattr("lanplay.net.link.listener.exchange_versions", first)
    return bench.door(None)


async def test_each_end_learns_the_other_s_key(bench):
    listener, dialer = Someone(), Someone()
    door, endings = listening(bench, listener)
    connection = await bench.dial(door.address)
    mine = await handshake.call(connection, dialer, listener.signer.key)
    handshake.commit(connection, dialer, mine)
    [theirs] = await until(lambda: endings)
    assert (mine.key, theirs.key) == (listener.signer.key, dialer.signer.key)
    assert mine.meeting == theirs.meeting
    assert not mine.needs_code and not theirs.needs_code


@pytest.mark.parametrize(("dialer", "listener"), [(1, 1), (1, 2), (2, 1), (2, 2), (3, 2)])
async def test_a_link_speaks_the_lower_of_the_two_offers(bench, monkeypatch, dialer, listener):
    # Under TLS 1.3 the dialer is the first to be secure, and so the first to send its frame.
    frames = [version_frame(1, dialer), version_frame(1, listener)]
    monkeypatch.setattr("lanplay.net.link.connection.version_frame", iter(frames).__next__)
    me = Someone()
    door, endings = listening(bench, Someone())
    connection = await bench.dial(door.address)
    handshake.commit(connection, me, await handshake.call(connection, me, None))
    [theirs] = await until(lambda: endings)
    assert connection.versions == theirs.meeting.versions == Versions(*frames)
    assert connection.versions.protocol == min(dialer, listener)


@pytest.mark.parametrize("forged", [version_frame(1, 1), version_frame(1, 2) + b"more"])
async def test_a_proof_covers_the_version_frames(bench, forged):
    me = Someone()
    door, endings = listening(bench, Someone())
    connection, meeting, _ = await begin(bench, door.address, me)
    meeting = dataclasses.replace(meeting, versions=Versions(forged, meeting.versions.listener))
    say(connection, meeting.proof(Side.DIALER, me.signer, False))
    [ending] = await until(lambda: endings)
    assert isinstance(ending, Malformed)


async def test_a_dialer_refuses_another_key_than_the_one_it_pinned(bench):
    door, _ = listening(bench, Someone())
    with pytest.raises(Declined):
        await handshake.call(await bench.dial(door.address), Someone(), Someone().signer.key)


async def test_a_listener_declines_another_room_and_its_own_key(bench):
    me = Someone()
    door, _ = listening(bench, me)
    for dialer in (Someone(room=bytes(32)), me):
        with pytest.raises(Declined):
            await handshake.call(await bench.dial(door.address), dialer, None)


async def test_a_listener_cannot_claim_a_key_that_it_does_not_hold(bench):
    impostor, wanted = Someone(), Someone().signer.key
    impostor.signer.key = wanted
    door, _ = listening(bench, impostor)
    with pytest.raises(Malformed, match="proof of the key"):
        await handshake.call(await bench.dial(door.address), Someone(), wanted)


async def test_a_dialer_notices_a_relay_through_another_certificate(bench):
    listener = Someone()
    door, _ = listening(bench, listener)
    connection = await bench.dial(relay(bench, door.address).address)
    with pytest.raises(Malformed, match="proof of the key"):
        await handshake.call(connection, Someone(), listener.signer.key)


@pytest.mark.parametrize(
    "fault", ["none", "relayed", "other key", "reflected", "replayed", "flag changed"]
)
async def test_a_listener_accepts_only_a_proof_made_for_this_very_connection(bench, fault):
    me = Someone()
    door, endings = listening(bench, Someone())
    address = relay(bench, door.address).address if fault == "relayed" else door.address
    connection, meeting, theirs = await begin(bench, address, me)
    proof = meeting.proof(Side.DIALER, me.signer, False)
    match fault:
        case "other key":
            proof = meeting.proof(Side.DIALER, Someone().signer, False)
        case "reflected":
            proof = theirs
        case "replayed":
            connection, *_ = await begin(bench, address, me)
        case "flag changed":
            proof = Proof(False, meeting.proof(Side.DIALER, me.signer, True).signature)
    say(connection, proof)
    [ending] = await until(lambda: endings)
    assert isinstance(ending, handshake.Introduction if fault == "none" else Malformed)


@pytest.mark.parametrize(
    ("theirs", "advice"),
    [(PROTOCOL + 1, "upgrade yours"), (OLDEST_PROTOCOL - 1, "ask its players")],
)
async def test_a_joiner_of_another_version_is_told_who_must_upgrade(
    bench, monkeypatch, theirs, advice
):
    door = speaking(
        bench, monkeypatch, version_frame(theirs, theirs) + b"what a later version adds"
    )
    with pytest.raises(OtherVersion, match=advice) as raised:
        await find_table(door.address, interface=HERE, wait_s=60)
    assert f"protocol {theirs}, yours is {PROTOCOL}" in str(raised.value)


@pytest.mark.parametrize("theirs", [PROTOCOL + 1, OLDEST_PROTOCOL - 1])
async def test_a_table_tells_another_version_its_own_and_nothing_else(bench, theirs):
    table = await bench.host()
    connection = await bench.dial(table.addresses[0])
    await connection.secured()
    connection.send([version_frame(theirs, theirs), GREETINGS.encode(Probe())])
    assert await heard_before_the_end(connection) == [version_frame()]
    assert (await probe(table.addresses[0], REACH)).room == table.room


async def test_a_peer_hears_once_that_another_has_come_back_in_another_version(bench, monkeypatch):
    monkeypatch.setattr("lanplay.net.limits.REDIAL_S", 0.01)
    door = speaking(bench, monkeypatch, version_frame(PROTOCOL + 1))
    guest = await bench.enter("join", Someone(), addresses=[door.address])
    await until(lambda: guest.news)
    await asyncio.sleep(0.2)
    [notice] = guest.news
    assert "upgrade yours" in notice.message.english


@pytest.mark.parametrize("frame", [b"lanplay", b"lanplay\0", b"SSH-2.0-OpenSSH"])
async def test_another_program_s_greeting_is_not_taken_for_a_version(bench, monkeypatch, frame):
    with pytest.raises(Malformed, match="not Lanplay"):
        await probe(speaking(bench, monkeypatch, frame).address, REACH)


async def test_nothing_older_than_tls_1_3_is_spoken(bench):
    door = bench.door(None)
    old = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    old.check_hostname, old.verify_mode = False, ssl.CERT_NONE
    old.maximum_version = ssl.TLSVersion.TLSv1_2
    with pytest.raises(OSError):
        await asyncio.open_connection(HERE, door.port, ssl=old)


async def test_a_certificate_leaves_no_file_and_is_never_used_twice(bench, tmp_path, monkeypatch):
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path))
    assert bench.door(None).certificate.hash != bench.door(None).certificate.hash
    assert os.listdir(tmp_path) == []
