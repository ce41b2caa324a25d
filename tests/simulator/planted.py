"""Bugs planted on purpose, to show that the simulator finds such things."""

from contextlib import ExitStack
from dataclasses import replace
from unittest.mock import patch

from lanplay.log import membership
from lanplay.log.dealer.proofs import CardProofs
from lanplay.log.state import State
from lanplay.node.absence import paxos, vote
from lanplay.node.absence.patience import Patience
from lanplay.node.play.speaker import Speaker


def a_move_is_sent_before_it_is_synced():
    play = Speaker._play

    def careless(self, moves):
        was_durable = self._context.post.box.durable
        play(self, moves)
        self._context.post.box.durable = was_durable

    return patch.object(Speaker, "_play", careless)


def half_is_a_majority():
    def at_least_half(some, voters):
        return 2 * sum(peer in voters for peer in some) >= len(voters)

    def wished_by_half(wishes, voters):
        peers = {peer for wish in wishes.values() for peer in wish}
        return {p for p in peers if at_least_half([v for v in wishes if p in wishes[v]], voters)}

    return _everywhere(is_majority=at_least_half, wished_by_most=wished_by_half)


def the_last_move_is_the_end():
    """No waiting for closes."""
    return patch.object(State, "final", property(lambda self: self.log.outcome is not None))


def a_holder_gives_its_own_share():
    """It is never used, but it is on the wire."""
    share = CardProofs.shares

    def generous(self, act, piles):
        whole = list(dict.fromkeys(cipher for pile in piles.values() for cipher in pile))
        step = share(self, act, dict.fromkeys(piles, whole))

        def check(voice, body):
            shares = dict(zip(whole, step.check(voice, body), strict=True))
            return [shares[cipher] for cipher in piles[voice.peer]]

        return replace(step, check=check)

    return patch.object(CardProofs, "shares", generous)


def a_reporter_plays_on():
    return patch.object(State, "frozen", False)


def patience_never_runs_out():
    return patch.object(Patience, "overdue", lambda self: [])


def _everywhere(**functions):
    stack = ExitStack()
    for module in (membership, paxos, vote):
        for name, function in functions.items():
            if hasattr(module, name):
                stack.enter_context(patch.object(module, name, function))
    return stack


BUGS = {
    a_move_is_sent_before_it_is_synced: "signed two plays|can be opened",
    half_is_a_majority: "different results|took back steps",
    the_last_move_is_the_end: "different results|seeds were opened|seed was opened",
    a_holder_gives_its_own_share: "can be opened",
    a_reporter_plays_on: "signed two things that exclude each other",
    patience_never_runs_out: "it hangs",
}
"""Each with what the referee says of it."""
