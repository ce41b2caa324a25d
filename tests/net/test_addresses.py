"""Addresses of both versions of IP: this machine's own, those that travel, and typed ones."""

import asyncio
import re
import socket
import time
from ipaddress import ip_address, ip_interface
from types import SimpleNamespace

import ifaddr
import pytest

from lanplay.net import interfaces, limits
from lanplay.net.discovery.announcements import Heard
from lanplay.net.discovery.beacon import Beacon
from lanplay.net.discovery.probes import found_at, probe
from lanplay.net.discovery.search import find_table
from lanplay.net.discovery.sightings import Sightings
from lanplay.net.discovery.typed import HostName, read_address
from lanplay.net.interfaces import Interface
from lanplay.net.link.dialer import head_start_s
from lanplay.net.link.greetings import say
from lanplay.net.link.listener import Listener
from lanplay.net.reach import Reach
from lanplay.text import Problem
from lanplay.wire.addresses import for_people, worth_showing
from tests.net.bench import HERE, listing, seated

VERSION_1_ADDRESS = r"[0-9a-f.:]+:[0-9]{1,5}"
WINDOWS = [
    ("Ethernet 2", "Cisco AnyConnect Virtual Miniport Adapter", "10.8.0.2/24", "fe80::8/64"),
    ("Ethernet 3", "VirtualBox Host-Only Ethernet Adapter", "192.168.56.1/24", "fe80::56/64"),
    ("Ethernet", "Realtek PCIe GbE Family Controller", "169.254.3.4/16", "fe80::3/64"),
    ("Wi-Fi", "Intel(R) Wi-Fi 6 AX201", "fe80::5/64", "2a02:1:2:3::5/64", "192.168.1.5/24"),
    ("Loopback Pseudo-Interface 1", "Software Loopback Interface 1", "::1/128", "127.0.0.1/8"),
]


@pytest.fixture
def plug(monkeypatch):
    """Gives this machine adapters, as `ifaddr` lists them. They are only ever reasoned about."""

    def ip_of(text, name, index):
        address = ip_interface(text)
        host = str(address.ip) if address.version == 4 else (str(address.ip), 0, index)
        return ifaddr.IP(host, address.network.prefixlen, name)

    def plug_in(adapters, routed=None):
        listed = [
            ifaddr.Adapter("{GUID}", driver, [ip_of(each, name, index) for each in texts], index)
            for index, (name, driver, *texts) in enumerate(adapters, 1)
        ]
        monkeypatch.setattr(ifaddr, "get_adapters", lambda: listed)
        monkeypatch.setattr(interfaces, "default_source", lambda _version: routed)
        monkeypatch.setattr(interfaces, "is_up", lambda _interface: True)
        return Reach(None)

    return plug_in


@pytest.fixture
def laptop(plug):
    return plug(WINDOWS, "192.168.1.5")


@pytest.mark.parametrize("routed", ["192.168.1.5", "10.8.0.2", None], ids=["lan", "vpn", "none"])
def test_the_lan_comes_first_wherever_the_default_route_leads(plug, routed):
    assert plug(WINDOWS, routed).addresses(9)[0] == "192.168.1.5:9"


def test_routes_decide_where_names_say_nothing_or_mislead(plug):
    adapters = [("corp0", "corp0", "10.8.0.2/24"), ("br-lan", "br-lan", "192.168.1.5/24")]
    shown = worth_showing(plug(adapters, "192.168.1.5").addresses(9))
    assert shown == ["192.168.1.5:9", "10.8.0.2:9"]


def test_an_address_without_neighbours_is_a_tunnel_whatever_its_name(plug):
    adapters = [("corp0", "corp0", "10.8.0.2/32"), ("en0", "en0", "192.168.1.5/24")]
    assert plug(adapters, "10.8.0.2").addresses(9)[0] == "192.168.1.5:9"


@pytest.mark.parametrize("typed", ["Wi-Fi", "wifi", '"WI FI"', "Intel(R) Wi-Fi 6 AX201"])
def test_an_adapter_is_chosen_by_the_name_that_windows_shows(laptop, typed):
    assert Reach(typed).addresses(9) == ("192.168.1.5:9", "2a02:1:2:3::5:9", "fe80::5:9")


def test_an_ipv6_address_chooses_an_interface_and_a_wrong_name_gets_the_names(laptop):
    reach = Reach("[FE80::5%4]")
    assert reach.dialable(["192.168.1.9:1", "fe80::9:1"]) == ["[fe80::9%4]:1"]
    with pytest.raises(Problem, match="by name from Wi-Fi, "):
        Reach("wlan0")


def test_a_link_local_address_is_dialled_on_each_real_link_and_after_ipv4(laptop):
    addresses = laptop.dialable(["fe80::9:1", "192.168.1.9:1"])
    assert addresses == ["192.168.1.9:1", "[fe80::9%4]:1", "[fe80::9%3]:1"]
    waits = [head_start_s(each, addresses) for each in addresses]
    assert waits == [0, limits.IPV6_AFTER_S, limits.IPV6_AFTER_S]
    assert head_start_s(addresses[2], addresses[1:]) == 0


def test_no_ipv6_address_is_dialled_without_ipv6(plug):
    reach = plug([("en0", "en0", "192.168.1.5/24")])
    assert reach.dialable(["fe80::9:1", "2a02::9:1"]) == []


def test_a_zone_never_travels_and_version_1_can_read_all_that_does(laptop):
    [link] = [each for each in laptop.interfaces if each.host == "fe80::5"]
    heard = Heard(seated(), (ip_address("2a02:1:2:3::9"), ip_address("2a03::1")), limits.TTL_S)
    sighting = Sightings(laptop).note(heard, ip_address("fe80::9"), link, False, 0)
    assert sighting.addresses == ("[fe80::9%4]:9", "[2a02:1:2:3::9]:9")
    found = found_at(sighting.addresses[0], listing(), sighting.addresses)
    assert (found.address, found.addresses) == ("[fe80::9]:9", ("fe80::9:9",))
    sent = (*found.watch_addresses, *laptop.addresses(65535))
    assert all(re.fullmatch(VERSION_1_ADDRESS, each) and len(each) <= 64 for each in sent)


def test_many_ipv6_addresses_do_not_crowd_out_ipv4(plug):
    reach = plug([("en0", "en0", *(f"fd00::{n}/64" for n in range(1, 40)), "192.168.1.5/24")])
    assert len(reach.interfaces) == 1 + limits.IPV6_INTERFACES
    assert len(reach.addresses(9)) == 1 + limits.OWN_IPV6_ADDRESSES
    assert reach.addresses(9)[0] == "192.168.1.5:9"


def test_each_interface_announces_only_its_own_adapter_s_addresses(laptop):
    [wifi] = [each for each in laptop.interfaces if each.host == "192.168.1.5"]
    told = Beacon._whereabouts(SimpleNamespace(_reach=laptop), wifi)
    assert told == (["192.168.1.5", "2a02:1:2:3::5", "fe80::5"], "192.168.1.0/24")


def test_a_sleep_counts_as_a_change_of_network(laptop, monkeypatch):
    assert not laptop.refresh()
    woken_s = time.time() + limits.SLEPT_S + 1
    monkeypatch.setattr(time, "time", lambda: woken_s)
    assert laptop.refresh() and not laptop.refresh()


def test_people_get_brackets_and_a_link_local_address_only_if_it_is_the_best():
    assert for_people("fe80::1:40000") == "[fe80::1]:40000"
    assert worth_showing(["10.0.0.1:9", "fe80::1:9", "fd00::1:9"]) == ["10.0.0.1:9", "[fd00::1]:9"]
    assert worth_showing(["fe80::1:9", "fe80::2:9"]) == ["[fe80::1]:9"]


async def test_one_port_is_heard_in_both_versions_of_ip(bench):
    try:
        socket.create_server(("::1", 0), family=socket.AF_INET6).close()
    except OSError:
        pytest.skip("this system has no IPv6")
    callers, reach = [], Reach(HERE)
    reach.chosen += (Interface("loopback", ip_interface("::1/128")),)

    async def receive(connection, _probe):
        callers.append(connection.host)
        say(connection, listing())
        return False

    listener = bench.keep(Listener(receive))
    listener.open(reach, 0)
    for address in reach.dialable([f"{HERE}:{listener.port}", f"::1:{listener.port}"]):
        assert await probe(address, reach) == listing()
    assert callers == [HERE, "::1"]


@pytest.mark.parametrize(
    "typed",
    [
        *("10.77.0.1:40123.", "10,77,0,1:40123", "10;77;0;1:40123", "10.77.0.1.40123"),
        *("« 10.77.0.1 : 40123 »", "(10.77.0.1:40123)", "10. 77. 0. 1/40123", "010.077.0.1 40123"),
        *("１０．７７．０．１：４０１２３", "\ufeffHTTP://10.77.0.1:40123/\r\n"),
    ],
    ids=ascii,
)
def test_an_ipv4_address_is_read_as_people_type_it(laptop, typed):
    assert str(read_address(typed, laptop)) == "10.77.0.1:40123"


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("[FE80::9]:40123.", "[fe80::9]:40123"),
        ("fe80::9:40123", "[fe80::9]:40123"),
        ("fe80:0:0:0:0:0:0:9 40123", "[fe80::9]:40123"),
        ("[fe80::9%Wi-Fi]:40123", "[fe80::9%4]:40123"),
        ("fe80::9%wi-fi:40123", "[fe80::9%4]:40123"),
        ("[fe80::9%somebody else's]:40123", "[fe80::9]:40123"),
        ("[fe80::9]", "fe80::9"),
        ("10,77,0,1", "10.77.0.1"),
        ("Kiwi.local:80", str(HostName("kiwi.local", 80))),
        *((name, "None") for name in ("Lunch", "20:30", "Round:2", "1.2.3", "12:30:45", "[a]")),
    ],
)
def test_other_addresses_are_read_too_and_a_name_is_left_alone(laptop, typed, meant):
    assert str(read_address(typed, laptop)) == meant


@pytest.mark.parametrize(
    ("typed", "words"),
    [
        ("10.77.1:40123", "four numbers"),
        ("10.77.0.1.2:40123", "four numbers"),
        ("10.77..0.1:40123", "four numbers"),
        ("10.77.0.300", "up to 255"),
        ("10.77.0.1:4o123", "and a port"),
        ("10.77.0.1:401234", "from 1 to 65535"),
        ("[fe80::9]:http", "from 1 to 65535"),
        ("[fe80:::9]:40123", "not a table's address"),
        ("fe80::9:4012", r"in brackets, as in \[fe80::9\]:4012"),
    ],
)
def test_what_is_wrong_with_an_address_is_said_at_once(laptop, typed, words):
    with pytest.raises(Problem, match=words):
        read_address(typed, laptop)


async def test_a_host_name_is_looked_up_and_one_that_is_unknown_is_refused_at_once(
    bench, monkeypatch
):
    async def look_up(name, *_, **__):
        if name != "kiwi.local":
            raise socket.gaierror
        return [(socket.AF_INET, 0, 0, "", (HERE, 0))]

    monkeypatch.setattr(asyncio.get_running_loop(), "getaddrinfo", look_up)
    table = await bench.host()
    with pytest.raises(Problem, match="out of reach"):
        await find_table(f"kiwi.local:{table.port}", interface=HERE, wait_s=3600)
    monkeypatch.setattr(Reach, "confined", False)
    found = await find_table(f"kiwi.local:{table.port}", interface=HERE, wait_s=3600)
    assert found.listing.room == table.room
    with pytest.raises(Problem, match="No address was found for a computer called kiwy"):
        await find_table(f"kiwy:{table.port}", interface=HERE, wait_s=3600)
