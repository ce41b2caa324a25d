"""A record is valid only as it was written, and only as what it is."""

from dataclasses import replace

import pytest

from lanplay.games.rougaille import Rougaille
from lanplay.log.playback import Playback, verify
from lanplay.log.record import BadRecord, Incomplete, read_record, seal
from lanplay.log.roster import enrol
from lanplay.node.commands import Leave
from lanplay.wire.keys import Signer
from lanplay.wire.statements import STATEMENTS, Close, Opening, Play, Signed
from lanplay.wire.stored import ENTRIES
from tests.node.tables import entries_of, one_ending, reach_step, table
from tests.simulator.storm import ShortChouffe
from tests.simulator.world import World

FORGER = Signer(bytes(32))


@pytest.fixture(scope="module")
def stayers():
    """Under the real signatures, and with a leaver, so that a record has every kind of entry."""
    world, (ann, bob, cat) = table(3)
    reach_step(world, ann, 5)
    world.command(cat, Leave())
    one_ending(world, [ann, bob])
    return ann, bob


def check(data):
    return verify(read_record(data), ShortChouffe)


def is_a(kind, entry):
    signed = ENTRIES.decode(entry)
    return isinstance(signed, Signed) and isinstance(STATEMENTS.decode(signed.payload), kind)


def edits(entries):
    """Each entry dropped, repeated, and swapped with the next."""
    for at in range(len(entries)):
        yield entries[:at] + entries[at + 1 :], entries[at]
        yield entries[: at + 1] + entries[at:], None
        if at:
            yield [*entries[: at - 1], entries[at], entries[at - 1], *entries[at + 1 :]], None


def test_each_peers_record_gives_the_digest_that_it_saw(stayers):
    ann, bob = stayers
    assert ann.record != bob.record
    assert check(ann.record).digest == check(bob.record).digest == ann.last_word.digest
    assert check(ann.record).left == ("cat",) and read_record(bob.record).writer == "bob"


def test_no_single_byte_can_be_changed(stayers):
    good = stayers[0].record
    for at, byte in enumerate(good):
        with pytest.raises(BadRecord):
            check(good[:at] + bytes([byte ^ 1 << at % 8]) + good[at + 1 :])


def test_a_record_cut_off_anywhere_is_incomplete(stayers):
    good = stayers[0].record
    for size in range(1, len(good)):
        with pytest.raises(Incomplete):
            check(good[:size])


def test_no_entry_can_be_dropped_repeated_or_swapped(stayers):
    good = stayers[0].record
    assert seal(entries_of(good), stayers[0].node.signer) == good
    for entries, _dropped in edits(entries_of(good)):
        with pytest.raises(BadRecord):
            check(seal(entries, FORGER)[:-96] + good[-96:])


def test_nor_under_a_new_seal_but_for_closing_words_that_its_writer_may_have_missed(stayers):
    for entries, dropped in edits(entries_of(stayers[0].record)):
        if dropped and is_a(Opening, dropped):
            assert len(check(seal(entries, FORGER)).missing_seeds) == 2
        elif not (dropped and is_a(Close, dropped)):
            with pytest.raises(BadRecord):
                check(seal(entries, FORGER))


def test_a_game_without_an_agreed_end_is_incomplete_whoever_seals_it(stayers):
    entries = entries_of(stayers[0].record)
    last_play = max(at for at, entry in enumerate(entries) if is_a(Play, entry))
    for kept in (last_play // 2, last_play + 1):
        with pytest.raises(Incomplete):
            check(seal(entries[:kept], stayers[0].node.signer))


@pytest.mark.parametrize("lie", [{"winners": ("cat",)}, {"cheat": "bob"}, {"left": ()}])
def test_a_summary_that_lies_is_refused(stayers, lie):
    summary, *rest = entries_of(stayers[0].record)
    false = ENTRIES.encode(replace(ENTRIES.decode(summary), **lie))
    with pytest.raises(BadRecord, match="summary"):
        check(seal([false, *rest], stayers[0].node.signer))


@pytest.mark.usefixtures("quick")
def test_a_replay_lays_open_every_card_but_those_of_a_peer_whose_seed_is_missing():
    world, (ann, *others) = table(3, "rougaille")
    reach_step(world, ann, 14)
    world.crash(ann)
    one_ending(world, others)
    playback = Playback(read_record(others[0].record), world.rules)
    draws = [event for event in playback.events if event["event"] == "draw"]
    assert {event["player"] for event in draws if "card" not in event} == {"ann"}
    assert playback.verdict.missing_seeds == ["ann"]


@pytest.mark.usefixtures("quick")
def test_copying_a_seed_commitment_does_not_hide_its_owners_cards(monkeypatch):
    world = World(Rougaille)
    ann = world.open("ann", seats=2)
    seed = ann.node.phase.context.seed
    monkeypatch.setattr("lanplay.node.node.enrol", lambda *member: enrol(*member[:-1], seed))
    one_ending(world, [ann, world.join("bob")])
    playback = Playback(read_record(ann.record), Rougaille)
    draws = [event for event in playback.events if event["event"] == "draw"]
    assert {event["player"] for event in draws if "card" in event} == {"ann"}
    assert playback.verdict.false_seeds == ["bob"]
