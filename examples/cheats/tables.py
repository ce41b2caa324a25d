"""Cheats against the table itself: its waiting room and its records."""

from collections.abc import Sequence
from dataclasses import replace

from lanplay.log.record import seal, summarise
from lanplay.log.roster import Sworn, enrol, sign_charter
from lanplay.node.outbox import Outbox
from lanplay.wire.charter import Chair, Setting
from lanplay.wire.keys import Signer
from lanplay.wire.messages import MESSAGES, Chartered, Room
from lanplay.wire.statements import STATEMENTS, Play, Signed
from lanplay.wire.stored import ENTRIES

from .crook import Crook, Fate

OTHER_BONUS = (Setting("bonus", 1000),)
EXTRA_BOT = Chair("bot", 0, "plain")


class TwoLobbies(Crook):
    """Opens the table, and shows its first guest another bonus than the rest."""

    name = "two-lobbies"
    fate = Fate.NAMED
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


class SwappedCharter(Crook):
    """Opens the table, then starts it with a key of its own in a guest's seat, and a bot added."""

    name = "swapped-charter"
    fate = Fate.SHUNNED
    opens = True

    def bend(self, frame: bytes, to: bytes) -> bytes:
        if isinstance(MESSAGES.decode(frame), Chartered):
            charter, puppet = self.sitting.roster.charter, Signer(self.seed.derive("puppet", b""))
            *others, last = charter.members
            members = (*others, enrol(self.room, last.name, puppet, puppet.key, self.seed))
            other = replace(charter, members=members, chairs=(*charter.chairs, EXTRA_BOT))
            self.swap(frame, MESSAGES.encode(sign_charter(other, self.signer)))
        return super().bend(frame, to)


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
