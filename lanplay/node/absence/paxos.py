"""This peer's part in an epoch's vote: single-decree Paxos (Lamport, "Paxos Made Simple", 2001).

Every voter is acceptor and learner, and any that has reported may propose. All of an acceptor's
state is its own last `Promise` and `Accept`, which are on disk before they are sent. Ballot b
belongs to peer b mod 8.
"""

import math
from collections import Counter, defaultdict
from collections.abc import Collection

from lanplay.log.membership import Membership, is_majority
from lanplay.log.notes import Notes
from lanplay.node.rate_limit import RateLimit
from lanplay.wire import limits
from lanplay.wire.messages import Decree
from lanplay.wire.statements import Accept, Farewell, Motion, Promise, Report

GATHER_S = 2.0
"""How long a proposer waits for the reports of all who stay."""
STAGGER_S = 0.4
"""Between one proposer's turn and the next one's, so that they seldom compete."""
RETRY_S = 1.0
MOST_RETRY_S = 4.0
HALFWAY = 2**52
"""To the highest number that a ballot can have."""
NO_MOTION = Motion((), ())


def find_decree(membership: Membership, notes: Notes) -> Decree | None:
    accepts = notes.of(Accept)
    voters = membership.voters(notes.of(Farewell))
    for accept in Counter(accepts.values()):
        backers = [peer for peer in sorted(voters) if accepts.get(peer) == accept]
        if is_majority(backers, voters):
            signed = notes.signed(Accept)
            farewells = tuple(notes.signed(Farewell).values())
            return Decree(tuple(signed[peer] for peer in backers), farewells)
    return None


class Paxos:
    def __init__(self, me: int, membership: Membership, notes: Notes) -> None:
        self._me, self._membership, self._notes = me, membership, notes
        self._rate_limits: dict[int, RateLimit] = defaultdict(
            lambda: RateLimit(limits.BALLOT_BURST, limits.BALLOTS_PER_MINUTE / 60)
        )
        self.turn_epoch()

    def turn_epoch(self) -> None:
        self.deadline_s = math.inf
        self.reported_s: float | None = None
        self._gathered_s = math.inf
        self._patient_until_s = -math.inf
        self._retry_s = RETRY_S

    @property
    def promised(self) -> int:
        mine = (self._notes.of(Promise).get(self._me), self._notes.of(Accept).get(self._me))
        return max((note.ballot for note in mine if note), default=0)

    def respond(self, suspects: set[int], now_s: float) -> Promise | Accept | None:
        """As an acceptor, or as a proposer whose ballot has its promises."""
        voters = self._membership.voters(self._notes.of(Farewell))
        heeded = voters - suspects
        mine = self._notes.of(Accept).get(self._me)
        accepted = mine.ballot if mine else 0
        for owner, accept in self._notes.of(Accept).items():
            if owner in heeded and accept.ballot > accepted and self._heeds(owner, accept, now_s):
                return accept
        for owner, call in self._notes.of(Promise).items():
            if owner in heeded and call.ballot > self.promised and self._heeds(owner, call, now_s):
                return self._promise(call.ballot)
        ballot = self.promised
        if ballot > accepted and ballot % limits.PEERS == self._me:
            return self._proposal(ballot, heeded, voters)
        return None

    def call(self, stayers: Collection[int], now_s: float) -> Promise | None:
        """Open a new ballot when it is this peer's turn. It has reported, and has a majority."""
        reports = self._notes.of(Report)
        if self.reported_s is None:
            self.reported_s = now_s
        complete = all(peer in reports for peer in stayers)
        self._gathered_s = min(self._gathered_s, now_s if complete else self.reported_s + GATHER_S)
        rank = sum(peer < self._me for peer in stayers if peer in reports)
        self.deadline_s = max(self._gathered_s, self._patient_until_s) + rank * STAGGER_S
        if now_s < self.deadline_s:
            return None
        self._give_time(now_s)
        self._retry_s = min(2 * self._retry_s, MOST_RETRY_S)
        self.deadline_s = self._patient_until_s
        seen = [promise.ballot for promise in self._notes.of(Promise).values()]
        highest = max([self.promised, *filter(self._is_near, seen)])
        return self._promise((highest // limits.PEERS + 1) * limits.PEERS + self._me)

    def _heeds(self, owner: int, note: Promise | Accept, now_s: float) -> bool:
        if note.ballot % limits.PEERS != owner or note.ballot < self.promised:
            return False
        if note.ballot > self.promised and not (
            self._is_near(note.ballot) and self._rate_limits[owner].take(now_s)
        ):
            return False
        self._give_time(now_s)
        return True

    def _is_near(self, ballot: int) -> bool:
        """Near ours, or near one that two peers have reached: none can use up all the numbers."""
        shared = sorted(promise.ballot for promise in self._notes.of(Promise).values())[:-1]
        reached = min(max(shared, default=0), HALFWAY)
        return ballot < max(self.promised, reached) + limits.BALLOT_LEAP

    def _give_time(self, now_s: float) -> None:
        self._patient_until_s = now_s + self._retry_s

    def _promise(self, ballot: int) -> Promise:
        mine = self._notes.of(Accept).get(self._me)
        accepted = (mine.ballot, mine.motion) if mine else (0, NO_MOTION)
        return Promise(self._membership.epoch, ballot, *accepted)

    def _proposal(self, ballot: int, heeded: set[int], voters: set[int]) -> Accept | None:
        promises = {
            peer: promise
            for peer, promise in self._notes.of(Promise).items()
            if promise.ballot == ballot and peer in heeded
        }
        if not is_majority(promises, voters):
            return None
        latest = max(promises.values(), key=lambda promise: promise.accepted)
        reports, farewells = self._notes.signed(Report), self._notes.signed(Farewell)
        fresh = Motion(tuple(reports.values()), tuple(farewells.values()))
        return Accept(self._membership.epoch, ballot, latest.motion if latest.accepted else fresh)
