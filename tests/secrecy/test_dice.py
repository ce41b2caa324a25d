"""A throw needs a value that only an honest peer has, until the move that asks for it is signed."""

from itertools import product

import pytest

from examples.cheats.crook import Crook
from examples.cheats.trial import CROOK
from lanplay.fair import dice
from lanplay.games.catalogue import find_game
from lanplay.games.chouffe import Chouffe
from lanplay.node.news import Happened
from lanplay.node.views import Act
from lanplay.wire.packing import unpack_move
from lanplay.wire.statements import Play
from tests.cheats import simulated
from tests.secrecy.scribe import Scribe
from tests.simulator.stand_ins import stand_ins
from tests.simulator.world import Weather, World

VALUE_BYTES = 32


@pytest.fixture(autouse=True)
def _quick_cryptography():
    with stand_ins():
        yield


@pytest.fixture(params=[1, 2], ids=["version 1", "version 2"])
def protocol(request):
    return request.param


def reveals(log):
    """For each throw of Chouffe: the move before it, and every peer's value."""
    for before, page in zip(log.pages[2:], log.pages[3:], strict=False):
        if len(page.plays) > 1:
            [move] = before.plays.values()
            yield move, [page.plays[p].statement.body[:VALUE_BYTES] for p in sorted(page.plays)]


def next_value(laptop):
    """What it is committed to for the next throw of this turn."""
    state = laptop.state
    if state.roster.protocol == 2:
        throws, seat = state.log.dealer.throws, state.log.game.turn
        return throws._chains[seat][state.me].links[throws._used[seat] + 1]
    pledge = state.log.dealer.throws._pledges[state.me]
    value = laptop.node.phase.context.seed.derive("dice", pledge.context)
    assert pledge.is_kept_by(value)
    return value


def test_the_dice_follow_from_values_that_nobody_sent_before_the_move(protocol):
    world = World(
        Chouffe, weather=Weather(delay_s=0.02, reordering=0.1, duplication=0.1), protocol=protocol
    )
    scribe, (ann, *_others) = Scribe(world), world.seat(3)
    world.finish()
    traffic, thrown = scribe.traffic(), [n.event for n in ann.heard(Happened) if "dice" in n.event]
    for (move, values), throw in zip(reveals(ann.state.log), thrown, strict=True):
        kept = unpack_move(move.statement.body)["keep"]
        assert sorted([*kept, *dice.faces(dice.pool(values), 5 - len(kept), 6)]) == sorted(
            throw["dice"]
        )
        assert min(map(traffic.index, values)) > traffic.index(move.frame)
    assert len(thrown) >= 45


def test_all_the_other_values_leave_every_throw_open(protocol):
    world = World(Chouffe, protocol=protocol)
    ann, *others = world.seat(4)
    world.run(lambda: all(each.heard(Happened) for each in world.laptops))
    known = [next_value(each) for each in others]
    guesses = (number.to_bytes(VALUE_BYTES) for number in range(4000))
    throws = {dice.faces(dice.pool([guess, *known]), 3, 6) for guess in guesses}
    assert throws == set(product(range(1, 7), repeat=3))
    assert len({next_value(ann), *known}) == 4


def test_a_thrower_who_reveals_without_signing_its_move_gets_no_value_from_the_others(protocol):
    class Fisher(Crook):
        def holds_back(self):
            return bool(self.moves) and self.me in self.log.missing

        def meddle(self):
            if not self.holds_back():
                return ()
            value = next_value(table.crook)
            return [self.sign(Play(self.log.step + 1, self.log.digest, value + bytes(32)))]

    table = simulated.seat(Fisher, protocol=protocol)
    table.world.run(lambda: table.crook.node.struck)
    table.world.run_for(60)
    traffic = table.scribe.traffic()
    assert next_value(table.crook) in traffic
    for laptop in table.honest:
        assert laptop.node.view().waiting.players == [CROOK]
        assert next_value(laptop) not in traffic


def test_whoever_withholds_a_value_learns_nothing_of_the_throw_that_replaces_it(protocol):
    class Withholder(Crook):
        def holds_back(self):
            return self.is_at(Act.DICE) and self.board is not None

    table = simulated.seat(Withholder, protocol=protocol)
    table.world.run(lambda: table.crook.state and table.crook.node.holds_back())
    table.world.run(table.crook.node.is_last)
    seen = table.scribe.traffic()
    assert all(next_value(laptop) in seen for laptop in table.honest)
    log = table.honest[0].state.log
    table.world.run(lambda: log.dealer.rolls)
    values = [sworn.statement.body[:VALUE_BYTES] for sworn in log.pages[-2].plays.values()]
    assert len(values) == len(table.honest)
    assert not any(value in seen for value in values)


def test_a_die_under_a_cup_rests_on_a_secret_that_is_sent_only_when_the_cup_is_lifted(protocol):
    world = World(find_game("liars-dice"), protocol=protocol)
    scribe, (ann, *others) = Scribe(world), world.seat(3)
    world.run(lambda: any(news.event["event"] == "bid" for news in ann.heard(Happened)))
    log = ann.state.log
    cup = log.table.hand("ann")
    secrets = [log.dealer.throws.uncover(ann.state.me, [die]) for die in cup]
    stored = b"".join(entry for laptop in others for entry in laptop.journal)
    assert len(set(secrets)) == 5
    assert not any(secret in scribe.traffic() + stored for secret in secrets)
    for die in map(log.dealer.throws.hidden.get, cup):
        assert {die.face(bytes([guess]) * VALUE_BYTES) for guess in range(100)} == set(range(1, 7))
    world.run(lambda: cup[0] not in log.table.hand("ann"))
    assert all(secret in scribe.traffic() for secret in secrets)
