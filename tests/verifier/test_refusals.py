"""What one verifier refuses, so does the other."""

from dataclasses import replace
from random import Random

import pytest

from examples.cheats.gallery import CHEATS
from examples.verifier.charter import Table
from examples.verifier.messages import ENTRIES as KINDS
from examples.verifier.messages import Invalid, decode
from examples.verifier.record import verify
from lanplay.games.chouffe import Chouffe
from lanplay.games.rougaille import Rougaille
from lanplay.log.record import read_record
from lanplay.log.roster import sign_charter
from lanplay.wire.messages import Decree
from lanplay.wire.statements import STATEMENTS, Close, Opening, Play, Signed
from lanplay.wire.stored import ENTRIES
from tests.cheats import simulated
from tests.simulator.world import World
from tests.verifier.records import accepted_by, claiming, entries_of, record_of, resealed

BOTH = ["lanplay", "example"]
SHORT = ["box-twice", "two-stories", "two-lobbies", "out-of-turn"]


def kind_of(entry):
    decoded = ENTRIES.decode(entry)
    return type(STATEMENTS.decode(decoded.payload) if isinstance(decoded, Signed) else decoded)


def without(game, kind):
    return resealed([each for each in entries_of(record_of(game)) if kind_of(each) is not kind])


@pytest.mark.parametrize("game", ["plain", "a leaver", *SHORT])
def test_a_new_seal_alone_spoils_nothing(game):
    assert accepted_by(resealed(entries_of(record_of(game)))) == BOTH


def test_any_byte_changed_is_refused():
    data = record_of("false-reveal")
    for at, byte in enumerate(data):
        assert accepted_by(b"%b%c%b" % (data[:at], byte ^ 1 << at % 8, data[at + 1 :])) == []


def test_a_record_that_is_cut_off_is_incomplete_and_one_that_goes_on_is_refused():
    data = record_of("false-reveal")
    for size in range(1, len(data)):
        with pytest.raises(Invalid, match="incomplete"):
            verify(data[:size])
    assert accepted_by(data + b"\0") == []


@pytest.mark.parametrize("game", SHORT)
def test_a_byte_changed_under_a_new_seal_is_refused(game):
    entries, rng = entries_of(record_of(game)), Random(game)
    for _try in range(60):
        index = rng.randrange(len(entries))
        spoiled = bytearray(entries[index])
        spoiled[rng.randrange(len(spoiled))] ^= 1 << rng.randrange(8)
        assert (
            accepted_by(resealed([*entries[:index], bytes(spoiled), *entries[index + 1 :]])) == []
        )


@pytest.mark.parametrize("game", ["a leaver", *SHORT])
def test_both_refuse_a_repeated_entry_and_judge_a_dropped_or_swapped_one_alike(game):
    entries = entries_of(record_of(game))
    for at in sorted({*range(len(entries))[:6], *range(len(entries))[-6:]}):
        before, (entry, *after) = entries[:at], entries[at:]
        assert accepted_by(resealed([*before, entry, entry, *after])) == []
        # A writer may truly lack a close, a seed, or a play of the step that a cheat cut short.
        assert accepted_by(resealed([*before, *after])) in ([], BOTH)
        assert accepted_by(resealed([*before, *after[:1], entry, *after[1:]])) in ([], BOTH)


def test_a_game_without_one_of_its_plays_is_refused():
    entries = entries_of(record_of("a leaver"))
    plays = [at for at, entry in enumerate(entries) if kind_of(entry) is Play]
    for at in (*plays[:3], plays[40], *plays[-2:]):
        before, (entry, following, *after) = entries[:at], entries[at:]
        assert accepted_by(resealed([*before, following, *after])) == []
        assert accepted_by(resealed([*before, following, entry, *after])) == []


@pytest.mark.parametrize(
    ("game", "claims"),
    [
        ("plain", {"winners": ("ann", "bob")}),
        ("plain", {"points": (374, 0)}),
        ("plain", {"digest": "0" * 64}),
        ("plain", {"left": ("bob",)}),
        ("plain", {"cheat": "bob", "winners": (), "points": ()}),
        ("a leaver", {"left": ()}),
        ("two-stories", {"cheat": "ann"}),
        ("two-stories", {"cheat": "", "winners": ("fox",)}),
    ],
)
def test_a_false_summary_is_refused(game, claims):
    assert accepted_by(claiming(record_of(game), **claims)) == []


@pytest.mark.parametrize("game", SHORT)
def test_an_accusation_without_its_proof_is_refused(game):
    assert accepted_by(resealed(entries_of(record_of(game))[:-1])) == []


def test_a_record_that_frames_an_honest_player_is_refused():
    table = simulated.play(CHEATS["forged-record"])
    table.world.finish()
    assert read_record(table.crook.record).summary.cheat == "ann"
    assert accepted_by(table.crook.record) == []


def test_an_end_that_nobody_agreed_to_is_incomplete():
    assert accepted_by(without("plain", Close)) == []
    with pytest.raises(Invalid, match="incomplete"):
        verify(without("plain", Close))


def test_missing_seeds_are_reported_and_spoil_nothing():
    assert accepted_by(without("plain", Opening)) == BOTH
    assert verify(without("plain", Opening)).missing_seeds == ("ann", "bob")


def test_a_drop_needs_its_vote_and_the_vote_its_majority():
    assert accepted_by(without("withheld-reveal", Decree)) == []
    summary, charter, vote, *rest = entries_of(record_of("withheld-reveal"))
    decree = ENTRIES.decode(vote)
    first, forged = decree.accepts[0], replace(decree.accepts[0], signature=bytes(64))
    for accepts in (decree.accepts[:2], (first,) * 3, (*decree.accepts, forged)):
        spoiled = ENTRIES.encode(replace(decree, accepts=accepts))
        assert accepted_by(resealed([summary, charter, spoiled, *rest])) == []


def test_a_charter_that_gives_a_guest_a_bot_is_refused():
    world = World(Chouffe, protocol=1)
    ann, _bob = world.seat(2, bots=["plain"])
    roster = ann.state.roster
    chairs = tuple(replace(c, peer=1) if c.bot else c for c in roster.charter.chairs)
    Table(decode(roster.frame, KINDS))
    chartered = sign_charter(replace(roster.charter, chairs=chairs), ann.node.signer)
    with pytest.raises(Invalid, match="a bot is not the opener's"):
        Table(decode(ENTRIES.encode(chartered), KINDS))


def test_it_says_that_it_checks_chouffe_alone():
    world = World(Rougaille, protocol=1)
    ann, _bob = world.seat(2, options={"ingredients": 3, "copies": 3})
    world.finish()
    with pytest.raises(Invalid, match="not revision 1 of Chouffe"):
        verify(ann.record)
