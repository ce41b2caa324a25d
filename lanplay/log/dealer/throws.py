"""What dice are in both versions: a joint throw, and dice that are hidden under a cup."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass

from lanplay.engine import Card, Seat
from lanplay.engine.dealer import Held
from lanplay.fair import dice
from lanplay.log.dealer.steps import Act, Circle, Illegal, Step, Voice, hashes
from lanplay.text import Message

FALSE_REVEAL = Message("revealed another dice value than the one committed to")


@dataclass(frozen=True, slots=True)
class Pledge:
    """A commitment, and the context that it was made in."""

    context: bytes
    commitment: bytes

    def is_kept_by(self, value: bytes) -> bool:
        return dice.commit(self.context, value) == self.commitment


@dataclass(frozen=True, slots=True)
class HiddenDie:
    """A die whose face follows from a joint throw and a secret that its holder pledged first."""

    pledge: Pledge
    source: bytes
    sides: int

    def face(self, secret: bytes) -> int:
        return dice.faces(dice.pool([self.source, secret]), 1, self.sides)[0]


class Throws(ABC):
    """The dice of one table. Each version has its own way of making a joint throw."""

    def __init__(self, circle: Circle) -> None:
        self.hidden: dict[Card, HiddenDie] = {}
        self.renewals = 0
        """How often all peers have committed anew, which makes their early links worthless."""
        self._circle = circle

    @abstractmethod
    async def source(self, mover: Seat | None = None) -> bytes:
        """Throw after this seat's move, if any. The result is 32 bytes that no peer chose."""

    @abstractmethod
    def early_links(self, peer: int) -> dict[bytes, bytes]:
        """What this peer may give now for the throws to come."""

    async def hide(self, held: Sequence[Held], sides: int) -> list[int | None]:
        """Throw dice under their holders' cups, and return the faces that this process knows."""
        cups = self._circle.sort_by_peer(held)

        def contexts(voice: Voice) -> list[bytes]:
            return [voice.context + index.to_bytes(4) for index in range(len(cups[voice.peer]))]

        def speak(voice: Voice) -> bytes:
            return b"".join(self._pledge(Voice(voice.peer, each)) for each in contexts(voice))

        def check(voice: Voice, body: bytes) -> list[Pledge]:
            return list(map(Pledge, contexts(voice), hashes(body, len(cups[voice.peer]))))

        pledges = await Step(Act.DICE, tuple(cups), speak, check)
        source = await self.source()
        faces: dict[Card, int] = {}
        for peer, cup in cups.items():
            for die, pledge in zip(cup, pledges[peer], strict=True):
                self.hidden[die] = HiddenDie(pledge, source, sides)
                secret = peer in self._circle.seeds and self._value(peer, pledge.context)
                if secret and pledge.is_kept_by(secret):
                    faces[die] = self.hidden[die].face(secret)
        return [faces.get(die) for die, _seat in held]

    def uncover(self, peer: int, cup: Sequence[Card]) -> bytes:
        return b"".join(self._value(peer, self.hidden[die].pledge.context) for die in cup)

    def check_uncovered(self, cup: Sequence[Card], body: bytes) -> dict[Card, int]:
        secrets = dict(zip(cup, hashes(body, len(cup)), strict=True))
        if not all(self.hidden[die].pledge.is_kept_by(secrets[die]) for die in cup):
            raise Illegal(Message("showed another die than the one under the cup"))
        return {die: self.hidden[die].face(secrets[die]) for die in cup}

    def _value(self, peer: int, context: bytes) -> bytes:
        return self._circle.seeds[peer].derive("dice", context)

    def _pledge(self, voice: Voice) -> bytes:
        return dice.commit(voice.context, self._value(voice.peer, voice.context))
