"""Finding each other, on the networks that have hurt other programs' users."""

import pytest

from tests.lan.party import GAMES, eventually, finish
from tests.support.peers import assert_one_ending, objects

AUTO = ["--auto", "plain"]
BRIEFLY = ["--wait", 3]
READY = """print('{"event": "ready"}', flush=True)"""

HOLD_5353 = f"""
import socket, sys
held = socket.socket(type=socket.SOCK_DGRAM)
held.bind(("", 5353))
{READY}
sys.stdin.read()
"""

BABBLE = f"""
import random, socket, sys, time
from lanplay.net.discovery.announcements import Announcement, Role, response
good = response(Announcement(Role.SEATED, bytes(32), 9, bytes(32), "ghost"), [sys.argv[1]])
voice = socket.socket(type=socket.SOCK_DGRAM)
voice.setsockopt(socket.IPPROTO_IP, socket.IP_MULTICAST_IF, socket.inet_aton(sys.argv[1]))
chance = random.Random(1)
{READY}
while True:
    bad = bytearray(good[: chance.randrange(12, len(good))])
    bad[chance.randrange(len(bad))] = chance.randrange(256)
    voice.sendto(bad, ("224.0.0.251", 5353))
    time.sleep(0.005)
"""

TABLES = f"""
import asyncio, sys
from lanplay.games.chouffe import Chouffe
from lanplay.app.app import App
from lanplay.app.plans import Host, Person
from lanplay.local.ports import local_ports
from lanplay.node import make_setup
from lanplay.store.home import Home
async def main():
    setups = [make_setup(Chouffe, table=name) for name in sys.argv[1:]]
    app = App(local_ports(Home.find(), None))
    tables = [await app.sit(Host(Chouffe, each), Person("kiwi")) for each in setups]
    {READY}
    await asyncio.Future()
asyncio.run(main())
"""

FOLLOW = f"""
import asyncio, json
from lanplay.net.discovery.finder import Finder
def show():
    event = dict(event="tables", listed=len(finder.tables), trouble=bool(finder.trouble))
    print(json.dumps(event), flush=True)
finder = Finder(None, show)
async def main():
    {READY}
    await finder.start()
    await asyncio.Future()
asyncio.run(main())
"""

BEST_ADDRESS = """
import json
from lanplay.net.reach import Reach
print(json.dumps(dict(event="ready", best=Reach(None).addresses(9)[0])), flush=True)
"""

BROWSE = f"""
import json, sys
from zeroconf import ServiceBrowser, Zeroconf
def found(zeroconf, service_type, name, state_change):
    info = zeroconf.get_service_info(service_type, name)
    event = dict(event="service", port=info.port, hosts=info.parsed_addresses())
    print(json.dumps(event | info.decoded_properties), flush=True)
{READY}
ServiceBrowser(Zeroconf([sys.argv[1]]), "_lanplay._tcp.local.", [found])
sys.stdin.read()
"""


def play_by_mdns(party, opener_host=1, guest_host=2):
    opener = party.host(opener_host, "chouffe", "--players", 2, *AUTO)
    assert_one_ending([opener, party.join(guest_host, *AUTO)])


def add_bridges(lan, host, networks, state="up"):
    """Interfaces that lead nowhere, listed before the real one."""
    for number, network in enumerate(networks):
        lan.ip(
            host,
            f"link add spare{state}{number} {state} type bridge",
            f"address add {network} dev spare{state}{number}",
        )
    lan.ip(host, "link set eth0 down", "link set eth0 name docker9", "link set docker9 up")


@pytest.mark.parametrize("game", GAMES)
def test_three_hosts_find_one_table_with_no_address_typed(party_of, game):
    finish(party_of(3).seat(game, [1, 2, 3]))


def test_eight_seats_find_it_and_some_share_a_machine(party_of):
    finish(party_of(5).seat("chouffe", [1, 1, 2, 2, 2, 3, 4, 5]))


def test_25_interfaces_and_some_that_are_down_do_not_hide_the_real_one(party_of):
    party = party_of(2)
    for host in party.lan.hosts:
        party.lan.ip(host, "link add off type bridge", f"address add 10.{host}.99.1/24 dev off")
        add_bridges(party.lan, host, [f"10.{host}.{number}.1/24" for number in range(25)])
    play_by_mdns(party)
    assert party.doctor_says(1, "Not using off, which is down.")


def test_a_first_address_on_a_bridge_or_a_vpn_does_not_mislead(party_of):
    party = party_of(3)
    for host in party.lan.hosts:
        add_bridges(party.lan, host, ["172.17.0.1/16", f"10.8.0.{host}/24"])
    opener, *guests = party.seat("chouffe", party.lan.hosts)
    opener.send({"leave": True})  # the guests can then only finish over a link of their own
    finish(guests, left=[opener])


def test_the_default_route_says_which_address_comes_first_unless_a_vpn_has_it(party_of):
    party = party_of(1)
    for name, host in ("corp0", "10.1.0.2"), ("tun0", "10.8.0.2"):
        party.lan.ip(
            1,
            f"link add {name} up type bridge",
            f"address add {host}/24 dev {name}",
            f"route replace default dev {name}",
        )
        best = party.script(1, BEST_ADDRESS).wait("ready")["best"]
        assert best == ("10.1.0.2:9" if name == "corp0" else "10.77.0.1:9")


def test_without_multicast_joining_any_one_peer_by_address_finds_the_others(party_of):
    party = party_of(3)
    party.lan.nomcast()
    opener = party.host(1, "chouffe", "--players", 3)
    second = party.join(2, party.address(opener), "--port", 40002)
    second.wait("lobby")
    assert party.listed(3) == []
    assert "HOST:PORT" in party.start(3, "join", "--wait", 1).failure()
    assert party.doctor_says(3, "is not heard, so multicast is dropped", party.address(opener))
    third = party.join(3, f"{party.lan.address(2)}:40002")
    opener.wait("start")
    third.wait("start")
    opener.send({"leave": True})
    finish([second, third], left=[opener])


def test_client_isolation_is_named_with_a_hotspot_as_the_way_out(party_of):
    party = party_of(2)
    party.lan.isolate()
    party.host(1, "chouffe")
    joiner = party.join(2, *BRIEFLY)
    eventually(lambda: "hotspot" in party.run(2, "list").err, lambda: "a warning from list")
    finding = party.doctor_says(2, "isolates")
    assert finding["status"] == "problem" and "hotspot" in finding["advice"]
    assert finding["systems"].keys() == {"linux", "macos", "windows"}
    assert "hotspot" in joiner.failure()


def test_a_firewalled_opener_is_listed_and_dials_its_joiners(party_of):
    party = party_of(3)
    party.lan.firewall(1)
    opener = party.host(1, "chouffe", "--players", 3, *AUTO)
    assert party.listed(2, count=1)[0]["address"] == party.address(opener)
    assert party.doctor_says(2, "is behind a firewall")["status"] == "warning"
    assert_one_ending([opener, party.join(2, *AUTO), party.join(3, party.address(opener), *AUTO)])


def test_an_opener_whose_firewall_also_keeps_multicast_out_is_still_joined(party_of):
    party = party_of(2)
    party.lan.firewall(1)
    party.lan.deafen(1)
    opener = party.host(1, "chouffe", "--players", 2, *AUTO)
    party.doctor_says(2, "is behind a firewall", "--wait", 4)  # past its first announcements
    assert_one_ending([opener, party.join(2, *AUTO)])


def test_an_opener_that_hears_nothing_at_all_should_let_someone_else_open(party_of):
    party = party_of(2)
    party.lan.firewall(1)
    party.lan.deafen(1, to_answers=True)
    party.host(1, "chouffe")
    assert "let someone else open the table" in party.join(2, *BRIEFLY).failure()


def test_a_firewalled_opener_still_demands_its_code(party_of):
    party = party_of(2)
    party.lan.firewall(1)
    opener = party.host(1, "chouffe", "--players", 2, "--private", *AUTO)
    right = {"LANPLAY_CODE": opener.wait("lobby")["code"]}
    wrong = {"LANPLAY_CODE": "taxi-panda-piano"}
    assert "code is wrong" in party.join(2, env=wrong).failure()
    assert len(opener.all("lobby")) == 1
    assert_one_ending([opener, party.join(2, *AUTO, env=right)])


def test_a_spectator_watches_a_firewalled_opener_s_table_through_a_guest(party_of):
    party = party_of(3)
    party.lan.firewall(1)
    table = party.seat("rougaille", [1, 2, 2])
    spectator = party.start(3, "watch")
    spectator.wait("start")
    assert finish(table)["digest"] == spectator.end()["digest"]


def test_with_firewalls_on_both_sides_someone_else_should_open_the_table(party_of):
    party = party_of(2)
    party.lan.firewall(1, 2)
    party.host(1, "chouffe")
    message = party.join(2, *BRIEFLY).failure()
    assert "let someone else open the table" in message and "hotspot" not in message


def test_the_doctor_tells_a_sound_network_from_a_firewall_of_its_own(party_of):
    party = party_of(2)
    party.host(1, "chouffe", "--table", "Lunch")
    assert party.doctor_says(2, "Lunch answers at", troubles=0)
    party.lan.firewall(2)
    assert party.doctor_says(2, "its firewall blocks incoming", troubles=1)


def test_link_local_addresses_and_no_default_route_are_enough(party_of):
    play_by_mdns(party_of(2, network="169.254.7", prefix_bits=16))


@pytest.mark.parametrize("game", GAMES)
def test_ipv6_link_local_addresses_alone_are_enough(party_of, game):
    finish(party_of(2, no_ipv4=[1, 2]).seat(game, [1, 2]))


@pytest.mark.parametrize("game", GAMES)
def test_hosts_with_only_ipv4_and_only_ipv6_play_through_one_with_both(party_of, game):
    finish(party_of(3, ipv6=[1], no_ipv4=[3]).seat(game, [1, 2, 3]))


def test_a_typed_link_local_address_needs_no_zone_and_no_multicast(party_of):
    party = party_of(2, no_ipv4=[1, 2])
    party.lan.nomcast()
    party.lan.ip(2, "link add other up type bridge", "address add fe80::99/64 dev other nodad")
    opener = party.host(1, "chouffe", "--players", 2, "--port", 40000, *AUTO, interface="eth0")
    assert_one_ending([opener, party.join(2, "[fe80::1]:40000", *AUTO)])


def test_two_subnets_without_a_route_are_both_named_and_ipv6_joins_them(party_of):
    party = party_of(2)
    party.lan.ip(2, "address flush dev eth0", "address add 169.254.9.2/16 dev eth0")
    opener = party.host(1, "chouffe", "--players", 2, *AUTO)
    finding = party.doctor_says(2, "from 10.77.0.0/24, this computer is on 169.254.0.0/16")
    assert finding["status"] == "problem" and "hotspot" not in finding["advice"]
    for host in party.lan.hosts:
        party.lan.ip(host, f"address add fe80::{host}/64 dev eth0 nodad")
    assert_one_ending([opener, party.join(2, *AUTO)])


def test_with_no_network_at_all_peers_on_one_machine_meet_on_loopback(party_of):
    party = party_of(1)
    party.lan.ip(1, "link set eth0 down")
    play_by_mdns(party, 1, 1)


@pytest.mark.parametrize("held_on", [[1], [2], [1, 2]], ids=["opener", "joiner", "both"])
def test_port_5353_may_be_held_by_another_program(party_of, held_on):
    party = party_of(2)
    for host in held_on:
        party.script(host, HOLD_5353)
    play_by_mdns(party)
    assert party.doctor_says(held_on[0], "holds UDP port 5353")


def test_namesakes_on_machines_with_one_host_name_are_both_listed_and_told_apart(party_of):
    party = party_of(3)
    openers = [party.host(host, "chouffe", "--table", "Lunch", name="kiwi") for host in (1, 2)]
    tables = party.listed(3, count=2)
    assert {each["table"] for each in tables} == {"Lunch"}
    assert {each["address"] for each in tables} == set(map(party.address, openers))
    party.join(3, tables[1]["label"], name="gnome")
    openers[1].wait("lobby", players=["kiwi", "gnome"])


def test_a_foreign_device_s_malformed_records_are_ignored(party_of):
    party = party_of(3)
    party.script(3, BABBLE, party.lan.address(3))
    play_by_mdns(party)


def test_twenty_tables_are_listed_as_typed_with_their_dots_and_emoji(party_of):
    party = party_of(2)
    names = {"🎲" * 60, "n" * 60, *(f"table 2.{number}.local." for number in range(18))}
    party.script(1, TABLES, *names)
    assert {each["table"] for each in party.listed(2, count=20)} == names


def test_a_crashed_table_leaves_the_list_without_a_word_of_trouble(party_of):
    party = party_of(2)
    opener = party.host(1, "chouffe")
    looker = party.script(2, FOLLOW)
    looker.wait("tables", listed=1)
    party.lan.cut([1], [2])  # as in a power cut: no goodbye, and no reset
    opener.kill()
    looker.until(lambda: looker.events[-1].get("listed") == 0)
    assert not any(event.get("trouble") for event in looker.events)


def test_any_dns_sd_browser_sees_a_table(party_of):
    party = party_of(2)
    opener = party.host(1, "chouffe", "--table", "Lunch")
    service = party.script(2, BROWSE, party.lan.address(2)).wait("service")
    assert f"{service['hosts'][0]}:{service['port']}" == party.address(opener)
    assert (service["role"], service["table"]) == ("seated", "Lunch")


def test_confined_to_loopback_a_game_sends_nothing_and_hears_nothing(party_of):
    party = party_of(2)
    sent = party.lan.tap(1)
    outside = party.host(2, "chouffe", "--table", "outside")
    confined = {"interface": "127.0.0.1"}
    opener = party.host(1, "chouffe", "--players", 2, *AUTO, **confined)
    assert [each["table"] for each in party.listed(2, count=1)] == ["outside"]
    listed = objects(party.run(1, "list", "--json", "--interface", "127.0.0.1"))
    assert "outside" not in [each["table"] for each in listed]
    assert "out of reach" in party.join(1, party.address(outside), **confined).failure()
    assert_one_ending([opener, party.join(1, *AUTO, **confined)])
    assert sent() == 0
    party.listed(1)
    assert sent() > 0
