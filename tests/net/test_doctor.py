"""The doctor names what is wrong, and what to do on each system."""

import errno
import json
import socket
from argparse import Namespace
from ipaddress import IPv4Interface
from types import SimpleNamespace

import pytest

from lanplay import system
from lanplay.cli.commands import doctor
from lanplay.net import interfaces, limits
from lanplay.net.discovery import trouble
from lanplay.net.discovery.leads import Lead
from lanplay.net.discovery.search import find_table
from lanplay.net.discovery.sightings import Sighting
from lanplay.net.doctor import diagnosis, remedies
from lanplay.net.doctor.diagnosis import Health, examine, multicast_findings, table_findings
from lanplay.net.interfaces import LOOPBACK, Interface
from lanplay.net.link.versions import OtherVersion
from lanplay.text import Problem
from lanplay.wire.messages import Stage
from tests.net.bench import HERE, ROOM, listing, seated

WIFI = Interface("en0", IPv4Interface("192.168.1.5/24"))
VPN = Interface("utun3", IPv4Interface("10.8.0.2/24"))
NO_ROUTE = OSError(errno.EHOSTUNREACH, "No route to host")
NOW_S = 10


@pytest.fixture
def mute(monkeypatch):
    """Every datagram is refused, as macOS does without Local Network access."""

    def refuse(*_):
        raise NO_ROUTE

    monkeypatch.setattr(socket.socket, "sendto", refuse)


@pytest.fixture
def macos(monkeypatch):
    monkeypatch.setattr(system.network, "sys", SimpleNamespace(platform="darwin"))


@pytest.fixture
def run_doctor(monkeypatch, capfd):
    monkeypatch.setattr(doctor, "LEAST_WAIT_S", 0.05)

    def run(json=False):
        with pytest.raises(Problem, match="follow the advice"):
            doctor.run(Namespace(interface=HERE, address=None, wait=0, json=json))
        return capfd.readouterr().out

    return run


def verdicts(findings):
    return [(each.topic, each.health, each.remedy) for each in findings if each.health != Health.OK]


def beacon_with(errors, neighbours=()):
    channels = {
        each: SimpleNamespace(interface=each, send_error=error, port_held=False)
        for each, error in errors.items()
    }
    return SimpleNamespace(channels=channels, neighbours=set(neighbours))


def lead(direct=False, since_s=0, **fields):
    return Lead(ROOM, since_s, [Sighting(seated(), HERE, (f"{HERE}:9",), NOW_S, direct)], **fields)


def test_on_macos_the_doctor_names_the_local_network_setting(mute, macos, run_doctor):
    printed = run_doctor()
    assert "PROBLEM  macOS denies access" in printed
    assert "System Settings, Privacy & Security, Local Network" in printed


@pytest.mark.parametrize("typed", [None, "Lunch", f"{HERE}:9"])
async def test_on_macos_a_joiner_is_told_of_that_setting_too(mute, macos, dials, typed):
    with pytest.raises(Problem, match="Local Network"):
        await find_table(typed, interface=HERE, wait_s=1.5)


def test_on_macos_a_vpn_that_works_does_not_hide_the_denial_and_one_that_fails_is_none(macos):
    denied, allowed = {WIFI: NO_ROUTE, VPN: None}, {WIFI: None, VPN: NO_ROUTE}
    assert trouble.multicast_trouble(beacon_with(denied).channels.values()) is trouble.LOCAL_NETWORK
    assert trouble.multicast_trouble(beacon_with(allowed).channels.values()) is None


def test_a_problem_comes_with_advice_for_all_three_systems(mute, run_doctor, monkeypatch):
    monkeypatch.setattr(system.network, "sys", SimpleNamespace(platform="linux"))
    printed = run_doctor()
    assert "Multicast cannot be sent" in printed
    assert all(f"  {system} " in printed for system in ("Linux", "macOS", "Windows"))
    findings = map(json.loads, run_doctor(json=True).splitlines())
    [problem] = [each for each in findings if each["status"] == "problem"]
    assert "HOST:PORT" in problem["advice"]
    assert problem["systems"].keys() == {"linux", "macos", "windows"}


def test_no_remedy_leaves_out_a_system_unless_it_is_the_same_on_all_or_only_for_one():
    every = {name: each for name, each in vars(remedies).items() if type(each) is remedies.Remedy}
    partial = {name for name, each in every.items() if len(set(each.systems.values())) < 3}
    assert partial == {"UPGRADE", "LOCAL_NETWORK"}


async def test_a_sound_network_has_nothing_to_remedy(bench):
    table = await bench.host()
    for wait_s in (0.5, 5, 30):
        findings = await examine(HERE, table.addresses[0], wait_s)
        said = [finding.message.english for finding in findings]
        if f"Lunch answers at {table.addresses[0]}." in said and not verdicts(findings):
            return
    pytest.fail(str(said))


async def test_an_address_where_nothing_answers_is_a_problem_and_a_mistyped_one_is_refused(dials):
    findings = await examine(HERE, f"{HERE}:9", 0.1)
    assert verdicts(findings) == [("address", Health.PROBLEM, remedies.FIREWALL)]
    with pytest.raises(Problem, match="not a table's address"):
        await examine(HERE, f"{HERE}:99999", 3600)


def test_having_no_network_is_said_and_so_is_an_interface_that_is_down(monkeypatch):
    monkeypatch.setattr(interfaces, "all_interfaces", lambda: [LOOPBACK, WIFI])
    monkeypatch.setattr(interfaces, "is_up", lambda _interface: False)
    offline = SimpleNamespace(interfaces=[LOOPBACK], chosen=None)
    none, down = diagnosis.interface_findings(offline)
    assert (none.health, none.remedy) == (Health.WARNING, remedies.CONNECT)
    assert down.message.english == "Not using en0, which is down."


@pytest.mark.parametrize(
    ("neighbours", "health"),
    [([], Health.PROBLEM), ([WIFI.host], Health.WARNING), (["192.168.1.9"], Health.OK)],
)
def test_multicast_is_judged_by_who_was_heard(neighbours, health):
    reach = SimpleNamespace(interfaces=[WIFI])
    [finding] = multicast_findings(beacon_with({WIFI: None}, neighbours), reach)
    assert finding.health == health


ANSWERS = {"listing": listing(), "probed_s": NOW_S}
CASES = {
    "sound": (lead(**ANSWERS, called_s=NOW_S), []),
    "our firewall": (lead(**ANSWERS), [("firewall", Health.WARNING, remedies.FIREWALL)]),
    "only just heard": (lead(**ANSWERS, since_s=NOW_S - limits.UNREACHABLE_S / 2), []),
    "game over": (lead(listing=listing(stage=Stage.OVER), probed_s=NOW_S), []),
    "its firewall": (
        lead(listing=listing(), called_s=NOW_S, failure=TimeoutError()),
        [("table", Health.WARNING, remedies.FIREWALL)],
    ),
    "both firewalls": (lead(direct=True), [("table", Health.PROBLEM, remedies.FIREWALL)]),
    "isolation": (lead(failure=TimeoutError()), [("table", Health.PROBLEM, remedies.HOTSPOT)]),
    "version": (lead(failure=OtherVersion("")), [("table", Health.PROBLEM, remedies.UPGRADE)]),
}


@pytest.mark.parametrize("case", CASES)
def test_each_way_that_a_table_is_out_of_reach_gets_its_own_remedy(case):
    heard, expected = CASES[case]
    assert verdicts(table_findings([heard], NOW_S)) == expected
