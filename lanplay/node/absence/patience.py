"""Who is away, who is holding the table up, and whom this peer would therefore drop."""

from collections import defaultdict
from collections.abc import Collection

from lanplay.log.membership import Ruling, is_majority
from lanplay.log.state import State
from lanplay.node.context import Context
from lanplay.node.news import Away, Back
from lanplay.node.peers.links import SILENCE_S
from lanplay.node.rate_limit import RateLimit
from lanplay.wire import limits
from lanplay.wire.statements import Farewell, Pulse


class Patience:
    def __init__(self, context: Context, state: State) -> None:
        self.wish: tuple[int, ...] = ()
        self.pulses: dict[int, Pulse] = {}
        self.away: set[int] = set()
        self.step_since_s = context.now_s
        self.hurried: dict[int, float] = {}
        self.own_hurry: tuple[int, ...] = ()
        """Those of them whom this peer's own player has hurried."""
        self._context, self._state, self._me = context, state, state.me
        self.limit_s = max(state.roster.setup.patience_s, SILENCE_S)
        self._heard_s = dict.fromkeys(state.roster.peers, context.now_s)
        self._rate_limits: dict[int, RateLimit] = defaultdict(
            lambda: RateLimit(limits.PULSE_BURST, limits.PULSES_PER_S)
        )
        self._step = state.log.step
        self._renewed_s = self._owed_since_s = self._grace_ends_s = context.now_s
        self._excused: set[int] = set()
        self._approved: set[int] = set()
        claims = state.membership.claims.items()
        self._claims = {peer: (step, context.now_s) for peer, step in claims}
        self._mute_since_s: dict[int, float] = {}

    def follow(self) -> None:
        """Start the clock of a new step."""
        if self._step != self._state.log.step:
            self._step = self._state.log.step
            self.step_since_s = self._owed_since_s = self._context.now_s
            self.hurried, self.own_hurry, self._excused, self._mute_since_s = {}, (), set(), {}

    def wants(self, peer: int, pulse: Pulse) -> bool:
        last = self.pulses.get(peer)
        is_member = peer != self._me and peer in self._state.membership.members
        return is_member and (last is None or pulse.serial > last.serial)

    def hear(self, peer: int, pulse: Pulse) -> bool:
        """Whether the pulse counts."""
        now_s = self._context.now_s
        if not self._rate_limits[peer].take(now_s):
            return False
        self.pulses[peer], self._heard_s[peer] = pulse, now_s
        if peer in self.away:
            self._welcome_back(peer)
        return True

    def review(self) -> None:
        now_s, members = self._context.now_s, self._state.membership.members
        self.away &= members
        for peer in sorted(members - self.away - {self._me}):
            if now_s - self._heard_s[peer] >= SILENCE_S:
                self.away.add(peer)
                self._tell(Away, peer)
        self._approved &= set(self.overdue())

    def wake(self) -> None:
        """This process has slept. The silence was ours, not the others'."""
        now_s = self._context.now_s
        self._heard_s = dict.fromkeys(self._heard_s, now_s)
        self.step_since_s = now_s
        self.renew()

    def renew(self) -> None:
        self._renewed_s, self._approved = self._context.now_s, set()

    def approve(self) -> None:
        self._approved = set(self.overdue())

    def hurry(self, peers: Collection[int]) -> None:
        for peer in self._state.log.missing:
            if peer in peers and peer != self._me:
                self.hurried.setdefault(peer, self._context.now_s)

    def hurry_all(self) -> None:
        self.hurry(self._state.roster.peers)
        self.own_hurry = tuple(self.hurried)

    def after_vote(self, ruling: Ruling, mute: Collection[int], *, stopped: bool) -> None:
        """Whoever reported a step owes the plays up to it; whoever stayed mute owes a report.

        A false claim can make a vote drop nobody, so such a vote leaves unmet claims to age.
        """
        now_s, reached = self._context.now_s, self._state.log.step
        if stopped or ruling.cuts:
            self._owed_since_s = now_s
        unmet = {peer: claim for peer, claim in self._claims.items() if claim[0] > reached}
        self._claims = {} if ruling.cuts else unmet
        for peer, step in ruling.claims.items():
            if step > self._claims.get(peer, (reached, 0))[0]:
                self._claims[peer] = step, self._claims.get(peer, (0, now_s))[1]
            self._mute_since_s.pop(peer, None)
        for peer in mute:
            self._mute_since_s.setdefault(peer, now_s)

    def ends_s(self, peer: int) -> float | None:
        """When patience with this peer runs out, if it is running."""
        state = self._state
        if peer == self._me or peer not in state.membership.members:
            return None
        starts = [] if state.frozen else self._owing_since_s(peer)
        if peer in self.away and peer in state.voters:
            starts.append(self._heard_s[peer])
        if not starts:
            return None
        return max(max(min(starts), self._renewed_s) + self.limit_s, self._grace_ends_s)

    def overdue(self) -> list[int]:
        now_s, peers = self._context.now_s, self._state.roster.peers
        return [p for p in peers if (ends_s := self.ends_s(p)) is not None and ends_s <= now_s]

    def make_wish(self, *, unasked: bool) -> None:
        self.wish = tuple(peer for peer in self.overdue() if unasked or peer in self._approved)

    def _welcome_back(self, peer: int) -> None:
        """What was owed may have been stuck behind this absence, and others may be on their way.

        Once a step, or a peer could stall by coming and going; unless nothing could be done anyway.
        """
        now_s, voters = self._context.now_s, self._state.voters
        was_stranded = not is_majority(voters - self.away, voters)
        self.away.remove(peer)
        self._tell(Back, peer)
        if was_stranded or peer not in self._excused:
            self._excused.add(peer)
            self._owed_since_s, self._grace_ends_s, self.wish = now_s, now_s + SILENCE_S, ()

    def _owing_since_s(self, peer: int) -> list[float]:
        log, setup = self._state.log, self._state.roster.setup
        if log.awaited is None:
            return []
        starts = [self._mute_since_s[peer]] if peer in self._mute_since_s else []
        step, since_s = self._claims.get(peer, (0, 0))
        if step > log.step:
            starts.append(max(since_s, self.step_since_s))
        if peer in log.missing:
            name = self._state.roster.names[peer]
            if all(question.seat != name for question in log.awaited.questions):
                starts.append(self._owed_since_s)
            elif setup.turn_s:
                starts.append(self._owed_since_s + setup.turn_s)
            if peer in self.hurried:
                starts.append(max(self.hurried[peer], self._owed_since_s))
            if peer in self.away and peer not in self._state.voters:
                starts.append(self._owed_since_s)
        return starts

    def _tell(self, news: type[Away | Back], peer: int) -> None:
        state = self._state
        is_needed = peer in state.log.circle.active and peer not in state.notes.of(Farewell)
        if is_needed and not (state.final or state.foul):
            for seat in state.roster.seats_of([peer]):
                self._context.post.tell(news(seat))
