"""Well-signed lies that aim at an honest peer's seat, name or record, and must miss."""

from dataclasses import replace

import pytest

from lanplay.log.comparison import compare
from lanplay.log.playback import examine
from lanplay.log.record import BadRecord, read_record, seal, write_record
from lanplay.node.commands import Leave
from lanplay.node.news import Cause
from lanplay.wire import limits
from lanplay.wire.messages import MESSAGES, Chartered
from lanplay.wire.statements import Accept, Halt, Play, Promise, Report, Rest
from tests.node.tables import entries_of, mover, one_ending, signed_by, table

pytestmark = pytest.mark.usefixtures("quick")


def silence(laptop):
    """It stays connected and follows the game, but only the test signs in its name."""
    laptop.node.phase.speaker.speak = lambda vote: False
    laptop.node.phase.lookout.stops_this_peer = lambda: False


def test_an_owner_cannot_hide_its_second_motion_behind_a_flood_of_notes():
    world, (liar, bob, cat, dan) = table(4, people=True, patience_s=60)
    mover(world, [liar, bob, cat, dan])
    silence(liar)
    log = liar.state.log
    report = Report(0, log.step, False, (), log.digest)
    liar.node.phase.speaker.say(report)
    world.command(dan, Leave())
    world.run(lambda: all(len(each.state.notes.of(Promise)) == 2 for each in (bob, cat, liar)))
    cut = liar.state.membership.draft()
    assert cut.reports
    for serial in range(limits.RENEWAL_BURST):
        world.inject(liar, signed_by(liar, Rest(serial, b"")))
    world.run_for(1.2 / limits.RENEWALS_PER_S)
    for to, motion in ((bob, cut), (cat, replace(cut, reports=()))):
        world.inject(liar, signed_by(liar, Accept(0, 8, motion)), to=to)
    for serial in range(100, 150):
        world.run_for(0.01)
        world.inject(liar, signed_by(liar, Rest(serial, b"")))
    world.run(lambda: bob.state.membership.epoch and cat.state.membership.epoch, within_s=30)
    rulings = [each.state.membership.rulings[0].departing for each in (bob, cat)]
    assert rulings == [{3: Cause.LEFT}] * 2


def test_an_owner_cannot_keep_a_decree_to_itself_by_taking_back_its_acceptance():
    """It could show that decree to one peer, just as the others decide something else."""
    world, (liar, bob, cat, dan) = table(4, people=True, patience_s=60)
    mover(world, [liar, bob, cat, dan])
    silence(liar)
    log = liar.state.log
    liar.node.phase.speaker.say(Report(0, log.step, False, (), log.digest))
    world.run(lambda: len(liar.state.notes.of(Promise)) == 3)
    motion = liar.state.membership.draft()
    world.cut([bob], [cat])
    world.cut([dan], [liar, bob, cat])
    liar.state.wants = lambda sworn: False
    world.inject(liar, signed_by(liar, Accept(0, 8, motion)))
    world.run(lambda: all(each.state.me in each.state.notes.of(Accept) for each in (bob, cat)))
    world.inject(liar, signed_by(liar, Accept(0, 800, motion)))
    world.run_for(0.02)
    world.heal()
    world.run(lambda: bob.state.membership.epoch and cat.state.membership.epoch, within_s=0.1)


@pytest.mark.parametrize("is_same_charter", [True, False])
def test_a_charter_that_the_opener_never_signed_does_not_name_it(is_same_charter):
    world, (ann, bob) = table(2)
    one_ending(world, [ann, bob])
    charter = ann.state.roster.chartered.charter if is_same_charter else b"another"
    entries = [*entries_of(bob.record), MESSAGES.encode(Chartered(charter, bytes(64)))]
    records = [read_record(data) for data in (ann.record, seal(entries, bob.node.signer))]
    with pytest.raises(BadRecord, match="charter"):
        compare([(record, examine(record, world.rules)[0]) for record in records])


def test_a_halt_that_came_too_late_to_count_leaves_an_unfinished_record_true():
    world, laptops = table(4, "rougaille")
    log = laptops[0].state.log
    world.run(lambda: len(log.circle.active) == 3)
    out = laptops[log.circle.retired[0]]
    friend, honest, _other = (laptop for laptop in laptops if laptop is not out)
    world.inject(out, signed_by(out, Play(0, out.state.roster.table, b"another story")))
    world.run(lambda: honest.state.membership.epoch, within_s=10)
    world.inject(friend, signed_by(friend, Halt()), to=honest)
    world.run(lambda: honest.state.notes.of(Halt), within_s=1)
    record = read_record(write_record(honest.state, honest.node.signer))
    assert record.summary.unfinished and examine(record, world.rules)[1].cheat.player == out.name
