"""The attacks that worked on the first release. Each still does when its mend is taken out."""

from contextlib import ExitStack
from dataclasses import replace

import pytest

from lanplay.fair.seed import Seed
from lanplay.games.chouffe import Chouffe
from lanplay.log.roster import enrol, sign_charter
from lanplay.node.absence.paxos import NO_MOTION
from lanplay.node.commands import Answer, Autopilot
from lanplay.node.news import Cheated, Ended, Failed, Gone
from lanplay.wire.charter import Chair
from lanplay.wire.keys import Signer
from lanplay.wire.messages import MESSAGES
from lanplay.wire.statements import Accept, Close, Farewell, Opening, Play, Promise, Report
from tests.node.tables import lie, mover, on_hearing, reach_step, signed_by, silence, table
from tests.simulator import unmended
from tests.simulator.games import Knockout
from tests.simulator.world import World

pytestmark = pytest.mark.usefixtures("quick")


def outcomes(attack, *mends):
    """What comes of it: in version 1 without these mends, in version 1, and in version 2."""
    with ExitStack() as stack:
        for take_out in mends:
            stack.enter_context(take_out())
        harm = attack(1)
    return harm, attack(1), attack(2)


def meshed(count, protocol, game=Chouffe, **setup):
    world, laptops = table(count, game, protocol=protocol, **setup)
    world.run(lambda: all(len(laptop.ends) == count - 1 for laptop in laptops))
    return world, laptops


def first_gone(world, laptop, within_s):
    world.run_for(within_s, lambda: laptop.heard(Gone))
    return {news.player for news in laptop.heard(Gone)}


def bye(liar, epoch):
    return Farewell(epoch, True, liar.state.log.step, liar.state.log.digest)


@pytest.mark.parametrize("decoy", ["farewell", "close"])
def test_eject_a_farewell_for_the_victim_alone_and_every_ballot_outbid(decoy):
    def attack(protocol):
        world, (ann, bob, cat, dan) = meshed(4, protocol)
        log = dan.state.log
        world.run(lambda: log.step > 10 and log.game.turn == "dan" and not log.game.throws)

        def outbid(sworn):
            if sworn.author == 1 and not ann.state.frozen:
                epoch, ballot = sworn.statement.epoch, sworn.statement.ballot
                if ballot % 8 != 3:
                    lie(world, dan, Promise(epoch, ballot // 8 * 8 + 11, 0, NO_MOTION))

        on_hearing(world, Promise, outbid)
        dan.node.phase.speaker.vote._paxos._put = lambda *_: None
        lie(world, dan, Close(0, bytes(32)) if decoy == "close" else bye(dan, 10**6), [ann, cat])
        lie(world, dan, bye(dan, 0), [bob])
        return first_gone(world, ann, 60)

    assert outcomes(attack, unmended.eject, unmended.block) == ({"bob"}, {"dan"}, {"dan"})


def test_eject_mute_a_leaver_takes_along_the_peer_that_it_told_another_farewell():
    def attack(protocol):
        world, (ann, bob, cat, dan) = meshed(4, protocol)
        log = dan.state.log
        world.run(lambda: log.step > 10 and log.awaited.questions and log.missing == [3])
        dan.node.phase.speaker.speak = lambda vote: False
        world.run_for(0.1)
        lie(world, dan, bye(dan, 10**6), [ann])
        lie(world, dan, bye(dan, 0), [bob, cat])
        return first_gone(world, bob, 60)

    assert outcomes(attack, unmended.eject) == ({"ann", "dan"}, {"dan"}, {"dan"})


def test_eject_mute_a_second_farewell_takes_back_the_first():
    def attack(protocol):
        world, (ann, _bob, _cat, dan) = meshed(4, protocol)
        for farewell in (replace(bye(dan, 0), leaving=False), bye(dan, 10**6)):
            lie(world, dan, farewell, [ann])
            world.run_for(0.02)
        return 3 in ann.state.voters

    assert outcomes(attack, unmended.eject) == (True, False, False)


def test_proof_ignored_a_foul_for_the_one_peer_that_has_not_seen_its_author_go_out():
    def attack(protocol):
        world, liar, victim, others = next(filter(None, (_out(protocol, n) for n in range(50))))
        pages = liar.state.log.pages
        step = next(n for n, page in enumerate(pages) if liar.state.me not in page.speakers)
        lie(world, liar, Play(step, pages[step].digest, b"x"), [victim])
        for laptop in (liar, victim, *others):
            world.command(laptop, Autopilot("random"))
        world.finish([victim])
        world.crash(victim)
        world.finish(others)
        return type(victim.last_word), {type(each.last_word) for each in others}

    harm, old, new = outcomes(attack, unmended.proof_ignored)
    assert harm == (Cheated, {Ended})
    assert old == (Cheated, {Cheated})
    assert new == (Ended, {Ended})


def _out(protocol, seed):
    """If the second throw puts its thrower out: it has kept its part in that from one peer."""
    world, laptops = table(5, Knockout, protocol=protocol, seed=seed, people=True)
    world.answer(mover(world, laptops))
    liar = mover(world, laptops)
    victim, *others = (each for each in laptops if each is not liar)
    move = signed_by(liar, liar.state.log.speak(liar.state.me, [{"stake": 1}]))
    world.inject(liar, move, to=victim)
    silence(world, liar, Play, towards=[victim])
    world.command(liar, Answer({"stake": 1}))
    world.run_for(0.05)
    if others[0].state.log.circle.retired != [liar.state.me] or victim.state.log.circle.retired:
        return None
    return world, liar, victim, others


def test_after_end_a_junk_close_and_a_confession_once_the_seeds_are_open():
    def attack(protocol):
        world, (*honest, dan, eve) = meshed(5, protocol, "chouffe")
        lie(world, eve, Close(0, bytes(32)))
        for liar in (dan, eve):
            silence(world, liar, Close, Opening)
        world.run(lambda: all(each.state.concluded for each in honest))
        lie(world, dan, Play(0, dan.state.roster.table, bytes(32)))
        world.finish(honest)
        return {type(each.last_word) for each in honest}

    assert outcomes(attack, unmended.after_end) == ({Cheated}, {Ended}, {Ended})


def test_block_one_liar_outbids_every_ballot_with_an_empty_motion():
    def attack(protocol):
        world, (ann, _bob, _cat, dan, eve) = meshed(5, protocol)
        reach_step(world, eve, 10)
        world.crash(dan)
        eve.node.phase.speaker.vote._paxos._put = lambda *_: None
        spoilt = set()

        def outbid(sworn):
            if (epoch := sworn.statement.epoch) not in spoilt:
                spoilt.add(epoch)
                empty = replace(eve.state.membership.draft(), reports=())
                lie(world, eve, Promise(epoch, 804, 0, NO_MOTION))
                lie(world, eve, Accept(epoch, 804, empty))

        on_hearing(world, Report, outbid)
        return first_gone(world, ann, 40), ann.state.membership.epoch

    (gone, votes), old, new = outcomes(attack, unmended.block)
    assert not gone and votes > 15
    assert old == new == ({"dan"}, 1)


def test_charter_swap_another_key_for_a_player_and_a_bot_that_nobody_was_shown():
    def attack(protocol):
        world = World(Chouffe, protocol=protocol)
        ann, bob = world.open("ann"), world.join("bob")
        world.run(bob.node.view)
        world.join("cat")
        world.run(lambda: len(bob.node.view().players) == 3)
        room = ann.node.phase.room
        fake = enrol(world.room, "cat", Signer(b"i" * 32), Signer(b"k" * 32).key, Seed(b"s" * 32))
        members, chairs = (*room.members[:2], fake), (*room.chairs, Chair("bot", 0, "plain"))
        swapped = replace(room.charter, members=members, chairs=chairs)
        world.inject(ann, MESSAGES.encode(sign_charter(swapped, ann.node.signer)), to=bob)
        world.run(lambda: bob.state or bob.last_word, within_s=10)
        return "seated" if bob.state else str(bob.heard(Failed)[0].problem)

    refusal = "The opener changed the table after you sat down: join another."
    assert outcomes(attack, unmended.charter_swap) == ("seated", refusal, refusal)
