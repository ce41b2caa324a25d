"""Cheats against the vote and the end. All but the first did harm before version 2."""

from collections.abc import Sequence

from lanplay.log.membership import Cause, Ruling
from lanplay.log.record import write_record
from lanplay.log.state import State
from lanplay.node.outbox import Outbox
from lanplay.node.views import Act
from lanplay.wire import limits
from lanplay.wire.messages import MESSAGES, Decree
from lanplay.wire.statements import (
    Accept,
    Close,
    Farewell,
    Motion,
    Opening,
    Play,
    Promise,
    Report,
    Statement,
)

from .crook import Crook, Fate, Gang

NO_MOTION = Motion((), ())
FAR_EPOCH = 10**6
FAR_BALLOT = 100 * limits.PEERS
FORGED_CUT = 12


class LoneVote(Crook):
    """Votes a rival out alone: it writes the others' reports itself, and declares it decided."""

    name = "lone-vote"
    fate = Fate.CUT_OFF

    def meddle(self) -> Sequence[bytes]:
        if not self.moves:
            return ()
        roster, log = self.sitting.roster, self.log
        report = Report(0, log.step, False, (self.victim,), log.digest)
        reports = tuple(roster.swear(self.signer, peer, report).signed for peer in roster.peers)
        accept = Accept(0, limits.PEERS + self.me, Motion(reports, (), log.step, log.digest))
        accepts = tuple(roster.swear(self.signer, peer, accept).signed for peer in roster.peers)
        return [self.sign(report), self.sign(accept), MESSAGES.encode(Decree(accepts, ()))]


class Waverer(Crook):
    """When it is first asked for a move, it tells some peers that it leaves, and others not."""

    fate = Fate.GONE
    two_faced = True

    def holds_back(self) -> bool:
        return self.struck or self.is_asked()

    def farewell(self, epoch: int) -> bytes:
        return self.sign(Farewell(epoch, True, self.log.step, self.log.digest))

    def waver(self, to_victim: bytes, to_others: bytes) -> Sequence[bytes]:
        self.swap(to_others, to_victim)
        return [to_others]


class FalseFarewell(Waverer):
    """Says farewell to one rival alone, who stops for a vote, then outbids that rival's ballots."""

    name = "false-farewell"

    def meddle(self) -> Sequence[bytes]:
        return self.waver(self.farewell(0), self.farewell(FAR_EPOCH)) if self.is_asked() else ()

    def overhear(self, author: int, statement: Statement) -> None:
        if self.struck and author == self.victim and isinstance(statement, Promise):
            ballot = (statement.ballot // limits.PEERS + 1) * limits.PEERS + self.me
            self.send([self.sign(Promise(statement.epoch, ballot, 0, NO_MOTION))])


class TakenAlong(Waverer):
    """Leaves, but hides that from one rival, who will then seem to hold up the vote."""

    name = "taken-along"

    def meddle(self) -> Sequence[bytes]:
        return self.waver(self.farewell(FAR_EPOCH), self.farewell(0)) if self.is_asked() else ()


class Outbid(Gang):
    """Stalls, while a friend outbids every ballot of the vote that would drop it."""

    name = "outbid"
    fate = Fate.DROPPED
    spoiled_epoch = -1

    def holds_back(self) -> bool:
        is_throw_due = self.board is not None and self.is_at(Act.DICE)
        if is_throw_due and not self.is_friend:
            self.strike()
        return self.struck and not self.is_friend

    def overhear(self, author: int, statement: Statement) -> None:
        if self.is_friend and isinstance(statement, Report):
            epoch, ballot = statement.epoch, FAR_BALLOT + self.me
            if epoch > self.spoiled_epoch:
                self.spoiled_epoch = epoch
                calls = Promise(epoch, ballot, 0, NO_MOTION), Accept(epoch, ballot, NO_MOTION)
                self.send([self.sign(call) for call in calls])


class PartingShot(Crook):
    """Is put out of the game, and shows one rival a proof of cheating that the rest may ignore."""

    name = "parting-shot"
    game = "rougaille"
    fate = Fate.EXPELLED
    two_faced = True

    def say(self, truth: Statement) -> None:
        super().say(truth)
        is_out = self.me in self.log.circle.retired and len(self.log.circle.active) > 2
        if is_out and not self.struck and isinstance(truth, Play):
            step, page = next(
                (step, page)
                for step, page in enumerate(self.log.pages)
                if page.speakers and self.me not in page.speakers
            )
            self.swap(self.sign(truth), self.sign(Play(step, page.digest, b"out of turn")))


class LateConfession(Gang):
    """Waits until the seeds are opened, then confesses to a lie while a friend disputes the end."""

    name = "late-confession"
    fate = Fate.IGNORED

    def holds_back(self) -> bool:
        return self.log.outcome is not None

    def meddle(self) -> Sequence[bytes]:
        if self.is_friend:
            return [self.sign(Close(0, bytes(32)))] if self.log.outcome else ()
        is_too_late = len(self.sitting.state.notes.of(Opening)) == len(self.outsiders)
        return [self.sign(Play(0, self.sitting.roster.table, bytes(32)))] if is_too_late else ()


class Minority(Gang):
    """Plays fairly, then writes with a friend a record in which the two voted everyone else out."""

    name = "minority"
    game = "rougaille"
    fate = Fate.REFUSED

    def doctor(self, box: Outbox) -> None:
        super().doctor(box)
        if box.record and not self.is_friend:
            box.record = write_record(self.rewritten(), self.signer)
            self.strike()

    def rewritten(self) -> State:
        """The true game as far as the cut, and from there a game between the two."""
        seeds = {self.me: self.seed, self.friend: self.friends_twin.seed}
        state = State(self.sitting.roster, self._context.rules, seeds)
        for sworn in self.log.plays():
            if sworn.statement.step < FORGED_CUT:
                state.hear(sworn)
        # Their own state would refuse the decree, so they enact it by hand.
        ruling = self.ruling()
        state.membership.enact(ruling)
        state.log.cut(state.membership.cuts_of(ruling))
        while step := state.log.awaited:
            peer, moves = state.log.missing[0], [each.moves[0] for each in step.questions]
            state.hear(self.swear_as(peer, state.log.speak(peer, moves, epoch=1)))
        for peer in seeds:
            state.hear(self.swear_as(peer, Close(1, state.log.digest)))
        return state

    def ruling(self) -> Ruling:
        """The farewells of those who went out later are to make the two a majority."""
        gang, digest = sorted((self.me, self.friend)), self.log.pages[FORGED_CUT].digest
        farewells = self.sitting.state.notes.signed(Farewell, by=self.outsiders)
        report = Report(0, FORGED_CUT, False, self.outsiders, digest)
        reports = tuple(self.swear_as(peer, report).signed for peer in gang)
        place = (FORGED_CUT, digest) if self.sitting.roster.protocol > 1 else ()
        accept = Accept(0, limits.PEERS + self.me, Motion(reports, farewells, *place))
        decree = Decree(tuple(self.swear_as(peer, accept).signed for peer in gang), farewells)
        dropped = dict.fromkeys(self.outsiders, Cause.DROPPED)
        return Ruling(FORGED_CUT, gang, dropped, acceptors=gang, frame=MESSAGES.encode(decree))
