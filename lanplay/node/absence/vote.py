"""When this peer stops for a vote, and what it says in one."""

import math

from lanplay.log.membership import Ruling, is_majority, wished_by_most
from lanplay.log.state import State
from lanplay.node.absence.patience import Patience
from lanplay.node.absence.paxos import GATHER_S, Paxos
from lanplay.node.context import Context
from lanplay.wire.statements import Accept, Close, Farewell, Promise, Report

CALM_S = 1.0
"""After a vote that dropped nobody, play gets this long before the next."""


class Vote:
    def __init__(self, context: Context, state: State, patience: Patience, me: int) -> None:
        self.paxos = Paxos(me, state.membership, state.notes)
        self._context, self._state, self._patience, self._me = context, state, patience, me
        self._calm_until_s = -math.inf
        self._mute: set[int] = set()

    def next_word(self) -> Report | Promise | Accept | None:
        state, now_s, me = self._state, self._context.now_s, self._me
        voters, reports = state.voters, state.notes.of(Report)
        self.paxos.deadline_s = math.inf
        if me not in voters or state.final or state.foul:
            return None
        wish = self._patience.wish
        unwanted = self._unwanted(wish)
        stayers, away = voters - unwanted, self._patience.away
        if me not in reports:
            can_pass = unwanted and is_majority(stayers, voters) and not stayers & away
            if (can_pass and now_s >= self._calm_until_s) or is_majority(reports, voters):
                closed = me in state.notes.of(Close)
                return Report(state.membership.epoch, state.log.step, closed, wish)
        reported_s = self.paxos.reported_s
        if reported_s is not None and now_s >= reported_s + GATHER_S:
            self._mute = stayers - reports.keys() if is_majority(reports, voters) else set()
        if word := self.paxos.respond(self._suspects(), now_s):
            return word
        if me in reports and me in stayers and is_majority(voters - away, voters):
            return self.paxos.call(stayers, now_s)
        return None

    def farewell(self, *, leaving: bool) -> Farewell:
        """A peer that has had a part in this epoch's vote stays a voter to the end of it."""
        earlier = self._state.notes.of(Farewell).get(self._me)
        has_part = bool(self.paxos.promised) or self._me in self._state.notes.of(Report)
        epoch = self._state.membership.epoch + has_part
        return Farewell(earlier.epoch if earlier else epoch, leaving)

    def turn_epoch(self, ruling: Ruling) -> None:
        self._patience.after_vote(ruling, self._mute, stopped=self.paxos.reported_s is not None)
        if not ruling.cuts:
            self._calm_until_s = self._context.now_s + CALM_S
        self._mute = set()
        self.paxos.turn_epoch()

    def _suspects(self) -> set[int]:
        """Whom this peer would drop. They could spoil the vote, so it does without, if it can."""
        voters, patience = self._state.voters, self._patience
        report = self._state.notes.of(Report).get(self._me)
        suspects = {*patience.wish, *(report.wish if report else ())}
        can_do_without = is_majority(voters - suspects - patience.away - self._mute, voters)
        return suspects if can_do_without else set()

    def _unwanted(self, wish: tuple[int, ...]) -> set[int]:
        state, membership = self._state, self._state.membership
        pulses = self._patience.pulses.items()
        wishes = {peer: p.wish for peer, p in pulses if p.epoch == membership.epoch}
        wishes[self._me] = wish
        for peer, report in state.notes.of(Report).items():
            wishes[peer] = wishes.get(peer, ()) + report.wish
        wished = wished_by_most(wishes, state.voters) & membership.members
        return wished | membership.leavers(state.notes.of(Farewell))
