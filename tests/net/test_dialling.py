"""Whom a peer dials, how often, and for how long."""

import asyncio
import itertools
from collections import Counter
from ipaddress import IPv4Address, IPv4Interface

import pytest

from lanplay.net import interfaces, limits
from lanplay.net.discovery.announcements import ROOM_PREFIX_BYTES, Announcement, Role, question
from lanplay.net.discovery.probes import probe
from lanplay.net.interfaces import LOOPBACK, Interface
from lanplay.net.link import connection
from lanplay.net.link.dialer import Dialer, Target
from lanplay.net.reach import Reach
from lanplay.text import Problem
from lanplay.wire.addresses import split_address
from tests.net.bench import HERE, REACH, Someone, now, outcome, seated, until

WIFI = Interface("Wi-Fi", IPv4Interface("192.168.1.5/24"))
BRIDGE = Interface("docker0", IPv4Interface("172.17.0.1/16"))


@pytest.fixture
def laptop(monkeypatch):
    """Its interfaces, which are only ever reasoned about."""
    plugged = [LOOPBACK, WIFI, BRIDGE]
    monkeypatch.setattr(interfaces, "all_interfaces", lambda: plugged)
    monkeypatch.setattr(interfaces, "is_up", lambda _interface: True)
    return plugged


@pytest.mark.parametrize(
    "address",
    [
        *("10.0.0.1", "10.0.0.1:", "10.0.0.1:0", "10.0.0.1:65536", "10.0.0.1:-1", "10.0.0.1:٨٠"),
        *(
            "example.org:80",
            "[::]:80",
            "[ff02::fb]:80",
            "::ffff:169.254.169.254:80",
            "fe80::1%2:80",
        ),
        *(
            "[fe80::1%]:80",
            "[fe80::1%eth0]:80",
            "[fd00:ec2::254]:80",
            "[10.0.0.1:80",
            "0.0.0.0:80",
            "224.0.0.251:80",
            "255.255.255.255:80",
        ),
        "169.254.169.254:80",
    ],
)
def test_only_the_numeric_address_of_one_machine_is_an_address(address):
    assert split_address(address) is None


def test_neighbours_come_first_and_our_own_bridge_s_address_after_them(laptop):
    given = ["10.8.0.2:1", "172.17.0.1:1", "junk", "192.168.1.9:1", "192.168.1.9:01"]
    assert Reach(None).dialable(given) == ["192.168.1.9:1", "172.17.0.1:1", "10.8.0.2:1"]
    assert REACH.dialable([*given, "127.0.0.1:1"]) == ["127.0.0.1:1"]


def test_an_announcement_cannot_point_at_the_internet_or_at_this_machine(laptop):
    hosts = ["192.168.1.9", "10.8.0.2", "8.8.8.8", "127.0.0.1", "169.254.1.1"]
    trusted = [host for host in hosts if Reach(None).trusts_announced(IPv4Address(host))]
    assert trusted == hosts[:2]


def test_an_interface_is_chosen_by_address_or_name_and_a_wrong_one_gets_the_choices(laptop):
    assert Reach(" wi-fi ").interfaces == Reach("192.168.1.5").interfaces == (WIFI,)
    assert Reach("LOCALHOST").confined
    with pytest.raises(Problem, match=r"choose from 127\.0\.0\.1, 192\.168\.1\.5"):
        Reach("192.168.1.6")


def test_loopback_is_used_only_when_there_is_nothing_else(laptop):
    reach = Reach(None)
    assert reach.interfaces == (WIFI, BRIDGE) and not reach.refresh()
    del laptop[1:]
    assert reach.refresh() and reach.interfaces == (LOOPBACK,)


async def test_a_table_follows_its_machine_to_a_new_address(bench, monkeypatch):
    monkeypatch.setattr(limits, "INTERFACE_POLL_S", 0.01)
    host = bench.voice("127.0.0.2").getsockname()[0]
    table = await bench.host()
    moved = Interface("loopback", IPv4Interface(f"{host}/8"))
    monkeypatch.setattr(Reach, "_survey", lambda _reach: (moved,))
    await until(lambda: list(table.view().addresses) == [f"{host}:{table.port}"])


async def test_a_connection_that_never_comes_up_is_given_up(monkeypatch):
    monkeypatch.setattr(limits, "CONNECT_S", 0.01)
    loop = asyncio.get_running_loop()
    monkeypatch.setattr(loop, "sock_connect", lambda *_: loop.create_future())
    with pytest.raises(TimeoutError):
        await connection.dial(f"{HERE}:9", REACH)


async def test_a_refusal_that_takes_two_seconds_as_on_windows_is_no_timeout(monkeypatch):
    loop, start_s = asyncio.get_running_loop(), now()

    async def refuse_late(*_):
        patch.setattr(loop, "time", lambda: start_s + 2.1)
        for _turn in range(3):  # enough for a timeout that is due to strike
            await asyncio.sleep(0)
        raise ConnectionRefusedError

    with monkeypatch.context() as patch, pytest.raises(ConnectionRefusedError):
        patch.setattr(loop, "sock_connect", refuse_late)
        await connection.dial(f"{HERE}:9", REACH)


async def test_a_port_that_never_answers_is_given_up(bench, monkeypatch):
    monkeypatch.setattr(limits, "ANSWER_S", 0.01)
    with pytest.raises(TimeoutError):
        await probe(bench.idle_port(), REACH)


async def test_all_addresses_are_dialled_at_once_and_the_right_key_wins(bench, monkeypatch):
    monkeypatch.setattr(limits, "ANSWER_S", 3600)
    table, other = await bench.host(), await bench.host(name="troll")
    monkeypatch.setattr("lanplay.net.mesh.Mesh._note_sighting", lambda *_: None)
    monkeypatch.setattr("lanplay.net.discovery.beacon.Beacon.sightings", lambda _: [])
    addresses = [bench.idle_port(), *other.addresses, *table.addresses]
    assert await outcome(await bench.enter("join", table, addresses=addresses)) == ["kiwi", "gnome"]
    assert len(other.news) == 1


async def test_a_peer_is_redialled_at_a_steady_pace_until_it_is_not_wanted(
    bench, dials, monkeypatch
):
    monkeypatch.setattr(limits, "REDIAL_S", 0.05)
    dialer, start_s = (
        bench.keep(Dialer(Someone(), lambda at: connection.dial(at, REACH), None, None)),
        now(),
    )
    dialer.aim({b"key": Target(["first"], gives_way=False)})
    dialer.aim({b"key": Target(["first"], False), b"other": Target(["polite"], gives_way=True)})
    await until(lambda: Counter(address for address, _ in dials)["polite"])
    dialer.aim({})
    times = {name: [at_s for address, at_s in dials if address == name] for name in dict(dials)}
    assert times["polite"][0] - start_s > 0.9 * limits.GIVE_WAY_S
    assert all(b - a > limits.REDIAL_S / 2 for a, b in itertools.pairwise(times["first"]))
    dials.clear()
    await asyncio.sleep(3 * limits.REDIAL_S)
    assert dials == []


async def test_only_so_many_of_a_peer_s_addresses_are_dialled(bench, dials):
    await bench.enter("join", Someone(), addresses=[f"{HERE}:{port}" for port in range(1, 33)])
    await until(lambda: dials)
    assert len(dict(dials)) == limits.DIALLED_ADDRESSES


async def test_one_host_s_false_addresses_do_not_crowd_out_the_true_one(bench, dials):
    room = Someone().room
    await bench.enter("join", Someone(), addresses=["127.0.0.4:9"])
    opener = Announcement(Role.SEATED, room, 9, room)
    await bench.announce([opener], "127.0.0.2", [f"127.0.1.{host}" for host in range(1, 30)])
    await bench.announce([opener], "127.0.0.3")
    await until(lambda: {"127.0.0.3:9", "127.0.0.4:9"} <= dict(dials).keys())


async def test_an_opener_dials_a_few_knockers_and_no_host_takes_all_the_turns(bench, dials):
    table = await bench.host()
    knocks = [Announcement(Role.KNOCKING, bytes([n]) * 32, n, table.room) for n in range(1, 21)]
    await bench.announce(knocks[:-1], "127.0.0.2")
    await bench.announce(knocks[-1:], "127.0.0.3")
    await until(lambda: "127.0.0.3:20" in dict(dials))
    assert len(table._links._dialer._lines) == limits.KNOCKERS


async def test_lookers_are_called_back_at_a_limited_rate_and_only_for_this_room(bench, dials):
    table, start_s = await bench.host(), now()
    wants = (table.room[:ROOM_PREFIX_BYTES],)
    await bench.announce([Announcement(Role.LOOKING, bytes(32), 1, wants=(b"else",))])
    await bench.announce([Announcement(Role.LOOKING, bytes(32), 2, wants=wants)] * 100)
    await until(lambda: len(dials) >= limits.CALLS_BACK_PER_S)
    assert len(dials) <= 1 + limits.CALLS_BACK_PER_S * (1 + now() - start_s)
    assert dict(dials).keys() == {f"{HERE}:2"}


async def test_a_peer_that_misses_another_asks_for_it_now_and_then(bench, dials):
    datagrams, start_s = bench.overhear(), now()
    await bench.enter("join", Someone(), addresses=[f"{HERE}:9"])
    await bench.announce([seated(room=Someone().room)] * 50)
    await until(lambda: question() in datagrams)
    assert datagrams.count(question()) <= 1 + (now() - start_s) / limits.ASK_S
