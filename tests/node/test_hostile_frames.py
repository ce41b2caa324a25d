"""What a node makes of frames that no honest peer sends. examples/cheats has whole crooks."""

from dataclasses import replace

import pytest

from lanplay.node.news import Gone
from lanplay.wire import limits
from lanplay.wire.messages import MESSAGES, Decree, Refusal
from lanplay.wire.packing import pack
from lanplay.wire.statements import Accept, Motion, Opening, Play, Promise, Pulse, Report
from tests.node.tables import (
    expelled_by_all,
    mover,
    named_by_all,
    one_ending,
    reach_step,
    signed_by,
    table,
)

pytestmark = pytest.mark.usefixtures("quick")


FATES = {1: named_by_all, 2: expelled_by_all}
both_versions = pytest.mark.parametrize("protocol", FATES)


def at_a_move(protocol=2):
    world, laptops = table(3, people=True, protocol=protocol)
    asked = mover(world, laptops)
    return world, asked, *(laptop for laptop in laptops if laptop is not asked)


def play(laptop, move, **changes):
    log = laptop.state.log
    return replace(Play(log.step, log.digest, pack(move)), **changes)


@pytest.mark.parametrize(
    "move", [{"score": "chance"}, {"keep": [6]}, {"keep": [], "luck": 1}, [], {"keep": ""}]
)
@both_versions
def test_an_illegal_move_told_to_one_names_its_author_to_all(move, protocol):
    world, asked, one, other = at_a_move(protocol)
    world.inject(asked, signed_by(asked, play(asked, move)), to=one)
    reason = "made a move that the rules do not allow"
    assert FATES[protocol](world, [one, other]) == (asked.name, reason)


@both_versions
def test_a_move_out_of_turn_names_its_author(protocol):
    world, asked, one, other = at_a_move(protocol)
    world.inject(one, signed_by(one, play(one, {"keep": []})))
    assert FATES[protocol](world, [asked, other]) == (one.name, "played out of turn")


def test_a_false_reveal_names_its_author_and_throws_nothing():
    world, asked, one, other = at_a_move(protocol=1)
    one.state.log.dealer.throws._value = lambda peer, context: bytes(32)
    one.state.log.dealer.throws._check_reveal = lambda voice, body: (bytes(32), None)
    world.answer(asked)
    name, reason = named_by_all(world, [asked, other])
    assert name == one.name and "dice value" in reason and not asked.node.view().events


@both_versions
def test_two_stories_come_to_light_though_each_was_told_to_one_peer(protocol):
    world, asked, one, other = at_a_move(protocol)
    world.answer(asked)
    mover(world, [asked])
    for to, box in ((one, "ones"), (other, "twos")):
        world.inject(asked, signed_by(asked, play(asked, {"score": box})), to=to)
    assert named_by_all(world, [one, other]) == (asked.name, "told two stories about one step")


def lone_decree(laptop):
    report = MESSAGES.decode(signed_by(laptop, Report(0, 3, False, (0, 1))))
    accept = MESSAGES.decode(signed_by(laptop, Accept(0, 10, Motion((report,) * 3, ()))))
    return MESSAGES.encode(Decree((accept,) * 3, ()))


HARMLESS = {
    "garbage": lambda cat: b"GET / HTTP/1.1\r\n",
    "another's name": lambda cat: signed_by(cat, play(cat, {"score": "x"}), author=0),
    "nobody's name": lambda cat: signed_by(cat, play(cat, {}), author=7),
    "another digest": lambda cat: signed_by(cat, play(cat, {}, digest=bytes(32))),
    "a far step": lambda cat: signed_by(cat, play(cat, {}, step=2**53)),
    "a lone report": lambda cat: signed_by(cat, Report(0, 2**53, False, (0, 1))),
    "a lone decree": lone_decree,
    "the last ballot": lambda cat: signed_by(cat, Promise(0, 2**53 - 6, 0, Motion((), ()))),
    "an early seed": lambda cat: signed_by(cat, Opening(bytes(32), bytes(32))),
    "a refusal": lambda cat: MESSAGES.encode(Refusal(3)),
}


@pytest.mark.parametrize("frame", HARMLESS.values(), ids=HARMLESS)
def test_what_proves_nothing_names_nobody_and_stops_nothing(frame):
    world, (ann, bob, cat) = table(3)
    reach_step(world, ann, 6)
    world.run(lambda: len(cat.ends) == 2)
    world.inject(cat, frame(cat))
    one_ending(world, [ann, bob, cat])
    assert not ann.heard(Gone)


def test_plays_for_later_steps_are_held_only_so_far_and_so_many():
    world, asked, one, _other = at_a_move()
    step = one.state.log.step
    for size in (10, limits.BODY_BYTES // 8):
        for ahead in range(1, 4 * limits.HELD_STEPS):
            early = Play(step + ahead, bytes(32), bytes(size))
            world.inject(one, signed_by(one, early), to=asked)
        world.run_for(1)
        held = asked.state._backlog.plays.values()
        assert 0 < len(held) < limits.HELD_STEPS
        assert sum(len(sworn.frame) for sworn in held) <= limits.HELD_BYTES


def test_a_flood_of_pulses_reaches_neither_the_journal_nor_the_others():
    world, (ann, bob, cat) = table(3, people=True, patience_s=60)
    world.run_for(1)
    world.cut([bob], [cat])
    world.run_for(6)
    stored, passed_on = len(ann.journal), []
    world.on_send = lambda laptop, frame: laptop is ann and passed_on.append(frame)
    for serial in range(1000, 3000):
        pulse = Pulse(serial, 0, (), (), (f"10.0.0.2:{serial}",))
        world.inject(cat, signed_by(cat, pulse), to=ann)
    world.run_for(0.1)
    assert 0 < len(ann.journal) - stored <= limits.MOVING_BURST
    assert limits.PULSE_BURST / 2 < len(passed_on) < 2 * limits.PULSE_BURST


def test_strangers_who_say_nothing_are_few_and_soon_shown_out():
    world, (ann, bob) = table(2, people=True)
    for number in range(100):
        ann.node.link_up(1000 + number, bytes([number]) * 32, "10.0.0.9", False, world.now_s)
    links = ann.node.phase.context.links.by_link
    assert len(links) == limits.STRANGERS + 1
    world.run_for(6.5)
    assert [each.key for each in links.values()] == [bob.node.signer.key]


@pytest.mark.parametrize("count", [2, 3, 4])
def test_a_cheat_whose_own_rules_are_altered_is_told_that_it_is_expelled(count):
    world, laptops = table(count, people=True)
    cheat = mover(world, laptops)
    cheat.state.log.awaited.questions[0].moves.append({"score": "chance"})
    cheat.node.phase.speaker._play([{"score": "chance"}])
    assert expelled_by_all(world, [each for each in laptops if each is not cheat])[0] == cheat.name
    assert "You were expelled" in str(cheat.last_word.problem)


def test_one_liar_cannot_make_a_peer_believe_that_it_is_expelled():
    world, (ann, bob, cat) = table(3)
    reach_step(world, ann, 6)
    report = MESSAGES.decode(signed_by(cat, Report(0, 0, False, (), cat.state.roster.table)))
    motion = Motion((report,), (), 0, cat.state.roster.table, (0, 1))
    accept = MESSAGES.decode(signed_by(cat, Accept(0, 10, motion)))
    world.inject(cat, MESSAGES.encode(Decree((accept,), ())))
    one_ending(world, [ann, bob, cat])
