"""Cheats against the table itself: its waiting room, its votes and its records."""

from collections.abc import Sequence
from dataclasses import replace

from lanplay.log.record import seal, summarise
from lanplay.log.roster import Sworn, sign_charter
from lanplay.node.outbox import Outbox
from lanplay.wire import limits
from lanplay.wire.charter import Setting
from lanplay.wire.messages import MESSAGES, Chartered, Decree, Room
from lanplay.wire.statements import STATEMENTS, Accept, Motion, Play, Report, Signed
from lanplay.wire.stored import ENTRIES

from .crook import Crook, Fate

OTHER_BONUS = (Setting("bonus", 1000),)


class TwoLobbies(Crook):
    """Opens the table, and shows its first guest another bonus than the rest."""

    name = "two-lobbies"
    opens = True
    two_faced = True

    def bend(self, frame: bytes, to: bytes) -> bytes:
        match MESSAGES.decode(frame):
            case Room(setup, [_opener, guest, *_others]) as room if guest.key == to:
                return MESSAGES.encode(replace(room, setup=replace(setup, settings=OTHER_BONUS)))
            case Chartered():
                charter = self.sitting.roster.charter
                other = replace(charter, setup=replace(charter.setup, settings=OTHER_BONUS))
                self.swap(frame, MESSAGES.encode(sign_charter(other, self.signer)))
        return super().bend(frame, to)


class LoneVote(Crook):
    """Votes a rival out alone: it writes the others' reports itself, and declares it decided."""

    name = "lone-vote"
    fate = Fate.CUT_OFF

    def meddle(self) -> Sequence[bytes]:
        if not self.moves:
            return ()
        roster, report = self.sitting.roster, Report(0, self.log.step, False, (self.victim,))
        reports = tuple(roster.swear(self.signer, peer, report).signed for peer in roster.peers)
        accept = Accept(0, limits.PEERS + self.me, Motion(reports, ()))
        accepts = tuple(roster.swear(self.signer, peer, accept).signed for peer in roster.peers)
        return [self.sign(report), self.sign(accept), MESSAGES.encode(Decree(accepts, ()))]


class Accuser(Crook):
    def victims_plays(self) -> list[Sworn[Play]]:
        return [sworn for sworn in self.log.plays() if sworn.author == self.victim]

    def second_story(self) -> bytes:
        """The victim's last play and its true signature, around the body of the one before."""
        *_earlier, before, last = self.victims_plays()
        payload = STATEMENTS.encode(replace(last.statement, body=before.statement.body))
        return MESSAGES.encode(Signed(self.victim, payload, last.signed.signature))


class ForgedAccusation(Accuser):
    """Shows two stories by an honest player, made from that player's own signed messages."""

    name = "forged-accusation"
    fate = Fate.CUT_OFF

    def meddle(self) -> Sequence[bytes]:
        recycled = [sworn.frame for sworn in self.victims_plays()]
        return [*recycled, self.second_story()] if len(recycled) >= 10 else ()


class ForgedRecord(Accuser):
    """Plays fairly, then writes a record in which an honest player told two stories."""

    name = "forged-record"
    fate = Fate.REFUSED

    def doctor(self, box: Outbox) -> None:
        super().doctor(box)
        if box.record:
            state = self.sitting.state
            accused = state.roster.names[self.victim]
            summary = replace(summarise(state), winners=(), points=(), cheat=accused)
            plays = [sworn.frame for sworn in self.log.plays()]
            entries = [ENTRIES.encode(summary), state.roster.frame, *plays, self.second_story()]
            box.record = seal(entries, self.signer)
            self.strike()
