"""A real node with a second thought about everything that it says.

Inside, it plays honestly. A cheat strikes once, most often from `lie`, `meddle` or `holds_back`.
"""

from collections.abc import Callable, Sequence
from dataclasses import replace
from enum import Enum
from functools import cached_property, partial
from types import ModuleType
from typing import Any, ClassVar, Self
from unittest.mock import patch

from lanplay.engine import Game, Move, Seat
from lanplay.fair.hashing import hash_parts
from lanplay.fair.seed import Seed
from lanplay.log.chain import Log
from lanplay.log.roster import Roster, Sworn
from lanplay.node import Node, Profile
from lanplay.node.context import Context
from lanplay.node.news import Notice
from lanplay.node.outbox import Link, Outbox
from lanplay.node.play.sitting import Sitting
from lanplay.node.room.waiting import WaitingRoom
from lanplay.node.views import Act
from lanplay.text import Message
from lanplay.wire.keys import Signer
from lanplay.wire.messages import MESSAGES, Exhibit
from lanplay.wire.packing import pack
from lanplay.wire.statements import STATEMENTS, Play, Signed, Statement

Prover = Callable[..., bytes]

CROOK, FRIEND = "fox", "rat"
STRUCK = "I have struck."
HUNG_UP = "{player} hung up on me."


class Fate(Enum):
    EXPELLED = "Expelled with the proof in every record, and the game finishes"
    NAMED = "Its two stories split the table, so all stop and name it"
    DROPPED = "Dropped by a vote, and the game finishes"
    GONE = "Taken at its word that it leaves, and the game finishes"
    CUT_OFF = "Loses its links for a moment, and the game finishes"
    REPORTED = "Reported at the end, and the result stands"
    IGNORED = "Comes too late, and the result stands"
    REFUSED = "Its record is refused, and the others' are valid"
    SHUNNED = "Nobody sits down at its table"


class Crook(Node):
    """A subclass's docstring says what it tries."""

    name: ClassVar[str]
    game: ClassVar[str] = "chouffe"
    fate: ClassVar[Fate] = Fate.EXPELLED
    opens: ClassVar[bool] = False
    """Whether it must be the one who opens the table."""
    two_faced: ClassVar[bool] = False
    """Whether one peer gets the lie, and the others the truth."""

    def __init__(self, context: Context, phase: WaitingRoom | Sitting) -> None:
        super().__init__(context, phase)
        self.struck = False
        self._lies: dict[bytes, bytes] = {}
        """The frame that goes out in place of each true one."""
        self._forged: set[bytes] = set()
        self._boasts: list[Notice] = []
        self._has_met_all = False

    # What a cheat overrides

    def lie(self, truth: Play) -> bytes | None:
        """Another body for the step that it is about to speak at."""
        return None

    def meddle(self) -> Sequence[bytes]:
        """Frames to send to everybody, unasked."""
        return ()

    def holds_back(self) -> bool:
        """Whether to say nothing just now."""
        return False

    def overhear(self, author: int, statement: Statement) -> None:
        """Called with each statement that comes in, before the honest node inside sees it."""

    def say(self, truth: Statement) -> None:
        if not self.struck and isinstance(truth, Play):
            body = self.lie(truth)
            if body not in (None, truth.body):
                self.swap(self.sign(truth), self.sign(replace(truth, body=body)))
        self._say_truly(truth)

    def bend(self, frame: bytes, to: bytes) -> bytes:
        """What the peer with this key gets for a frame, however often it is sent."""
        if frame not in self._lies:
            return frame
        is_duped = not self.two_faced or to == self.sitting.roster.keys[self.victim]
        return self._lies[frame] if is_duped else frame

    def doctor(self, box: Outbox) -> None:
        links = self._context.links.by_link
        box.frames = {
            link: [self.bend(frame, links[link].key) for frame in frames]
            for link, frames in box.frames.items()
            if link in links
        }

    # What a cheat works with

    @property
    def sitting(self) -> Sitting:
        assert isinstance(self.phase, Sitting)
        return self.phase

    @property
    def me(self) -> int:
        assert self.sitting.me is not None
        return self.sitting.me

    @property
    def seat(self) -> Seat:
        return Seat(self.sitting.roster.names[self.me])

    @property
    def seed(self) -> Seed:
        return self._context.seed

    @property
    def victim(self) -> int:
        return next(peer for peer in self.sitting.roster.peers if peer != self.me)

    @property
    def log(self) -> Log:
        return self.sitting.state.log

    @property
    def board(self) -> Any:
        return self.log.game

    @property
    def moves(self) -> Sequence[Move]:
        """Those that the table is waiting for, from whomever."""
        step = self.log.awaited
        return step.questions[0].moves if step and step.questions else ()

    @property
    def context(self) -> bytes:
        """What its proofs at this step are tied to."""
        log = self.log
        return self.sitting.roster.table + log.step.to_bytes(8) + log.digest + bytes([self.me])

    def is_last(self) -> bool:
        return self.log.missing == [self.me]

    def is_asked(self) -> bool:
        return bool(self.moves) and self.is_last()

    def bodies(self) -> dict[int, bytes]:
        """What the others have said at this step."""
        return {peer: sworn.statement.body for peer, sworn in self.log.pages[-1].plays.items()}

    def is_at(self, act: Act) -> bool:
        return self.log.awaited is not None and self.log.awaited.act is act

    def play(self, move: Move) -> Play:
        return Play(self.log.step, self.log.digest, pack(move))

    def sign(self, statement: Statement, author: int | None = None) -> bytes:
        """With its own key, in whosever name."""
        author = self.me if author is None else author
        return self.sitting.roster.swear(self.signer, author, statement).frame

    def speak_with(self, module: ModuleType, name: str, crooked: Prover) -> bytes | None:
        """This step's body, with one of the package's provers wrapped."""
        if self.moves:
            return None
        with patch.object(module, name, partial(crooked, getattr(module, name))):
            return self.log.speak(self.me).body

    def swap(self, true: bytes, false: bytes) -> None:
        self._lies[true] = false
        self._forged.add(false)
        self.strike()

    def send(self, frames: Sequence[bytes]) -> None:
        for frame in frames:
            self._context.links.spread(frame)
        self._forged.update(frames)
        self.strike()

    def strike(self) -> None:
        if not self.struck:
            self.struck = True
            self._boasts.append(Notice(Message(STRUCK)))

    # Between the node and its shell

    def drain(self) -> Outbox:
        if self._has_met_all and not self.struck and (frames := self.meddle()):
            self.send(frames)
        box = super().drain()
        self.doctor(box)
        box.news[:0], self._boasts = self._boasts, []
        return box

    def receive(self, link: Link, frame: bytes, now: float) -> None:
        message = MESSAGES.decode(frame)
        shown = MESSAGES.encode(message.signed) if isinstance(message, Exhibit) else frame
        # Shown its own lie, the honest node inside would turn itself in.
        if shown in self._forged:
            return
        if isinstance(self.phase, Sitting) and isinstance(message, Signed):
            self.overhear(message.author, STATEMENTS.decode(message.payload))
        super().receive(link, frame, now)

    def link_down(self, link: Link, now: float) -> None:
        neighbour = self._context.links.by_link.get(link)
        if self.struck and neighbour and neighbour.peer is not None and not self.log.outcome:
            player = self.sitting.roster.names[neighbour.peer]
            self._boasts.append(Notice(Message(HUNG_UP, player=player)))
        super().link_down(link, now)

    def _sit_down(self, waiting: WaitingRoom, roster: Roster) -> None:
        super()._sit_down(waiting, roster)
        speaker: Any = self.sitting.speaker
        self._say_truly: Callable[[Statement], None] = speaker.say
        self._speak_truly: Callable[..., bool] = speaker.speak
        speaker.say, speaker.speak = self.say, self._speak

    def _speak(self, **how: bool) -> bool:
        """Not before it has a link to everybody, so that no peer is spared."""
        self._has_met_all = self._has_met_all or not self.wanted()
        return self._has_met_all and not self.holds_back() and self._speak_truly(**how)


class Gang(Crook):
    """Two peers of one mind: the crook and its friend, whose secrets the crook can work out."""

    @classmethod
    def join(
        cls,
        rules: type[Game],
        room: bytes,
        addresses: Sequence[str],
        profile: Profile,
        identity: Signer,
        entropy: bytes,
        *more: Any,
    ) -> Self:
        entropy = hash_parts("cheats.friend", room) if profile.name == FRIEND else entropy
        return super().join(rules, room, addresses, profile, identity, entropy, *more)

    @property
    def is_friend(self) -> bool:
        return self.seat == FRIEND

    @property
    def friend(self) -> int:
        return self.sitting.roster.names.index(FRIEND)

    @cached_property
    def friends_twin(self) -> Self:
        """A node that never runs, with the friend's key and seed."""
        return self.join(self._context.rules, self.room, (), Profile(FRIEND), self.signer, b"", 0)

    @property
    def outsiders(self) -> tuple[int, ...]:
        names = enumerate(self.sitting.roster.names)
        return tuple(peer for peer, name in names if name not in (CROOK, FRIEND))

    def swear_as(self, peer: int, statement: Statement) -> Sworn[Any]:
        signer = self.signer if peer == self.me else self.friends_twin.signer
        return self.sitting.roster.swear(signer, peer, statement)
