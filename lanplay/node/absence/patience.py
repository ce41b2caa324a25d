"""Who is away, who is holding the table up, and whom this peer would therefore drop."""

import math
from collections import defaultdict
from collections.abc import Collection

from lanplay.log.membership import Ruling, is_majority
from lanplay.log.state import State
from lanplay.node.absence.debts import Debts
from lanplay.node.absence.slack import slack_for_proofs_s
from lanplay.node.context import Context
from lanplay.node.news import Away, Back
from lanplay.node.peers.links import SILENCE_S
from lanplay.node.rate_limit import RateLimit
from lanplay.wire import limits
from lanplay.wire.statements import Farewell, Pulse, Rest


class Patience:
    """Times each peer's silence and debts. When time is up, that peer goes into `wish`."""

    def __init__(self, context: Context, state: State) -> None:
        self.wish: tuple[int, ...] = ()
        self.pulses: dict[int, Pulse] = {}
        self.away: set[int] = set()
        self.debts = Debts(context, state)
        self.own_hurry: tuple[int, ...] = ()
        """Whom this peer's own player has hurried."""
        self.limit_s = max(state.roster.setup.patience_s, SILENCE_S)
        self.heard_s = dict.fromkeys(state.roster.peers, context.now_s)
        self._context, self._state, self._me = context, state, state.me
        self._rate_limits: dict[int, RateLimit] = defaultdict(
            lambda: RateLimit(limits.PULSE_BURST, limits.PULSES_PER_S)
        )
        self._step = state.log.step
        self._renewed_s = self._grace_ends_s = context.now_s
        self._vote_needed_s = math.inf
        self._linked: set[int] = set()
        """Whom this process has ever had a link to."""
        self._welcomed: set[int] = set()
        self._approved: set[int] = set()

    def follow(self) -> None:
        """Start the clock of a new step."""
        if self._step != self._state.log.step:
            self._step, self.own_hurry, self._welcomed = self._state.log.step, (), set()
            self.debts.begin_step()

    def is_resting(self, peer: int) -> bool:
        """By its latest word. A lost pulse is never sent again, but a rest reaches everyone."""
        pulse, rest = self.pulses.get(peer), self._state.notes.of(Rest).get(peer)
        if rest is not None and (pulse is None or pulse.serial < rest.serial):
            return peer != self._me
        return pulse is not None and pulse.resting

    def note_link(self, peer: int) -> None:
        self._linked.add(peer)

    def slack_s(self, peer: int | None) -> float:
        """Extra time for a peer that may be at work. A closed link shows that it is not."""
        link = next((each for each in self._context.links if each.peer == peer), None)
        reached = link.status.step if link and link.status else 0
        may_work = peer is not None and (link is not None or peer not in self._linked)
        for_proofs_s = slack_for_proofs_s(self._state.log, reached) if may_work else 0
        return self._context.lag.slack_s + for_proofs_s

    def wants(self, peer: int, pulse: Pulse) -> bool:
        last = self.pulses.get(peer)
        is_member = peer != self._me and peer in self._state.membership.members
        return is_member and (last is None or pulse.serial > last.serial)

    def hear(self, peer: int, pulse: Pulse) -> bool:
        """Whether the pulse counts."""
        now_s = self._context.now_s
        if not self._rate_limits[peer].take(now_s):
            return False
        self.pulses[peer], self.heard_s[peer] = pulse, now_s
        if peer in self.away:
            self._welcome_back(peer)
        return True

    def hear_work(self, peer: int) -> None:
        """A new play shows that its author is at work, even if that makes its pulses late."""
        if peer not in self.away:
            self.heard_s[peer] = self._context.now_s

    def review(self) -> None:
        now_s, membership = self._context.now_s, self._state.membership
        self.away &= membership.members
        for peer in sorted(membership.members - self.away - {self._me}):
            if now_s - self.heard_s[peer] >= SILENCE_S + self.slack_s(peer):
                self.away.add(peer)
                for seat in self._seats_to_tell_of(peer):
                    self._context.post.tell(Away(seat, self.is_resting(peer)))
        overdue = self.overdue()
        self._approved &= set(overdue)
        is_vote_needed = membership.leavers or membership.accused or overdue
        self._vote_needed_s = min(self._vote_needed_s, now_s) if is_vote_needed else math.inf

    def wake(self) -> None:
        """This process has slept. The silence was ours, not the others'."""
        self.heard_s = dict.fromkeys(self.heard_s, self._context.now_s)
        self.debts.begin_step()
        self.renew()

    def renew(self) -> None:
        self._renewed_s, self._approved = self._context.now_s, set()

    def approve(self) -> None:
        self._approved = set(self.overdue())

    def hurry_all(self) -> None:
        self.debts.hurry(self._state.roster.peers)
        self.own_hurry = tuple(self.debts.hurried)

    def after_vote(self, ruling: Ruling, mute: Collection[int]) -> None:
        self.follow()
        self.debts.after_vote(ruling, mute)

    def ends_s(self, peer: int) -> float | None:
        """When patience with this peer runs out, if it is running."""
        state, debts = self._state, self.debts
        if peer == self._me or peer not in state.membership.members:
            return None
        is_away, starts = peer in self.away, [debts.word_since_s(peer)]
        if (owed_s := debts.play_since_s(peer, is_away=is_away)) is not None:
            starts.append(max(owed_s, debts.excused_until_s - self.limit_s))
        if is_away and peer in state.voters:
            # A rester may be away as long as it likes, but no vote passes without its report.
            starts.append(self._vote_needed_s if self.is_resting(peer) else self.heard_s[peer])
        since_s = min((start for start in starts if start is not None), default=math.inf)
        if since_s == math.inf:
            return None
        limit_s = self.limit_s + self.slack_s(peer)
        return max(max(since_s, self._renewed_s) + limit_s, self._grace_ends_s)

    def overdue(self) -> list[int]:
        now_s, peers = self._context.now_s, self._state.roster.peers
        return [p for p in peers if (ends_s := self.ends_s(p)) is not None and ends_s <= now_s]

    def make_wish(self, *, unasked: bool) -> None:
        self.wish = tuple(peer for peer in self.overdue() if unasked or peer in self._approved)

    def _welcome_back(self, peer: int) -> None:
        """What was owed may have been stuck behind this absence, and others may be on their way.

        So the clocks start anew: once a step for each peer, or one could stall by coming and going,
        and whenever there was no majority, since nothing could be done then anyway.
        """
        voters = self._state.voters
        was_stranded = not is_majority(voters - self.away, voters)
        self.away.remove(peer)
        for seat in self._seats_to_tell_of(peer):
            self._context.post.tell(Back(seat))
        if was_stranded or peer not in self._welcomed:
            self._welcomed.add(peer)
            self.debts.forgive()
            self._grace_ends_s, self.wish = self._context.now_s + SILENCE_S, ()

    def _seats_to_tell_of(self, peer: int) -> Collection[str]:
        """The player is told of an absence only while the table needs that peer."""
        state = self._state
        is_needed = peer in state.log.circle.active and peer not in state.notes.of(Farewell)
        return state.roster.seats_of([peer]) if is_needed and not state.is_over else ()
