"""Two losers of five rewrite an honest game, with only their own two keys."""

from pathlib import Path
from random import Random
from unittest.mock import patch

import pytest

from lanplay.games.rougaille import Rougaille
from lanplay.log.comparison import compare
from lanplay.log.membership import Membership
from lanplay.log.playback import examine, verify
from lanplay.log.record import BadRecord, read_record, write_record
from lanplay.log.state import State
from lanplay.node.commands import Leave
from lanplay.node.news import Ended
from lanplay.wire.messages import MESSAGES, Decree
from lanplay.wire.statements import Accept, Close, Farewell, Motion, Opening, Report
from tests.node.tables import silence, table
from tests.simulator.games import SuddenDeath

FIXTURES = Path(__file__).parents[1] / "fixtures" / "minority"
CUT = 4


def played(protocol):
    """The laptops of a finished game, from the first out to the winner."""
    world, laptops = table(5, SuddenDeath, protocol=protocol)
    world.observers.append(walk_off_when_out(world))
    world.finish()
    circle = next(each.state for each in laptops if each.state.concluded).log.circle
    return [laptops[peer] for peer in (*circle.retired, *circle.active)]


def walk_off_when_out(world):
    """In version 2 only a player who goes home signs a farewell."""
    gone = set()

    def observe(laptop, _box):
        state = laptop.state
        if world.protocol > 1 and state.me not in state.log.circle.active and laptop not in gone:
            gone.add(laptop)
            world.later(0, world.command, laptop, Leave())

    return observe


def forge(liars, real):
    """They drop the others at an early step, counting the farewells that those signed later."""
    seats = {liar.state.me: liar.node for liar in liars}
    seeds = {peer: node.phase.context.seed for peer, node in seats.items()}
    state, rng = State(real.roster, SuddenDeath, seeds), Random(0)

    def signed(statement, by=seats):
        return [real.roster.swear(seats[peer].signer, peer, statement) for peer in by]

    for play in real.log.plays():
        if play.statement.step < CUT:
            state.hear(play)
    log, honest = state.log, tuple(peer for peer in real.roster.peers if peer not in seats)
    reports = tuple(each.signed for each in signed(Report(0, CUT, False, honest, log.digest)))
    farewells = real.notes.signed(Farewell, by=honest)
    place = (CUT, log.digest) if real.roster.protocol > 1 else ()
    accept = Accept(0, 8 + min(seats), Motion(reports, farewells, *place))
    decree = Decree(tuple(each.signed for each in signed(accept)), farewells)
    if state.enact(decree, MESSAGES.encode(decree)) is None:
        raise AssertionError("the forgers' own checker refuses their decree")
    while log.awaited:
        peer = log.missing[0]
        play = log.speak(peer, [rng.choice(each.moves) for each in log.awaited.questions], 1)
        state.hear(*signed(play, by=[peer]))
    for close in signed(Close(1, log.digest)):
        state.hear(close)
    return read_record(write_record(state, liars[0].node.signer))


def farewells_count_anywhere():
    return patch.object(Membership, "_leavers", lambda self, farewells, step: set(farewells))


@pytest.mark.usefixtures("quick")
def test_in_version_1_the_forgery_is_valid_but_doubted():
    *losers, winner = played(1)
    verdict = verify(forge(losers[:2], winner.state), SuddenDeath)
    assert set(verdict.outcome.winners) <= {liar.name for liar in losers[:2]}
    assert verdict.doubts and not verify(read_record(winner.record), SuddenDeath).doubts


@pytest.mark.usefixtures("quick")
def test_in_version_2_it_is_refused_because_a_farewell_counts_only_from_its_step():
    *losers, winner = played(2)
    with farewells_count_anywhere():
        forged = forge(losers[:2], winner.state)
        assert verify(forged, SuddenDeath).outcome.winners != winner.state.log.outcome.winners
    with pytest.raises(BadRecord, match="not the record of a real game"):
        verify(forged, SuddenDeath)


@pytest.mark.usefixtures("quick")
@pytest.mark.parametrize(("protocol", "has_result"), [(1, False), (2, True)])
def test_live_two_who_are_out_keep_their_votes_and_never_close(protocol, has_result):
    *losers, winner = played(protocol)
    world, laptops = table(5, SuddenDeath, protocol=protocol)
    for loser in losers[:2]:
        silence(world, laptops[loser.state.me], Farewell, Close, Opening)
    winner = laptops[winner.state.me]
    world.run(lambda: winner.last_word)
    assert len(winner.state.log.circle.retired) == 4
    assert isinstance(winner.last_word, Ended) == has_result


def test_of_two_records_of_the_first_release_the_forged_one_is_doubted_and_its_forgers_named():
    real, forged = (
        read_record((FIXTURES / f"{name}.lanplay").read_bytes()) for name in ("real", "forged")
    )
    (real_state, truth), (forged_state, lie) = examine(real, Rougaille), examine(forged, Rougaille)
    assert not truth.doubts
    assert [doubt.fields["deciders"] for doubt in lie.doubts] == ["bob, cat"]
    comparison = compare([(real, real_state), (forged, forged_state)])
    assert (comparison.agree, comparison.signed_both) == (False, ["bob", "cat"])
