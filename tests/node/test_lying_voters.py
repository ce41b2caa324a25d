"""Version 1's vote is not proof against lies, but none may open a card or choose a die."""

from dataclasses import replace

import pytest

from lanplay.fair.hashing import hash_parts
from lanplay.games.chouffe import Chouffe
from lanplay.node.commands import Answer, Leave
from lanplay.node.news import Failed, Gone, Invited
from lanplay.wire import limits
from lanplay.wire.messages import MESSAGES, Decree
from lanplay.wire.statements import (
    Accept,
    Close,
    Farewell,
    Motion,
    Play,
    Promise,
    Rematch,
    Report,
    Signed,
)
from tests.node.tables import (
    mover,
    named_by_all,
    one_ending,
    reach_step,
    signed_by,
    table,
)

pytestmark = pytest.mark.usefixtures("quick")
NO_MOTION = Motion((), ())


def note(laptop, statement):
    return MESSAGES.decode(signed_by(laptop, statement))


def meshed(count, game=Chouffe, **setup):
    world, laptops = table(count, game, turn_s=1, protocol=1, **setup)
    world.run(lambda: all(len(laptop.ends) == count - 1 for laptop in laptops))
    return world, laptops


def plays_only(laptop):
    """It keeps to the rules of the game, and the test speaks for it in votes and at the end."""
    state, speaker = laptop.state, laptop.node.phase.speaker
    wants, speak = state.wants, speaker.speak
    state.wants = lambda sworn: isinstance(sworn.statement, Play) and wants(sworn)
    speaker.speak = lambda vote: state.log.outcome is None and speak(vote=False)


def changes_reports(laptop, **lie):
    say = laptop.node.phase.speaker.say
    laptop.node.phase.speaker.say = lambda s: say(replace(s, **lie) if isinstance(s, Report) else s)


def test_all_the_others_together_cannot_make_a_voter_play_a_step_again():
    world, (ann, bob, cat, dan) = meshed(4, patience_s=600)
    reports = [note(liar, Report(0, 0, False, (3,))) for liar in (bob, cat, dan)]
    for liar, report in zip((bob, cat, dan), reports, strict=True):
        plays_only(liar)
        world.inject(liar, MESSAGES.encode(report), to=ann)
    world.run(lambda: ann.state.frozen)
    motion = Motion((ann.state.notes.signed(Report, by=[0])[0], *reports), ())
    for liar in (bob, cat):
        world.inject(liar, signed_by(liar, Close(0, bytes(32))), to=ann)
    reach_step(world, ann, reached := ann.state.log.step + 10)

    accepts = tuple(note(liar, Accept(0, 9, motion)) for liar in (bob, cat, dan))
    world.inject(bob, MESSAGES.encode(Decree(accepts, ())), to=ann)
    for _life in range(2):
        world.run(lambda: ann.node.phase.context.stopped, within_s=1)
        assert "take back moves" in str(ann.heard(Failed)[-1].problem)
        assert ann.state.log.step >= reached
        world.crash(ann)
        world.resume(ann)


def test_a_power_cut_cannot_lose_a_move_that_this_peer_has_revealed_for():
    world, laptops = table(2, people=True)
    thrower = mover(world, laptops)
    [other] = (laptop for laptop in laptops if laptop is not thrower)
    move = signed_by(thrower, thrower.state.log.speak(thrower.state.me, [{"keep": []}]))
    world.answer(thrower)
    world.run_for(0.1)
    assert move in other.journal[: other.synced]


@pytest.mark.parametrize("lie", [{"closed": True}, {"step": 10**6}])
@pytest.mark.parametrize("restart", [False, True])
def test_a_false_report_costs_its_author_the_seat(lie, restart):
    world, (*honest, dan, eve) = meshed(5)
    changes_reports(eve, **lie)
    world.crash(dan)
    world.run(lambda: all(laptop.state.membership.epoch for laptop in honest))
    for laptop in honest if restart else ():
        world.crash(laptop)
        world.resume(laptop)
    world.run(lambda: len(honest[0].heard(Gone)) == 2, within_s=30)
    assert {news.player for news in honest[0].heard(Gone)} == {"dan", "eve"}


@pytest.mark.parametrize("spoiler", [Accept(0, 8004, NO_MOTION), Promise(0, 8, 7, NO_MOTION)])
def test_a_staller_cannot_spoil_the_vote_that_drops_it(spoiler):
    world, (ann, *_others, eve) = meshed(5)
    state, speaker = eve.state, eve.node.phase.speaker

    def spoil(vote):
        if state.notes.of(Report) and state.me not in state.notes.of(type(spoiler)):
            speaker.say(replace(spoiler, epoch=state.membership.epoch))

    speaker.speak = spoil
    world.run(lambda: ann.heard(Gone) == [Gone("eve")], within_s=30)


def test_two_liars_cannot_use_up_the_ballots():
    world, (ann, _bob, _cat, *liars) = meshed(5)
    for liar in liars:
        liar.node.phase.speaker.speak = lambda vote: False
        world.inject(liar, signed_by(liar, Promise(0, 2**53, 0, NO_MOTION)))
    world.run(lambda: len(ann.heard(Gone)) == 2, within_s=30)


def test_a_flood_of_promises_is_not_passed_on():
    world, (ann, bob, cat) = table(3, people=True, patience_s=60)
    world.cut([bob], [cat])
    world.run_for(6)
    flood = [signed_by(cat, Promise(0, 8 * n + 9, 0, NO_MOTION)) for n in range(500)]
    sent = set()
    world.on_send = lambda laptop, frame: laptop is ann and sent.add(frame)
    for frame in flood:
        world.inject(cat, frame, to=ann)
    world.run_for(0.1)
    assert len(sent & set(flood)) == limits.RENEWAL_BURST


def test_a_padded_decree_is_not_kept():
    world, laptops = table(3, people=True, protocol=1)
    ann, bob, _cat = laptops
    accepts = tuple(note(laptop, Accept(0, 9, NO_MOTION)) for laptop in laptops)
    for padding, epoch in (((Signed(0, bytes(500_000), bytes(64)),), 0), ((), 1)):
        world.inject(bob, MESSAGES.encode(Decree(accepts, padding)), to=ann)
        world.run_for(2)
        assert ann.state.membership.epoch == epoch


def test_a_reporter_that_leaves_stays_a_voter_until_the_decree():
    world, (ann, bob, cat) = table(3, people=True)
    for early in (ann, bob):
        world.inject(early, signed_by(early, Report(0, 0, False, ())), to=cat)
    world.run(lambda: cat.state.frozen)
    world.command(cat, Leave())
    assert cat.state.notes.of(Farewell)[2].epoch == 1


@pytest.mark.parametrize("word", ["confession", "farewell", "decree"])
def test_nothing_undoes_a_final_end(word):
    world, (ann, bob) = meshed(2, "chouffe")
    plays_only(bob)
    world.run(lambda: ann.state.final)
    digest = ann.state.log.digest
    motion = Motion((note(bob, Report(0, 0, False, (0,))),), (note(ann, Farewell(0, True)),))
    words = {
        "confession": signed_by(bob, Play(0, bob.state.roster.table, b"another story")),
        "farewell": signed_by(bob, Farewell(0, True)),
        "decree": MESSAGES.encode(Decree((note(bob, Accept(0, 9, motion)),), motion.farewells)),
    }
    for frame in (signed_by(bob, Close(0, digest)), words[word]):
        world.inject(bob, frame)
    assert one_ending(world, [ann]).digest == digest.hex() and ann.state.voters == {0, 1}


@pytest.mark.parametrize("protocol", [1, 2])
def test_two_stories_about_the_very_last_move_still_name_their_author(protocol):
    world, laptops = table(3, people=True, protocol=protocol)
    while (last := mover(world, laptops)).state.log.dealer.moves < 11:
        world.command(last, Answer(last.node.view().moves[-1]))
    log, others = last.state.log, [laptop for laptop in laptops if laptop is not last]
    last.state.wants = lambda sworn: False
    for to, box in zip(others, ("ones", "twos"), strict=True):
        play = log.speak(last.state.me, [{"score": box}])
        digest = hash_parts("log.step", log.digest, bytes([last.state.me]) + play.body)
        for statement in (play, Close(0, digest)):
            world.inject(last, signed_by(last, statement), to=to)
    assert named_by_all(world, others) == (last.name, "told two stories about one step")


def test_an_invitation_in_the_middle_of_a_game_is_not_shown():
    world, (ann, bob) = table(2, people=True)
    world.inject(bob, signed_by(bob, Rematch(bytes(32), "chouffe", ())))
    world.run_for(2)
    assert not ann.heard(Invited) and ann.node.view().rematch is None
