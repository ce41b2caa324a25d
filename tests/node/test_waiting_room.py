"""From the first knock to the charter."""

from dataclasses import replace

import pytest

from lanplay.fair.seed import Seed
from lanplay.games.chouffe import Chouffe
from lanplay.games.rougaille import Rougaille
from lanplay.log.roster import Roster, enrol, sign_charter
from lanplay.node.commands import AddBot, Leave, Remove, Start
from lanplay.node.news import Failed, Notice, Refused, Started
from lanplay.node.room.opener import Spot
from lanplay.text import Problem
from lanplay.wire import Malformed, limits
from lanplay.wire.charter import Chair
from lanplay.wire.keys import Signer
from lanplay.wire.messages import MESSAGES
from tests.node.tables import one_ending, table
from tests.simulator.storm import ShortChouffe
from tests.simulator.world import World

pytestmark = pytest.mark.usefixtures("quick")


def room(*names, rules=ShortChouffe, **setup):
    world = World(rules)
    laptops = [world.open(names[0], **setup)]
    for name in names[1:]:
        laptops.append(world.join(name))
        world.run(laptops[-1].node.view)
    world.run_for(0.1)
    return world, laptops


def seated(laptop):
    return [player.name for player in laptop.node.view().players]


def refusal(world, laptop):
    world.run(lambda: laptop.last_word)
    assert isinstance(laptop.last_word, Failed)
    return laptop.last_word.problem


def test_namesakes_get_a_suffix_and_everyone_sees_one_room():
    _world, laptops = room("kiwi", "Kiwi", "kiwi")
    assert all(seated(laptop) == ["kiwi", "Kiwi-2", "kiwi-3"] for laptop in laptops)
    assert [laptop.node.view().you for laptop in laptops] == ["kiwi", "Kiwi-2", "kiwi-3"]


def test_the_opener_adds_and_removes_bots_and_starts_with_whoever_is_there():
    world, (ann, bob) = room("ann", "bob")
    for command in (AddBot(), AddBot("RANDOM"), Remove("Bot")):
        world.command(ann, command)
    world.command(ann, Start())
    assert set(one_ending(world, [ann, bob]).outcome.scores) == {"ann", "bob", "bot-2"}


def test_only_the_opener_starts_and_only_with_enough_players():
    world, (ann,) = room("ann", rules=Rougaille)
    with pytest.raises(Problem, match="2"):
        world.command(ann, Start())
    bob = world.join("bob")
    world.run(bob.node.view)
    with pytest.raises(Problem, match="its opener starts it"):
        world.command(bob, Start())


def test_a_ninth_is_told_that_the_table_is_full():
    world, laptops = room(*"abcdefgh")
    problem = refusal(world, world.join("late"))
    assert isinstance(problem, Refused) and "full" in str(problem)
    assert len(seated(laptops[0])) == limits.PEERS


def test_a_latecomer_is_told_that_the_game_has_started():
    world, _laptops = table(2, people=True)
    problem = refusal(world, world.join("late"))
    assert isinstance(problem, Refused) and "started" in str(problem)


def test_a_joiner_with_other_rules_is_told_so():
    class Revised(Chouffe):
        revision = 2

    world, (ann,) = room("ann")
    assert "other rules" in str(refusal(world, world.join("bob", rules=Revised)))
    assert seated(ann) == ["ann"]


def test_a_removed_player_cannot_come_back_under_another_name():
    world, (ann,) = room("ann")
    identity = Signer(bytes(32))
    bob = world.join("bob", identity=identity)
    world.run(bob.node.view)
    world.command(ann, Remove("bob"))
    assert "taken you off" in str(refusal(world, bob))
    assert "taken you off" in str(refusal(world, world.join("robert", identity=identity)))


@pytest.mark.parametrize("power_cut", [False, True])
def test_a_guest_who_vanishes_frees_the_seat(power_cut):
    world, (ann, bob, cat) = room("ann", "bob", "cat")
    world.crash(bob, power_cut=power_cut)
    world.run(lambda: seated(ann) == seated(cat) == ["ann", "cat"], within_s=7)


def test_guests_are_told_when_the_opener_closes_the_table_or_vanishes():
    world, (ann, bob) = room("ann", "bob")
    world.command(ann, Leave())
    assert "closed the table" in str(refusal(world, bob))
    world, (ann, bob) = room("ann", "bob")
    world.crash(ann)
    assert "opener has gone" in str(refusal(world, bob)) and world.now_s < 11
    world, (ann, bob) = room("ann", "bob")
    world.crash(ann, power_cut=True)
    world.run(lambda: bob.heard(Notice), within_s=7)
    assert "opener has gone" in str(refusal(world, bob)) and world.now_s < 36


def test_an_opener_cannot_change_the_options_under_a_guest():
    world, (ann, bob) = room("ann", "bob")
    shown = ann.node.phase.room
    world.inject(ann, MESSAGES.encode(replace(shown, setup=replace(shown.setup, hints=True))))
    assert "changed the table" in str(refusal(world, bob))


def test_an_opener_cannot_put_a_spectator_in_a_seat():
    world, (ann,) = room("ann")
    spectator, opener = world.watch("eye"), ann.node.phase
    world.run(spectator.node.view)
    key = spectator.node.signer.key
    opener._spots.append(Spot("eye", enrol(world.room, "eye", Signer(key), key, Seed(key))))
    world.command(ann, Start())
    world.run(lambda: spectator.state)
    assert spectator.state.me is None and spectator.journal == []


@pytest.mark.parametrize("address", ["\x1b[2J:1", "example.org:80", "10.0.0.1:", "10.0.0.1:²"])
def test_an_address_that_is_not_numeric_reaches_no_screen(address):
    world, (ann, bob) = room("ann", "bob")
    world.inject(ann, MESSAGES.encode(replace(ann.node.phase.room, addresses=((address,), ()))))
    world.run(lambda: not bob.ends, within_s=0.1)
    assert address not in bob.node.view().addresses


def test_who_starts_is_drawn():
    firsts = set()
    for seed in range(12):
        world, laptops = table(3, seed=seed, people=True)
        world.run(lambda laptops=laptops: all(each.heard(Started) for each in laptops))
        [order] = {tuple(laptop.heard(Started)[0].players) for laptop in laptops}
        firsts.add(order[0])
    assert firsts == {"ann", "bob", "cat"}


UNSOUND = {
    "one key twice": lambda c: {"members": (c.members[0], c.members[0])},
    "another's name": lambda c: {"members": (c.members[0], replace(c.members[1], name="bo"))},
    "another seed": lambda c: {
        "members": (c.members[0], replace(c.members[1], seed_commitment=bytes(32)))
    },
    "no seat": lambda c: {"chairs": c.chairs[:1]},
    "seated as another": lambda c: {"chairs": (c.chairs[0], Chair("mallory", 1, ""))},
    "one name twice": lambda c: {"chairs": (*c.chairs, Chair("ann", 0, "plain"))},
    "a guest's bot": lambda c: {"chairs": (*c.chairs, Chair("bot", 1, "plain"))},
    "an escape code": lambda c: {"setup": replace(c.setup, table="\x1b[2J")},
}


@pytest.mark.parametrize("change", UNSOUND.values(), ids=UNSOUND)
def test_an_unsound_charter_is_refused_though_the_opener_signed_it(change):
    _world, (ann, _bob) = table(2)
    charter = ann.state.roster.charter
    Roster(sign_charter(charter, ann.node.signer))
    with pytest.raises(Malformed):
        Roster(sign_charter(replace(charter, **change(charter)), ann.node.signer))
