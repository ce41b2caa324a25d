"""From announcements to a list of tables, and from what a player typed to one of them."""

import asyncio
import itertools
from dataclasses import replace

import pytest

from lanplay.net import limits
from lanplay.net.discovery.beacon import Sighting
from lanplay.net.discovery.finder import find_table
from lanplay.net.discovery.found import choose, told_apart
from lanplay.net.discovery.leads import Lead
from lanplay.net.discovery.probes import found_at, probe
from lanplay.net.link.greetings import say
from lanplay.text import Problem
from lanplay.wire.messages import Stage
from tests.net.bench import HERE, REACH, ROOM, listing, now, seated, until


def answering(bench, answer):
    async def receive(connection, _probe):
        say(connection, answer)
        return False

    return bench.door(receive)


def lead_heard_at(at_s, **fields):
    return Lead(ROOM, 0, [Sighting(seated(), HERE, (f"{HERE}:9",), at_s, False)], **fields)


def tables(*listings):
    return told_apart([found_at(f"10.0.0.{n}:9", each) for n, each in enumerate(listings, 1)])


async def keep_announcing(bench, announcement):
    while True:
        await bench.announce([announcement])
        await asyncio.sleep(0.05)


async def test_tables_are_listed_as_typed_and_leave_when_they_close(bench, monkeypatch):
    monkeypatch.setattr(limits, "PROBE_S", 0.1)
    names = ["Friday 2.0.local.", "n" * 60, "🎲" * 60]
    sessions, finder = [await bench.host(name) for name in names], await bench.finder()
    await until(lambda: [found.label for found in finder.tables] == names)
    monkeypatch.setattr(limits, "LISTED_S", 0.5)
    await sessions[1].close()
    await until(lambda: [found.label for found in finder.tables] == names[::2])


async def test_a_listing_is_made_harmless(bench):
    evil = listing(players=("ki\x1bwi",))
    evil = replace(evil, setup=replace(evil.setup, table="\u202eLunch", game="\x07go"))
    shown = await probe(answering(bench, replace(evil, progress="\x9b1")).address, REACH)
    assert (shown.setup.table, shown.setup.game) == ("Lunch", "go")
    assert (shown.players, shown.progress) == (("kiwi",), "1")


@pytest.mark.parametrize("answer", [listing(room=bytes(32)), listing(stage=Stage.OVER)])
async def test_an_answer_for_another_room_or_a_finished_game_lists_nothing(bench, answer):
    finder = await bench.finder()
    await bench.announce([seated(room=ROOM, port=answering(bench, answer).port)])
    await until(lambda: any(lead.failure or lead.listing for lead in finder.leads.values()))
    assert finder.tables == []


async def test_only_so_many_rooms_are_followed_and_half_of_them_for_one_host(
    bench, dials, monkeypatch
):
    monkeypatch.setattr(limits, "SIGHTING_S", 3600)
    finder, rooms = await bench.finder(), map(seated, itertools.count())
    for sent, followed in (1, limits.TABLES_OF_A_HOST), (2, limits.TABLES), (3, limits.TABLES):
        await bench.announce(itertools.islice(rooms, 40), f"127.0.0.{sent}")
        await until(lambda sent=sent: len(finder.beacon.sightings()) == 40 * sent)
        assert len(finder.leads) == followed


async def test_a_room_is_probed_at_a_steady_pace_however_often_it_is_announced(bench, dials):
    await bench.finder()
    start_s = now()
    await bench.announce([seated()] * 50)
    await until(lambda: dials)
    assert len(dials) <= 1 + (now() - start_s) / limits.PROBE_S


def test_a_crashed_table_leaves_the_list_within_five_seconds_and_is_no_trouble():
    lead = lead_heard_at(10, probed_s=10, listing=listing())
    assert lead.is_listed(10 + limits.LISTED_S - 0.01) and not lead.is_listed(10 + limits.LISTED_S)
    assert limits.LISTED_S < 5
    assert not any(lead.trouble(10 + tenths / 10) for tenths in range(100))


def test_a_table_that_is_announced_and_silent_is_asked_to_call_and_then_named_as_trouble():
    for check, due_s in ("should_call", limits.CALL_ME_AFTER_S), ("trouble", limits.UNREACHABLE_S):
        assert not getattr(lead_heard_at(due_s - 0.01), check)(due_s - 0.01)
        assert getattr(lead_heard_at(due_s), check)(due_s + 0.01)


async def test_a_table_that_cannot_be_probed_calls_and_is_listed(bench, monkeypatch):
    async def dropped(*_):
        raise TimeoutError

    monkeypatch.setattr("lanplay.net.discovery.probes.probe", dropped)
    table, finder = await bench.host(), await bench.finder()
    assert (await until(lambda: finder.tables))[0].address == table.addresses[0]


async def test_a_joiner_is_told_of_a_hopeless_table_before_its_wait_is_over(
    bench, dials, monkeypatch
):
    monkeypatch.setattr(limits, "UNREACHABLE_S", 0.1)
    monkeypatch.setattr(limits, "HOPELESS_S", 0.6)
    announcing, start_s = asyncio.create_task(keep_announcing(bench, seated())), now()
    bench.closing.callback(announcing.cancel)
    with pytest.raises(Problem, match="Lunch is announced"):
        await find_table(None, interface=HERE, wait_s=3600)
    assert now() - start_s > limits.HOPELESS_S


@pytest.mark.parametrize(
    "typed",
    [
        *(None, " LUNCH\r\n", HERE),
        *("127.0.0.1:{}", "LocalHost : {}", "127.0.0.1 {}", "http://127.0.0.1:{}/"),
    ],
)
async def test_a_table_is_found_however_a_player_names_it(bench, typed):
    table = await bench.host()
    found = await find_table(typed and typed.format(table.port), interface=HERE, wait_s=60)
    assert (found.listing.room, found.addresses) == (table.room, table.addresses)


@pytest.mark.parametrize(
    ("typed", "words"),
    [
        ("127.0.0.1:99999", "not a table's address"),
        ("127.0.0.300:1", "not a table's address"),
        ("192.0.2.1:9", "out of reach"),
        ("127.0.0.1:9", "No table answers"),
        ("\x1b" + "x" * 10_000, "no table called x{60} on"),
    ],
    ids=lambda text: ascii(text[:20]),
)
async def test_what_names_no_table_gets_one_sentence(dials, monkeypatch, typed, words):
    monkeypatch.setattr(limits, "PROBE_S", 0.05)
    with pytest.raises(Problem, match=words):
        await find_table(typed, interface=HERE, wait_s=0)


def test_namesakes_are_told_apart_by_player_and_then_by_address():
    found = tables(listing(), listing(), listing(players=("gnome",)), listing("Tea"))
    labels = ["Lunch (10.0.0.1:9)", "Lunch (10.0.0.2:9)", "Lunch (gnome)", "Tea"]
    assert [each.label for each in found] == labels
    assert [choose(found, label.upper(), watching=False) for label in labels] == found
    with pytest.raises(Problem, match=r"several tables.*Lunch \(gnome\) \[10\.0\.0\.3:9\]\.$"):
        choose(found, "lunch", watching=False)


def test_a_game_under_way_is_joined_only_by_name_and_watched_without():
    playing, waiting = tables(listing(stage=Stage.PLAYING), listing("Tea"))
    assert choose([playing, waiting], None, watching=False) == waiting
    assert choose([playing], None, watching=False) is None
    assert choose([playing], "Lunch", watching=False) == playing
    assert choose([playing], None, watching=True) == playing
