"""Faults of version 2 that the lying simulator found, each cut down to its cause."""

import pytest

from lanplay.log.playback import examine
from lanplay.log.record import read_record, write_record
from lanplay.node.absence.paxos import NO_MOTION
from lanplay.node.commands import Answer, Autopilot, Leave
from lanplay.node.news import Cause, Gone
from lanplay.wire.statements import Accept, Farewell, Halt, Play, Promise, Pulse, Report, Rest
from tests.node.tables import lie, mover, on_hearing, one_ending, signed_by, silence, table
from tests.simulator.games import Knockout, SuddenDeath

pytestmark = pytest.mark.usefixtures("quick")


def gone(laptop):
    return {news.player: news.cause for news in laptop.heard(Gone)}


def examine_unfinished(world, laptop):
    return examine(read_record(write_record(laptop.state, laptop.node.signer)), world.rules)[1]


def test_a_peer_that_has_stopped_for_a_vote_still_learns_that_another_has_retired():
    for seed in range(50):
        world, laptops = table(3, Knockout, seed=seed, people=True, patience_s=600)
        thrower = mover(world, laptops)
        reporter, liar = (each for each in laptops if each is not thrower)
        log = reporter.state.log

        def leave_at_the_throw(sworn, world=world, reporter=reporter, liar=liar, log=log):
            if sworn.author == reporter.state.me:
                lie(world, liar, Farewell(0, True, log.step, log.digest), [reporter])

        on_hearing(world, Play, leave_at_the_throw)
        world.command(thrower, Answer({"stake": 1}))
        world.run_for(0.1)
        if thrower.state.log.circle.retired and reporter.state.frozen:
            break
    assert thrower.state.me in reporter.state.voters
    world.crash(liar)
    world.run(lambda: gone(reporter) == {liar.name: Cause.LEFT}, within_s=20)


def test_a_liar_cannot_hold_up_a_vote_by_being_away_for_only_half_of_the_table():
    world, (ann, bob, cat, dan, eve) = table(5, people=True)
    silence(world, dan, Pulse, towards=[bob, cat])
    silence(world, dan, Report, Promise, Accept)
    world.run_for(7)
    world.command(eve, Leave())
    world.run(lambda: "eve" in gone(ann), within_s=40)


@pytest.mark.parametrize("word", ["confession", "farewell"])
def test_a_motion_that_must_be_repeated_passes_though_one_of_its_voters_has_lost_the_vote(word):
    world, (ann, bob, cat, dan, eve) = table(5, people=True, patience_s=600)
    for laptop in (cat, dan):
        silence(world, laptop, Accept)
    world.command(eve, Leave())
    world.run(lambda: len(ann.state.notes.of(Accept)) == 2)
    world.crash(cat)
    start = dan.state.roster.table
    lie(world, dan, Play(0, start, b"?") if word == "confession" else Farewell(0, True, 0, start))
    world.later(0, world.crash, dan)
    world.run(lambda: "eve" in gone(ann) and "eve" in gone(bob), within_s=20)
    [parting] = examine_unfinished(world, ann).partings
    assert (parting.decided_by, parting.voters) == (["ann", "bob"], 3)


@pytest.mark.parametrize("is_complete", [False, True])
def test_a_false_play_is_a_foul_also_at_a_peer_that_took_a_rest_in_its_place(is_complete):
    world, laptops = table(4, people=True, patience_s=600)
    thrower = mover(world, laptops)
    circle = thrower.state.log.circle
    liar = next(e for e in laptops if thrower.name in circle.seats_open_to(e.state.me))
    witness, other = (each for each in laptops if each not in (thrower, liar))
    liar.node.phase.speaker.speak = lambda vote: False
    if not is_complete:
        other.node.phase.speaker._may_play = lambda: False
    world.command(thrower, Answer({"keep": []}))
    world.run_for(0.1)
    log = liar.state.log
    step, false_play = log.step, Play(log.step, log.digest, bytes(32))
    world.cut([witness], [thrower, other])
    silence(world, liar, Rest)
    lie(world, liar, Rest(1, log.dealer.advance(liar.state.me)), [thrower])
    lie(world, liar, false_play, [witness])
    world.run_for(0.1)
    assert liar.state.me in thrower.state.log.pages[step].rests
    assert (thrower.state.log.step > step) == is_complete
    world.heal()
    honest = thrower, witness, other
    world.run(lambda: all(gone(e) == {liar.name: Cause.EXPELLED} for e in honest), within_s=10)
    assert examine_unfinished(world, thrower).expelled == (liar.name,)


@pytest.mark.parametrize("decoy", [b"", b"\xff" * 999])
def test_two_rests_with_one_serial_do_not_spoil_the_others_records(decoy):
    world, laptops = table(4, people=True)
    thrower = mover(world, laptops)
    circle = thrower.state.log.circle
    liar = next(e for e in laptops if thrower.name in circle.seats_open_to(e.state.me))
    liar.node.phase.speaker.speak = lambda vote: False
    lie(world, liar, Rest(1, decoy))
    world.command(thrower, Answer({"keep": []}))
    world.run_for(0.1)
    lie(world, liar, Rest(1, liar.state.log.dealer.advance(liar.state.me)))
    world.run_for(0.1)
    assert thrower.state.log.pages[-2].rests
    assert examine_unfinished(world, thrower).rested == [liar.name]


def test_a_peer_drawn_into_a_vote_that_nobody_needs_any_more_can_still_retire():
    world, laptops = table(3, SuddenDeath, people=True, patience_s=600)
    liar = mover(world, laptops)
    drawn = laptops[liar.state.log.circle.peer_of(liar.state.log.table.after(liar.name))]
    [third] = (each for each in laptops if each not in (liar, drawn))
    liar.node.phase.speaker.vote.next_word = lambda: None
    wants, voters = third.state.wants, lambda: third.state.voters
    third.state.wants = lambda s: (
        not (isinstance(s.statement, Report) and liar.state.me in voters()) and wants(s)
    )
    lie(world, liar, Report(0, 0, False, (), liar.state.roster.table), [drawn])
    world.run(lambda: drawn.state.notes.of(Promise))
    world.answer(liar)
    world.answer(mover(world, [drawn]))
    world.run(lambda: third.state.concluded, within_s=20)


def test_a_lying_majority_cannot_lead_a_peer_to_a_ballot_that_its_journal_cannot_hold():
    world, (ann, *liars) = table(3, people=True, patience_s=600)
    for liar in liars:
        liar.node.phase.speaker.speak = lambda vote: False
        lie(world, liar, Report(0, 0, False, (), liar.state.roster.table))
        lie(world, liar, Promise(0, 2**53, 0, NO_MOTION))
    world.run_for(15)
    world.crash(ann)
    world.resume(ann)
    assert 2**52 <= ann.state.notes.of(Promise)[0].ballot < 2**53


def test_a_halt_that_crosses_the_expulsion_does_not_end_the_game_for_some_peers():
    world, (*honest, cheat, friend) = table(5, Knockout, people=True, patience_s=600)
    ann, start = honest[0], cheat.state.roster.table
    lie(world, cheat, Play(0, start, b"?"))
    world.run(lambda: any(each.state.membership.epoch for each in honest[1:]))
    assert not ann.state.membership.epoch
    link = next(link for link, end in ann.ends.items() if end.other.laptop is friend)
    ann.node.receive(link, signed_by(friend, Halt()), world.now_s)
    world.command(ann, Autopilot("random"))
    assert ann.state.foul
    for laptop in (*honest, friend):
        world.command(laptop, Autopilot("random"))
    assert not set(one_ending(world, honest).missing_seeds) - {cheat.name}
